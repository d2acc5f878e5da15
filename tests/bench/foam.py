"""Reading every value of an OpenFOAM case, beside foamlib and fluidfoam, on one core."""

import math
import re
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import fluidfoam
import foamlib
import numpy as np
from harness import BUILD, SHARED, Bench
from numpy.typing import NDArray

POOL_FIRE = SHARED / "poolfire" / "case"
N_CELLS = 5625
Reader = Callable[[Path], NDArray[Any]]


def with_foamlib(path: Path) -> NDArray[Any]:
    return np.asarray(foamlib.FoamFieldFile(path).internal_field)


def with_fluidfoam(path: Path) -> NDArray[Any]:
    values = fluidfoam.readfield(str(path.parents[1]), path.parent.name, path.name, verbose=False)
    return np.asarray(values).T


def fields_of(case: Path) -> list[Path]:
    return [path for path in sorted(case.glob("[0-9]*/*")) if path.name != "phi"]


def time_peer(read: Reader, case: Path) -> tuple[float, float]:
    """The least time, and the sum of the last cell's values at the last time."""
    paths, best = fields_of(case), math.inf
    for _ in range(3):
        start, total = time.process_time(), 0.0
        for path in paths:
            values = read(path)
            if path.parent == paths[-1].parent:
                total += float(np.atleast_1d(values)[-1].sum())
        best = min(best, time.process_time() - start)
    return best, total


def rewrite(case: Path, copies: int, binary: bool) -> Path:
    """The pool fire's last two times with each field repeated, on a mesh that only has a size."""
    n_cells = copies * N_CELLS
    shutil.copytree(POOL_FIRE / "constant", case / "constant", copy_function=shutil.copyfile)
    (case / "constant" / "polyMesh" / "owner").write_text(
        f'FoamFile {{ note "nCells:{n_cells}"; }} {3 * n_cells}{{0}}'
    )
    for path in fields_of(POOL_FIRE):
        if path.parent.name == "0.5":
            continue
        head, found, rest = path.read_bytes().partition(b"%d\n(" % N_CELLS)
        if found:
            values = np.frombuffer(rest, "<f8", N_CELLS * (3 if b"List<vector>" in head else 1))
            listed = values.tobytes() * copies
            if not binary:
                line = "({:.8g} {:.8g} {:.8g})\n" if len(values) > N_CELLS else "{:.8g}\n"
                listed = b"\n" + (line * N_CELLS).format(*values).encode() * copies
            head += b"%d\n(%s)\n;\n\n" % (n_cells, listed)
        head = re.sub(rb"(?s)boundaryField.*", b"", head) if not found else head
        target = case / path.parent.name / path.name
        target.parent.mkdir(exist_ok=True)
        text = head + b"boundaryField\n{\n    walls\n    {\n        type zeroGradient;\n    }\n}\n"
        target.write_bytes(text if binary else text.replace(b"binary;", b"ascii;", 1))
    return case


def compare(bench: Bench, what: str, case: Path, target: float | None) -> None:
    ours = bench.run(BUILD / "tests" / "bench" / "measure_foam", case, 0)
    seconds = {}
    for name, read in ("foamlib", with_foamlib), ("fluidfoam", with_fluidfoam):
        seconds[name], total = time_peer(read, case)
        assert math.isclose(total, ours["sum"], rel_tol=1e-12), (name, total, ours["sum"])
        bench.show(f"{what}: {name}", f"{seconds[name] * 1e3:.1f} ms")
    label = f"{what}, {ours['seconds'] * 1e3:.1f} ms: speed-up"
    if target:
        bench.judge(label, min(seconds.values()) / ours["seconds"], target)
    else:
        bench.show(label, f"{min(seconds.values()) / ours['seconds']:.4g}")


def run(bench: Bench) -> None:
    print("\nReading an OpenFOAM case")
    compare(bench, "Binary, 5,625 cells", POOL_FIRE, 2)
    with_mesh = bench.run(BUILD / "tests" / "bench" / "measure_foam", POOL_FIRE, 1)
    bench.show("The same with cell centres", f"{with_mesh['seconds'] * 1e3:.1f} ms")
    compare(bench, "Binary, 180,000 cells", rewrite(bench.scratch / "binary", 32, binary=True), 2)
    compare(bench, "ASCII, 22,500 cells", rewrite(bench.scratch / "ascii", 4, binary=False), None)
