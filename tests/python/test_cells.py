"""The calls that take a row per cell: their numbers, layouts and refusals."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pcrem


def unaligned(array):
    moved = np.ndarray(array.shape, array.dtype, bytearray(array.nbytes + 1), offset=1)
    moved[...] = array
    return moved


def spaced(array):
    return np.repeat(np.repeat(array, 2, axis=0), 3, axis=1)[::2, ::3]


def reversed_strides(array):
    return array[::-1, ::-1].copy()[::-1, ::-1]


def byte_swapped(array):
    return array.astype(array.dtype.newbyteorder())


def read_only(array):
    return np.broadcast_to(array, array.shape)


IN_PLACE = [np.ascontiguousarray, np.asfortranarray, spaced, reversed_strides]


def test_the_linear_maps_match_numpy(model, states, scores):
    table, basis = model.basis.loadings(), model.basis
    loadings = np.column_stack([table[pc] for pc in model.pcs])
    center, scale = table["center"], table["scale"]
    assert_allclose(scores, (states - center) / scale @ loadings, atol=1e-12)
    assert_allclose(model.project_rates(states), states / scale @ loadings, atol=1e-12)
    assert_allclose(basis.invert(scores), scores @ loadings.T * scale + center, atol=1e-10)
    matrices = np.einsum("vi,cv,vj->cij", loadings, states, loadings)
    assert_allclose(basis.project_diffusivities(states), matrices, atol=1e-10)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("layout", [*IN_PLACE, unaligned, byte_swapped, read_only])
def test_any_layout_of_input_gives_the_same(model, states, scores, layout, dtype):
    for call, cells in (model.project, states), (model.evaluate, scores), (model.jacobian, scores):
        plain = cells.astype(dtype)
        result = call(layout(plain))
        assert result.dtype == dtype
        assert_array_equal(result, call(plain))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("layout", IN_PLACE)
def test_no_array_is_copied(model, scores, layout, dtype):
    cells = layout(np.tile(scores, (20, 1)).astype(dtype))
    expected = model.evaluate(cells)
    out = layout(np.zeros_like(expected))
    tracemalloc.start()
    result = model.evaluate(cells, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result is out and peak < cells.nbytes / 10
    assert_array_equal(out, expected)


def test_one_model_serves_many_layouts_in_turn(model, scores):
    cells = np.tile(scores, (3, 1))[:100]
    expected = model.project_rates(np.resize(cells, (100, 18)))
    for n_cells in [*range(100), *range(100)]:  # more than are remembered
        rates = IN_PLACE[n_cells % 4](np.resize(cells, (100, 18))[:n_cells])
        assert_allclose(model.project_rates(rates), expected[:n_cells], rtol=1e-12, atol=1e-12)


def test_other_numbers_are_converted(model):
    expected = model.evaluate(np.ones((2, 5)))
    for cells in [[1] * 5] * 2, np.ones((2, 5), np.int8), np.ones((2, 5), np.float16):
        assert_array_equal(model.evaluate(cells), expected)


def test_one_cell_and_none(model, states, scores):
    assert_allclose(model.project(states[3]), scores[3], atol=1e-14)
    assert_array_equal(model.evaluate(scores[3]), model.evaluate(scores[3:4])[0], strict=True)
    assert_array_equal(model.jacobian(scores[3]), model.jacobian(scores[3:4])[0], strict=True)
    assert model.diagnose(scores[3], pressure=1e7).flags == pcrem.Flag.PRESSURE
    assert model.evaluate(scores[:0]).shape == (0, len(model.targets))


def test_outputs_come_in_the_order_asked(model, scores):
    names = model.output_names(["D", "sources", "T"])
    assert names == ("D", "S_PC1", "S_PC2", "S_PC3", "S_PC4", "S_PC5", "T")
    columns = [model.targets.index(name) for name in names]
    assert_array_equal(model.evaluate(scores, "D,sources,T"), model.evaluate(scores)[:, columns])
    with pytest.raises(pcrem.ArgumentError, match="nearest target is 'CO2'"):
        model.evaluate(scores, "CO22")


def test_the_jacobian_matches_differences(model, scores):
    steps = 1e-3 * np.eye(5)
    slopes = [model.evaluate(scores + h, "T") - model.evaluate(scores - h, "T") for h in steps]
    error = model.jacobian(scores, "T") - np.stack(slopes, axis=-1) / 2e-3
    assert np.median(np.abs(error)) < 1e-3 * np.abs(model.jacobian(scores, "T")).mean()


def test_each_cell_is_flagged_alone(model, scores):
    cells = np.ma.array(np.tile(scores[0], (5, 1)))
    cells[1, 0], cells[2], cells[4, 2] = np.nan, 1e3, np.ma.masked
    values, distance, flags = model.diagnose(cells, pressure=[101325, 101325, 101325, 5e5, 101325])
    assert flags.tolist() == [0, 1, pcrem.Flag.OUTSIDE, pcrem.Flag.PRESSURE, pcrem.Flag.NOT_FINITE]
    assert np.isnan(values).any(axis=1).tolist() == [False, True, False, False, True]
    assert distance[0] < 0.05 and distance[2] > 1


def test_pressure_is_an_input_when_it_varied(fire, states):
    pressure = np.random.default_rng(0).uniform(1e5, 1e6, len(fire["T"]))
    data = fire | {"p": pressure, "D": fire["D"] * 1e5 / pressure}
    model = pcrem.Surrogate(pcs=5, steps=100).fit(data).model_
    assert model.needs_pressure
    assert_allclose(model.pressure_range, (1e5, 1e6), rtol=0.02)
    with pytest.raises(pcrem.ArgumentError, match="needs each cell's pressure"):
        model.evaluate_states(states)
    low, high = (model.evaluate_states(states, "D", pressure=p).mean() for p in (2e5, 8e5))
    assert 2 < low / high < 8
    array = pcrem.Dataset(data).to_array(model.variables)
    diagnosis = model.diagnose_states(array, pressure=pressure)
    assert_array_equal(model.evaluate_states(data), diagnosis.values)


def test_named_columns_are_read_by_name(model, fire):
    array = np.column_stack([fire[name] for name in model.variables]).astype(float)
    assert_array_equal(model.project(dict(reversed(fire.items()))), model.project(array))
    sources = model.reference(fire).to_array(model.output_names("sources"))
    assert_allclose(model.project_rates(fire), sources, rtol=1e-4, atol=1e-4)
    with pytest.raises(pcrem.DataError, match="no column 'OH'"):
        model.project({name: fire[name] for name in fire if name != "OH"})


def test_out_may_overlap_the_input(model, scores):
    cells = np.tile(scores, (4, 1))
    expected = model.evaluate(cells, "sources")
    assert_array_equal(model.evaluate(cells, "sources", out=cells[::-1]), expected)


@pytest.mark.parametrize(
    ("cells", "error"),
    [
        (np.zeros((3, 4)), pcrem.ArgumentError),
        (np.zeros((5, 3)), pcrem.ArgumentError),
        (np.zeros((2, 3, 5)), pcrem.ArgumentError),
        (1.0, pcrem.ArgumentError),
        (None, TypeError),
        (np.zeros((3, 5), complex), TypeError),
        (np.full((3, 5), "1"), TypeError),
        ([[1, 2, 3, 4, object()]], TypeError),
    ],
)
def test_wrong_cells_are_refused(model, cells, error):
    for call in model.evaluate, model.jacobian, model.diagnose, model.basis.invert:
        with pytest.raises(error, match="scores"):
            call(cells)


@pytest.mark.parametrize(
    ("spoil", "error", "message"),
    [
        (read_only, pcrem.ArgumentError, "read-only"),
        (unaligned, pcrem.ArgumentError, "not aligned"),
        (lambda out: out[1:], pcrem.ArgumentError, "shape"),
        (byte_swapped, TypeError, "float64"),
        (np.float32, TypeError, "float64"),
        (list, TypeError, "not list"),
    ],
)
def test_a_wrong_out_is_refused(model, states, scores, spoil, error, message):
    for call, cells in (model.project, states), (model.evaluate, scores):
        with pytest.raises(error, match=message):
            call(cells, out=spoil(call(cells)))


def test_a_wrong_count_of_pressures_is_refused(model, scores):
    with pytest.raises(pcrem.ArgumentError, match="pressure has shape"):
        model.evaluate(scores, pressure=np.ones(len(scores) - 1))


def test_threads_share_one_model(model, scores):
    blocks = [np.tile(scores, (4, 1)) * (1 - k / 100) for k in range(64)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(model.evaluate, blocks))
    assert_array_equal(results, [model.evaluate(block) for block in blocks])
