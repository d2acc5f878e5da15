"""Simulation data as named columns."""

import ctypes
import itertools
import operator
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias, Unpack

import numpy as np

from . import _jobs
from . import _raw as raw
from ._arrays import TYPES, Floats, address, as_floats
from ._collective import as_collective
from ._columns import named_columns
from ._handles import FilePath, Handle, Reference, create, encode, read_names, string_array
from ._keywords import Options
from ._options import make_options, spell, together
from .errors import ArgumentError, DataError, DataWarning, check
from .table import Table, fetch_table, read_table

#: A path or a list of them, a Dataset, a mapping of arrays, a structured array, a pandas frame
#: or a SolutionArray.
Data: TypeAlias = Any
Rows: TypeAlias = Literal["all", "training", "validation", "held_out"]

_ROWS = {
    "all": raw.PCREM_ROWS_ALL,
    "training": raw.PCREM_ROWS_TRAINING,
    "validation": raw.PCREM_ROWS_VALIDATION,
    "held_out": raw.PCREM_ROWS_HELD_OUT,
}

# The arrays that the library is reading, by ticket. It may give one back while the interpreter is
# being torn down, so the callback runs no Python code and is never freed.
_lent: dict[int, Floats] = {}
_tickets = itertools.count(1)
_give_back = raw.pcrem_release_fn(_lent.pop)
ctypes.pythonapi.Py_IncRef(ctypes.py_object(_give_back))


def rows_constant(rows: Rows) -> int:
    if rows not in _ROWS:
        raise ArgumentError(f"rows: {rows!r} is not one of {', '.join(_ROWS)}")
    return _ROWS[rows]


def as_int64(number: int) -> int:
    """An integer that ctypes will not wrap round."""
    if not -(2**63) <= operator.index(number) < 2**63:
        raise ArgumentError(f"{number} does not fit in 64 bits")
    return int(number)


def _lend(columns: Sequence[tuple[str, Floats]]) -> Reference:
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


def _has_role(name: str) -> bool:
    """Whether the library would use a column of this name unasked."""
    probe = _lend([(name, np.zeros(1))])
    return bool(fetch_table(raw.pcrem_dataset_summary, probe, None)["role"][0] != "other")


def _numeric(columns: Iterable[tuple[str, object]]) -> Iterator[tuple[str, Floats]]:
    """Leave out labels and notes, as loading a file does, but never a species with a bad cell."""
    for name, values in columns:
        try:
            yield name, as_floats(values, f"column {name!r}")
        except TypeError as error:
            if name and _has_role(name):
                raise DataError(str(error)) from None


def _renamed(columns: list[tuple[str, object]], rename: object) -> list[tuple[str, object]]:
    if not isinstance(rename, Mapping):
        pairs = [pair.split("=") for pair in spell(rename).split(",") if pair]
        if any(len(pair) != 2 for pair in pairs):
            raise ArgumentError(f"option rename: {rename!r} is not old=new; give it a dict")
        rename = {old.strip(): new.strip() for old, new in pairs}
    for old in rename:
        if all(old != name for name, _ in columns):
            raise DataError(f"option rename: the data has no column {old!r}")
    return [(rename.get(name, name), values) for name, values in columns]


def _borrow(columns: list[tuple[str, object]], options: Mapping[str, object]) -> Reference:
    if options.get("fractions") == "mole":
        raise ArgumentError("option fractions: arrays are read in place, so give mass fractions")
    if (ignore := options.get("ignore")) is not None:
        ignored = f",{spell(ignore)},"  # a name may hold commas
        columns = [(name, values) for name, values in columns if f",{name}," not in ignored]
    if (rename := options.get("rename")) is not None:
        columns = _renamed(columns, rename)
    if (pressure := options.get("pressure")) is not None and "p" not in dict(columns):
        columns = [*columns, ("p", pressure)]
    return _lend(list(_numeric(columns)))


def _read_notes(dataset: Reference) -> list[str]:
    return list(map(str, fetch_table(raw.pcrem_dataset_notes, dataset)["note"]))


def warn_of_notes(dataset: Reference, known: Reference | None = None) -> None:
    """Warn of a dataset's notes, but for those that it has from the one that it views."""
    for note in _read_notes(dataset)[0 if known is None else len(_read_notes(known)) :]:
        warnings.warn(note, DataWarning, stacklevel=3)


def _as_paths(data: object) -> list[Any] | None:
    paths = list(data) if isinstance(data, list | tuple) else [data]
    return paths if paths and all(isinstance(path, str | os.PathLike) for path in paths) else None


def _load(paths: list[Any], options: Mapping[str, object]) -> Reference:
    call = raw.pcrem_dataset_load_many, len(paths), string_array(paths)
    dataset = _jobs.run("dataset", *call, options={**options, "communicator": None}, progress=None)
    warn_of_notes(dataset)
    return dataset


def _split(data: object, names: Sequence[str]) -> list[tuple[str, object]]:
    array = as_floats(data, "the data")
    if isinstance(names, str) or array.ndim != 2 or array.shape[1] != len(names):
        raise ArgumentError(
            f"an array of shape {array.shape} needs a name for each column: {names}"
        )
    return list(zip(names, array.T, strict=True))


def _open(data: Data, columns: Sequence[str] | None, options: Mapping[str, object]) -> Reference:
    if isinstance(data, Reference):
        return data
    if isinstance(data, Dataset):
        lacks_pressure = options.get("pressure") is not None and "p" not in data
        if options.get("rename") is None and options.get("ignore") is None and not lacks_pressure:
            return data._c
    if (paths := _as_paths(data)) is not None:
        return _load(paths, options)
    named = named_columns(data) if columns is None else _split(data, columns)
    if named is None:
        raise TypeError(
            f"this {type(data).__name__} has no column names; give a path, a dict of arrays, "
            "a pandas frame, a Cantera SolutionArray or pcrem.Dataset(array, columns=[...])"
        )
    return _borrow(named, options)


