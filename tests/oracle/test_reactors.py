"""Reactors against Cantera's."""

import numpy as np
import pandas as pd
import pytest

ct = pytest.importorskip("cantera")
from tests.oracle import cantera_reactors as peer  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # Cantera's, on published thermo
ATM = 101325


@pytest.fixture
def simulate(run_tool, shared_dir, tmp_path):
    """Returns Cantera's gas, the table of cases and the data."""

    def run(reactor, mechanism, *flags):
        path = shared_dir / "mechanisms" / mechanism / "cantera.yaml"
        run_tool("simulate", reactor, "--mechanism", path, "--out", tmp_path / "a.npz", *flags)
        gas = ct.Solution(path, transport_model=None)
        return gas, pd.read_csv(tmp_path / "a-cases.csv"), np.load(tmp_path / "a.npz")

    return run


def test_both_delays_of_heptane(simulate):
    flags = ["--fuel=C7H16", "--T=700,850", f"--p={20 * ATM}", "--rows=2"]
    gas, cases, _ = simulate("ignition", "nheptane-llnl2", *flags)
    for case in cases.itertuples():
        peer.mix(gas, "C7H16", case.phi, case.T0, case.p)
        ignition = peer.ignite(gas, case.t_final, rtol=1e-7, atol=1e-18)
        assert case.delay == pytest.approx(ignition.peak(), rel=1e-3)
        assert case.first_delay == pytest.approx(ignition.first_peak(), rel=1e-3)
        assert case.T_final == pytest.approx(ignition.temperatures[-1], abs=0.1)


@pytest.mark.parametrize(
    ("mechanism", "fuel"), [("ethanol-marinov", "c2h5oh"), ("sandiego-2016", "C2H5OH")]
)
def test_ignition_of_ethanol_runs_to_equilibrium(simulate, mechanism, fuel):
    flags = ["--fuel", fuel, "--T=900,1500", "--phi=0.5,1.5", f"--p={10 * ATM}", "--rows=2"]
    gas, cases, _ = simulate("ignition", mechanism, *flags)
    assert list(cases.status) == ["ignited"] * 4
    for case in cases.itertuples():
        peer.mix(gas, fuel, case.phi, case.T0, case.p)
        ignition = peer.ignite(gas, 100 * case.t_final)
        assert case.delay == pytest.approx(ignition.peak(), rel=1e-3)
        assert case.T_final == pytest.approx(ignition.temperatures[-1], abs=0.1)


@pytest.mark.parametrize(
    ("mechanism", "fuel", "pressure", "taus"),
    [
        ("ethanol-marinov", "c2h5oh", ATM, "1e-5,1e-4,1e-2"),
        ("nheptane-llnl2", "C7H16", 20 * ATM, "1e-7,5e-6"),
    ],
)
def test_stirred_reactors(simulate, mechanism, fuel, pressure, taus):
    flags = ["--fuel", fuel, "--T=800", "--p", pressure, "--tau", taus, "--rows=2"]
    gas, cases, data = simulate("psr", mechanism, *flags)
    assert list(cases.status[:2]) == ["extinguished", "burning"]
    peer.mix(gas, fuel, 1, 800, pressure)
    gas.equilibrate("HP")
    assert data["T"][0] == pytest.approx(gas.T, abs=1e-3)
    assert [data[name][0] for name in gas.species_names] == pytest.approx(gas.Y, abs=1e-7)
    for case in cases.itertuples():
        peer.mix(gas, fuel, case.phi, case.T0, case.p)
        assert case.T_final == pytest.approx(peer.stir(gas, case.tau), abs=0.1)


def test_rows_lie_on_the_trajectory_with_their_sources(simulate):
    fuel = "CH4:0.9,C2H6:0.1"
    gas, cases, data = simulate("ignition", "gri30", "--fuel", fuel, "--T=1300", "--rows=60")
    times, temperatures = data["t"], data["T"]
    fractions = np.column_stack([data[name] for name in gas.species_names])
    sources = np.column_stack([data[f"S_{name}"] for name in gas.species_names])
    assert (times < cases.delay[0]).sum() > 15
    assert np.abs(np.diff(temperatures)).max() < 100

    peer.mix(gas, fuel, 1, 1300, ATM)
    reactor, network = peer.network_of(gas, 1e-9, 1e-18)
    for time, temperature, state in zip(times[1:], temperatures[1:], fractions[1:], strict=True):
        network.advance(time)
        assert temperature == pytest.approx(reactor.T, abs=2)
        assert state == pytest.approx(reactor.phase.Y, abs=3e-4)
    for temperature, state, source in zip(temperatures, fractions, sources, strict=True):
        gas.TPY = temperature, ATM, state
        expected = gas.net_production_rates * gas.molecular_weights / gas.density
        assert source == pytest.approx(expected, rel=1e-6, abs=1e-6)
