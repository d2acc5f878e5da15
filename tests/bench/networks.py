"""The networks: evaluation, bindings, training, the whole job, and its errors."""

import shutil
import subprocess
import sys
from pathlib import Path

import peers
from harness import BUILD, ROOT, SHARED, Bench

sys.path.append(str(ROOT / "tests" / "oracle"))
import accuracy

MEASURE = BUILD / "tests" / "bench" / "measure"
FULL_DATA = SHARED / "poolfire" / "samples.npz"
DATA = FULL_DATA if FULL_DATA.exists() else ROOT / "examples" / "data" / "poolfire.npz"

PAPER_ROWS, PAPER_BATCH, PAPER_EPOCHS = 9_120_000, 151 * 151, 12
RECIPES = {"paper": "29 networks of 10-18-18-1", "default": "the default networks"}
BLOCKS = (64, 256, 10000)


def model(bench: Bench, recipe: str) -> Path:
    """Evaluation costs the same however well the networks were trained."""
    path = bench.scratch / f"{recipe}.npz"
    if not path.exists():
        bench.run(MEASURE, "train", DATA, "pcs=10", f"recipe={recipe}", "steps=40", f"save={path}")
    return path


def evaluation(bench: Bench) -> None:
    for recipe, title in RECIPES.items():
        print(f"\nEvaluation per cell, {title}")
        stacks = peers.read_stacks(model(bench, recipe))
        batches = [32, 64, 128, 256, 512, 1024, 4096]
        usual = peers.onnx_seconds_per_cell(stacks, batches, cells_last=False)
        best = min(usual, peers.onnx_seconds_per_cell(stacks, batches, cells_last=True))
        single = min(peers.onnx_seconds_per_cell(stacks, [1], last) for last in (False, True))
        bench.show("ONNX Runtime, best batch, a row per cell", f"{usual * 1e6:.3f} µs")
        bench.show("ONNX Runtime, best batch and layout", f"{best * 1e6:.3f} µs")
        bench.show("ONNX Runtime, one cell a call", f"{single * 1e6:.3f} µs")
        for simd in bench.simd_sets:
            # The peer uses the widest instructions, so only those are held to the target.
            judged = simd == bench.simd_sets[0]
            ours = bench.run(MEASURE, "evaluate", model(bench, recipe), DATA, 1, *BLOCKS, simd=simd)
            bench.compare(f"{simd}, one cell", ours["1"], single, 10 if judged else None)
            for size in BLOCKS:
                bench.compare(f"{simd}, {size} cells", ours[str(size)], best, 4 if judged else None)


def bindings(bench: Bench) -> None:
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
    arguments = (model(bench, "default"), DATA, 1, 64, 10000)
    programs["C"] = [MEASURE, "evaluate"]
    # In turns, so that a slow spell of the machine does not fall on one language.
    turns = [
        {name: bench.run(*program, *arguments) for name, program in programs.items() if program}
        for _ in range(3)
    ]
    best = {
        name: {size: min(turn[name][size] for turn in turns) for size in times}
        for name, times in turns[0].items()
    }
    in_c = best["C"]
    for language in ("Python", "Julia", "Fortran"):
        if language not in best:
            bench.show(language, "skipped: not installed")
            continue
        ours = best[language]
        for size in ("1", "64"):
            bench.show(
                f"{language}, {size} a call: time over C's", f"{ours[size] / in_c[size]:.3g}"
            )
        bench.judge(
            f"{language}, 10000 a call: time over C's", ours["10000"] / in_c["10000"], high=1.1
        )


def training(bench: Bench) -> None:
    for recipe, title in RECIPES.items():
        print(f"\nTraining per row visited, {title}")
        peer = peers.torch_seconds_per_row(peers.read_stacks(model(bench, recipe)))
        bench.show("PyTorch with Adam, best batch", f"{peer * 1e6:.3f} µs")
        train: tuple[object, ...] = (
            MEASURE,
            "train",
            DATA,
            "pcs=10",
            f"recipe={recipe}",
            "patience=1000000",
        )
        train += ("steps=8000",) if recipe == "default" else ()  # alike for every network
        runs = {simd: bench.run(*train, simd=simd) for simd in bench.simd_sets}
        for simd, run in runs.items():
            bench.compare(simd, run["per_row"], peer, 5 if simd == bench.simd_sets[0] else None)
        turns = [[bench.run(*train, f"threads={n}")["seconds"] for n in (1, 2)] for _ in range(3)]
        one, two = map(min, zip(*turns, strict=True))
        bench.judge("two threads over one", one / two, 1.8)


def scale(bench: Bench) -> None:
    print(f"\nThe main job on {PAPER_ROWS:,} rows, one core")
    metrics = bench.scratch / "metrics.csv"
    ours = bench.run(MEASURE, "pipeline", DATA, PAPER_ROWS, "pcs=10", f"save={metrics}")
    stages = ("pca", "training", "metrics", "ranking")
    for stage in (*stages, "one_stability_run", "one_refit"):
        bench.show(stage.replace("_", " "), f"{ours[stage]:.2f} s")
    peer = peers.TorchEnsemble(peers.read_stacks(model(bench, "paper")))
    seconds = PAPER_EPOCHS * peer.epoch_seconds(PAPER_ROWS // 2, PAPER_BATCH)
    bench.show(
        f"PyTorch, paper's recipe: {PAPER_EPOCHS} epochs from timing one", f"{seconds:.0f} s"
    )
    total = sum(ours[stage] for stage in stages)
    bench.judge(f"the first four, {total:.1f} s: speed-up", seconds / total, 10)
    bench.judge("peak memory over the data in float32", ours["memory_over_data"], high=1.3)
    if DATA != FULL_DATA:
        bench.show("accuracy", "skipped: needs the full pool-fire data")
        return
    judge_accuracy(bench, accuracy.random_split(metrics))


def judge_accuracy(bench: Bench, figures: list[accuracy.Figure]) -> None:
    for figure in figures:
        bound = {"high" if figure.at_most else "low": figure.bound}
        bench.judge(figure.name, figure.value, **bound)


def errors(bench: Bench) -> None:
    if DATA != FULL_DATA:
        print("\nAccuracy: skipped, needs the full pool-fire data")
        return
    for split, figures in (("random", accuracy.random_split), ("time", accuracy.time_split)):
        print(f"\nAccuracy on held-out rows, {split} split")
        command = [BUILD / "pcrem", "reduce", DATA, "--pcs=10", f"--split={split}", "--quiet"]
        command += ["--set=stability_runs=0", "--set=refit=false", f"--out={bench.scratch}"]
        subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL)
        judge_accuracy(bench, figures(bench.scratch / "metrics.csv"))


def run(bench: Bench) -> None:
    print(f"Data: {DATA.name}")
    for part in (evaluation, bindings, training, scale, errors):
        part(bench)
