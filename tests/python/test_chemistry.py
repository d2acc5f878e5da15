"""Mechanisms, their rates, advancing cells and filling data, on a small mechanism."""

import warnings
from concurrent.futures import ThreadPoolExecutor

import cantera as ct
import numpy as np
import pytest

import pcrem


@pytest.fixture(scope="module")
def states(every_path):
    """Cantera's hot mixtures of every species."""
    random = np.random.default_rng(1)
    gas = ct.Solution(every_path.with_suffix(".yaml"))
    states = ct.SolutionArray(gas, 1100)  # more than the library computes at once
    fractions = random.random((1100, gas.n_species)) ** 8
    fractions[:, gas.species_index("N2")] = 20
    states.TPY = random.uniform(900, 2000, 1100), random.uniform(1e5, 1e6, 1100), fractions
    return states


@pytest.fixture
def columns(states):
    return {"T": states.T, "p": states.P} | dict(zip(states.species_names, states.Y.T, strict=True))


def assert_close(actual, expected, tolerance=1e-9):
    np.testing.assert_allclose(
        actual, expected, rtol=tolerance, atol=tolerance * abs(expected).mean()
    )


def test_a_mechanism_describes_itself(every, states):
    assert list(every.species) == states.species_names
    assert every.find_species("h2o") == states.species_index("H2O")
    assert every.equations[0] == "H + O2 <=> O + OH"
    assert_close(every.describe()["molar_mass"], states.molecular_weights)
    with pytest.raises(pcrem.ArgumentError, match="no species 'NO'"):
        every.find_species("NO")
    with pytest.raises(pcrem.FileError, match=r"absent\.inp"):
        pcrem.Mechanism("absent.inp")


def test_a_restriction_is_saved_and_read_again(every, tmp_path):
    part = every.restrict({"OH", "H", "O", "O2", "H2"})
    part.save(tmp_path / "chem.inp", thermo=tmp_path / "therm.dat")
    again = pcrem.Mechanism(tmp_path / "chem.inp", thermo=tmp_path / "therm.dat")
    assert again.species == ("H2", "O2", "H", "O", "OH")
    assert again.equations == part.equations and len(part.equations) == 3


def test_any_layout_and_type_of_cells(every, states, columns):
    expected = np.column_stack([states.density, states.cp_mass])
    assert every.output_names(["rho", "cp"]) == ("rho", "cp")
    for fractions in states.Y, np.asfortranarray(states.Y), columns:
        assert_close(every.evaluate("rho,cp", states.T, states.P, fractions), expected)
    backwards = every.evaluate("rho,cp", states.T[::-1], states.P[::-1], states.Y[::-1])
    assert_close(backwards[::-1], expected)
    assert_close(
        every.evaluate("rho,cp", states.T[5], int(states.P[5]), states.Y[5]), expected[5], 1e-5
    )
    out = np.zeros((2, len(states)), np.float32).T
    assert every.evaluate("rho,cp", states.T, states.P, np.float32(states.Y), out=out) is out
    assert_close(out, expected, 1e-5)
    assert every.evaluate("rho", 300, 1e5, states.Y[:0]).shape == (0, 1)


def test_wrong_shapes_are_refused(every, states):
    with pytest.raises(pcrem.ArgumentError, match="17 columns"):
        every.evaluate("rho", 300, 1e5, states.Y[:, 1:])
    with pytest.raises(pcrem.ArgumentError, match="temperature has shape"):
        every.evaluate("rho", states.T[1:], 1e5, states.Y)
    with pytest.raises(pcrem.ArgumentError, match="nearest is 'rho'"):
        every.evaluate("rhoo", 300, 1e5, states.Y)


def test_threads_share_a_mechanism(every, states):
    temperatures, pressures, fractions = states.T, states.P, states.Y

    def rates(shift):
        return every.evaluate("sources", temperatures + shift, pressures, fractions)

    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(rates, range(16))), list(map(rates, range(16))))


def test_cells_advance_in_place_as_in_cantera(every, every_path):
    gas = ct.Solution(every_path.with_suffix(".yaml"))
    gas.TPX = 1300, 2e5, "H2:2,O2:1,N2:4,H:0.01"
    cells = np.tile([gas.T, *gas.Y], (2, 1))
    steps = [1e-5, 1e-4]
    pcrem.Integrator(every, rtol=1e-7, atol=1e-13).advance(steps, cells[:, 0], 2e5, cells[:, 1:])
    reactor = ct.IdealGasConstPressureReactor(gas, clone=False)
    network = ct.ReactorNet([reactor])
    for step, cell in zip(steps, cells, strict=True):
        network.advance(step)
        np.testing.assert_allclose(cell, [gas.T, *gas.Y], rtol=1e-4, atol=1e-7)
    assert cells[1, 0] > 1400


@pytest.mark.parametrize("shape", [(), (1,)])
def test_one_cell_advances_as_in_a_block(every, states, shape):
    integrator, temperatures, fractions = pcrem.Integrator(every), states.T[:2], states.Y[:2]
    temperature, cell = np.full(shape, temperatures[0]), fractions[0].copy()
    integrator.advance(1e-6, temperatures, 1e5, fractions)
    integrator.advance(np.float32(1e-6), temperature, 100_000, cell)
    assert_close(np.append(temperature, cell), np.append(temperatures[0], fractions[0]), 1e-6)


