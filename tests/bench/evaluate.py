"""The Python binding's side of `measure evaluate`: prints "CELLS seconds_per_cell" lines.

evaluate.py MODEL DATA CELLS...

Each call allocates its result, as model.evaluate(scores) does for a user.
"""

import sys
import time
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bindings" / "python"))

import pcrem

N_CELLS, N_REPEATS = 10240, 400


def seconds_per_cell(model: pcrem.Model, scores: NDArray[Any], size: int) -> float:
    blocks = [scores[first : first + size] for first in range(0, len(scores) // 4, size)]
    best = float("inf")
    for _ in range(N_REPEATS):
        start = time.perf_counter()
        for block in blocks:
            model.evaluate(block)
        best = min(best, time.perf_counter() - start)
    return best / sum(map(len, blocks))


def main(model_path: str, data_path: str, *sizes: str) -> None:
    model = pcrem.load(model_path)
    scores = model.project(pcrem.Dataset(data_path).sample(N_CELLS, seed=1))
    for size in sizes:
        print(f"{size} {seconds_per_cell(model, scores, int(size)):.6g}")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
