"""Hybrid chemistry for n-heptane, beside the detailed mechanism in libpcrem and in Cantera."""

import subprocess
import time

import cantera_reactors as peer
import reactors
from harness import BUILD, ROOT, Bench, mechanism_path
from reactors import HEPTANE, PRESSURE

FOUNDATION = mechanism_path("usc2")
END = 0.02
LIMITS = {700: 0.03, 725: 0.05}
Delays = tuple[float, float]


def cantera(temperature: float, rtol: float, atol: float) -> tuple[Delays, float, float]:
    """Both delays, the final temperature, and the seconds without Python between the steps."""
    gas = reactors.heptane()
    peer.mix(gas, "C7H16", 1, temperature, PRESSURE)
    history = peer.ignite(gas, END, rtol, atol)
    peer.mix(gas, "C7H16", 1, temperature, PRESSURE)
    _, network = peer.network_of(gas, rtol, atol)
    network.initialize()
    start = time.thread_time()
    network.advance(END)
    seconds = time.thread_time() - start
    return (history.first_peak(), history.peak()), history.temperatures[-1], seconds


def error_of(figures: dict[str, float], delays: Delays) -> float:
    return reactors.worst_error([figures["first_delay_0"], figures["delay_0"]], list(delays))


def detailed(bench: Bench, *settings: str) -> dict[str, float]:
    conditions = *reactors.CONDITIONS, "temperatures=700"
    return bench.run(reactors.MEASURE, HEPTANE, "ignition", *conditions, *settings)


def compare_speed(bench: Bench, seconds: float, error: float, delays: Delays) -> None:
    """The detailed reactor gets the best of several tolerances, and its setting up for free."""
    setting_up = detailed(bench, "end_time=1e-12")["seconds"]
    tolerances = [[f"rtol={rtol}"] for rtol in (1e-3, 3e-3, 1e-2, 3e-2, 1e-1)]
    tolerances += [[f"rtol={rtol}", "atol=1e-13"] for rtol in (1e-2, 3e-2, 1e-1)]
    runs = [detailed(bench, *settings) for settings in [[], *tolerances]]
    bench.show("hybrid", f"{seconds * 1e3:.2f} ms")
    for what, limit in ("as accurate", max(error, 1e-3)), ("within 3 %", LIMITS[700]):
        best = min(run["seconds"] for run in runs if error_of(run, delays) <= limit) - setting_up
        bench.judge(f"detailed, {what}, {best * 1e3:.0f} ms: speed-up", best / seconds, 10)
    theirs, _, seconds_of_peer = cantera(700, 1e-3, 1e-14)
    miss = reactors.worst_error(list(theirs), list(delays))
    what = f"Cantera, sparse, off by {miss:.2%}, {seconds_of_peer * 1e3:.0f} ms: speed-up"
    bench.show(what, f"{seconds_of_peer / seconds:.3g}")


def run(bench: Bench) -> None:
    print("Hybrid chemistry: n-heptane at 20 atm with 20 representative species, against Cantera")
    out = bench.scratch / "hybrid"
    study = ROOT / "examples" / "hybrid" / "heptane.sh"
    subprocess.run(
        [study, BUILD / "pcrem", HEPTANE, FOUNDATION, out], check=True, capture_output=True
    )
    measure = BUILD / "tests" / "bench" / "measure_hybrid"
    for temperature, limit in LIMITS.items():
        delays, final, _ = cantera(temperature, 1e-8, 1e-20)
        figures = bench.run(measure, out / "hybrid.npz", f"temperatures={temperature}")
        error = error_of(figures, delays)
        bench.judge(f"{temperature} K: worse error of the two delays", error, high=limit)
        miss = abs(figures["T_final_0"] / final - 1)
        bench.judge(f"{temperature} K: error of the final temperature", miss, high=0.01)
        if temperature == 700:
            compare_speed(bench, figures["seconds"], error, delays)
