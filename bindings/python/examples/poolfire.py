"""Reduce the ethanol pool fire, then use a reduced model as a solver would.

python poolfire.py examples/data/poolfire.npz out [key=value ...]
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np

import pcrem


def main(data: str, directory: str, *settings: str) -> None:
    options: dict[str, Any] = {"pcs": 10, "keep": [15]}
    options |= dict(setting.split("=", 1) for setting in settings)

    fire = pcrem.Dataset(data)
    reduction = pcrem.reduce(fire, **options)
    reduction.save(directory)
    for name in ("accuracy", "ranking"):
        print(reduction.table(name), end="\n\n")

    # A solver projects its initial states once, then transports the scores.
    model = pcrem.load(Path(directory, "PCREM-15.npz"))
    flame = fire.filter("T", minimum=1500)
    scores = model.project(flame)
    temperature = model.evaluate(scores, "T")[:, 0]
    sources, distance, flags = model.diagnose(scores, "sources", pressure=flame["p"])
    jacobian = model.jacobian(scores, "sources")

    print(f"{model} on {flame.n_rows} cells above 1500 K")
    print(f"Mean error in T: {np.mean(np.abs(temperature - flame['T'])):.2f} K")
    print(f"Sources {sources.shape}, and their Jacobian {jacobian.shape}")
    print(f"{np.count_nonzero(flags)} cells flagged; the greatest distance is {distance.max():.3f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
