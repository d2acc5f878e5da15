"""Reactors beside Cantera's: speed at equal accuracy, and the paper's sweep."""

import time

import cantera as ct
import cantera_reactors as peer
from harness import BUILD, Bench, cantera_gas, mechanism_path

MEASURE = BUILD / "tests" / "bench" / "measure_reactors"
HEPTANE = mechanism_path("nheptane-llnl2")
PRESSURE = 20 * ct.one_atm
CONDITIONS = ("fuel=C7H16", f"pressures={PRESSURE}", "rows_per_case=0")
TEMPERATURES, END = (700, 750, 800, 850), 0.02
TOLERANCES = [(rtol, atol) for rtol in (1e-3, 1e-4, 1e-5, 1e-6) for atol in (1e-14, 1e-16, 1e-18)]
ACCURACY = 1e-3


def heptane() -> ct.Solution:
    return cantera_gas(HEPTANE, transport_model=None)


def cantera_delays(gas: ct.Solution, rtol: float, atol: float) -> list[float]:
    """The first and the main delay of each case."""
    delays = []
    for temperature in TEMPERATURES:
        peer.mix(gas, "C7H16", 1, temperature, PRESSURE)
        history = peer.ignite(gas, END, rtol, atol)
        delays += [history.first_peak(), history.peak()]
    return delays


def cantera_seconds(gas: ct.Solution, rtol: float, atol: float) -> float:
    """Without Python between the steps, and without setting up."""
    seconds = 0.0
    for temperature in TEMPERATURES:
        peer.mix(gas, "C7H16", 1, temperature, PRESSURE)
        _, network = peer.network_of(gas, rtol, atol)
        network.initialize()
        start = time.thread_time()
        network.advance(END)
        seconds += time.thread_time() - start
    return seconds


def worst_error(delays: list[float], references: list[float]) -> float:
    return max(abs(a / b - 1) for a, b in zip(delays, references, strict=True))


def ours(bench: Bench, references: list[float], *settings: str) -> tuple[float, float]:
    """Seconds, with setting up, and the worst error."""
    temperatures = "temperatures=" + ",".join(map(str, TEMPERATURES))
    figures = bench.run(
        MEASURE, HEPTANE, "ignition", *CONDITIONS, temperatures, f"end_time={END}", *settings
    )
    names = [f"{name}_{i}" for i in range(len(TEMPERATURES)) for name in ("first_delay", "delay")]
    return figures["seconds"], worst_error([figures[name] for name in names], references)


def ignition(bench: Bench) -> None:
    print("Ignition of n-heptane to 20 ms, at the loosest tolerances that keep delays to 0.1 %")
    gas = heptane()
    references = cantera_delays(gas, 1e-9, 1e-20)
    rtol, atol = next(
        pair
        for pair in TOLERANCES
        if worst_error(cantera_delays(gas, *pair), references) <= ACCURACY
    )
    # Its iterative solver may be faster at a tighter tolerance.
    theirs, rtol = min((cantera_seconds(gas, rtol / by, atol), rtol / by) for by in (1, 10, 100))
    per_case = 1e3 / len(TEMPERATURES)
    bench.show(
        f"Cantera, sparse, rtol {rtol:g}, atol {atol:g}", f"{theirs * per_case:.0f} ms a case"
    )
    for rtol in (1e-3, 1e-4, 1e-5):
        seconds, error = ours(bench, references, f"rtol={rtol}")
        if error <= ACCURACY:
            break
    bench.judge(f"libpcrem, rtol {rtol}: worst error in delay", error, high=ACCURACY)
    bench.judge(f"  {seconds * per_case:.0f} ms a case: speed-up", theirs / seconds, 2)
    seconds, error = ours(bench, references)
    bench.judge("libpcrem, defaults: worst error in delay", error, high=ACCURACY)
    bench.show(f"  {seconds * per_case:.0f} ms a case: speed-up", f"{theirs / seconds:.3g}")


def sweep(bench: Bench) -> None:
    print("The paper's sweep: 80 ignitions and 320 stirred reactors")
    lists = ("phi=0.5,0.8,1,1.2,1.5", "temperatures=700:850:10", "tau=1e-7,5e-7,1e-6,5e-6")
    figures = bench.run(MEASURE, HEPTANE, "ignition,psr", *CONDITIONS, *lists)
    bench.show("CPU time", f"{figures['seconds']:.1f} s")
    bench.judge("failed cases", sum(not figures[f"steps_{i}"] > 0 for i in range(400)), high=0)


def run(bench: Bench) -> None:
    ignition(bench)
    sweep(bench)
