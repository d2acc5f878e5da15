"""Choosing representative species, and comparing the choices."""

import ctypes
import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Unpack

from . import _jobs
from . import _raw as raw
from ._handles import Reference, create, encode, pointer_array, pointer_to
from ._jobs import Progress
from ._keywords import Options
from ._options import spell
from ._results import ReportedResults, Results
from .dataset import Data, open_dataset
from .mechanism import Mechanism, MechanismLike, as_mechanism, optional_mechanism
from .ranking import Sensitivity
from .table import Table, read_table


class Selection(ReportedResults):
    """The species that select() chose: a tuple of names for each row of the table "selection".

    The other tables are scores, common, matches and notes. A notebook shows the report.
    """

    _KIND = "selection"

    def variables(self, row: int) -> str:
        """T and a row's species, as the option variables of reduce() takes them."""
        return os.fsdecode(raw.pcrem_selection_variables(self._c, range(len(self))[row]))

    def join(self, *others: "Selection") -> "Selection":
        """Put selections side by side, to compare them in one report."""
        parts = pointer_array([pointer_to(part, Selection) for part in (self, *others)])
        return Selection(create("selection", raw.pcrem_selection_join, len(parts), parts))

    def __len__(self) -> int:
        return int(raw.pcrem_selection_row_count(self._c))

    def __getitem__(self, row: int) -> tuple[str, ...]:
        place = self._c, range(len(self))[row]
        species = range(raw.pcrem_selection_species_count(*place))
        return tuple(os.fsdecode(raw.pcrem_selection_species_name(*place, k)) for k in species)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return (self[row] for row in range(len(self)))


def select(
    data: Data,
    methods: str | Sequence[str] | Sensitivity,
    *,
    mechanism: MechanismLike | None = None,
    progress: Progress = None,
    **options: Unpack[Options],
) -> Selection:
    """Sweep two-step-pca, drg, drgep, pfa, gps, manifold or pca-ann; or follow a Sensitivity."""
    inputs = open_dataset(data, options), optional_mechanism(mechanism, options)
    rule: object
    if isinstance(methods, Sensitivity):
        function = raw.pcrem_select_by_ranking
        rule = create("table", raw.pcrem_sensitivity_ranking, methods._c)
    else:
        function, rule = raw.pcrem_select, encode(spell(methods))
    return Selection(
        _jobs.run("selection", function, *inputs, rule, options=options, progress=progress)
    )


class Skeleton(Results):
    """What find_skeleton() gives. Its tables are stages, errors and species."""

    _KIND = "skeleton"

    def mechanism(self) -> Mechanism:
        """The skeletal mechanism."""
        return Mechanism(create("mechanism", raw.pcrem_skeleton_mechanism, self._c))


def find_skeleton(
    data: Data, mechanism: MechanismLike, *, progress: Progress = None, **options: Unpack[Options]
) -> Skeleton:
    """Shrink a mechanism as far as the option error allows, in the data's reactor cases."""
    call = raw.pcrem_skeleton_find, open_dataset(data, options), as_mechanism(mechanism, options)._c
    return Skeleton(_jobs.run("skeleton", *call, options=options, progress=progress))


class ManifoldCost(NamedTuple):
    """The cost of all targets, a row for each target, and one for each target and bandwidth."""

    cost: float
    targets: Table
    curves: Table


def manifold_cost(
    data: Data, *, progress: Progress = None, **options: Unpack[Options]
) -> ManifoldCost:
    """How poorly the state's first PCs, or the columns in manifold_axes, represent the targets."""
    cost, targets = ctypes.c_double(), Reference("table")

    def measure(dataset: Reference, settings: Reference, curves: object) -> int:
        outputs = ctypes.byref(cost), ctypes.byref(targets), curves
        return int(raw.pcrem_manifold_cost(dataset, settings, *outputs))

    dataset = open_dataset(data, options)
    curves = _jobs.run("table", measure, dataset, options=options, progress=progress)
    return ManifoldCost(cost.value, read_table(targets), read_table(curves))
