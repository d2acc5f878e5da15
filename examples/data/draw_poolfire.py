"""Draw poolfire.npz from the full pool-fire data: draw_poolfire.py DIRECTORY OUT.npz."""

import sys
from pathlib import Path
from typing import Any

import numpy as np

SEED = 0
DRAWN_ROWS = 135_000


def draw(directory: Path, out: Path) -> None:
    """Write a uniform draw over all times, with every cell of one time, in order of time."""
    samples = np.load(directory / "samples.npz")
    snapshot = np.load(directory / "snapshot-0.7.npz")
    times = samples["t"]
    others = np.flatnonzero(times != snapshot["t"][0])
    drawn = np.sort(np.random.default_rng(SEED).choice(others, DRAWN_ROWS, replace=False))
    order = np.argsort(np.concatenate([times[drawn], snapshot["t"]]), kind="stable")
    columns: dict[str, Any] = {
        name: np.concatenate([samples[name][drawn], snapshot[name]])[order].astype(np.float32)
        for name in samples.files
    }
    np.savez_compressed(out, **columns)


if __name__ == "__main__":
    draw(Path(sys.argv[1]), Path(sys.argv[2]))
