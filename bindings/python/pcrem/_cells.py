"""The calls that take a row per cell.

Python's own work shows when a call has few cells. So each layout of an array is checked once, and
its count and strides are kept as ctypes values, which pass to C without any conversion.
"""

import ctypes
import math
import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import TYPES, Floats, address, as_floats, checked_output
from ._handles import Reference
from ._library import library
from .dataset import find_dataset
from .errors import ArgumentError, check

#: An array with a row per cell, one cell's 1-D array, or Data that has the columns by name.
Cells: TypeAlias = Any
_Strides: TypeAlias = tuple[ctypes.c_int64, ...]
_Block: TypeAlias = tuple[object, object, object, object]  # count, type, row and column strides
_Layout: TypeAlias = tuple[_Block, tuple[int, ...], _Strides]  # then a result's shape and strides

_MOST_LAYOUTS = 64
_ZERO = ctypes.c_int64(0)
_SCALARS = {4: ctypes.c_float, 8: ctypes.c_double}


class PerThread(threading.local):
    """A handle for each thread, made when that thread first needs it."""

    def __init__(self, make: Callable[[], Reference]) -> None:
        self.handle = make()


@lru_cache(_MOST_LAYOUTS)
def _in_elements(strides: tuple[int, ...], itemsize: int, rank: int) -> _Strides:
    """An array of less than the rank is one cell, and so gets a row stride of 0."""
    return (_ZERO,) * (rank - len(strides)) + tuple(ctypes.c_int64(s // itemsize) for s in strides)


def _one_or_each(values: object, what: str, cells: Floats, *written: Floats) -> tuple[object, ...]:
    """A pointer that holds its memory, and a stride: to one value for all cells, or to one each."""
    if isinstance(values, float | int):
        return ctypes.byref(_SCALARS[cells.itemsize](values)), _ZERO
    array = as_floats(values, what).astype(cells.dtype, copy=False)
    n_cells = len(cells) if cells.ndim == 2 else 1
    if array.shape not in ((), (n_cells,)):
        raise ArgumentError(f"{what} has shape {array.shape}, but there are {n_cells} cells")
    for output in written:
        array = array.copy() if np.may_share_memory(output, array) else array
    pointer = address(array)
    vars(pointer)["array"] = array
    return pointer, *_in_elements(array.strides, array.itemsize, 1)


class CellCall:
    """One C function of a handle, from cells with these columns to results of a shape each.

    There is a method for each order of arguments that the library has.
    """

    def __init__(
        self,
        function: Callable[..., int],
        owner: PerThread,
        what: str,
        columns: Sequence[str],
        *shape: int,
    ) -> None:
        self._function, self._owner = library[function.__name__], owner
        self._what, self._columns, self._shape = what, columns, shape
        self._layouts: dict[object, _Layout] = {}

    def map(self, cells: Cells, out: Floats | None) -> Floats:
        """Cells, then results."""
        cells, out, (n_cells, kind, rows, columns), strides = self._prepare(cells, out)
        if status := self._function(
            self._owner.handle, n_cells, kind, address(cells), rows, columns, address(out), *strides
        ):
            check(status)
        return out

    def evaluate(self, cells: Cells, pressure: object, out: Floats | None, *last: object) -> Floats:
        """Cells, any pressure, results, and the pointers that come last."""
        cells, out, (n_cells, kind, rows, columns), strides = self._prepare(cells, out)
        pressures, stride = (
            (None, _ZERO) if pressure is None else _one_or_each(pressure, "pressure", cells, out)
        )
        if status := self._function(
            self._owner.handle, n_cells, kind, address(cells), rows, columns, pressures, stride,
            address(out), *strides, *last,
        ):  # fmt: skip
            check(status)
        return out

    def evaluate_gas(
        self, temperature: object, pressure: object, cells: Cells, out: Floats | None
    ) -> Floats:
        """Temperature, pressure, mass fractions, then results."""
        cells, out, (n_cells, kind, rows, columns), strides = self._prepare(cells, out)
        if status := self._function(
            self._owner.handle, n_cells, kind,
            *_one_or_each(temperature, "temperature", cells, out),
            *_one_or_each(pressure, "pressure", cells, out),
            address(cells), rows, columns, address(out), *strides,
        ):  # fmt: skip
            check(status)
        return out

    def advance(
        self, step: object, temperature: Floats, pressure: object, fractions: Floats, *last: object
    ) -> None:
        """Step, temperature, pressure, mass fractions, and the pointers that come last."""
        if isinstance(fractions, np.ma.MaskedArray):  # reading one makes a copy
            raise TypeError("fractions must be a NumPy array without a mask, to change in place")
        cells, ((n_cells, kind, rows, columns), each, _) = self.read(fractions)
        checked_output(fractions, cells.shape, cells, "fractions")
        if not each and np.shape(temperature) == (1,):
            each = (1,)
        checked_output(temperature, each, cells, "temperature")
        if status := self._function(
            self._owner.handle, n_cells, kind,
            *_one_or_each(step, "step", cells, cells, temperature),
            address(temperature), *_in_elements(temperature.strides, cells.itemsize, 1),
            *_one_or_each(pressure, "pressure", cells, cells, temperature),
            address(cells), rows, columns, *last,
        ):  # fmt: skip
            check(status)

    def diagnostics(self, cells: Floats) -> tuple[Floats, NDArray[np.int32]]:
        """A zero of the cells' type and an integer one, for each cell."""
        cells, _ = self.read(cells)
        each = cells.shape[:-1]
        return np.zeros(each, cells.dtype), np.zeros(each, np.int32)

    def read(self, cells: Cells) -> tuple[Floats, _Layout]:
        """The cells as an array that the library can read, and its layout."""
        if type(cells) is np.ndarray and cells.flags.aligned:
            layout = self._layouts.get((cells.dtype, cells.shape, cells.strides))
            if layout is not None:
                return cells, layout
        dataset = find_dataset(cells)
        array = as_floats(cells, self._what) if dataset is None else dataset.to_array(self._columns)
        key = array.dtype, array.shape, array.strides
        layout = self._layouts.get(key)
        if layout is None:
            if len(self._layouts) >= _MOST_LAYOUTS:
                self._layouts.clear()
            layout = self._layouts[key] = self._lay_out(array)
        return array, layout

    def _prepare(self, cells: Cells, out: Floats | None) -> tuple[Floats, Floats, _Block, _Strides]:
        cells, (block, shape, strides) = self.read(cells)
        if out is None:
            return cells, np.empty(shape, cells.dtype), block, strides
        checked_output(out, shape, cells)
        if np.may_share_memory(out, cells):
            return self._prepare(cells.copy(), out)
        return cells, out, block, _in_elements(out.strides, out.itemsize, len(strides))

    def _lay_out(self, array: NDArray[Any]) -> _Layout:
        if array.ndim not in (1, 2) or array.shape[-1] != len(self._columns):
            raise ArgumentError(
                f"{self._what} have shape {array.shape}, but need a row per cell "
                f"and {len(self._columns)} columns: {' '.join(self._columns)}"
            )
        each, shape = array.shape[:-1], self._shape
        rows, columns = _in_elements(array.strides, array.itemsize, 2)
        strides = tuple(ctypes.c_int64(math.prod(shape[k:])) for k in range(len(shape) + 1))
        count, kind = ctypes.c_int64(math.prod(each)), ctypes.c_int(TYPES[array.dtype])
        return (count, kind, rows, columns), each + shape, strides
