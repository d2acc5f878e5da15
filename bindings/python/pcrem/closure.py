"""Learned chemistry that advances a few species by a time step."""

import ctypes
from typing import Literal, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _jobs
from . import _raw as raw
from ._arrays import TYPES, Floats, address
from ._cells import Cells, advancing, as_cells, count_cells, one_or_each, per_cell, rows_of
from ._handles import FilePath, Handle, Pool, Reference, create, encode, read_names
from ._jobs import Progress
from ._keywords import Options
from .dataset import Data, open_dataset
from .errors import check
from .mechanism import MechanismLike, as_mechanism
from .table import Table, fetch_table


class Advance(NamedTuple):
    """Each cell's chemical time before the step, and its sum of Flags."""

    chemical_time: Floats
    flags: NDArray[np.int32]


class Closure(Handle):
    """A closure from its file, that file's bytes, or train(). Threads may share one.

    A solver transports `retained`, with which `species` starts.
    """

    def __init__(self, source: FilePath | bytes | Reference) -> None:
        if isinstance(source, bytes):
            source = create("closure", raw.pcrem_closure_load_memory, source, len(source))
        elif not isinstance(source, Reference):
            source = create("closure", raw.pcrem_closure_load, encode(source))
        super().__init__(source)
        self.species = read_names(
            source, raw.pcrem_closure_species_count, raw.pcrem_closure_species_name
        )
        self.retained = self.species[: raw.pcrem_closure_retained_count(source)]
        self._pool = Pool("closure_workspace", raw.pcrem_closure_workspace_create, source)

    @staticmethod
    def train(
        data: Data,
        mechanism: MechanismLike,
        *,
        progress: Progress = None,
        **options: Unpack[Options],
    ) -> "Closure":
        """Learn the changes of the option variables' species, around the data's states."""
        inputs = as_mechanism(mechanism, options)._c, open_dataset(data, options)
        function = raw.pcrem_closure_train
        return Closure(_jobs.run("closure", function, *inputs, options=options, progress=progress))

    def retrain(
        self,
        data: Data,
        mechanism: MechanismLike,
        flagged: Data,
        *,
        progress: Progress = None,
        **options: Unpack[Options],
    ) -> "Closure":
        """Train another, which also covers the states that this one flagged in a run."""
        datasets = open_dataset(data, options), open_dataset(flagged, {})
        call = raw.pcrem_closure_retrain, self._c, as_mechanism(mechanism, options)._c, *datasets
        return Closure(_jobs.run("closure", *call, options=options, progress=progress))

    def advance(
        self, step: ArrayLike, temperature: Floats, pressure: ArrayLike, fractions: Floats
    ) -> Advance:
        """Advance the temperature and the retained species' mass fractions in place."""
        with advancing(step, temperature, pressure, fractions, self.retained) as arguments:
            result = Advance(
                np.empty_like(temperature, order="C"), np.empty(temperature.shape, np.int32)
            )
            with self._pool.borrow() as workspace:
                check(raw.pcrem_closure_advance(workspace, *arguments, *map(address, result)))
        return result

    def fold(self, whole: Cells) -> Floats:
        """Map compositions in all `species` onto `retained`, conserving each element."""
        cells = as_cells(whole, self.species, "the mass fractions")
        folded = np.empty((*cells.shape[:-1], len(self.retained)), cells.dtype)
        layout = count_cells(cells), TYPES[cells.dtype], *rows_of(cells), *rows_of(folded)
        check(raw.pcrem_closure_fold(self._c, *layout))
        return folded

    def retrieve(self, temperature: ArrayLike, pressure: ArrayLike, fractions: Cells) -> Floats:
        """Estimate compositions in all `species` that fold onto the given ones."""
        cells = as_cells(fractions, self.retained, "the mass fractions")
        temperatures = one_or_each(temperature, cells, "temperature")
        pressures = one_or_each(pressure, cells, "pressure")
        whole = np.empty((*cells.shape[:-1], len(self.species)), cells.dtype)
        with self._pool.borrow() as workspace:
            check(raw.pcrem_closure_retrieve(
                workspace, count_cells(cells), TYPES[cells.dtype],
                *per_cell(temperatures), *per_cell(pressures), *rows_of(cells), *rows_of(whole),
            ))  # fmt: skip
        return whole

    def range(self, quantity: Literal["T", "p", "step"]) -> tuple[float, float]:
        """The least and the greatest that it serves."""
        bounds = ctypes.c_double(), ctypes.c_double()
        check(raw.pcrem_closure_range(self._c, encode(quantity), *map(ctypes.byref, bounds)))
        return bounds[0].value, bounds[1].value

    def describe(self) -> Table:
        """A row per species: role, folded_onto, peak and error."""
        return fetch_table(raw.pcrem_closure_describe, self._c)

    def save(self, path: FilePath) -> None:
        """Write a .npz file, atomically."""
        check(raw.pcrem_closure_save(self._c, encode(path)))

    def close(self) -> None:
        super().close()
        self._pool.close()

    def __repr__(self) -> str:
        return f"<pcrem.Closure of {' '.join(self.retained)}>"
