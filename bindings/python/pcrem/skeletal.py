"""Skeletal mechanisms that meet a limit on their error in reactors."""

from typing import Unpack

from . import _jobs
from . import _raw as raw
from ._handles import Handle, create
from ._keywords import Options
from ._strings import FilePath, encode
from .dataset import Data, open_dataset
from .errors import check
from .mechanism import Mechanism, MechanismLike, open_mechanism
from .table import Table, fetch_table


class Skeleton(Handle):
    """What find_skeleton() gives."""

    def mechanism(self) -> Mechanism:
        """The skeletal mechanism."""
        return Mechanism(create("mechanism", raw.pcrem_skeleton_mechanism, self._c))

    def table(self, name: str) -> Table:
        """One of stages, errors and species."""
        return fetch_table(raw.pcrem_skeleton_table, self._c, encode(name))

    def save(self, directory: FilePath) -> None:
        """Write skeletal.yaml, skeletal.inp and the tables."""
        check(raw.pcrem_skeleton_save(self._c, encode(directory)))

    def _outline(self) -> str:
        return self.mechanism()._outline()


def find_skeleton(data: Data, mechanism: MechanismLike, **options: Unpack[Options]) -> Skeleton:
    """Shrink a mechanism as far as the option error allows, in the data's reactor cases."""
    inputs = open_dataset(data, options), open_mechanism(mechanism, options)
    return Skeleton(_jobs.run("skeleton", raw.pcrem_skeleton_find, *inputs, options=options))
