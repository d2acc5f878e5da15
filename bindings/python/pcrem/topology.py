"""Global reactions, and which of them a candidate closes."""

from . import _raw as raw
from ._handles import Handle, Reference, create, pointer_to
from ._strings import FilePath, encode
from .mechanism import Mechanism
from .ranking import Candidate
from .table import Table, fetch_table


class Topology(Handle):
    """Labelled global reactions: those of a file, of a Mechanism, or the built-in "mm17"."""

    def __init__(self, source: FilePath | Mechanism | Reference) -> None:
        if isinstance(source, Mechanism):
            source = create("topology", raw.pcrem_topology_from_mechanism, source._c)
        elif not isinstance(source, Reference):
            source = create("topology", raw.pcrem_topology_load, encode(source))
        super().__init__(source)

    @staticmethod
    def parse(text: str) -> "Topology":
        """Read a reaction a line, such as "VI: CO + OH -> CO2 + H"."""
        return Topology(create("topology", raw.pcrem_topology_parse, encode(text)))

    def classify(self, candidate: Candidate | None = None) -> Table:
        """A row per reaction: label, equation, closure (direct or ann) and needs."""
        retained = None if candidate is None else pointer_to(candidate, Candidate)
        return fetch_table(raw.pcrem_topology_classify, self._c, retained)

    def _outline(self) -> str:
        return f"{len(self.classify()['label'])} reactions"
