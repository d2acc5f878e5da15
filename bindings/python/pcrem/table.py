"""Results as plain columns."""

import ctypes
import html
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _raw as raw
from ._arrays import address, as_floats
from ._handles import Reference, create
from ._strings import FilePath, encode, read_names, string_array
from .errors import ArgumentError, check

_MOST_ROWS_SHOWN = 200  # enough for every option


class Table(dict[str, NDArray[Any]]):
    """A dict of columns, each an array of numbers or of text. pandas.DataFrame() accepts one."""

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each row."""
        columns = (column.tolist() for column in self.values())
        return [dict(zip(self, row, strict=True)) for row in zip(*columns, strict=True)]

    def save(self, path: FilePath) -> None:
        """Write a CSV file, atomically, as the tool does."""
        check(raw.pcrem_table_save(write_table(self), encode(path)))

    def to_pandas(self) -> Any:
        """Copy the columns into a pandas frame."""
        import pandas

        return pandas.DataFrame(self)

    def _cells(self) -> list[list[str]]:
        """The texts to show: the names, then the rows, without the middle of a long table."""
        rows = [
            [cell if isinstance(cell, str) else f"{cell:.6g}" for cell in row.values()]
            for row in self.rows()
        ]
        if len(rows) > _MOST_ROWS_SHOWN:
            rows[30:-10] = [["..."] * len(self)]
        return [list(self), *rows]

    def __repr__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)

    def _repr_html_(self) -> str:
        def line(tag: str, row: list[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(c)}</{tag}>" for c in row) + "</tr>"

        names, *rows = self._cells()
        return f"<table>{line('th', names)}{''.join(line('td', row) for row in rows)}</table>"


def read_table(table: Reference) -> Table:
    """Copy a pcrem_table."""
    n_rows = raw.pcrem_table_row_count(table)
    numbers, texts = np.empty(n_rows), (ctypes.c_char_p * n_rows)()
    places = address(numbers), texts

    def read(column: int) -> NDArray[Any]:
        check(raw.pcrem_table_read_column(table, column, *places))
        if raw.pcrem_table_column_is_text(table, column):
            return np.array([text.decode(errors="replace") for text in texts[:]], dtype=str)
        return numbers.copy()

    names = read_names(table, raw.pcrem_table_column_count, raw.pcrem_table_column_name)
    return Table({name: read(column) for column, name in enumerate(names)})


def write_table(columns: Mapping[str, object]) -> Reference:
    """Copy columns of numbers or of text into a pcrem_table."""
    arrays = {name: np.asarray(values) for name, values in columns.items()}
    n_rows = max((array.size for array in arrays.values()), default=0)
    numbers, texts = np.zeros((len(arrays), n_rows)), list[str | None]()
    for k, (name, array) in enumerate(arrays.items()):
        if array.shape != (n_rows,):
            raise ArgumentError(f"column {name!r} has shape {array.shape}, not ({n_rows},)")
        if all(isinstance(cell, str) for cell in array):
            texts += array.tolist()
        else:
            numbers[k] = as_floats(array, f"column {name!r}")
            texts += [None] * n_rows
    cells = string_array(arrays), address(numbers), string_array(texts)
    return create("table", raw.pcrem_table_create, n_rows, len(arrays), *cells)


def fetch_table(function: Callable[..., int], *arguments: object) -> Table:
    """Call a function whose last parameter receives a pcrem_table, and copy that."""
    return read_table(create("table", function, *arguments))


def describe_options() -> Table:
    """Every option: key, type, range, default and help."""
    return fetch_table(raw.pcrem_options_describe)
