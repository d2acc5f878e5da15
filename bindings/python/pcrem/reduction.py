"""The whole job in one call."""

from typing import Unpack

from . import _jobs
from . import _raw as raw
from ._handles import Handle, create
from ._keywords import Options
from ._options import together
from ._reports import fetch_report, framed
from ._strings import FilePath, encode
from .dataset import Data, open_dataset
from .errors import check
from .mechanism import Mechanism, MechanismLike, open_mechanism
from .model import Model
from .table import Table, fetch_table


class Reduction(Handle):
    """The models, tables and report that reduce() gives. A notebook shows the report."""

    def model(self, candidate: str | None = None) -> Model:
        """The model of a candidate, such as "PCREM-15", or by default that of the full state."""
        name = None if candidate is None else encode(candidate)
        return Model(create("model", raw.pcrem_reduction_model, self._c, name))

    def table(self, name: str) -> Table:
        """One of the results, by name.

        They are variance, loadings, metrics, accuracy, history, sensitivity, ranking, candidates,
        reactions, retrieval, timings and notes.
        """
        return fetch_table(raw.pcrem_reduction_table, self._c, encode(name))

    def report(self) -> str:
        """The report, an HTML page that needs no other file."""
        return fetch_report(raw.pcrem_reduction_report, self._c)

    def save(self, directory: FilePath) -> None:
        """Write the models, the tables and report.html, as the tool does."""
        check(raw.pcrem_reduction_save(self._c, encode(directory)))

    def _outline(self) -> str:
        return ", ".join(self.table("candidates")["name"]) or "no candidates"

    def _repr_html_(self) -> str:
        return framed(self.report())


def reduce(
    data: Data, *, mechanism: MechanismLike | None = None, **options: Unpack[Options]
) -> Reduction:
    """Fit a model, rank the species, and build and refit reduced candidates.

    A mechanism first fills the data with sources and diffusivities. help(pcrem.Options) names the
    keywords, and print(pcrem.describe_options()) explains them.
    """
    if mechanism is not None:
        with together(options):
            local: Options = {**options, "communicator": None}
            dataset = Mechanism(open_mechanism(mechanism, options)).fill(data, **local)._c
    else:
        dataset = open_dataset(data, options)
    return Reduction(_jobs.run("reduction", raw.pcrem_reduce, dataset, options=options))
