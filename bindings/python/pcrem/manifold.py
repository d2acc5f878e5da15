"""How well a low-dimensional manifold represents the quantities that depend on it."""

import ctypes
from typing import NamedTuple, Unpack

from . import _jobs
from . import _raw as raw
from ._handles import Reference
from ._keywords import Options
from .dataset import Data, open_dataset
from .errors import check
from .table import Table, read_table


class ManifoldCost(NamedTuple):
    """The cost of all targets, a row for each target, and one for each target and bandwidth."""

    cost: float
    targets: Table
    curves: Table


def manifold_cost(data: Data, **options: Unpack[Options]) -> ManifoldCost:
    """How poorly the state's first PCs, or the columns in manifold_axes, represent the targets."""
    dataset = open_dataset(data, options)
    cost, targets, curves = ctypes.c_double(), Reference("table"), Reference("table")
    results = map(ctypes.byref, (cost, targets, curves))
    _jobs.perform(lambda c: check(raw.pcrem_manifold_cost(dataset, c, *results)), options)
    return ManifoldCost(cost.value, read_table(targets), read_table(curves))
