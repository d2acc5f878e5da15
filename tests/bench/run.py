"""Time libpcrem beside its peers and judge the figures against the targets.

usage: run.py [PART ...]      (all of them by default)

A part is a module of this folder, or one of its functions, as in networks.training. The exit status
is 1 if a target is missed. Run it on an idle machine.
"""

import importlib
import sys
import tempfile
from pathlib import Path

from harness import Bench

PARTS = (
    "networks",
    "mechanisms",
    "kinetics",
    "transport",
    "reactors",
    "tables",
    "foam",
    "streaming",
    "selection",
    "manifold",
    "hybrid",
    "closure",
)


def main() -> int:
    wanted = [part.partition(".") for part in sys.argv[1:] or PARTS]
    if any(module not in PARTS for module, _, _ in wanted):
        print(f"{__doc__}\nParts: {', '.join(PARTS)}", file=sys.stderr)
        return 2
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for module, _, function in wanted:
            getattr(importlib.import_module(module), function or "run")(bench)
    print(f"\nTargets missed: {len(bench.missed)}")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
