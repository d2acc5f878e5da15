"""Simulation data as named columns."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias, Unpack

import numpy as np
from numpy.typing import DTypeLike

from . import _jobs
from . import _raw as raw
from ._arrays import TYPES, Floats, address, as_floats, as_int64
from ._collective import as_collective
from ._columns import named_columns
from ._handles import Handle, Reference, create
from ._keywords import Options
from ._lending import interpret, lend, numeric
from ._options import make_options, together
from ._strings import FilePath, as_list, encode, read_names, string_array
from .errors import ArgumentError, check, warn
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


def rows_constant(rows: Rows) -> int:
    if rows not in _ROWS:
        raise ArgumentError(f"rows: {rows!r} is not one of {', '.join(_ROWS)}")
    return _ROWS[rows]


def _read_notes(dataset: Reference) -> list[str]:
    return list(map(str, fetch_table(raw.pcrem_dataset_notes, dataset)["note"]))


def warn_of_notes(dataset: Reference, known: Reference | None = None) -> Reference:
    """Warn of a dataset's notes, but for those that it has from the one that it views."""
    for note in _read_notes(dataset)[0 if known is None else len(_read_notes(known)) :]:
        warn(note)
    return dataset


def _as_paths(data: object) -> list[Any] | None:
    paths = list(data) if isinstance(data, list | tuple) else [data]
    return paths if paths and all(isinstance(path, str | os.PathLike) for path in paths) else None


def _revise(dataset: "Dataset", options: Mapping[str, object]) -> Reference:
    """A Dataset's values have been converted already, so only its choice of columns can change."""
    if options.get("fractions") == "mole":
        raise ArgumentError("option fractions: a Dataset has mass fractions; set it on loading")
    wanted = "rename", "ignore", *(() if "p" in dataset else ("pressure",))
    changes = {key: options[key] for key in wanted if options.get(key) is not None}
    return warn_of_notes(interpret(dataset._c, changes), dataset._c) if changes else dataset._c


def _find(data: Data, options: Mapping[str, object]) -> Reference | None:
    if isinstance(data, Dataset):
        return _revise(data, options)
    local = {**options, "communicator": None}
    if (paths := _as_paths(data)) is not None:
        call = raw.pcrem_dataset_load_many, len(paths), string_array(paths)
        return warn_of_notes(_jobs.run("dataset", *call, options=local))
    if (columns := named_columns(data)) is not None:
        return warn_of_notes(interpret(lend(list(numeric(columns, options))), local))
    return None


def _open(data: Data, options: Mapping[str, object]) -> Reference:
    dataset = data if isinstance(data, Reference) else _find(data, options)
    if dataset is None:
        raise TypeError(
            f"this {type(data).__name__} has no column names; give a path, a dict of arrays, "
            "a pandas frame, a Cantera SolutionArray or pcrem.Dataset(array, columns=[...])"
        )
    return dataset


def split_columns(data: object, names: Sequence[str]) -> dict[str, Floats]:
    """The columns of a 2-D array, by name."""
    array = as_floats(data, "the data")
    is_distinct = not isinstance(names, str) and len(set(names)) == len(names)
    if not is_distinct or array.shape[1:] != (len(names),):
        raise ArgumentError(
            f"an array of shape {array.shape} needs a different name for each column: {names}"
        )
    return dict(zip(names, array.T, strict=True))


