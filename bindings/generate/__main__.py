"""Write every generated file, or with --check list those that are out of date."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from . import fortran, julia, options, python, reference
from .headers import ROOT, Api, parse

# Each gives the text of its files, by their paths from the repository's root.
EMITTERS: list[Callable[[Api], dict[Path, str]]] = [
    fortran.files,
    julia.files,
    options.files,
    python.files,
    reference.files,
]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m bindings.generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail on drift")
    check = parser.parse_args().check
    api = parse()
    files = {ROOT / path: text for emit in EMITTERS for path, text in emit(api).items()}
    stale = [p for p, text in files.items() if not p.is_file() or p.read_text("utf-8") != text]
    for path in stale:
        if check:
            print(f"{path.relative_to(ROOT)} is out of date: run {parser.prog}", file=sys.stderr)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(files[path], "utf-8")
            print(f"wrote {path.relative_to(ROOT)}")
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
