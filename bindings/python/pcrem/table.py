"""Results as plain columns."""

import html
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _raw as raw
from ._handles import Reference, create, read_names


class Table(dict[str, NDArray[Any]]):
    """A dict of columns, each an array of numbers or of text. pandas.DataFrame() accepts one."""

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each row."""
        columns = (column.tolist() for column in self.values())
        return [dict(zip(self, row, strict=True)) for row in zip(*columns, strict=True)]

    def to_pandas(self) -> Any:
        import pandas

        return pandas.DataFrame(self)

    def _cells(self) -> list[list[str]]:
        """The texts to show: the names, then the rows, without the middle of a long table."""
        rows = [
            [cell if isinstance(cell, str) else f"{cell:.6g}" for cell in row.values()]
            for row in self.rows()
        ]
        if len(rows) > 60:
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
    rows = range(raw.pcrem_table_row_count(table))

    def read(column: int) -> NDArray[Any]:
        if raw.pcrem_table_column_is_text(table, column):
            texts = (raw.pcrem_table_text(table, row, column) for row in rows)
            return np.array([text.decode(errors="replace") for text in texts], dtype=str)
        return np.array([raw.pcrem_table_number(table, row, column) for row in rows], dtype=float)

    names = read_names(table, raw.pcrem_table_column_count, raw.pcrem_table_column_name)
    return Table({name: read(column) for column, name in enumerate(names)})


def fetch_table(function: Callable[..., int], *arguments: object) -> Table:
    """Call a function whose last parameter receives a pcrem_table, and copy that."""
    return read_table(create("table", function, *arguments))


def describe_options() -> Table:
    """Every option: key, type, range, default and help."""
    return fetch_table(raw.pcrem_options_describe)
