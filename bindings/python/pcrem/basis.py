"""The linear maps between states and their principal components."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import _jobs
from . import _raw as raw
from ._arrays import TYPES, Floats, address, apart_from, checked_output
from ._cells import Cells, as_cells
from ._handles import (
    Handle,
    Reference,
    create,
    pointer_array,
    read_buffer,
    read_names,
    string_array,
)
from .dataset import Dataset
from .errors import check
from .network import Network
from .table import Table, fetch_table


class Basis(Handle):
    """A fitted PCA: scores = Aᵀ (state - centre) / scale. Threads may share one.

    Each map takes a row per cell and keeps float32 or float64. Data with column names is read by
    name; a bare array has its columns in the order of `variables`.
    """

    def __init__(self, reference: Reference) -> None:
        super().__init__(reference)
        self.variables = read_names(
            reference, raw.pcrem_pca_variable_count, raw.pcrem_pca_variable_name
        )
        self.pcs = tuple(f"PC{k + 1}" for k in range(raw.pcrem_pca_pc_count(reference)))
        self._sources = tuple(f"S_{name}" for name in self.variables)

    def project(self, states: Cells, *, out: Floats | None = None) -> Floats:
        """The scores of states."""
        cells = as_cells(states, self.variables, "states")
        return self._map(raw.pcrem_pca_project, cells, len(self.pcs), out)

    def invert(self, scores: Cells, *, out: Floats | None = None) -> Floats:
        """The linear estimate of the states."""
        cells = as_cells(scores, self.pcs, "scores")
        return self._map(raw.pcrem_pca_invert, cells, len(self.variables), out)

    def project_rates(self, rates: Cells, *, out: Floats | None = None) -> Floats:
        """The PCs' rates from the variables', which by name are the columns S_<variable>."""
        cells = as_cells(rates, self._sources, "rates")
        return self._map(raw.pcrem_pca_project_rates, cells, len(self.pcs), out)

    def project_diffusivities(self, diffusivities: Cells) -> Floats:
        """Each cell's PCs × PCs diffusion matrix. By name, the columns are D_<variable>."""
        columns = [f"D_{name}" for name in self.variables]
        cells, n = as_cells(diffusivities, columns, "diffusivities"), len(self.pcs)
        matrices = self._map(raw.pcrem_pca_project_diffusivities, cells, n * n, None)
        return matrices.reshape(*cells.shape[:-1], n, n)

    def variance(self) -> Table:
        """The whole spectrum: pc, eigenvalue and cumulative."""
        return fetch_table(raw.pcrem_pca_variance, self._c)

    def loadings(self) -> Table:
        """A row per variable: center, scale, minimum, maximum, PC1, PC2 and so on."""
        return fetch_table(raw.pcrem_pca_loadings, self._c)

    def _map(
        self, function: Callable[..., int], cells: Floats, width: int, out: Floats | None
    ) -> Floats:
        shape = (len(cells), width) if cells.ndim == 2 else (width,)
        if out is None:
            out = np.empty(shape, cells.dtype)
        else:
            cells = apart_from(checked_output(out, shape, cells), cells)
        # A 1-D array is one cell, so the stride that it gives for rows is never used.
        n_cells, size = shape[0] if cells.ndim == 2 else 1, cells.itemsize
        read, written = cells.strides, out.strides
        status = function(
            self._c, n_cells, TYPES[cells.dtype],
            address(cells), read[0] // size, read[-1] // size,
            address(out), written[0] // size, written[-1] // size,
        )  # fmt: skip
        if status:
            check(status)
        return out

    def __reduce__(self) -> tuple[Any, ...]:
        # The library stores a basis only as part of a model, so it travels in the smallest one.
        cell = Dataset(dict.fromkeys(self.variables, 1))
        network = Network([np.zeros((1, len(self.pcs)))], [np.zeros(1)], ["linear"])
        contents = 1, pointer_array([network._c]), 1, string_array(self.variables[:1])
        ensemble = _jobs.run(
            "ensemble", raw.pcrem_ensemble_import, cell._c, self._c, *contents,
            options={"threads": 1}, progress=False,
        )  # fmt: skip
        model = create("model", raw.pcrem_model_create, ensemble)
        buffer = create("buffer", raw.pcrem_model_save_memory, model)
        return _from_model_bytes, (read_buffer(buffer),)

    def __repr__(self) -> str:
        return f"<pcrem.Basis of {len(self.pcs)} PCs: {' '.join(self.variables)}>"


def _from_model_bytes(contents: bytes) -> Basis:
    model = create("model", raw.pcrem_model_load_memory, contents, len(contents))
    return Basis(create("pca", raw.pcrem_model_pca, model))
