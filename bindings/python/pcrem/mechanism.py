"""Reaction mechanisms: their files, rates and properties, and advancing cells."""

import enum
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import TYPES, Floats, address, apart_from, checked_output
from ._cells import Cells, advancing, as_cells, count_cells, one_or_each, per_cell, rows_of
from ._handles import FilePath, Handle, Pool, Reference, create, encode, read_names, string_array
from ._keywords import Options
from ._options import make_options, spell
from .dataset import Data, Dataset, open_dataset, warn_of_notes
from .errors import ArgumentError, check
from .table import Table, fetch_table

_MOST_CHOICES_KEPT = 16


class Mechanism(Handle):
    """An ideal-gas mechanism, from Chemkin's files or Cantera's YAML. Threads may share one."""

    def __init__(
        self,
        path: FilePath | Reference,
        *,
        thermo: FilePath | None = None,
        transport: FilePath | None = None,
        phase: str | None = None,
    ) -> None:
        if not isinstance(path, Reference):
            options = make_options({"thermo": thermo, "transport": transport, "phase": phase})
            path = create("mechanism", raw.pcrem_mechanism_load, encode(path), options)
        super().__init__(path)
        self._choices: dict[str, tuple[Pool, tuple[str, ...]]] = {}
        self.species = read_names(
            path, raw.pcrem_mechanism_species_count, raw.pcrem_mechanism_species_name
        )

    @cached_property
    def equations(self) -> tuple[str, ...]:
        """Each reaction's equation."""
        return read_names(self._c, raw.pcrem_mechanism_reaction_count, raw.pcrem_mechanism_equation)

    def index(self, species: str) -> int:
        """A species' place. An exact name wins over one that differs in case."""
        found: int = raw.pcrem_mechanism_find_species(self._c, encode(species))
        if found < 0:
            raise ArgumentError(f"the mechanism has no species {species!r}")
        return found

    def describe(self) -> Table:
        """A row per species: molar_mass, and its atoms of each element."""
        return fetch_table(raw.pcrem_mechanism_species, self._c)

    def restrict(self, species: Iterable[str]) -> "Mechanism":
        """Keep these species, and the reactions among them."""
        names = string_array([species] if isinstance(species, str) else list(species))
        function = raw.pcrem_mechanism_restrict
        return Mechanism(create("mechanism", function, self._c, len(names), names))

    def save(
        self, path: FilePath, *, thermo: FilePath | None = None, transport: FilePath | None = None
    ) -> None:
        """Write YAML, or else Chemkin's format, whose data may go to two further files."""
        options = make_options({"thermo": thermo, "transport": transport})
        check(raw.pcrem_mechanism_save(self._c, encode(path), options))

    def evaluate(
        self,
        outputs: str | Sequence[str],
        temperature: ArrayLike,
        pressure: ArrayLike,
        fractions: Cells,
        *,
        out: Floats | None = None,
    ) -> Floats:
        """Rates and properties, whose columns are output_names(outputs).

        The mass fractions have a row per cell, or are one cell's, and decide the result's type. The
        temperature and the pressure are each one number, or one for each cell.
        """
        pool, names = self._choose(outputs)
        cells = as_cells(fractions, self.species, "the mass fractions")
        temperatures = one_or_each(temperature, cells, "temperature")
        pressures = one_or_each(pressure, cells, "pressure")
        shape = (*cells.shape[:-1], len(names))
        if out is None:
            out = np.empty(shape, cells.dtype)
        else:
            checked_output(out, shape, cells)
            cells, temperatures, pressures = (
                apart_from(out, array) for array in (cells, temperatures, pressures)
            )
        with pool.borrow() as kinetics:
            check(raw.pcrem_kinetics_evaluate(
                kinetics, count_cells(cells), TYPES[cells.dtype],
                *per_cell(temperatures), *per_cell(pressures), *rows_of(cells), *rows_of(out),
            ))  # fmt: skip
        return out

    def output_names(self, outputs: str | Sequence[str]) -> tuple[str, ...]:
        """The columns that a choice of outputs stands for."""
        return self._choose(outputs)[1]

    def fill(self, data: Data, **options: Unpack[Options]) -> Dataset:
        """View data with its sources, D and whatever `add` names, computed as they are read."""
        dataset = open_dataset(data, options)
        function = raw.pcrem_kinetics_fill
        filled = create("dataset", function, self._c, dataset, make_options(options))
        warn_of_notes(filled, known=dataset)
        return Dataset(filled)

    def close(self) -> None:
        super().close()
        self._choices = {}

    def _choose(self, outputs: str | Sequence[str]) -> tuple[Pool, tuple[str, ...]]:
        key, kept = spell(outputs), self._choices
        choice = kept.get(key)
        if choice is None:
            if len(kept) >= _MOST_CHOICES_KEPT:
                kept.clear()
            pool = Pool("kinetics", raw.pcrem_kinetics_create, self._c, encode(key))
            with pool.borrow() as kinetics:
                count, name = raw.pcrem_kinetics_output_count, raw.pcrem_kinetics_output_name
                choice = kept[key] = pool, read_names(kinetics, count, name)
        return choice

    def __repr__(self) -> str:
        return f"<pcrem.Mechanism of {len(self.species)} species>"


#: A Mechanism, or its path, to be read with the options thermo, transport and phase.
MechanismLike: TypeAlias = Mechanism | FilePath


def as_mechanism(mechanism: MechanismLike, options: Mapping[str, Any]) -> Mechanism:
    if isinstance(mechanism, Mechanism):
        return mechanism
    files = {key: options.get(key) for key in ("thermo", "transport", "phase")}
    return Mechanism(mechanism, **files)


def optional_mechanism(
    mechanism: MechanismLike | None, options: Mapping[str, Any]
) -> Reference | None:
    return None if mechanism is None else as_mechanism(mechanism, options)._c


class Outcome(enum.IntEnum):
    """What became of a cell. Unless it was advanced, its state is unchanged."""

    ADVANCED = raw.PCREM_OUTCOME_ADVANCED
    INVALID = raw.PCREM_OUTCOME_INVALID
    STALLED = raw.PCREM_OUTCOME_STALLED


class Integrator:
    """Advances the detailed chemistry of many cells. Threads may share one."""

    def __init__(
        self, mechanism: MechanismLike, *, rtol: float | None = None, atol: float | None = None
    ) -> None:
        gas, options = as_mechanism(mechanism, {}), make_options({"rtol": rtol, "atol": atol})
        self.species = gas.species
        self._pool = Pool("integrator", raw.pcrem_integrator_create, gas._c, options)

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
        with advancing(step, temperature, pressure, fractions, self.species) as arguments:
            outcomes = np.full(temperature.shape, Outcome.ADVANCED, np.int32)
            with self._pool.borrow() as integrator:
                record = None if strict else address(outcomes)
                check(raw.pcrem_integrator_advance(integrator, *arguments, record))
        return outcomes
