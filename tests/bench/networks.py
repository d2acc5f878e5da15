"""The networks: evaluation, bindings, training, the whole job, and its errors."""

from contextlib import ExitStack
from pathlib import Path

import accuracy
import peers
from harness import BUILD, ROOT, SHARED, Bench, Driver, Job, driver_commands, run_tool

import pcrem

MEASURE = BUILD / "tests" / "bench" / "measure"
FULL_DATA = SHARED / "poolfire" / "samples.npz"
DATA = FULL_DATA if FULL_DATA.exists() else ROOT / "examples" / "data" / "poolfire.npz"

PAPER_ROWS, PAPER_BATCH, PAPER_EPOCHS = 9_120_000, 151 * 151, 12
RECIPES = {"paper": "29 networks of 10-18-18-1", "default": "the default networks"}
BLOCKS = (64, 256, 10000)
TURNS = range(5)


def model(bench: Bench, recipe: str) -> Path:
    """Evaluation costs the same however well the networks were trained."""
    path = bench.scratch / f"{recipe}.npz"
    if not path.exists():
        bench.run(MEASURE, "train", DATA, "pcs=10", f"recipe={recipe}", "steps=40", f"save={path}")
    return path


def evaluating(bench: Bench, recipe: str, n_cells: int) -> Job:
    """A call on the scores of rows drawn from the data."""
    basis, cells = pcrem.load(model(bench, recipe)).basis, bench.scratch / f"{recipe}{n_cells}.npz"
    scores = basis.project(pcrem.Dataset(DATA).sample(n_cells, seed=1))
    pcrem.Dataset(scores, columns=basis.pcs).save(cells)
    return Job("evaluate", cells=cells, model=model(bench, recipe))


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
        jobs = {size: evaluating(bench, recipe, size) for size in (1, *BLOCKS)}
        for simd in bench.simd_sets:
            # The peer uses the widest instructions, so only those are held to the target.
            judged = simd == bench.simd_sets[0]
            with Driver("C", simd) as driver:
                ours = {n: min(driver.seconds(job) for _ in TURNS) / n for n, job in jobs.items()}
            bench.compare(f"{simd}, one cell", ours[1], single, 10 if judged else None)
            for size in BLOCKS:
                bench.compare(f"{simd}, {size} cells", ours[size], best, 4 if judged else None)


def bindings(bench: Bench) -> None:
    print("\nEvaluation through each binding, the default networks")
    with ExitStack() as stack:
        drivers = {name: stack.enter_context(Driver(name)) for name in driver_commands()}
        for size in (1, 64, 10000):
            job = evaluating(bench, "default", size)
            # In turns, so that a slow spell of the machine does not fall on one language.
            turns = [{name: driver.seconds(job) for name, driver in drivers.items()} for _ in TURNS]
            best = {name: min(turn[name] for turn in turns) for name in drivers}
            in_c = best.pop("C")
            for language, seconds in best.items():
                what = f"{language}, {size} a call: time over C's"
                if size == 10000:
                    bench.judge(what, seconds / in_c, high=1.1)
                else:
                    bench.show(what, f"{seconds / in_c:.3g}")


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
        brief = "--set=stability_runs=0", "--set=refit=false"
        run_tool("reduce", DATA, "--pcs=10", f"--split={split}", *brief, f"--out={bench.scratch}")
        judge_accuracy(bench, figures(bench.scratch / "metrics.csv"))


def run(bench: Bench) -> None:
    print(f"Data: {DATA.name}")
    for part in (evaluation, bindings, training, scale, errors):
        part(bench)
