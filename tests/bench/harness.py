"""What the parts of the benchmark share: places, timing, running programs, and judging a figure.

Import it before NumPy or pcrem, since it holds every BLAS to one thread and finds the build.
"""

import math
import os
import resource
import shutil
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = Path(os.environ.get("PCREM_BUILD", ROOT / "build")).resolve()
SHARED = Path(os.environ.get("PCREM_SHARED", ROOT.parent / "shared"))
SIMD_SETS = ("avx512", "avx2")
ATMOSPHERE = 101325.0

sys.path += [str(ROOT / "bindings" / "python"), str(ROOT / "tests" / "oracle")]
os.environ["PCREM_BUILD"] = str(BUILD)  # absolute, since the drivers run in another directory
os.environ["PCREM_LIBRARY"] = str(BUILD / "libpcrem.so")
os.environ |= dict.fromkeys(("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS"), "1")


def best_seconds(work: Callable[[], object], budget: float = 0.05) -> float:
    """The least CPU time of a call, after one to warm up, among those that fill the budget.

    Short calls are timed in batches of a millisecond or more.
    """
    best, spent, calls = math.inf, 0.0, 1
    work()
    while spent < budget:
        start = time.process_time()
        for _ in range(calls):
            work()
        seconds = time.process_time() - start
        spent += seconds
        if seconds < 1e-3:
            calls *= 2
        else:
            best = min(best, seconds / calls)
    return best


def mechanism_path(name: str) -> Path:
    return SHARED / "mechanisms" / name / "cantera.yaml"


def cantera_gas(path: Path, **options: object) -> Any:
    import cantera

    with warnings.catch_warnings(action="ignore"):  # about the published polynomials
        return cantera.Solution(path, **options)


def run_tool(*arguments: object) -> float:
    """The CPU seconds that the tool takes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [str(word) for word in (BUILD / "pcrem", *arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


class Job(NamedTuple):
    """One call to time. A driver reads a line for each field, loads the files that are named, and
    prints the call's best_seconds() on one thread."""

    operation: str
    word: str = ""  # the file to read or write, or the method, outputs or time step
    settings: str = ""  # options, as key=value with a blank between them
    data: Path | str = ""
    cells: Path | str = ""  # a table of a call's inputs: states, scores, or T and mass fractions
    mechanism: Path | str = ""
    model: Path | str = ""
    closure: Path | str = ""


def options_of(settings: str) -> dict[str, Any]:
    """A job's settings as Python's keywords."""
    options: dict[str, Any] = dict(setting.split("=") for setting in settings.split())
    return options | {"threads": 1}


def driver_commands() -> dict[str, list[str]]:
    """By language, those that this machine can run."""
    commands = {
        "C": [f"{BUILD}/tests/bench/driver"],
        "Python": [sys.executable, "-m", "drivers.driver"],
        "Julia": ["julia", f"--project={ROOT}/bindings/julia", "drivers/driver.jl"],
        "Fortran": [f"{BUILD}/bindings/fortran/driver"],
    }
    return {name: command for name, command in commands.items() if shutil.which(command[0])}


class Driver(subprocess.Popen[str]):
    """A process that times jobs through one language."""

    def __init__(self, language: str, simd: str = "") -> None:
        blas = {"OPENBLAS_CORETYPE": "Haswell"} if simd == "avx2" else {}
        super().__init__(
            driver_commands()[language],
            cwd=HERE,
            env=os.environ | {"PCREM_SIMD": simd} | blas,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def seconds(self, job: Job) -> float:
        assert self.stdin and self.stdout
        print(*job, sep="\n", file=self.stdin, flush=True)
        if not (answer := self.stdout.readline()):
            raise RuntimeError(f"{self.args!r} failed at {job}")
        return float(answer)

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024e-6


class Bench:
    def __init__(self, scratch: Path, cases: str, interfaces: str) -> None:
        self.scratch, self.cases, self.interfaces = scratch, cases, interfaces
        self.missed: list[str] = []
        cpu = Path("/proc/cpuinfo").read_text()
        self.simd_sets = [name for name in SIMD_SETS if name in cpu] or ["baseline"]

    def run(self, *command: object, simd: str = "") -> dict[str, float]:
        output = subprocess.check_output(
            [str(word) for word in command], env=os.environ | {"PCREM_SIMD": simd}, text=True
        )
        return {name: float(value) for name, value in map(str.split, output.splitlines())}

    def show(self, what: str, figure: str) -> None:
        print(f"  {what:<58}{figure}", flush=True)

    def judge(self, what: str, value: float, low: float = 0, high: float = float("inf")) -> None:
        met = low <= value <= high
        target = f"at least {low:g}" if low else f"at most {high:g}"
        self.show(what, f"{value:<10.4g}{target:<16}{'met' if met else 'MISSED'}")
        if not met:
            self.missed.append(what)

    def compare(self, what: str, ours: float, peer: float, target: float | None) -> None:
        what = f"{what}, {ours * 1e6:.3f} µs: speed-up"
        if target:
            self.judge(what, peer / ours, target)
        else:
            self.show(what, f"{peer / ours:.4g}")
