"""Advancing cells, against Cantera's reactor."""

import warnings

import numpy as np
import pytest

import pcrem

ct = pytest.importorskip("cantera")


def load(path):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of polynomials that do not meet
        return ct.Solution(path, transport_model=None)


def network(gas):
    reactors = ct.ReactorNet([ct.IdealGasConstPressureReactor(gas, clone=False)])
    reactors.rtol, reactors.atol = 1e-9, 1e-16
    return reactors


def advance(path, step, temperatures, pressure, fractions, **tolerances):
    temperatures, fractions = np.array(temperatures, float), np.array(fractions, float)
    pcrem.Integrator(path, **tolerances).advance(step, temperatures, pressure, fractions)
    return temperatures, fractions


@pytest.mark.parametrize(
    ("tolerances", "kelvins", "in_fraction"), [({}, 0.3, 3e-5), ({"rtol": 1e-5}, 1e-3, 1e-7)]
)
def test_hot_cells_of_a_pool_fire(shared_dir, tolerances, kelvins, in_fraction):
    path = shared_dir / "mechanisms" / "sandiego-2016" / "cantera.yaml"
    gas, data = load(path), np.load(shared_dir / "poolfire" / "hot-states.npz")
    rows = np.random.default_rng(11).choice(len(data["T"]), 40, replace=False)
    before = np.column_stack([data[name][rows] for name in gas.species_names])
    after = advance(path, 1e-3, data["T"][rows], ct.one_atm, before, **tolerances)
    for start, fractions, temperature, found in zip(data["T"][rows], before, *after, strict=True):
        gas.TPY = start, ct.one_atm, fractions
        network(gas).advance(1e-3)
        assert temperature == pytest.approx(gas.T, abs=kelvins)
        assert found == pytest.approx(gas.Y, abs=in_fraction)


@pytest.mark.parametrize(
    ("name", "mixture", "start", "atmospheres"),
    [
        ("h2-burke2012", "H2:2, O2:1, N2:3.76", 1000, 1),
        ("gri30", "CH4:1, O2:2, N2:7.5", 1300, 1),
        ("nheptane-sk88", "nc7h16:1, o2:11, n2:41", 750, 20),
        ("jl4-global", "CH4:1, O2:1.9, N2:7.5", 1300, 1),
    ],
)
def test_one_long_step_does_not_skip_ignition(shared_dir, name, mixture, start, atmospheres):
    path = shared_dir / "mechanisms" / name / "cantera.yaml"
    gas = load(path)
    gas.TPX = start, atmospheres * ct.one_atm, mixture
    fresh, reactors = gas.Y, network(gas)
    while start + 400 > gas.T:
        reactors.step()
    steps = reactors.time * np.array([0.98, 1.02, 100])
    temperatures, _ = advance(path, steps, [start] * 3, gas.P, [fresh] * 3)
    assert temperatures[0] < start + 400 < temperatures[1] < temperatures[2] + 500


def test_holding_density_follows_openfoams_equations(shared_dir):
    path = shared_dir / "mechanisms" / "gri30" / "cantera.yaml"
    gas = load(path)
    gas.TPX = 1500, ct.one_atm, "CH4:1, O2:2, N2:7.5, OH:0.05"
    start, density, steps = np.array([gas.T, *gas.Y]), gas.density, [2e-5, 1e-4, 1e-3]

    def derivative(_, state):
        gas.TDY = state[0], density, state[1:]
        sources = gas.net_production_rates * gas.molecular_weights / density
        return [gas.heat_release_rate / (density * gas.cp_mass), *sources]

    solve = pytest.importorskip("scipy.integrate").solve_ivp
    expected = solve(derivative, (0, 1e-3), start, "LSODA", steps, rtol=1e-9, atol=1e-14).y.T
    cells = (steps, [start[0]] * 3, ct.one_atm, [start[1:]] * 3)
    found = np.column_stack(advance(path, *cells, hold="density", rtol=1e-6))
    np.testing.assert_allclose(found, expected, rtol=2e-4, atol=1e-8)
    assert abs(advance(path, *cells)[0][-1] - expected[-1, 0]) > 10
