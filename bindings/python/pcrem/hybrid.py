"""Networks for a few representative species' rates, and a small mechanism for the rest."""

from typing import Any, Unpack

from . import _jobs
from . import _raw as raw
from ._handles import Handle, Reference, create, pickle_as_file
from ._keywords import Options
from ._strings import FilePath, encode
from .dataset import Data, Dataset, open_dataset
from .errors import check
from .mechanism import MechanismLike, open_mechanism
from .table import Table, fetch_table


class Ignition(Handle):
    """Runs of a hybrid model in the homogeneous reactor, from Hybrid.ignite()."""

    def cases(self) -> Table:
        """A row per case, with its errors if a detailed mechanism ran beside it."""
        return fetch_table(raw.pcrem_ignition_cases, self._c)

    def dataset(self) -> Dataset:
        """The model's state after each step."""
        return Dataset(create("dataset", raw.pcrem_ignition_dataset, self._c))

    def save(self, directory: FilePath) -> None:
        """Write cases.csv, profiles.npz and report.html."""
        check(raw.pcrem_ignition_save(self._c, encode(directory)))

    def _outline(self) -> str:
        return f"{len(self.cases()['case'])} cases"


class Hybrid(Handle):
    """Hybrid chemistry for one fuel and oxidiser, from its file or from train()."""

    def __init__(self, path: FilePath | Reference) -> None:
        if not isinstance(path, Reference):
            path = create("hybrid", raw.pcrem_hybrid_load, encode(path))
        super().__init__(path)

    @staticmethod
    def train(data: Data, mechanism: MechanismLike, **options: Unpack[Options]) -> "Hybrid":
        """Learn from a detailed mechanism's ignitions. The option foundation must be set."""
        inputs = open_dataset(data, options), open_mechanism(mechanism, options)
        return Hybrid(_jobs.run("hybrid", raw.pcrem_hybrid_train, *inputs, options=options))

    def ignite(self, detailed: MechanismLike | None = None, **options: Unpack[Options]) -> Ignition:
        """Run every choice of temperatures, pressures and phi, perhaps beside a mechanism."""
        mechanism = None if detailed is None else open_mechanism(detailed, options)
        call = raw.pcrem_hybrid_ignite, self._c, mechanism
        return Ignition(_jobs.run("ignition", *call, options=options))

    def table(self, name: str) -> Table:
        """One of species, networks, conditions and checks."""
        return fetch_table(raw.pcrem_hybrid_table, self._c, encode(name))

    def save(self, path: FilePath) -> None:
        """Write a .npz file, atomically."""
        check(raw.pcrem_hybrid_save(self._c, encode(path)))

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle_as_file(Hybrid, self.save, "hybrid.npz")

    def _outline(self) -> str:
        return f"{len(self.table('species')['species'])} species"
