"""Every kind of data gives the same dataset."""

import shutil

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pcrem


def assert_holds(dataset, columns):
    assert list(dataset) == list(columns)
    for name, values in columns.items():
        assert_array_equal(dataset[name], values)


def test_paths_archives_and_records(fire, fire_path, tmp_path):
    records = np.rec.fromarrays(list(fire.values()), names=list(fire))
    with np.load(fire_path) as archive:
        for data in fire, fire_path, str(fire_path), archive, records, pcrem.Dataset(fire):
            assert_holds(pcrem.Dataset(data), fire)
    pcrem.Dataset(fire).save(tmp_path / "é.npz")
    with np.load(tmp_path / "é.npz") as archive:
        assert_holds(archive, fire)


def test_columns_of_every_form():
    values = np.arange(4.0)
    columns = {
        "p": 101325,
        "T": values[::-1],
        "H2": values.astype(">f4"),
        "O2": [0, 1, 2, 3],
        "OH": values[:, None],
        "x": np.rec.fromarrays([values.astype("i1"), values])["f1"],
    }
    expected = {"p": [101325] * 4, "T": [3, 2, 1, 0]} | dict.fromkeys(
        ["H2", "O2", "OH", "x"], values
    )
    assert_holds(pcrem.Dataset(columns | {"mechanism": "San Diego"}), expected)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_arrays_are_read_in_place(dtype):
    block = np.zeros((6, 2), dtype)
    dataset = pcrem.Dataset(block[::-2], columns=["T", "H2"])
    block[5, 1] = 7
    assert dataset["H2"].tolist() == [7, 0, 0]


def test_pandas_frames(fire, model):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(fire).assign(label="pool fire").rename(columns={"OH": " OH"})
    assert_holds(pcrem.Dataset(frame), fire)
    scores = model.project(fire)
    assert_array_equal(model.project(frame.iloc[:, ::-1]), scores)
    assert_allclose(model.project(frame.iloc[7]), scores[7:8], atol=1e-14)
    assert_array_equal(model.evaluate(pandas.DataFrame(scores)), model.evaluate(scores))
    with pytest.raises(pcrem.DataError, match="'T'"):
        pcrem.Dataset(pandas.concat([frame, frame["T"]], axis=1))


def test_cantera_solution_arrays():
    cantera = pytest.importorskip("cantera")
    gas = cantera.Solution("h2o2.yaml")
    gas.TPX = 1200, 2e5, "H2:2, O2:1, N2:4"
    reactor = cantera.IdealGasConstPressureReactor(gas, clone=True)
    network = cantera.ReactorNet([reactor])
    states = cantera.SolutionArray(gas, extra=["t"])
    for time in np.linspace(1e-8, 5e-5, 2000):
        network.advance(time)
        states.append(reactor.phase.state, t=time)
    data = pcrem.Dataset(states)
    assert_array_equal(data["OH"], states("OH").Y[:, 0])
    assert_allclose(data["p"], 2e5)
    for name in "T", "H2O":  # a source is the variable's rate of change
        slope = np.gradient(data[name], data["t"])
        assert_allclose(data[f"S_{name}"], slope, atol=0.01 * slope.max())
    gas.TPY = states.T[0], states.P[0], states.Y[0]
    assert_allclose(data["D"][0], gas.thermal_conductivity / (gas.density * gas.cp))
    assert pcrem.Surrogate(pcs=3, steps=300).fit(states).score(states) > 0.9

    grid = cantera.SolutionArray(cantera.Solution("h2o2.yaml", transport_model=None), (2, 3))
    assert pcrem.Dataset(grid).n_rows == 6 and "D" not in pcrem.Dataset(grid)


@pytest.mark.parametrize("rename", [{"temp": "T"}, "temp=T", ["temp = T"]])
def test_renaming_is_alike_in_memory_and_files(rename, tmp_path):
    np.savez(tmp_path / "data.npz", temp=[1.0, 2.0])
    for data in {"temp": [1.0, 2.0]}, tmp_path / "data.npz":
        assert_holds(pcrem.Dataset(data, rename=rename), {"T": [1, 2]})
        with pytest.raises(pcrem.DataError, match="no column 'heat'"):
            pcrem.Dataset(data, rename={"heat": "T"})


