"""Transport properties per state on one core, beside Cantera's."""

from functools import partial

import numpy as np
from harness import Bench, best_seconds
from kinetics import cantera_seconds, load

N_STATES = 2048
PROPERTIES = {
    "D": ("thermal_conductivity", "cp_mass"),
    "mu": ("viscosity",),
    "diffusivities": ("mix_diff_coeffs",),
}


def run(bench: Bench) -> None:
    """Cantera's time leaves out Python and the setting of a state, while ours has the latter."""
    random = np.random.default_rng(0)
    for name in "sandiego-2016", "nheptane-llnl2":
        print(f"\nTransport, {name}")
        gas, mechanism = load(name)
        temperatures, pressures = random.uniform(300, 3000, N_STATES), np.full(N_STATES, 1e5)
        fractions, few = random.random((N_STATES, gas.n_species)), slice(20_000 // gas.n_species)
        ours = {
            output: best_seconds(partial(mechanism.evaluate, output, temperatures, 1e5, fractions))
            for output in (*PROPERTIES, "sources")
        }
        for output, quantities in PROPERTIES.items():
            peer = cantera_seconds(
                gas, (temperatures[few], pressures[few], fractions[few]), *quantities
            )
            bench.compare(output, ours[output] / N_STATES, peer, None if output == "D" else 5)
        bench.judge("time for D over that for the sources", ours["D"] / ours["sources"], high=1)
