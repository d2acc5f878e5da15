"""What the parts of the benchmark share: places, running a program, and judging a figure."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PCREM_BUILD", ROOT / "build")).resolve()
SHARED = Path(os.environ.get("PCREM_SHARED", ROOT.parent / "shared"))
SIMD_SETS = ("avx512", "avx2")


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.missed: list[str] = []
        cpu = Path("/proc/cpuinfo").read_text()
        self.simd_sets = [name for name in SIMD_SETS if name in cpu] or ["baseline"]

    def run(self, *command: object, simd: str = "") -> dict[str, float]:
        environment = {
            "OPENBLAS_NUM_THREADS": "1",
            "PCREM_SIMD": simd,
            "PCREM_LIBRARY": str(BUILD / "libpcrem.so"),
            "PYTHONPATH": str(ROOT / "bindings" / "python"),
        }
        output = subprocess.check_output(
            [str(word) for word in command], env=os.environ | environment, text=True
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
