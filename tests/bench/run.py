"""Time libpcrem beside its peers and judge the figures against the targets.

usage: run.py [evaluation] [bindings] [training] [scale] [errors]      (all of them by default)

The exit status is 1 if a target is missed. Run it on an idle machine.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import peers

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests" / "oracle"))
import accuracy  # noqa: E402

BUILD = Path(os.environ.get("PCREM_BUILD", ROOT / "build"))
MEASURE = BUILD / "tests" / "bench" / "measure"
SHARED = Path(os.environ.get("PCREM_SHARED", ROOT.parent / "shared"))
FULL_DATA = SHARED / "poolfire" / "samples.npz"
DATA = FULL_DATA if FULL_DATA.exists() else ROOT / "examples" / "data" / "poolfire.npz"

PAPER_ROWS, PAPER_BATCH, PAPER_EPOCHS = 9_120_000, 151 * 151, 12
RECIPES = {"paper": "29 networks of 10-18-18-1", "default": "the default networks"}
SIMD_SETS = ("avx512", "avx2")
BLOCKS = (64, 256, 10000)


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

    def model(self, recipe: str) -> Path:
        """Evaluation costs the same however well the networks were trained."""
        path = self.scratch / f"{recipe}.npz"
        if not path.exists():
            self.run(
                MEASURE, "train", DATA, "pcs=10", f"recipe={recipe}", "steps=40", f"save={path}"
            )
        return path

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

    def evaluation(self) -> None:
        for recipe, title in RECIPES.items():
            print(f"\nEvaluation per cell, {title}")
            stacks = peers.read_stacks(self.model(recipe))
            batches = [32, 64, 128, 256, 512, 1024, 4096]
            usual = peers.onnx_seconds_per_cell(stacks, batches, cells_last=False)
            best = min(usual, peers.onnx_seconds_per_cell(stacks, batches, cells_last=True))
            single = min(peers.onnx_seconds_per_cell(stacks, [1], last) for last in (False, True))
            self.show("ONNX Runtime, best batch, a row per cell", f"{usual * 1e6:.3f} µs")
            self.show("ONNX Runtime, best batch and layout", f"{best * 1e6:.3f} µs")
            self.show("ONNX Runtime, one cell a call", f"{single * 1e6:.3f} µs")
            for simd in self.simd_sets:
                # The peer uses the widest instructions, so only those are held to the target.
                judged = simd == self.simd_sets[0]
                ours = self.run(
                    MEASURE, "evaluate", self.model(recipe), DATA, 1, *BLOCKS, simd=simd
                )
                self.compare(f"{simd}, one cell", ours["1"], single, 10 if judged else None)
                for size in BLOCKS:
                    self.compare(
                        f"{simd}, {size} cells", ours[str(size)], best, 4 if judged else None
                    )

    def bindings(self) -> None:
        print("\nEvaluation through each binding, the default networks")
        here, julia = Path(__file__).parent, shutil.which("julia")
        fortran = BUILD / "bindings" / "fortran" / "bench_evaluate"
        programs: dict[str, list[object] | None] = {
            "Python": [sys.executable, here / "evaluate.py"],
            "Julia": [julia, f"--project={ROOT}/bindings/julia", here / "evaluate.jl"]
            if julia
            else None,
            "Fortran": [fortran] if fortran.exists() else None,
        }
        arguments = (self.model("default"), DATA, 1, 64, 10000)
        programs["C"] = [MEASURE, "evaluate"]
        # In turns, so that a slow spell of the machine does not fall on one language.
        turns = [
            {name: self.run(*program, *arguments) for name, program in programs.items() if program}
            for _ in range(3)
        ]
        best = {
            name: {size: min(turn[name][size] for turn in turns) for size in times}
            for name, times in turns[0].items()
        }
        in_c = best["C"]
        for language in ("Python", "Julia", "Fortran"):
            if language not in best:
                self.show(language, "skipped: not installed")
                continue
            ours = best[language]
            for size in ("1", "64"):
                self.show(
                    f"{language}, {size} a call: time over C's", f"{ours[size] / in_c[size]:.3g}"
                )
            self.judge(
                f"{language}, 10000 a call: time over C's", ours["10000"] / in_c["10000"], high=1.1
            )

    def training(self) -> None:
        for recipe, title in RECIPES.items():
            print(f"\nTraining per row visited, {title}")
            peer = peers.torch_seconds_per_row(peers.read_stacks(self.model(recipe)))
            self.show("PyTorch with Adam, best batch", f"{peer * 1e6:.3f} µs")
            train: tuple[object, ...] = (
                MEASURE,
                "train",
                DATA,
                "pcs=10",
                f"recipe={recipe}",
                "patience=1000000",
            )
            train += ("steps=8000",) if recipe == "default" else ()  # alike for every network
            runs = {simd: self.run(*train, simd=simd) for simd in self.simd_sets}
            for simd, run in runs.items():
                self.compare(simd, run["per_row"], peer, 5 if simd == self.simd_sets[0] else None)
            turns = [
                [self.run(*train, f"threads={n}")["seconds"] for n in (1, 2)] for _ in range(3)
            ]
            one, two = map(min, zip(*turns, strict=True))
            self.judge("two threads over one", one / two, 1.8)

    def scale(self) -> None:
        print(f"\nThe main job on {PAPER_ROWS:,} rows, one core")
        metrics = self.scratch / "metrics.csv"
        ours = self.run(MEASURE, "pipeline", DATA, PAPER_ROWS, "pcs=10", f"save={metrics}")
        stages = ("pca", "training", "metrics", "ranking")
        for stage in (*stages, "one_stability_run", "one_refit"):
            self.show(stage.replace("_", " "), f"{ours[stage]:.2f} s")
        peer = peers.TorchEnsemble(peers.read_stacks(self.model("paper")))
        seconds = PAPER_EPOCHS * peer.epoch_seconds(PAPER_ROWS // 2, PAPER_BATCH)
        self.show(
            f"PyTorch, paper's recipe: {PAPER_EPOCHS} epochs from timing one", f"{seconds:.0f} s"
        )
        total = sum(ours[stage] for stage in stages)
        self.judge(f"the first four, {total:.1f} s: speed-up", seconds / total, 10)
        self.judge("peak memory over the data in float32", ours["memory_over_data"], high=1.3)
        if DATA != FULL_DATA:
            self.show("accuracy", "skipped: needs the full pool-fire data")
            return
        self.judge_accuracy(accuracy.random_split(metrics))

    def judge_accuracy(self, figures: list[accuracy.Figure]) -> None:
        for figure in figures:
            bound = {"high" if figure.at_most else "low": figure.bound}
            self.judge(figure.name, figure.value, **bound)

    def errors(self) -> None:
        if DATA != FULL_DATA:
            print("\nAccuracy: skipped, needs the full pool-fire data")
            return
        for split, figures in (("random", accuracy.random_split), ("time", accuracy.time_split)):
            print(f"\nAccuracy on held-out rows, {split} split")
            command = [BUILD / "pcrem", "reduce", DATA, "--pcs=10", f"--split={split}", "--quiet"]
            command += ["--set=stability_runs=0", "--set=refit=false", f"--out={self.scratch}"]
            subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL)
            self.judge_accuracy(figures(self.scratch / "metrics.csv"))


def main() -> int:
    parts = ("evaluation", "bindings", "training", "scale", "errors")
    wanted = sys.argv[1:] or parts
    if not set(wanted) <= set(parts):
        print(__doc__, file=sys.stderr)
        return 2
    print(f"Data: {DATA.name}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for part in wanted:
            getattr(bench, part)()
    print(f"\nTargets missed: {len(bench.missed)}")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
