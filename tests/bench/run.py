"""Time libpcrem beside its peers and judge the figures against the targets.

A part is a module of this folder, or one of its functions, as in networks.training. The exit status
is 1 if a target is missed.
"""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

from harness import Bench

PARTS = (
    "survey",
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
    "flame",
)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"by default {' '.join(PARTS)}")
    parser.add_argument("--cases", default="", metavar="REGEX", help="of the survey")
    parser.add_argument("--interfaces", default="", metavar="REGEX", help="to survey beside C")
    arguments = parser.parse_args()
    wanted = [part.partition(".") for part in arguments.parts]
    if any(module not in PARTS for module, _, _ in wanted):
        parser.error(f"the parts are {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), arguments.cases, arguments.interfaces)
        for module, _, function in wanted:
            getattr(importlib.import_module(module), function or "run")(bench)
    print(f"\nTargets missed: {len(bench.missed)}")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
