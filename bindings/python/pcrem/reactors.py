"""Sweeps of ignition and of the perfectly stirred reactor."""

from collections.abc import Sequence
from typing import Unpack

from . import _jobs
from . import _raw as raw
from ._handles import Handle, create
from ._keywords import Options
from ._options import spell
from ._strings import encode
from .dataset import Dataset
from .mechanism import MechanismLike, open_mechanism
from .table import Table, fetch_table


class Simulation(Handle):
    """The results of simulate()."""

    def cases(self) -> Table:
        """A row per case: its conditions, status, ignition delays and final temperature."""
        return fetch_table(raw.pcrem_simulation_cases, self._c)

    def dataset(self) -> Dataset:
        """The states and sources of the cases that did not fail."""
        return Dataset(create("dataset", raw.pcrem_simulation_dataset, self._c))

    def _outline(self) -> str:
        return f"{len(self.cases()['case'])} cases"


def simulate(
    mechanism: MechanismLike, reactors: str | Sequence[str] = "ignition", **options: Unpack[Options]
) -> Simulation:
    """Run "ignition", "psr" or both for every choice of temperatures, pressures, phi and tau."""
    call = raw.pcrem_simulate, open_mechanism(mechanism, options), encode(spell(reactors))
    return Simulation(_jobs.run("simulation", *call, options=options))
