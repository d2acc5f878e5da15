"""The linear maps between states and their principal components."""

from functools import cached_property
from typing import Any

import numpy as np

from . import _jobs
from . import _raw as raw
from ._arrays import Floats
from ._cells import CellCall, Cells, PerThread
from ._handles import Handle, Reference, create, pointer_array
from ._lending import lend
from ._strings import read_buffer, read_names, string_array
from .network import Network
from .table import Table, fetch_table


class _Maps:
    def __init__(self, pca: Reference, variables: tuple[str, ...], pcs: tuple[str, ...]) -> None:
        owner, n = PerThread(lambda: pca), len(pcs)
        sources, diffusivities = ([prefix + name for name in variables] for prefix in ("S_", "D_"))
        self.states = CellCall(raw.pcrem_pca_project, owner, "states", variables, n)
        self.scores = CellCall(raw.pcrem_pca_invert, owner, "scores", pcs, len(variables))
        self.rates = CellCall(raw.pcrem_pca_project_rates, owner, "rates", sources, n)
        self.diffusivities = CellCall(
            raw.pcrem_pca_project_diffusivities, owner, "diffusivities", diffusivities, n * n
        )


class Basis(Handle):
    """A fitted PCA, from Model.basis or PCA.basis_: scores = Aᵀ (state - centre) / scale.

    Each map takes a row per cell and keeps float32 or float64. Data with column names is read by
    name; a bare array has its columns in the order of `variables`. Threads may share one.
    """

    def __init__(self, reference: Reference) -> None:
        super().__init__(reference)
        self.variables = read_names(
            reference, raw.pcrem_pca_variable_count, raw.pcrem_pca_variable_name
        )
        self.pcs = tuple(f"PC{k + 1}" for k in range(raw.pcrem_pca_pc_count(reference)))

    def project(self, states: Cells, *, out: Floats | None = None) -> Floats:
        """The scores of states."""
        return self._maps.states.map(states, out)

    def invert(self, scores: Cells, *, out: Floats | None = None) -> Floats:
        """The linear estimate of the states."""
        return self._maps.scores.map(scores, out)

    def project_rates(self, rates: Cells, *, out: Floats | None = None) -> Floats:
        """The PCs' rates from the variables', which by name are the columns S_<variable>."""
        return self._maps.rates.map(rates, out)

    def project_diffusivities(self, diffusivities: Cells) -> Floats:
        """Each cell's PCs × PCs diffusion matrix. By name, the columns are D_<variable>."""
        matrices = self._maps.diffusivities.map(diffusivities, None)
        return matrices.reshape(*matrices.shape[:-1], len(self.pcs), len(self.pcs))

    def variance(self) -> Table:
        """The whole spectrum: pc, eigenvalue and cumulative."""
        return fetch_table(raw.pcrem_pca_variance, self._c)

    def loadings(self) -> Table:
        """A row per variable: center, scale, minimum, maximum, PC1, PC2 and so on."""
        return fetch_table(raw.pcrem_pca_loadings, self._c)

    @cached_property
    def _maps(self) -> _Maps:
        return _Maps(self._c, self.variables, self.pcs)

    def __reduce__(self) -> tuple[Any, ...]:
        # The library stores a basis only as part of a model, so it travels in the smallest one.
        cell = lend([(name, np.ones(1)) for name in self.variables])
        network = Network([np.zeros((1, len(self.pcs)))], [np.zeros(1)], ["linear"])
        contents = 1, pointer_array([network._c]), 1, string_array(self.variables[:1])
        call = raw.pcrem_ensemble_import, cell, self._c, *contents
        ensemble = _jobs.run("ensemble", *call, options={"threads": 1, "progress": False})
        model = create("model", raw.pcrem_model_create, ensemble)
        buffer = create("buffer", raw.pcrem_model_save_memory, model)
        return _from_model_bytes, (read_buffer(buffer),)

    def _outline(self) -> str:
        return f"{len(self.pcs)} PCs of {' '.join(self.variables)}"


def _from_model_bytes(contents: bytes) -> Basis:
    model = create("model", raw.pcrem_model_load_memory, contents, len(contents))
    return Basis(create("pca", raw.pcrem_model_pca, model))
