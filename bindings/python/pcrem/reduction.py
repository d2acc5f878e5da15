"""The whole job in one call."""

from typing import Unpack

from . import _jobs
from . import _raw as raw
from ._handles import create, encode
from ._jobs import Progress
from ._keywords import Options
from ._options import together
from ._results import ReportedResults
from .dataset import Data, open_dataset
from .mechanism import MechanismLike, as_mechanism
from .model import Model


class Reduction(ReportedResults):
    """The models, tables and report that reduce() gives. A notebook shows the report.

    The tables are variance, loadings, metrics, accuracy, history, sensitivity, ranking, candidates,
    reactions, retrieval, timings and notes.
    """

    _KIND = "reduction"

    def model(self, candidate: str | None = None) -> Model:
        """The model of a candidate, such as "PCREM-15", or by default that of the full state."""
        name = None if candidate is None else encode(candidate)
        return Model(create("model", raw.pcrem_reduction_model, self._c, name))


def reduce(
    data: Data,
    *,
    mechanism: MechanismLike | None = None,
    progress: Progress = None,
    **options: Unpack[Options],
) -> Reduction:
    """Fit a model, rank the species, and build and refit reduced candidates.

    A mechanism first fills the data with sources and diffusivities.
    """
    if mechanism is not None:
        with together(options):
            local: Options = {**options, "communicator": None}
            dataset = as_mechanism(mechanism, options).fill(data, **local)._c
    else:
        dataset = open_dataset(data, options)
    return Reduction(
        _jobs.run("reduction", raw.pcrem_reduce, dataset, options=options, progress=progress)
    )
