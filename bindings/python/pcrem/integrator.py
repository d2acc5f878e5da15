"""Advancing the detailed chemistry of many cells by a time step."""

import enum
from functools import cached_property, partial
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import Floats, address
from ._cells import CellCall, PerThread
from ._handles import Handle, create
from ._keywords import Options
from ._options import make_options
from .mechanism import Mechanism, MechanismLike, open_mechanism


class Outcome(enum.IntEnum):
    """What became of a cell. Unless it was advanced, its state is unchanged."""

    ADVANCED = raw.PCREM_OUTCOME_ADVANCED
    INVALID = raw.PCREM_OUTCOME_INVALID
    STALLED = raw.PCREM_OUTCOME_STALLED


class Integrator(Handle):
    """Advances cells with a mechanism, to the options rtol and atol. Threads may share one."""

    def __init__(self, mechanism: MechanismLike, **options: Unpack[Options]) -> None:
        super().__init__(open_mechanism(mechanism, options))
        self.species = Mechanism(self._c).species
        self._options = make_options(options)

    def advance(
        self,
        step: ArrayLike,
        temperature: Floats,
        pressure: ArrayLike,
        fractions: Floats,
        *,
        strict: bool = True,
    ) -> NDArray[np.int32]:
        """Advance the temperature and the mass fractions in place, and return each cell's Outcome.

        If `strict`, a cell that was not advanced raises NumericError once the others have been.
        """
        _, outcomes = self._call.diagnostics(fractions)
        record = None if strict else address(outcomes)
        self._call.advance(step, temperature, pressure, fractions, record)
        return outcomes

    @cached_property
    def _call(self) -> CellCall:
        make = partial(create, "integrator", raw.pcrem_integrator_create, self._c, self._options)
        owner = PerThread(make)
        return CellCall(raw.pcrem_integrator_advance, owner, "the mass fractions", self.species)

    def _outline(self) -> str:
        return f"{len(self.species)} species"
