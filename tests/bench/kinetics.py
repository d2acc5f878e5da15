"""Rates, transport and the advance of cells, beside Cantera's."""

import time
from functools import partial

import cantera as ct
import numpy as np
from harness import SHARED, Bench, best_seconds, cantera_gas, mechanism_path
from numpy.typing import NDArray

import pcrem

Array = NDArray[np.float64]

RATE_TARGETS = {"sandiego-2016": 6, "nheptane-llnl2": 6, "h2-burke2012": 2, "aramco2": 2}
N_STATES, N_CELLS, STEP = 1024, 600, 1e-3
TOLERANCES = [(rtol, atol) for rtol in (1e-1, 1e-2, 1e-3, 1e-4) for atol in (1e-5, 1e-6, 1e-8)]


def load(name: str) -> tuple[ct.Solution, pcrem.Mechanism]:
    return cantera_gas(mechanism_path(name)), pcrem.Mechanism(mechanism_path(name))


def cantera_seconds(gas: ct.Solution, states: tuple[Array, Array, Array], *wanted: str) -> float:
    """Per state, less the time to set it and to fetch as many results that take no work."""

    def visit(*quantities: str) -> None:
        for state in zip(*states, strict=True):
            gas.TPY = state
            for quantity in quantities:
                getattr(gas, quantity)

    idle = ["Y" if np.ndim(getattr(gas, quantity)) else "T" for quantity in wanted]
    # In turns, since a slow spell on one side would swamp a small difference.
    turns = [
        [best_seconds(partial(visit, *names), 0.02) for names in (wanted, idle)] for _ in range(5)
    ]
    with_work, without = map(min, zip(*turns, strict=True))
    return float(with_work - without) / len(states[0])


def rates(bench: Bench) -> None:
    random = np.random.default_rng(0)
    for name, target in RATE_TARGETS.items():
        print(f"\nKinetics per state, {name}")
        gas, mechanism = load(name)
        states = (
            random.uniform(300, 3000, N_STATES),
            ct.one_atm * 10 ** random.uniform(-1, 2, N_STATES),
            random.dirichlet(np.full(gas.n_species, 0.3), N_STATES),
        )
        out = np.empty_like(states[2])
        peer = cantera_seconds(gas, states, "net_production_rates")
        bench.show("Cantera", f"{peer * 1e6:.2f} µs")
        seconds = best_seconds(partial(mechanism.evaluate, "production", *states, out=out))
        bench.compare("production rates", seconds / N_STATES, peer, target)


def cantera_advance(
    gas: ct.Solution, cells: Array, rtol: float, atol: float, step: float = STEP
) -> tuple[Array, float]:
    """Rows of T and Y after the step, NaN where it failed, and the seconds spent in Cantera."""
    reactor = ct.IdealGasConstPressureReactor(gas, clone=False)
    network = ct.ReactorNet([reactor])
    network.rtol, network.atol = rtol, atol
    after, seconds = np.full_like(cells, np.nan), 0.0
    for cell, result in zip(cells, after, strict=True):
        gas.TPY = cell[0], ct.one_atm, cell[1:]
        reactor.syncState()
        network.initial_time = 0
        network.reinitialize()
        start = time.process_time()
        try:
            network.advance(step)
        except ct.CanteraError:
            continue
        seconds += time.process_time() - start
        result[:] = gas.T, *gas.Y
    return after, seconds


def our_advance(
    mechanism: pcrem.Mechanism, cells: Array, rtol: float | None, atol: float | None
) -> tuple[Array, float]:
    integrator, after = pcrem.Integrator(mechanism, rtol=rtol, atol=atol), cells.copy()

    def advance() -> None:
        after[:] = cells
        integrator.advance(STEP, after[:, 0], ct.one_atm, after[:, 1:], strict=False)

    return after, best_seconds(advance)


def share_within(found: Array, reference: Array) -> float:
    errors = np.abs(found - reference)
    return float(np.mean((errors[:, 0] <= 1) & (errors[:, 1:].max(axis=1) <= 1e-4)))


def cells(bench: Bench) -> None:
    print(f"\nAdvancing {N_CELLS} hot cells of the pool fire by 1 ms, per cell")
    gas, mechanism = load("sandiego-2016")
    data = np.load(SHARED / "poolfire" / "hot-states.npz")
    rows = np.random.default_rng(1).choice(len(data["T"]), N_CELLS, replace=False)
    before = np.column_stack([data[name][rows] for name in ("T", *gas.species_names)]).astype(float)
    reference, _ = cantera_advance(gas, before, 1e-8, 1e-14)
    fastest = {}
    for who, advance in (
        ("Cantera", partial(cantera_advance, gas)),
        ("libpcrem", partial(our_advance, mechanism)),
    ):
        runs = [(*advance(before, *pair), pair) for pair in TOLERANCES]
        seconds, (rtol, atol) = min(
            run[1:] for run in runs if share_within(run[0], reference) >= 0.99
        )
        fastest[who] = seconds / N_CELLS
        bench.show(f"{who}, rtol {rtol:g}, atol {atol:g}", f"{fastest[who] * 1e6:.1f} µs")
    bench.compare("99 % within 1 K and 1e-4", fastest["libpcrem"], fastest["Cantera"], 15)
    after, seconds = our_advance(mechanism, before, None, None)
    bench.compare("default tolerances", seconds / N_CELLS, fastest["Cantera"], 2)
    bench.show("their worst error in T", f"{np.abs(after - reference)[:, 0].max():.2g} K")


def run(bench: Bench) -> None:
    if not SHARED.is_dir():
        print("\nKinetics: skipped, needs the published mechanisms")
        return
    rates(bench)
    cells(bench)