def test_views_and_snapshots(fire):
    data = pcrem.Dataset(fire)
    hot = data.filter("T", 1000).select(["OH", "T"])
    assert_holds(hot, {name: fire[name][fire["T"] >= 1000] for name in ("OH", "T")})
    assert data.sample(10).n_rows == 10
    parts = [data.split(rows)["T"] for rows in ("training", "validation", "held_out")]
    assert_array_equal(np.sort(np.concatenate(parts)), np.sort(fire["T"]))
    assert_allclose(hot.summary()["mean"][1], hot["T"].mean())

    def solver(field):
        for _ in range(3):
            field += 1
            yield {"T": field}

    assert_holds(pcrem.Dataset.concatenate(solver(np.zeros(2))), {"T": [1, 1, 2, 2, 3, 3]})


@pytest.mark.parametrize(
    ("data", "error", "message"),
    [
        ({"T": [1, 2], "H2": [1, 2, 3]}, pcrem.DataError, "H2"),
        ({"T": np.ones((2, 2))}, pcrem.DataError, "'T' has shape"),
        ({"T": [1, 2], "H2": np.array([1, "n/a"], object)}, pcrem.DataError, "'H2'.*n/a"),
        ({"T": [1j, 2]}, pcrem.DataError, "'T' must be real"),
        ({"T": [300, np.nan, 900] * 99, "H2": [0, 1, 0] * 99}, pcrem.DataError, "'T'"),
        ({"T\0": [1, 2]}, pcrem.ArgumentError, "null character"),
        ({}, pcrem.DataError, "no"),
        (np.ones((9, 2)), TypeError, "no column names"),
        ("absent.npz", pcrem.FileError, "absent.npz"),
    ],
)
def test_bad_data_is_named(data, error, message):
    with pytest.raises(error, match=message):
        pcrem.reduce(data)


def test_several_files_and_the_options_of_loading(tmp_path):
    parts = [{"T": [300.0], "O2": [0.2], "NO": [0.1]}, {"T": [400.0], "O2": [0.1], "NO": [0.0]}]
    paths = [tmp_path / "a.npz", tmp_path / "b.npz"]
    for path, part in zip(paths, parts, strict=True):
        np.savez(path, **part)
    for data in paths, pcrem.Dataset.concatenate(parts):
        loaded = pcrem.Dataset(data, ignore=["NO"], pressure=2e5)
        assert_holds(loaded, {"T": [300, 400], "O2": [0.2, 0.1], "p": [2e5, 2e5]})
    for data in paths, parts[0], loaded:
        with pytest.raises(pcrem.ArgumentError, match="'rename'"):
            pcrem.Dataset(data, renaem={"NO": "N2"})


def test_a_frame_is_read_as_its_file_is(tmp_path):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"Temp [C]": [25.0, 50.0], "X(O2)": 0.21, "X(N2)": 0.79, "case": "a"})
    frame.to_csv(tmp_path / "air.csv", index=False)
    for data in frame, tmp_path / "air.csv":
        with pytest.warns(pcrem.DataWarning) as notes:
            air = pcrem.Dataset(data).to_pandas()
        assert list(air) == ["T", "O2", "N2"] and {note.filename for note in notes} == {__file__}
        assert_allclose(air, [[298.15, 0.2329, 0.7671], [323.15, 0.2329, 0.7671]], rtol=1e-4)
    with pytest.raises(pcrem.DataError, match=r"'X\(O2\)'.*n/a"):
        pcrem.Dataset(frame.assign(**{"X(O2)": "n/a"}))
    assert list(pcrem.Dataset({"T": [1], "NO": ["n/a"]}, ignore="NO")) == ["T"]


@pytest.mark.filterwarnings("ignore::pcrem.DataWarning")
def test_mole_fractions_are_converted_once():
    air = pcrem.Dataset({"O2": [0.21], "N2": 0.79}, fractions="mole")
    with pytest.raises(pcrem.ArgumentError, match="has mass fractions"):
        pcrem.Dataset(air, fractions="mole")
    air = pcrem.Dataset(air, pressure=1e5)
    single = air.to_array(dtype=np.float32)
    assert single.dtype == np.float32
    assert_allclose([single, np.asarray(air)], [[[0.2329, 0.7671, 1e5]]] * 2, rtol=1e-4)


def test_fields_are_written_into_a_case(root, fire, tmp_path):
    def field(name):
        return float((case / "1" / f"pcrem_{name}").read_text().split("(")[1].split(")")[0])

    case = shutil.copytree(root / "tests/bindings/case", tmp_path / "case")
    pcrem.Dataset({"answer": 42}).save_fields(case)
    model = pcrem.Surrogate(variables="T,H2,O2", pcs=2, steps=20).fit(fire).model_
    model.save_fields(case)
    assert field("answer") == 42
    assert field("T") == pytest.approx(model.evaluate_states([900, 0.03, 0.1], "T")[0])