class Dataset(Handle, Mapping[str, Floats]):
    """Rows of named columns, as a read-only mapping from names to copies of the values.

    Arrays of float32 and float64 are read in place, and must not change while the dataset, a view
    of it or a reduction of it lives. `columns` names those of a 2-D array. Headings such as
    "Y(CO2)" and "Temp [C]" become the library's names and units. The options are those of loading:
    `rename` maps old names to new ones, and `pressure` supplies a missing p.
    """

    def __init__(
        self, data: Data, *, columns: Sequence[str] | None = None, **options: Unpack[Options]
    ) -> None:
        if isinstance(data, Dataset):
            make_options(options)  # most go unread, but a misspelt one is still refused
        super().__init__(_open(data if columns is None else split_columns(data, columns), options))
        self.columns = read_names(
            self._c, raw.pcrem_dataset_column_count, raw.pcrem_dataset_column_name
        )
        self.n_rows: int = raw.pcrem_dataset_row_count(self._c)

    @staticmethod
    def concatenate(snapshots: Iterable[Data], **options: Unpack[Options]) -> "Dataset":
        """Copy the rows of each snapshot in turn, so a generator may reuse its arrays."""
        whole = create("dataset", raw.pcrem_dataset_create)
        for snapshot in snapshots:
            check(raw.pcrem_dataset_append(whole, _open(snapshot, options)))
        return Dataset(whole)

    @property
    def notes(self) -> list[str]:
        """What loading left out or converted."""
        return _read_notes(self._c)

    def to_array(
        self, columns: str | Iterable[str] | None = None, dtype: DTypeLike = np.float64
    ) -> Floats:
        """Copy some columns, by default all, as float64 or float32 with a row per cell."""
        names = as_list(self.columns if columns is None else columns)
        distinct = {name: k for k, name in enumerate(dict.fromkeys(names))}
        array = np.empty((self.n_rows, len(distinct)), dtype, order="F")
        if array.dtype not in TYPES:
            raise TypeError(f"dtype must be float64 or float32, not {array.dtype}")
        if distinct:
            target = TYPES[array.dtype], address(array), 1, self.n_rows
            check(raw.pcrem_dataset_read_rows(self.select(distinct)._c, 0, self.n_rows, *target))
        return array if len(distinct) == len(names) else array[:, [distinct[n] for n in names]]

    def to_pandas(self) -> Any:
        """Copy every column into a pandas frame."""
        import pandas

        return pandas.DataFrame(self.to_array(), columns=list(self.columns), copy=False)

    def summary(self, **options: Unpack[Options]) -> Table:
        """Each column's role, minimum, mean and maximum."""
        function = raw.pcrem_dataset_summary
        return read_table(_jobs.run("table", function, self._c, options=options))

    def select(self, columns: str | Iterable[str]) -> "Dataset":
        """View the named columns."""
        names = string_array(as_list(columns))
        return self._view(raw.pcrem_dataset_select, len(names), names)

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
        return _jobs.perform(lambda c: self._view(raw.pcrem_dataset_split, c, part), options)

    def save(self, path: FilePath) -> None:
        """Write a .npz or .csv file, atomically."""
        check(raw.pcrem_dataset_save(self._c, encode(path)))

    def save_fields(self, case: FilePath, **options: Unpack[Options]) -> None:
        """Write each column into the OpenFOAM case that the rows came from, as pcrem_<name>."""
        arguments = self._c, encode(case)
        _jobs.perform(lambda c: check(raw.pcrem_dataset_save_fields(*arguments, c)), options)

    def _view(self, function: Any, *arguments: object) -> "Dataset":
        return Dataset(create("dataset", function, self._c, *arguments))

    def __getitem__(self, name: str) -> Floats:
        if name not in self.columns:
            raise KeyError(name)
        values = np.empty(self.n_rows)
        target = raw.PCREM_FLOAT64, address(values), 1
        check(raw.pcrem_dataset_read(self._c, encode(name), 0, self.n_rows, *target))
        return values

    # A mapping would compare its values, which arrays refuse.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __contains__(self, name: object) -> bool:
        return name in self.columns

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __len__(self) -> int:
        return len(self.columns)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Floats:
        if copy is False:
            raise ValueError("a Dataset's values can only be copied")
        return np.asarray(self.to_array(), dtype)

    def __deepcopy__(self, _: object) -> "Dataset":
        return Dataset.concatenate([self])

    def _outline(self) -> str:
        return f"{self.n_rows} rows of {' '.join(self.columns)}"


def open_dataset(data: Data, options: Mapping[str, object]) -> Reference:
    """The pcrem_dataset for a call with these options."""
    with together(options):
        return _open(data, _for_loading(options))


def find_dataset(data: Data, options: Mapping[str, object] | None = None) -> Dataset | None:
    """The data as a Dataset, or None if it has no column names."""
    if type(data) is np.ndarray and data.dtype.names is None:
        return None
    dataset = _find(data, _for_loading(options or {}))
    return None if dataset is None else Dataset(dataset)


def _for_loading(options: Mapping[str, object]) -> Mapping[str, object]:
    """A call's listener hears one rise from 0 to 1, and so nothing of the loading before it."""
    return {**options, "progress": False} if callable(options.get("progress")) else options
