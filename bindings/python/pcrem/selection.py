"""Choosing representative species, and comparing the choices."""

import operator
import os
from collections.abc import Iterator, Sequence
from typing import Unpack

from . import _jobs
from . import _raw as raw
from ._columns import named_columns
from ._handles import Handle, create, pointer_array, pointer_to
from ._keywords import Options
from ._options import spell
from ._reports import fetch_report, framed
from ._strings import FilePath, encode
from .dataset import Data, open_dataset
from .errors import check
from .mechanism import MechanismLike, open_mechanism
from .ranking import Sensitivity
from .table import Table, fetch_table, write_table


class Selection(Handle):
    """The species that select() chose: a tuple of names for each row of the table "selection".

    A notebook shows its report.
    """

    def variables(self, row: int) -> str:
        """T and a row's species, as the option variables of reduce() takes them."""
        return os.fsdecode(raw.pcrem_selection_variables(self._c, self._index(row)))

    def table(self, name: str = "selection") -> Table:
        """One of selection, scores, common, elimination, matches and notes."""
        return fetch_table(raw.pcrem_selection_table, self._c, encode(name))

    def join(self, *others: "Selection") -> "Selection":
        """Put selections side by side, to compare them in one report."""
        parts = pointer_array([pointer_to(part, Selection) for part in (self, *others)])
        return Selection(create("selection", raw.pcrem_selection_join, len(parts), parts))

    def report(self) -> str:
        """The comparison, as an HTML page that needs no other file."""
        return fetch_report(raw.pcrem_selection_report, self._c)

    def save(self, directory: FilePath) -> None:
        """Write the tables, variables.txt and report.html."""
        check(raw.pcrem_selection_save(self._c, encode(directory)))

    def _index(self, row: int) -> int:
        if not -len(self) <= operator.index(row) < len(self):
            raise IndexError(f"there is no row {row} among {len(self)}")
        return int(row) % len(self)

    def __len__(self) -> int:
        return int(raw.pcrem_selection_row_count(self._c))

    def __getitem__(self, row: int) -> tuple[str, ...]:
        place = self._c, self._index(row)
        species = range(raw.pcrem_selection_species_count(*place))
        return tuple(os.fsdecode(raw.pcrem_selection_species_name(*place, k)) for k in species)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return (self[row] for row in range(len(self)))

    def _outline(self) -> str:
        return f"{len(self)} rows"

    def _repr_html_(self) -> str:
        return framed(self.report())


def select(
    data: Data,
    methods: str | Sequence[str] | Sensitivity | Table,
    *,
    mechanism: MechanismLike | None = None,
    **options: Unpack[Options],
) -> Selection:
    """Sweep two-step-pca, drg, drgep, pfa, gps, manifold or pca-ann.

    In place of methods it follows a Sensitivity, or a table or frame of variable and importance.
    """
    gas = None if mechanism is None else open_mechanism(mechanism, options)
    inputs = open_dataset(data, options), gas
    ranking = named_columns(methods.ranking() if isinstance(methods, Sensitivity) else methods)
    call = (
        (raw.pcrem_select, *inputs, encode(spell(methods)))
        if ranking is None
        else (raw.pcrem_select_by_ranking, *inputs, write_table(dict(ranking)))
    )
    return Selection(_jobs.run("selection", *call, options=options))
