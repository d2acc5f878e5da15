"""The whole job in one call."""

import html
from typing import Unpack

from . import _jobs
from . import _raw as raw
from ._handles import FilePath, Handle, create, encode, read_buffer
from ._jobs import Progress
from ._keywords import Options
from .dataset import Data, open_dataset
from .errors import check
from .model import Model
from .table import Table, fetch_table


class Reduction(Handle):
    """The models, tables and report that reduce() gives. A notebook shows the report."""

    def model(self, candidate: str | None = None) -> Model:
        """The model of a candidate, such as "PCREM-15", or by default that of the full state."""
        name = None if candidate is None else encode(candidate)
        return Model(create("model", raw.pcrem_reduction_model, self._c, name))

    def table(self, name: str) -> Table:
        """One of variance, loadings, metrics, accuracy, history, sensitivity, ranking, candidates,
        reactions, retrieval, timings and notes."""
        return fetch_table(raw.pcrem_reduction_table, self._c, encode(name))

    def report(self) -> str:
        """The report, an HTML page that needs no other file."""
        page = read_buffer(create("buffer", raw.pcrem_reduction_report, self._c))
        return page.decode(errors="replace")

    def save(self, directory: FilePath) -> None:
        """Write the models, the tables as CSV and report.html, as the tool does."""
        check(raw.pcrem_reduction_save(self._c, encode(directory)))

    def _repr_html_(self) -> str:
        # A frame keeps the report's styles and the notebook's apart.
        style = "width:100%;height:80vh;border:0"
        page = html.escape(self.report())
        return f'<iframe title="Report" sandbox style="{style}" srcdoc="{page}"></iframe>'


def reduce(data: Data, *, progress: Progress = None, **options: Unpack[Options]) -> Reduction:
    """Fit a model, rank the species, and build and refit reduced candidates."""
    dataset = open_dataset(data, options)
    return Reduction(
        _jobs.run("reduction", raw.pcrem_reduce, dataset, options=options, progress=progress)
    )