def test_a_cell_that_cannot_advance_is_reported(every, states):
    integrator, temperatures, fractions = pcrem.Integrator(every), states.T[:3], states.Y[:3]
    temperatures[1] = np.nan
    with pytest.raises(pcrem.NumericError, match="cell 1"):
        integrator.advance(1e-7, temperatures, 1e5, fractions)
    outcomes = integrator.advance(1e-7, temperatures, 1e5, fractions, strict=False)
    assert list(outcomes) == [pcrem.Outcome.ADVANCED, pcrem.Outcome.INVALID, pcrem.Outcome.ADVANCED]
    # A copy would be advanced, and the caller's values not.
    copies = fractions.tolist(), np.ma.array(fractions)
    for copied in (list(temperatures), fractions), *((temperatures, copy) for copy in copies):
        with pytest.raises(TypeError, match="must be a NumPy array"):
            integrator.advance(1e-7, copied[0], 1e5, copied[1])


def test_filling_gives_canteras_sources(every, states, columns):
    expected = pcrem.Dataset(states)
    filled = every.fill(columns | {"S_OH": 0.0}, add=["rho", "D"])
    assert set(filled) == {*expected, "rho"}
    for name in expected:
        assert_close(filled[name], expected[name], 1e-2 if name == "D" else 1e-9)
    assert_close(filled["rho"], states.density)
    assert_close(filled.filter("T", 1500)["S_H"], expected["S_H"][states.T >= 1500])
    assert_close(filled.slice(-30).to_array(["S_T", "T"]), expected.to_array(["S_T", "T"])[-30:])


def test_species_diffusivities_take_the_place_of_one(every, states, columns):
    filled = every.fill(columns, add="diffusivities")
    assert "D" not in filled
    assert_close(filled["D_H2"], states.mix_diff_coeffs[:, 0], 1e-2)


def test_sources_are_spelt_as_their_columns(every, columns):
    expected = every.fill(columns)["S_CO2"]
    small = pcrem.Dataset(columns, rename={name: name.lower() for name in every.species})
    assert np.array_equal(every.fill(small)["S_co2"], expected)
    with pytest.raises(pcrem.DataError, match="h would replace the species"):
        every.fill(small, add="h")


def test_absent_species_count_as_zero_if_no_mass_is_missing(every, states):
    premixed = {"T": [1500.0], "CH4": 0.05, "O2": 0.2, "N2": 0.75, "HE": 0.0}
    with pytest.warns(pcrem.DataWarning, match="count as zero: H2, H2O, H, O,"):
        filled = every.fill(premixed, pressure=2e5)
    gas = ct.Solution(states.source)
    gas.TPY = 1500, 2e5, "CH4:0.05,O2:0.2,N2:0.75"
    assert filled["S_T"] == pytest.approx(gas.heat_release_rate / gas.density / gas.cp_mass)
    with pytest.raises(pcrem.DataError, match=r"mass is missing.* 0\.9995.* no column for H2, H2O"):
        every.fill(premixed | {"N2": 0.7495}, pressure=2e5)


def test_a_solvers_drift_and_an_absent_inert_pass_quietly(every, columns):
    columns["N2"] = columns["N2"] + columns.pop("AR") - 0.003
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert np.isfinite(every.fill(columns)["S_T"]).all()


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("p", None, "no column 'p'.*option pressure"),
        ("T", None, "no column 'T'"),
        ("N2", None, "mass is missing.*no column for N2"),
        ("N2", 75.0, "not mass fractions"),
        pytest.param(
            "p", -3.0, "no column 'p'", marks=pytest.mark.filterwarnings("ignore:.*gauge")
        ),
        ("p", 101.325, "not in Pa"),
        ("T", 25.0, "T is 25"),
        ("NO2", 1e-6, "lacks: NO2"),
    ],
)
def test_data_that_cannot_serve_is_refused(every, columns, name, value, words):
    faulty = {
        key: values for key, values in (columns | {name: value}).items() if values is not None
    }
    with pytest.raises(pcrem.DataError, match=words):
        every.fill(faulty)


def test_a_late_fault_is_named_by_its_row_in_the_original(every, columns):
    columns["N2"][1090] = 0
    filled = every.fill(pcrem.Dataset(columns).slice(10))
    with pytest.raises(pcrem.DataError, match=r"row 1090 .*mass is missing"):
        filled["S_T"]


def test_a_reduction_takes_sources_from_the_whole_state(every_path, states, columns, quick):
    options = quick | {"variables": "T,H2,O2,OH", "pcs": 2, "keep": 2, "refit": False, "fuel": "H2"}
    ours = pcrem.reduce(columns, mechanism=every_path, **options).model()
    assert ours.targets == ("T", "H2", "O2", "OH", "S_PC1", "S_PC2", "D")
    assert_close(
        ours.reference(pcrem.Mechanism(every_path).fill(columns))["S_PC1"],
        ours.reference(states)["S_PC1"],
    )
