"""Arrays in memory as the library's datasets."""

import ctypes
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from . import _raw as raw
from ._arrays import TYPES, Floats, address, as_floats
from ._handles import Reference, create
from ._options import make_options
from ._strings import encode
from .errors import DataError, check
from .table import fetch_table

# The arrays that the library is reading, by ticket. It may give one back while the interpreter is
# being torn down, so the callback runs no Python code and is never freed.
_lent: dict[int, Floats] = {}
_tickets = itertools.count(1)
_give_back = raw.pcrem_release_fn(_lent.pop)
ctypes.pythonapi.Py_IncRef(ctypes.py_object(_give_back))


def lend(columns: Sequence[tuple[str, Floats]]) -> Reference:
    """A pcrem_dataset that reads the arrays in place. A single number fills its column."""
    dataset = create("dataset", raw.pcrem_dataset_create)
    n_rows = next((array.size for _, array in columns if array.ndim > 0), 1)
    for name, array in columns:
        if sum(length != 1 for length in array.shape) > 1:
            raise DataError(f"column {name!r} has shape {array.shape}; each must be 1-D")
        column = array.reshape(-1) if array.ndim > 0 else np.broadcast_to(array, n_rows)
        ticket, stride = next(_tickets), column.strides[0] // column.itemsize
        layout = encode(name), len(column), TYPES[column.dtype], address(column), stride
        _lent[ticket] = column
        if status := raw.pcrem_dataset_borrow(dataset, *layout, _give_back, ticket):
            del _lent[ticket]
            check(status)
    return dataset


def interpret(dataset: Reference, options: Mapping[str, object]) -> Reference:
    """View a dataset under the library's names and units, as loading a file does."""
    return create("dataset", raw.pcrem_dataset_interpret, dataset, make_options(options))


def _is_needed(name: str, ignore: object) -> bool:
    """Whether a column of this name would be a species, a source or a diffusivity, or T or p."""
    try:
        probe = interpret(lend([(name, np.ones(1)), ("?", np.ones(1))]), {"ignore": ignore})
    except DataError:  # a fraction or a unit that cannot be converted
        return True
    first = fetch_table(raw.pcrem_dataset_summary, probe, None).rows()[0]
    return first["role"] not in ("other", "coordinate") or first["column"] == "p"


def numeric(
    columns: Iterable[tuple[str, object]], options: Mapping[str, object]
) -> Iterator[tuple[str, Floats]]:
    """Leave out labels and notes, as loading a file does, but never a species with a bad cell."""
    rename = options.get("rename")
    for name, values in columns:
        try:
            yield name, as_floats(values, f"column {name!r}")
        except TypeError as error:
            is_renamed = isinstance(rename, Mapping) and name in rename
            if is_renamed or (name and _is_needed(name, options.get("ignore"))):
                raise DataError(str(error)) from None
