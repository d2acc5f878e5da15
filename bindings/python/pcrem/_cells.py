"""The inputs of the calls that take a row per cell."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np

from ._arrays import TYPES, Floats, address, apart_from, as_floats, checked_output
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


def per_cell(array: Floats) -> tuple[object, int]:
    """The address and stride of a value for each cell, or of one for all."""
    return address(array), array.strides[0] // array.itemsize if array.ndim else 0


def rows_of(array: Floats) -> tuple[object, int, int]:
    """The address and strides of a row for each cell. One cell's row stride is never used."""
    return address(array), array.strides[0] // array.itemsize, array.strides[-1] // array.itemsize


def count_cells(fractions: Floats) -> int:
    return len(fractions) if fractions.ndim == 2 else 1


@contextmanager
def advancing(
    step: object, temperature: Floats, pressure: object, fractions: Floats, species: Sequence[str]
) -> Iterator[tuple[object, ...]]:
    """The arguments of a call that changes cells in place. They are valid inside the block."""
    cells = as_cells(fractions, species, "the mass fractions")
    checked_output(fractions, cells.shape, cells, "fractions")
    checked_output(temperature, cells.shape[:-1], cells, "temperature")
    steps, pressures = (
        apart_from(temperature, apart_from(cells, one_or_each(values, cells, what)))
        for what, values in (("step", step), ("pressure", pressure))
    )
    scalars = *per_cell(steps), *per_cell(temperature), *per_cell(pressures)
    yield count_cells(cells), TYPES[cells.dtype], *scalars, *rows_of(cells)
