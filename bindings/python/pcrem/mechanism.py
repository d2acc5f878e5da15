"""Reaction mechanisms: their files, rates and properties."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, TypeAlias, Unpack

from numpy.typing import ArrayLike

from . import _raw as raw
from ._arrays import Floats
from ._cells import CellCall, Cells, PerThread
from ._handles import Handle, Reference, create, pickle_as_file
from ._keywords import Options
from ._options import make_options, spell
from ._strings import FilePath, as_list, encode, read_names, string_array
from .dataset import Data, Dataset, open_dataset, warn_of_notes
from .errors import ArgumentError, check
from .table import Table, fetch_table

_MOST_CHOICES_KEPT = 16


class _Kinetics:
    """The call for one choice of outputs."""

    def __init__(self, mechanism: Reference, species: tuple[str, ...], outputs: str) -> None:
        make = partial(create, "kinetics", raw.pcrem_kinetics_create, mechanism, encode(outputs))
        owner = PerThread(make)
        self.names = read_names(
            owner.handle, raw.pcrem_kinetics_output_count, raw.pcrem_kinetics_output_name
        )
        self.call = CellCall(
            raw.pcrem_kinetics_evaluate, owner, "the mass fractions", species, len(self.names)
        )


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
        self.species = read_names(
            path, raw.pcrem_mechanism_species_count, raw.pcrem_mechanism_species_name
        )

    @cached_property
    def equations(self) -> tuple[str, ...]:
        """Each reaction's equation."""
        return read_names(self._c, raw.pcrem_mechanism_reaction_count, raw.pcrem_mechanism_equation)

    def find_species(self, species: str) -> int:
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
        names = string_array(as_list(species))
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
        call = self._choose(outputs if isinstance(outputs, str) else spell(outputs)).call
        return call.evaluate_gas(temperature, pressure, fractions, out)

    def output_names(self, outputs: str | Sequence[str]) -> tuple[str, ...]:
        """The columns that a choice of outputs stands for."""
        return self._choose(spell(outputs)).names

    def fill(self, data: Data, **options: Unpack[Options]) -> Dataset:
        """View data with its sources, D and whatever `add` names, computed as they are read."""
        dataset = open_dataset(data, options)
        function = raw.pcrem_kinetics_fill
        filled = create("dataset", function, self._c, dataset, make_options(options))
        return Dataset(warn_of_notes(filled, known=dataset))

    @cached_property
    def _choose(self) -> Callable[[str], _Kinetics]:
        return lru_cache(_MOST_CHOICES_KEPT)(partial(_Kinetics, self._c, self.species))

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle_as_file(Mechanism, self.save, "mechanism.yaml")

    def _outline(self) -> str:
        return f"{len(self.species)} species, {len(self.equations)} reactions"


#: A Mechanism, or its path, to be read with the options thermo, transport and phase.
MechanismLike: TypeAlias = Mechanism | FilePath


def open_mechanism(mechanism: MechanismLike, options: Mapping[str, Any]) -> Reference:
    """The pcrem_mechanism for a call with these options."""
    if not isinstance(mechanism, Mechanism):
        files = {key: options.get(key) for key in ("thermo", "transport", "phase")}
        mechanism = Mechanism(mechanism, **files)
    return mechanism._c
