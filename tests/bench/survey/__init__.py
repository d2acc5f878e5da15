"""Every feature through every interface, at three sizes, on inputs that nothing was tuned to."""

import math
import re
from collections.abc import Callable
from contextlib import ExitStack, chdir
from functools import partial

from harness import SHARED, Bench, Driver, Job, driver_commands, run_tool

from .cases import CASES, Case

LEAST_SPEED_UP = 2
MOST_GROWTH = 15  # at ten times the size, which may no longer fit in a cache
TURNS = 4

Timer = Callable[[Job], float]

COMMANDS = {
    "read": "info {word}",
    "write": "convert {data} --out {word}",
    "write_fields": "convert {data} --out {word}",
    "read_mechanism": "info {word}",
    "write_mechanism": "mechanism {mechanism} --out {word}",
    "read_model": "info {word}",
    "score": "predict {model} {data} --out out.npz",
    "reduce": "reduce {data} --out out",
    "fill": "convert {data} --out out.npz",
    "simulate": "simulate {word} --out out.npz",
    "select": "select {word} {data} --out out",
    "skeleton": "skeletal {data} --out out",
    "train_closure": "closure {data} --out out.npz",
    "train_hybrid": "hybrid train {data} --out out.npz",
    "ignite": "hybrid run {word} --out out",
}


def tool_seconds(job: Job) -> float:
    """Of the nearest command, which also starts, reads its inputs and writes its results."""
    if job.operation not in COMMANDS:
        return math.nan
    command = COMMANDS[job.operation]
    words = [word.format(**job._asdict()) for word in command.split()]
    words += [f"--set={setting}" for setting in ("threads=1", *job.settings.split())]
    if job.mechanism and "{mechanism}" not in command:
        words.append(f"--mechanism={job.mechanism}")
    return min(run_tool(*words) for _ in range(2))


def start_timers(bench: Bench, stack: ExitStack) -> dict[str, Timer]:
    """Those that are compared with C."""
    starters = {name: partial(Driver, name) for name in driver_commands() if name != "C"}
    if "avx2" in bench.simd_sets[1:]:
        starters["AVX2"] = partial(Driver, "C", "avx2")
    timers: dict[str, Timer] = {"tool": tool_seconds} if re.search(bench.interfaces, "tool") else {}
    for name, start in starters.items():
        if re.search(bench.interfaces, name):
            timers[name] = stack.enter_context(start()).seconds
    return timers


def print_row(*cells: str | float) -> None:
    def spell(cell: str | float) -> str:
        if isinstance(cell, float):
            return "-" if math.isnan(cell) else f"{cell:.0f}" if cell >= 100 else f"{cell:.3g}"
        return str(cell)

    print("".join(f"{spell(cell):>10}" for cell in cells), flush=True)


def race(case: Case, job: Job) -> tuple[float, float, float]:
    """C's seconds, the peer's, and C's peak megabytes, in a process that does nothing else.

    They take turns, so that a slow spell of the machine does not fall on one.
    """
    with Driver("C") as driver:
        turns = [
            (driver.seconds(job), case.peer.seconds(job) if case.peer else math.nan)
            for _ in range(TURNS)
        ]
        ours, theirs = map(min, zip(*turns, strict=True))
        return ours, theirs, driver.peak_megabytes()


def measure(bench: Bench, case: Case, timers: dict[str, Timer]) -> None:
    print(f"{case.name}, by {case.unit}" + (f", beside {case.peer.name}" if case.peer else ""))
    before = math.nan
    for size in case.sizes:
        job = case.job(size)
        ours, theirs, megabytes = race(case, job)
        speed_up = theirs / ours
        growth = ours / before if size == case.sizes[-1] else math.nan
        others = [timer(job) / ours for timer in timers.values()]
        misses = ["growth"] * (growth > MOST_GROWTH)
        if case.peer and not case.peer.is_limit:
            misses += ["speed-up"] * (speed_up < LEAST_SPEED_UP)
        bench.missed += [f"{case.name}, {size}: {miss}" for miss in misses]
        verdict = f"  MISSED {', '.join(misses)}" if misses else ""
        print_row(size, ours * 1e3, speed_up, growth, megabytes, *others, verdict)
        before = ours


def run(bench: Bench) -> None:
    if not SHARED.is_dir():
        print("\nSurvey: skipped, needs the published mechanisms")
        return
    print("\nSurvey: CPU time through C, then each other interface's time over that")
    with ExitStack() as stack:
        stack.enter_context(chdir(bench.scratch))
        timers = start_timers(bench, stack)
        print_row("size", "ms", "speed-up", "growth", "peak MB", *timers)
        for case in CASES:
            if re.search(bench.cases, case.name):
                measure(bench, case, timers)
