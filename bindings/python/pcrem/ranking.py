"""The steps from a model to a reduced set of species."""

from collections.abc import Callable, Sequence
from typing import Unpack

from . import _jobs
from . import _raw as raw
from ._arrays import as_int64
from ._handles import Handle, Reference, create, pointer_array, pointer_to
from ._keywords import Options
from ._options import make_options, spell
from ._strings import encode
from .dataset import Data, open_dataset
from .model import Model, run_for_model
from .table import Table, fetch_table


class Candidate(Handle):
    """A Sensitivity's division of the variables into retained and retrieved ones: PCREM-N."""

    def __init__(self, reference: Reference) -> None:
        super().__init__(reference)
        self.name: str = raw.pcrem_candidate_name(reference).decode()

    def describe(self) -> Table:
        """A row per variable, best first: status, importance and protection."""
        return fetch_table(raw.pcrem_candidate_variables, self._c)

    def refit(self, data: Data, **options: Unpack[Options]) -> Model:
        """Train a model on the retained variables alone that also gives the retrieved ones."""
        arguments = self._c, open_dataset(data, options)
        function = raw.pcrem_candidate_refit
        return run_for_model(function, *arguments, options=options)

    def _outline(self) -> str:
        return self.name


class Sensitivity(Handle):
    """How much each state variable matters to a model's targets, over some data.

    The methods that make a Candidate read the options fuel and protect.
    """

    def __init__(self, model: Model, data: Data, **options: Unpack[Options]) -> None:
        ensemble = create("ensemble", raw.pcrem_model_ensemble, pointer_to(model, Model))
        call = raw.pcrem_sensitivity_compute, ensemble, open_dataset(data, options)
        super().__init__(_jobs.run("sensitivity", *call, options=options))

    def matrix(self) -> Table:
        """A row per target and a column per variable."""
        return fetch_table(raw.pcrem_sensitivity_matrix, self._c)

    def ranking(self) -> Table:
        """The variables, best first, with importance and cumulative."""
        return fetch_table(raw.pcrem_sensitivity_ranking, self._c)

    def stability(self, *others: "Sensitivity") -> Table:
        """The ranking, with each variable's span of ranks over this and other trainings."""
        runs = pointer_array([pointer_to(run, Sensitivity) for run in (self, *others)])
        return fetch_table(raw.pcrem_sensitivity_stability, len(runs), runs)

    def retain(self, n_species: int, **options: Unpack[Options]) -> Candidate:
        """Retain so many species: the protected ones, then the most important."""
        return self._divide(raw.pcrem_candidate_by_count, as_int64(n_species), options)

    def retain_share(self, share: float, **options: Unpack[Options]) -> Candidate:
        """Retain the fewest variables whose importance adds up to a share."""
        return self._divide(raw.pcrem_candidate_by_share, float(share), options)

    def without(self, species: Sequence[str], **options: Unpack[Options]) -> Candidate:
        """Retain all but the named species."""
        return self._divide(raw.pcrem_candidate_by_names, encode(spell(species)), options)

    def _divide(self, function: Callable[..., int], rule: object, options: Options) -> Candidate:
        return Candidate(create("candidate", function, self._c, rule, make_options(options)))

    def _outline(self) -> str:
        return " ".join(self.ranking()["variable"])
