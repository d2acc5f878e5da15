"""The manifold cost and elimination as Python calls, and the published results for hydrogen."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import pcrem

Columns = dict[str, NDArray[Any]]


class Published(NamedTuple):
    options: dict[str, object]
    cost_of_all: float  # in the unit box
    cost_of_subset: float
    subset: str


# Zdybał, Sutherland and Parente, Proc. Combust. Inst. (2022).
HYDROGEN = [
    Published({"scaling": "auto"}, 15.25, 11.04, "T H H2 O OH O2"),
    Published({"scaling": "range"}, 13.06, 11.80, "H H2 O OH H2O O2"),
    Published({"scaling": "pareto"}, 16.63, 13.59, "T H2 O OH HO2 H2O2"),
    Published({"scaling": "-1to1", "recenter": False}, 13.98, 12.09, "T H O OH O2"),
]


def read_hydrogen(shared: Path) -> Columns:
    """The flamelets' states and sources, without the inert gases."""
    stem = shared / "tables" / "zdybal-hydrogen" / "STEADY-clustered-flamelet-H2-state-space"
    names = Path(f"{stem}-names.csv").read_text().split()
    return {
        prefix + name: column
        for prefix, ending in (("", ""), ("S_", "-sources"))
        for name, column in zip(
            names, np.loadtxt(f"{stem}{ending}.csv", delimiter=",").T, strict=True
        )
        if name not in ("N2", "AR", "HE")
    }


class Cost(NamedTuple):
    total: float
    targets: pcrem.Table
    curves: pcrem.Table


def cost(data: object, threads: int = 1, **options: Any) -> Cost:
    return Cost(*pcrem.manifold_cost(data, threads=threads, progress=False, **options))


def eliminate(data: object, threads: int = 1, **options: Any) -> tuple[list[str], float]:
    """The variables that elimination selects, T among them, and their cost."""
    selection = pcrem.select(data, "manifold", threads=threads, progress=False, **options)
    notes = "\n".join(selection.table("notes")["note"])
    (variables,) = re.findall(r"least cost has the variables (.*)\.", notes)
    return variables.split(), float(selection.table()["cost"][0])
