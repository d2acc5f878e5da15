"""NumPy arrays as the library takes them: an address, an element type and strides."""

import ctypes
import operator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _raw as raw
from .errors import ArgumentError

Floats: TypeAlias = NDArray[np.floating[Any]]

TYPES: dict[np.dtype[Any], int] = {
    np.dtype(np.float64): raw.PCREM_FLOAT64,
    np.dtype(np.float32): raw.PCREM_FLOAT32,
}
_pointer_at = ctypes.c_void_p.from_address
_HEADER_SIZE = object.__basicsize__


def address(array: NDArray[Any]) -> ctypes.c_void_p:
    """The address of the first element. The caller must hold the array while it is in use.

    NumPy's ABI puts it straight after the object's header. Reading it there is nine times as fast
    as array.ctypes.data, which would double the cost of a call for one cell.
    """
    return _pointer_at(id(array) + _HEADER_SIZE)


def as_floats(values: object, what: str) -> Floats:
    """The values themselves if the library can read them, and otherwise a converted copy."""
    array = np.asarray(values)
    if values is None:
        raise TypeError(f"{what} must be real numbers, not None")
    if array.dtype.kind not in "fiubO":
        raise TypeError(f"{what} must be real numbers, not {array.dtype}")
    if array.dtype not in TYPES or not array.flags.aligned:
        try:
            array = array.astype(np.float32 if array.dtype.char == "f" else np.float64)
        except (TypeError, ValueError) as error:
            raise TypeError(f"{what} must be real numbers: {error}") from None
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), array.dtype.type(np.nan), array)
    return array


def checked_output(
    out: object, shape: tuple[int, ...], inputs: Floats, what: str = "out"
) -> Floats:
    """The caller's array for a result, once it is certain that the library may fill it."""
    if not isinstance(out, np.ndarray) or out.dtype != inputs.dtype:
        found = getattr(out, "dtype", type(out).__name__)
        raise TypeError(
            f"{what} must be a NumPy array of {inputs.dtype}, as the input is, not {found}"
        )
    if out.shape != shape:
        raise ArgumentError(f"{what} has shape {out.shape}, but the result has {shape}")
    if not out.flags.behaved:
        raise ArgumentError(f"{what} is {'not aligned' if out.flags.writeable else 'read-only'}")
    return out


def as_int64(number: int) -> int:
    """An integer that ctypes will not wrap round."""
    if not -(2**63) <= operator.index(number) < 2**63:
        raise ArgumentError(f"{number} does not fit in 64 bits")
    return int(number)
