"""Cantera's answers for the reactors, for tests and benchmarks to compare with."""

from dataclasses import dataclass

import cantera as ct
import numpy as np
from numpy.typing import NDArray

AIR = "O2:1,N2:3.76"


@dataclass
class Ignition:
    times: NDArray[np.float64]
    temperatures: NDArray[np.float64]
    heating: NDArray[np.float64]

    def peak(self, before: float = np.inf) -> float:
        """When dT/dt is largest, by a parabola through the nearest steps."""
        at = int(np.argmax(np.where(self.times < before, self.heating, -np.inf)))
        near = slice(at - 1, at + 2)
        curve = np.polyfit(self.times[near] - self.times[at], self.heating[near], 2)
        return float(self.times[at] - curve[1] / (2 * curve[0]))

    def first_peak(self) -> float:
        """The largest dT/dt before the lull that comes before the main peak."""
        main = int(np.argmax(self.heating))
        highest_so_far = np.maximum.accumulate(self.heating[:main])
        return self.peak(before=self.times[np.argmax(highest_so_far - self.heating[:main])])


def mix(gas: ct.Solution, fuel: str, phi: float, temperature: float, pressure: float) -> None:
    gas.TP = temperature, pressure
    gas.set_equivalence_ratio(phi, fuel, AIR)


def network_of(gas: ct.Solution, rtol: float, atol: float) -> tuple[ct.Reactor, ct.ReactorNet]:
    """A closed reactor; for a large mechanism the sparse, preconditioned one."""
    sparse = gas.n_species > 200
    kind = ct.IdealGasConstPressureMoleReactor if sparse else ct.IdealGasConstPressureReactor
    reactor = kind(gas, clone=False)
    network = ct.ReactorNet([reactor])
    network.rtol, network.atol, network.max_steps = rtol, atol, 1_000_000
    if sparse:
        network.derivative_settings = {"skip-third-bodies": True, "skip-falloff": True}
        network.preconditioner = ct.AdaptivePreconditioner()
    return reactor, network


def ignite(gas: ct.Solution, end: float, rtol: float = 1e-8, atol: float = 1e-15) -> Ignition:
    """Follow the gas from its present state, step by step."""
    reactor, network = network_of(gas, rtol, atol)
    index = reactor.component_index("temperature")
    rows = []
    while network.time < end:
        rows.append((network.step(), reactor.T, network.get_derivative(1)[index]))
    return Ignition(*np.array(rows).T)


def stir(gas: ct.Solution, tau: float, rtol: float = 1e-9, atol: float = 1e-16) -> float:
    """The steady temperature of a stirred reactor fed with the gas, started at equilibrium."""
    inlet = ct.Reservoir(gas, clone=True)
    gas.equilibrate("HP")
    reactor, network = network_of(gas, rtol, atol)
    outlet = ct.Reservoir(gas, clone=True)
    flow = reactor.mass / tau  # the mass stays constant, since as much leaves as enters
    ct.MassFlowController(inlet, reactor, mdot=flow)
    ct.MassFlowController(reactor, outlet, mdot=flow)
    network.advance(200 * tau)
    return float(reactor.T)
