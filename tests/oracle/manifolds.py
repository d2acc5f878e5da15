"""The manifold cost and elimination as Python calls, and the published results for hydrogen."""

import ctypes
import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pcrem import _raw as raw
from pcrem._handles import Reference, create
from pcrem._options import make_options
from pcrem.dataset import Data, open_dataset
from pcrem.errors import check
from pcrem.table import Table, fetch_table, read_table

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
    targets: Table
    curves: Table


def cost(data: Data, **options: object) -> Cost:
    total, targets, curves = ctypes.c_double(), Reference("table"), Reference("table")
    settings = make_options({"threads": 1} | options)
    outputs = map(ctypes.byref, (total, targets, curves))
    check(raw.pcrem_manifold_cost(open_dataset(data, {}), settings, *outputs))
    return Cost(total.value, read_table(targets), read_table(curves))


def eliminate(data: Data, **options: object) -> tuple[list[str], float]:
    """The variables that elimination selects, T among them, and their cost."""
    settings = make_options({"threads": 1} | options)
    arguments = open_dataset(data, {}), None, b"manifold", settings
    selection = create("selection", raw.pcrem_select, *arguments)
    notes = fetch_table(raw.pcrem_selection_table, selection, b"notes")
    (variables,) = re.findall(r"least cost has the variables (.*)\.", "\n".join(notes["note"]))
    rows = fetch_table(raw.pcrem_selection_table, selection, b"selection")
    return variables.split(), float(rows["cost"][0])