class Dataset(Handle, Mapping[str, Floats]):
    """Rows of named columns, as a read-only mapping from names to copies of the values.

    Arrays of float32 and float64 are read in place, and must not change while the dataset, a view
    of it or a reduction of it lives. `columns` names those of a 2-D array. The options are
    those of loading: `rename` maps old names to new ones, and `pressure` supplies a missing p.
    """

    def __init__(
        self, data: Data, *, columns: Sequence[str] | None = None, **options: Unpack[Options]
    ) -> None:
        super().__init__(_open(data, columns, options))
        self.columns = read_names(
            self._c, raw.pcrem_dataset_column_count, raw.pcrem_dataset_column_name
        )
        self.n_rows: int = raw.pcrem_dataset_row_count(self._c)

    @staticmethod
    def concatenate(snapshots: Iterable[Data], **options: Unpack[Options]) -> "Dataset":
        """Copy the rows of each snapshot in turn, so a generator may reuse its arrays."""
        whole = create("dataset", raw.pcrem_dataset_create)
        for snapshot in snapshots:
            check(raw.pcrem_dataset_append(whole, _open(snapshot, None, options)))
        return Dataset(whole)

    @property
    def notes(self) -> list[str]:
        """What loading left out or converted."""
        return _read_notes(self._c)

    def to_array(self, columns: Sequence[str] | None = None) -> Floats:
        """Copy some columns, by default all, as float64 with a row per cell."""
        names = self.columns if columns is None else columns
        distinct = {name: k for k, name in enumerate(dict.fromkeys(names))}
        array = np.empty((self.n_rows, len(distinct)), order="F")
        if distinct:
            chosen = len(distinct), string_array(list(distinct))
            view = create("dataset", raw.pcrem_dataset_select, self._c, *chosen)
            target = raw.PCREM_FLOAT64, address(array), 1, self.n_rows
            check(raw.pcrem_dataset_read_rows(view, 0, self.n_rows, *target))
        return array if len(distinct) == len(names) else array[:, [distinct[n] for n in names]]

    def summary(self, **options: Unpack[Options]) -> Table:
        """Each column's role, minimum, mean and maximum."""
        function = raw.pcrem_dataset_summary
        return read_table(_jobs.run("table", function, self._c, options=options, progress=None))

    def select(self, columns: Sequence[str]) -> "Dataset":
        """View the named columns."""
        names = [columns] if isinstance(columns, str) else columns
        return self._view(raw.pcrem_dataset_select, len(names), string_array(names))

    def slice(self, start: int | None = None, stop: int | None = None) -> "Dataset":
        """View the rows [start:stop]."""
        rows = range(self.n_rows)[start:stop]
        return self._view(raw.pcrem_dataset_slice, rows.start, len(rows))

    def share(self, communicator: object) -> "Dataset":
        """View this rank's part of rows that every rank has opened."""
        rank, size, _ = as_collective(communicator)
        return self.slice(self.n_rows * rank // size, self.n_rows * (rank + 1) // size)

    def filter(self, column: str, minimum: float = -np.inf, maximum: float = np.inf) -> "Dataset":
        """View the rows where minimum <= the column <= maximum."""
        return self._view(raw.pcrem_dataset_filter, encode(column), float(minimum), float(maximum))

    def sample(self, n_rows: int, seed: int = 0) -> "Dataset":
        """View rows drawn without replacement, in their order."""
        return self._view(raw.pcrem_dataset_sample, as_int64(n_rows), as_int64(seed))

    def split(self, rows: Rows, **options: Unpack[Options]) -> "Dataset":
        """View one part of the split that a training with the same options uses."""
        part = rows_constant(rows)

        def view(settings: Reference, result: object) -> int:
            return int(raw.pcrem_dataset_split(self._c, settings, part, result))

        return Dataset(_jobs.run("dataset", view, options=options, progress=None))

    def save(self, path: FilePath) -> None:
        """Write a .npz or .csv file, atomically."""
        check(raw.pcrem_dataset_save(self._c, encode(path)))

    def save_fields(self, case: FilePath, **options: Unpack[Options]) -> None:
        """Write each column into the OpenFOAM case that the rows came from, as pcrem_<name>."""
        check(raw.pcrem_dataset_save_fields(self._c, encode(case), make_options(options)))

    def _view(self, function: Any, *arguments: object) -> "Dataset":
        return Dataset(create("dataset", function, self._c, *arguments))

    def __getitem__(self, name: str) -> Floats:
        if name not in self.columns:
            raise KeyError(name)
        return self.to_array([name])[:, 0]

    # A mapping would compare its values, which arrays refuse.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __contains__(self, name: object) -> bool:
        return name in self.columns

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __len__(self) -> int:
        return len(self.columns)

    def __repr__(self) -> str:
        return f"<pcrem.Dataset of {self.n_rows} rows: {' '.join(self.columns)}>"


def open_dataset(data: Data, options: Mapping[str, object]) -> Reference:
    """The pcrem_dataset for a call with these options."""
    with together(options):
        return _open(data, None, options)


def find_dataset(data: Data, options: Mapping[str, object] | None = None) -> Dataset | None:
    """The data as a Dataset, or None if it has no column names."""
    if type(data) is np.ndarray and data.dtype.names is None:
        return None
    if isinstance(data, Dataset) or _as_paths(data) is not None:
        return Dataset(_open(data, None, options or {}))
    named = named_columns(data)
    return None if named is None else Dataset(_borrow(named, options or {}))
