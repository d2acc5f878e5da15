"""Transport properties per state on one core, beside Cantera's."""

import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
from harness import SHARED, Bench

PROPERTIES = {
    "D": ("thermal_conductivity", "cp_mass"),
    "mu": ("viscosity",),
    "diffusivities": ("mix_diff_coeffs",),
}


def least_seconds(work: Callable[..., object], *arguments: object) -> float:
    def once() -> float:
        began = time.thread_time()
        work(*arguments)
        return time.thread_time() - began

    return min(once() for _ in range(5))


def measure(path: str) -> None:
    """Cantera's time leaves out Python and the setting of a state, while ours has the latter."""
    import cantera

    import pcrem

    warnings.simplefilter("ignore")
    gas, mechanism, random = cantera.Solution(path), pcrem.Mechanism(path), np.random.default_rng(0)
    n_ours, n_theirs = 2048, 20_000 // gas.n_species
    temperatures = random.uniform(300, 3000, n_ours)
    fractions = random.random((n_ours, gas.n_species))

    def read(*attributes: str) -> None:
        for temperature, row in zip(temperatures[:n_theirs], fractions, strict=False):
            gas.TPY = temperature, 1e5, row
            for attribute in attributes:
                getattr(gas, attribute)

    for output in *PROPERTIES, "sources":
        ours = least_seconds(mechanism.evaluate, output, temperatures, 1e5, fractions)
        print(output, ours / n_ours)
    for output, attributes in PROPERTIES.items():
        overhead = least_seconds(
            read, *["Y" if output == "diffusivities" else "T"] * len(attributes)
        )
        print(f"cantera_{output}", (least_seconds(read, *attributes) - overhead) / n_theirs)


def run(bench: Bench) -> None:
    for name in "sandiego-2016", "nheptane-llnl2":
        print(f"\nTransport, {name}")
        path = SHARED / "mechanisms" / name / "cantera.yaml"
        seconds = bench.run(sys.executable, Path(__file__), path)
        for output in PROPERTIES:
            target = None if output == "D" else 5
            bench.compare(output, seconds[output], seconds[f"cantera_{output}"], target)
        bench.judge(
            "time for D over that for the sources", seconds["D"] / seconds["sources"], high=1
        )


if __name__ == "__main__":
    measure(sys.argv[1])
