"""Reductions of more rows than fit in memory, and of rows that ranks share."""

import sys
from pathlib import Path

import numpy as np
from harness import BUILD, ROOT, SHARED, Bench

MEASURE = BUILD / "tests" / "bench" / "measure_streaming"
FULL_DATA = SHARED / "poolfire" / "samples.npz"
DATA = FULL_DATA if FULL_DATA.exists() else ROOT / "examples" / "data" / "poolfire.npz"
PAPER_ROWS, COPIES = 9_120_000, 10


def write_resampled(path: Path) -> None:
    with np.load(DATA) as data:
        rows = np.sort(np.random.default_rng(0).integers(len(data["T"]), size=PAPER_ROWS))
        np.savez(path, **{name: data[name][rows] for name in data.files})


def reduce_copies(bench: Bench, path: Path, copies: int) -> tuple[float, float]:
    """The CPU seconds and peak gigabytes of a reduction, with its report."""
    directory = bench.scratch / f"copies{copies}"
    directory.mkdir()
    for copy in range(copies):
        (directory / f"part{copy}.npz").symlink_to(path)
    command = [BUILD / "pcrem", "reduce", directory, "--pcs=10", "--threads=2", "--quiet"]
    command += ["--set=refit=false", "--set=stability_runs=0", f"--out={bench.scratch / 'reduced'}"]
    # A child's peak starts from its parent's, so a fresh interpreter starts the tool.
    starter = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)\n"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN)\n"
        "print('seconds', used.ru_utime + used.ru_stime, '\\nbytes', 1024 * used.ru_maxrss)"
    )
    used = bench.run(sys.executable, "-c", starter, *command)
    return used["seconds"], used["bytes"] / 1e9


def files(bench: Bench) -> None:
    print(
        "\nA reduction from files, without stability runs or refits, by the CPU time of two threads"
    )
    print(f"  To spare the disk, one file of {PAPER_ROWS:,} rows is listed {COPIES} times.")
    path = bench.scratch / "large.npz"
    write_resampled(path)
    runs = [reduce_copies(bench, path, copies) for copies in (1, COPIES)]
    path.unlink()
    for copies, (seconds, gigabytes) in zip((1, COPIES), runs, strict=True):
        bench.show(f"{copies * PAPER_ROWS:,} rows", f"{seconds:.0f} s, {gigabytes:.2f} GB")
    bench.judge("peak memory of the larger, GB", runs[1][1], high=1)
    bench.judge("its time over the smaller's", runs[1][0] / runs[0][0], high=11)


def ranks(bench: Bench) -> None:
    print(f"\nThe whole reduction of {DATA.name} on ranks, by CPU time outside the exchanges")
    for size in (1, 4, 32):
        run = bench.run(MEASURE, DATA, size, "pcs=10")
        bench.show(
            f"{size} ranks: the busiest, and all",
            f"{run['busiest_seconds']:.1f} s, {run['total_seconds']:.1f} s",
        )
        bench.show("  all-reduces", f"{run['messages']:.0f}, of {run['bytes'] / 1e6:.0f} MB in all")
        bench.show(
            "  median relative L1 in hot rows: state, sources",
            f"{run['state']:.5f}, {run['source']:.4f}",
        )


def run(bench: Bench) -> None:
    ranks(bench)
    files(bench)
