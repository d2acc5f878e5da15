"""The inputs of the calls that take a row per cell."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from ._arrays import TYPES, Floats, as_floats
from .dataset import find_dataset
from .errors import ArgumentError

#: An array with a row per cell, one cell's 1-D array, or Data that has the columns by name.
Cells: TypeAlias = Any


def as_cells(cells: Cells, columns: Sequence[str], what: str) -> Floats:
    """A 1-D or 2-D array that the library can read, with these columns."""
    if type(cells) is np.ndarray and cells.dtype in TYPES and cells.flags.aligned:
        array = cells
    elif (dataset := find_dataset(cells)) is not None:
        array = dataset.to_array(columns)
    else:
        array = as_floats(cells, what)
    if array.ndim not in (1, 2) or array.shape[-1] != len(columns):
        raise ArgumentError(
            f"{what} have shape {array.shape}, but need a row per cell "
            f"and {len(columns)} columns: {' '.join(columns)}"
        )
    return array


def one_or_each(values: object, cells: Floats, what: str) -> Floats:
    """One value for all, as a 0-D array, or one for each cell; of the cells' type."""
    if type(values) is float:
        return np.array(values, cells.dtype)
    array = as_floats(values, what).astype(cells.dtype, copy=False)
    n_cells = len(cells) if cells.ndim == 2 else 1
    if array.shape not in ((), (n_cells,)):
        raise ArgumentError(f"{what} has shape {array.shape}, but there are {n_cells} cells")
    return array
