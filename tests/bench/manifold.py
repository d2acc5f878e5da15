"""The manifold cost and elimination by it, in processor time on one thread."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

import manifolds
import numpy as np
from harness import SHARED, Bench, mechanism_path

import pcrem

PCAFOLD_SECONDS = 7 * 3600  # 39 subsets, 201 bandwidths and 3.1 s for each
Result = TypeVar("Result")


def timed(call: Callable[..., Result], *arguments: Any, **options: Any) -> tuple[Result, float]:
    start = time.process_time()
    return call(*arguments, **options), time.process_time() - start


def hydrogen(bench: Bench) -> None:
    print("\nThe manifold of the hydrogen table, 200 bandwidths")
    data = manifolds.read_hydrogen(SHARED)
    for n_rows in (1500, 3000):
        options = {"scaling": "auto", "manifold_rows": n_rows}
        exact, exact_seconds = timed(manifolds.cost, data, manifold_sums="exact", **options)
        fast, fast_seconds = timed(manifolds.cost, data, **options)
        times = f"{exact_seconds:.2f} s exact, {fast_seconds:.3f} s fast"
        bench.show(f"one cost of {n_rows} rows", times)
        error = abs(fast.targets["cost"] / exact.targets["cost"] - 1).max()
        bench.judge("its worst target's error, %", 100 * error, high=0.1)
    _, seconds = timed(manifolds.eliminate, data, scaling="auto")
    bench.judge(f"elimination, {seconds:.1f} s: speed-up", PCAFOLD_SECONDS / seconds, 1000)


def eleven(bench: Bench) -> None:
    print("\nElimination among 11 variables, 50,000 rows of the pool fire")
    variables = ["T", "H", "H2", "OH", "H2O", "O2", "HO2", "C2H4", "CO", "CO2", "C2H5OH"]
    data = pcrem.Dataset(SHARED / "poolfire" / "samples.npz").sample(50_000)
    bench.judge("seconds", timed(manifolds.eliminate, data, variables=variables)[1], high=60)


def screening(bench: Bench) -> None:
    print("\nElimination among 40 variables of the pool fire, judged on other rows")
    states = pcrem.Dataset(SHARED / "poolfire" / "hot-states.npz")
    data = pcrem.Mechanism(mechanism_path("sandiego-2016")).fill(states)
    names = [name for name in data.columns if f"S_{name}" in data]
    spreads = data.to_array(names).std(axis=0)
    largest = [names[k] for k in np.sort(np.argsort(-spreads)[:40])]
    columns = data.select(largest + [f"S_{name}" for name in largest])
    rows = np.random.default_rng(0).permutation(columns.to_array())
    fitted, others = (pcrem.Dataset(half, columns=columns.columns) for half in np.split(rows, 2))
    costs = []
    for title, options in (
        ("in full, 30,000 rows", {"screening_rows": 0}),
        ("screened, on a sample of 15,000", {"manifold_rows": 15_000}),
    ):
        (variables, _), seconds = timed(manifolds.eliminate, fitted, **options)
        costs.append(manifolds.cost(others, variables=variables).total)
        bench.show(title, f"{seconds:.0f} s, {len(variables)} variables, cost {costs[-1]:.2f}")
    bench.judge("ratio of the costs", costs[1] / costs[0], high=1.05)


def heptane(bench: Bench) -> None:
    print("\nElimination among all the variables of n-heptane, 1.2 million rows")
    data = pcrem.simulate(
        mechanism_path("nheptane-llnl2"),
        fuel="C7H16",
        temperatures="650:1100:50",
        pressures="1e6:4e6:1e6",
        phi="0.5,1,2",
        rows_per_case=10_000,
    ).dataset()
    (variables, cost), seconds = timed(manifolds.eliminate, data)
    bench.judge(f"{len(variables)} selected at cost {cost:.2f}: seconds", seconds, high=3600)


def run(bench: Bench) -> None:
    for part in (hydrogen, eleven, screening, heptane):
        part(bench)
