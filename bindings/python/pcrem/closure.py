"""Learned chemistry that advances a few species by a time step."""

import ctypes
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _jobs
from . import _raw as raw
from ._arrays import Floats, address
from ._cells import CellCall, Cells, PerThread
from ._handles import Handle, Reference, create, pickle_as_file
from ._keywords import Options
from ._strings import FilePath, encode, read_names
from .dataset import Data, open_dataset
from .errors import check
from .mechanism import MechanismLike, open_mechanism
from .table import Table, fetch_table


class Advance(NamedTuple):
    """Each cell's chemical time before the step, and its sum of Flags."""

    chemical_time: Floats
    flags: NDArray[np.int32]


class _Calls:
    def __init__(self, closure: Reference, species: tuple[str, ...], n_retained: int) -> None:
        make = partial(create, "closure_workspace", raw.pcrem_closure_workspace_create, closure)
        retained = PerThread(make), "the mass fractions", species[:n_retained]
        whole = PerThread(lambda: closure), "the mass fractions", species
        self.advance = CellCall(raw.pcrem_closure_advance, *retained)
        self.retrieve = CellCall(raw.pcrem_closure_retrieve, *retained, len(species))
        self.fold = CellCall(raw.pcrem_closure_fold, *whole, n_retained)


class Closure(Handle):
    """A closure from its file, that file's bytes, or train(). Threads may share one.

    A solver transports `retained`, with which `species` starts.
    """

    def __init__(self, source: FilePath | bytes | Reference) -> None:
        if isinstance(source, bytes | bytearray | memoryview):
            source = bytes(source)
            source = create("closure", raw.pcrem_closure_load_memory, source, len(source))
        elif not isinstance(source, Reference):
            source = create("closure", raw.pcrem_closure_load, encode(source))
        super().__init__(source)
        self.species = read_names(
            source, raw.pcrem_closure_species_count, raw.pcrem_closure_species_name
        )
        self.retained = self.species[: raw.pcrem_closure_retained_count(source)]

    @staticmethod
    def train(data: Data, mechanism: MechanismLike, **options: Unpack[Options]) -> "Closure":
        """Learn the changes of the option variables' species, around the data's states."""
        inputs = open_mechanism(mechanism, options), open_dataset(data, options)
        return Closure(_jobs.run("closure", raw.pcrem_closure_train, *inputs, options=options))

    def retrain(
        self, data: Data, mechanism: MechanismLike, flagged: Data, **options: Unpack[Options]
    ) -> "Closure":
        """Train another, which also covers the states that this one flagged in a run."""
        datasets = open_dataset(data, options), open_dataset(flagged, {})
        call = raw.pcrem_closure_retrain, self._c, open_mechanism(mechanism, options), *datasets
        return Closure(_jobs.run("closure", *call, options=options))

    def advance(
        self, step: ArrayLike, temperature: Floats, pressure: ArrayLike, fractions: Floats
    ) -> Advance:
        """Advance the temperature and the retained species' mass fractions in place."""
        call = self._calls.advance
        times, flags = call.diagnostics(fractions)
        call.advance(step, temperature, pressure, fractions, address(times), address(flags))
        return Advance(times, flags)

    def fold(self, whole: Cells, *, out: Floats | None = None) -> Floats:
        """Map compositions in all `species` onto `retained`, conserving each element."""
        return self._calls.fold.map(whole, out)

    def retrieve(
        self,
        temperature: ArrayLike,
        pressure: ArrayLike,
        fractions: Cells,
        *,
        out: Floats | None = None,
    ) -> Floats:
        """Estimate compositions in all `species` that fold onto the given ones."""
        return self._calls.retrieve.evaluate_gas(temperature, pressure, fractions, out)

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

    @cached_property
    def _calls(self) -> _Calls:
        return _Calls(self._c, self.species, len(self.retained))

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle_as_file(Closure, self.save, "closure.npz")

    def _outline(self) -> str:
        return " ".join(self.retained)
