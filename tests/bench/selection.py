"""Selection on n-heptane ignitions (561 species), beside NumPy and one dsyrk."""

import time
from pathlib import Path

import numpy as np
from harness import BUILD, Bench, cantera_gas, mechanism_path, run_tool
from numpy_selection import Network, select_by_relations

MEASURE = BUILD / "tests" / "bench" / "measure_selection"
MECHANISM = mechanism_path("nheptane-llnl2")
PAPER_TARGETS = "C7H16,H2O,CO2,CO,CH2O,H2O2,HO2;C7H16,H2O,CO2;C7H16,H2O,CO2,CO;C7H16"
TARGETS = PAPER_TARGETS.partition(";")[0]
# pyMARS 1.2 on one Zen 5 core: 62 ms for a state's matrix, and 40 ms for each threshold.
PYMARS = 0.062 + 0.040


def simulate(bench: Bench) -> Path:
    path = bench.scratch / "heptane.npz"
    if not path.exists():
        sweep = "--fuel=C7H16", "--T=700,850", "--p=2026500", "--phi=0.5,1,1.5"
        files = "--mechanism", MECHANISM, "--out", path
        run_tool("simulate", "ignition", *sweep, "--set=rows_per_case=2000", *files)
    return path


def numpy_drg(data: Path) -> float:
    """Seconds for a state and one threshold: Cantera's rates, then SciPy's sparse matrices."""
    network = Network(cantera_gas(MECHANISM, transport_model=None))
    with np.load(data) as stored:
        columns = {name: stored[name][::100] for name in ["T", "p", *network.names]}
    start = time.thread_time()
    states = [network.progress(columns, row) for row in range(len(columns["T"]))]
    select_by_relations("drg", network, states, TARGETS.split(","), [0.3])
    return (time.thread_time() - start) / len(states)


def graphs(bench: Bench) -> None:
    print("\nGraph methods, per state, with their rates", flush=True)
    data = simulate(bench)

    def seconds(method: str, *settings: str) -> float:
        settings = ("fuel=C7H16", "least_rate=0", f"targets={TARGETS}", *settings)
        return bench.run(MEASURE, data, MECHANISM, method, *settings)["row"]

    for method, most in ("drg", 1.5), ("drgep", 1.5), ("pfa", 1.5), ("gps", 3):
        one, sweep = seconds(method, "threshold=0.3"), seconds(method)
        if method == "drg":
            bench.compare("drg against pyMARS", one, PYMARS, 300)
            bench.compare("drg against NumPy", one, numpy_drg(data), None)
        bench.judge(
            f"{method} sweep, {sweep * 1e6:.1f} µs: over one threshold", sweep / one, high=most
        )
        four = seconds(method, f"targets={PAPER_TARGETS}")
        bench.show(f"{method} sweep of four sets of targets", f"{four * 1e6:.1f} µs")


def two_step_pca(bench: Bench) -> None:
    print("\nTwo-step PCA, 7 × 47 selections from 1.2 million × 538 (needs 6 GB)", flush=True)
    times = bench.run(MEASURE, simulate(bench), 1_200_000, 538)
    bench.judge(
        f"sweep, {times['sweep']:.2f} s: over one dsyrk", times["sweep"] / times["dsyrk"], high=1.5
    )


def run(bench: Bench) -> None:
    if not MECHANISM.exists():
        print(f"\nSelection is skipped: there is no {MECHANISM}")
        return
    graphs(bench)
    two_step_pca(bench)
