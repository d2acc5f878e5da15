"""A basis and its networks: all that a solver needs."""

import ctypes
import enum
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _jobs
from . import _raw as raw
from ._arrays import Floats
from ._cells import Cells, as_cells
from ._handles import (
    FilePath,
    Handle,
    Reference,
    create,
    encode,
    pointer_array,
    pointer_to,
    read_buffer,
    read_names,
    string_array,
)
from ._jobs import Progress
from ._keywords import Options
from ._options import make_options
from ._workspaces import Workspaces
from .basis import Basis
from .dataset import Data, Dataset, Rows, find_dataset, open_dataset, rows_constant
from .errors import ArgumentError, check
from .network import Network
from .table import Table, fetch_table, read_table

#: Targets, or "state", "sources", "diffusion" and "extra" for all of a kind. None means all.
Outputs: TypeAlias = str | Sequence[str] | None

_MOST_CHOICES_KEPT = 64


class Flag(enum.IntFlag):
    """What is wrong with a cell."""

    NOT_FINITE = raw.PCREM_FLAG_NOT_FINITE
    OUTSIDE = raw.PCREM_FLAG_OUTSIDE
    PRESSURE = raw.PCREM_FLAG_PRESSURE


class Diagnosis(NamedTuple):
    """Each cell's outputs, its distance from the training data, and its sum of Flags."""

    values: Floats
    distance: Floats
    flags: NDArray[np.int32]


class Model(Handle):
    """A trained model, from load(), reduce() or Surrogate.fit(). Threads may share one.

    The calls on cells take a row per cell, or one cell's 1-D array, and keep float32 or float64.
    `pressure` is in Pa, one for all cells or one each. `out` receives the result.
    """

    def __init__(self, reference: Reference) -> None:
        super().__init__(reference)
        self._workspaces: dict[str | None, Workspaces] = {}
        self._basis = self.basis
        self.variables, self.pcs = self._basis.variables, self._basis.pcs
        self.targets = read_names(
            reference, raw.pcrem_model_target_count, raw.pcrem_model_target_name
        )
        self.needs_pressure = bool(raw.pcrem_model_needs_pressure(reference))
        least, greatest = ctypes.c_double(), ctypes.c_double()
        check(raw.pcrem_model_pressure_range(reference, *map(ctypes.byref, (least, greatest))))
        self.pressure_range = least.value, greatest.value

    @property
    def basis(self) -> Basis:
        """The PCA whose scores the model takes."""
        return Basis(create("pca", raw.pcrem_model_pca, self._c))

    @staticmethod
    def from_bytes(contents: bytes) -> "Model":
        """Read what to_bytes() gave, or a model file's bytes."""
        contents = bytes(memoryview(contents))
        return Model(create("model", raw.pcrem_model_load_memory, contents, len(contents)))

    @staticmethod
    def from_networks(
        data: Data,
        basis: Basis,
        networks: Mapping[Any, Network],
        *,
        progress: Progress = None,
        **options: Unpack[Options],
    ) -> "Model":
        """Adopt networks trained elsewhere on the basis's scores of this data.

        Each key is the name of its network's target, or a tuple of them for several outputs.
        """
        targets = [name for key in networks for name in ([key] if isinstance(key, str) else key)]
        handles = pointer_array([pointer_to(network, Network) for network in networks.values()])
        for key, network in networks.items():
            if network.n_outputs != (1 if isinstance(key, str) else len(key)):
                raise ArgumentError(f"the network for {key!r} has {network.n_outputs} outputs")
        return run_for_model(
            raw.pcrem_ensemble_import, open_dataset(data, options), pointer_to(basis, Basis),
            len(handles), handles, len(targets), string_array(targets),
            options=options, progress=progress,
        )  # fmt: skip

    def project(self, states: Cells, *, out: Floats | None = None) -> Floats:
        """The scores of states, whose columns are `variables`."""
        return self._basis.project(states, out=out)

    def project_rates(self, rates: Cells, *, out: Floats | None = None) -> Floats:
        """The PCs' rates from the variables', such as a solver's own radiation."""
        return self._basis.project_rates(rates, out=out)

    def evaluate(
        self,
        scores: Cells,
        outputs: Outputs = None,
        *,
        pressure: ArrayLike | None = None,
        out: Floats | None = None,
    ) -> Floats:
        """The outputs in SI units, from scores. The columns are output_names(outputs)."""
        cells = as_cells(scores, self.pcs, "scores")
        return self._choose(outputs).call(raw.pcrem_workspace_evaluate, cells, pressure, out)

    def predict(
        self,
        states: Cells,
        outputs: Outputs = None,
        *,
        pressure: ArrayLike | None = None,
        out: Floats | None = None,
    ) -> Floats:
        """Project states and evaluate. Data with column names gives the pressure as `p`."""
        cells, pressure = self._read_states(states, pressure)
        return self._choose(outputs).call(raw.pcrem_workspace_evaluate_states, cells, pressure, out)

    def jacobian(
        self,
        scores: Cells,
        outputs: Outputs = None,
        *,
        pressure: ArrayLike | None = None,
        out: Floats | None = None,
    ) -> Floats:
        """The analytic derivatives of the outputs by the scores: cells × outputs × PCs."""
        cells = as_cells(scores, self.pcs, "scores")
        return self._choose(outputs).call(raw.pcrem_workspace_jacobian, cells, pressure, out)

    def diagnose(
        self, scores: Cells, outputs: Outputs = None, *, pressure: ArrayLike | None = None
    ) -> Diagnosis:
        """As evaluate(), with each cell's distance and flags."""
        cells = as_cells(scores, self.pcs, "scores")
        return self._diagnose(raw.pcrem_workspace_evaluate, cells, pressure, outputs)

    def diagnose_states(
        self, states: Cells, outputs: Outputs = None, *, pressure: ArrayLike | None = None
    ) -> Diagnosis:
        """As predict(), with each cell's distance and flags."""
        cells, pressure = self._read_states(states, pressure)
        return self._diagnose(raw.pcrem_workspace_evaluate_states, cells, pressure, outputs)

    def output_names(self, outputs: Outputs = None) -> tuple[str, ...]:
        """The targets that a choice of outputs stands for."""
        return self._choose(outputs).names

    def metrics(
        self,
        data: Data,
        rows: Rows = "all",
        *,
        progress: Progress = None,
        **options: Unpack[Options],
    ) -> Table:
        """Each target's errors. For any rows but all, the data must be that of the training."""
        arguments = self._ensemble(), open_dataset(data, options), rows_constant(rows)
        function = raw.pcrem_ensemble_score
        return read_table(
            _jobs.run("table", function, *arguments, options=options, progress=progress)
        )

    def reference(
        self, data: Data, *, progress: Progress = None, **options: Unpack[Options]
    ) -> Dataset:
        """What predict() should give, from the data's own columns."""
        arguments = self._ensemble(), open_dataset(data, options)
        function = raw.pcrem_ensemble_reference
        return Dataset(
            _jobs.run("dataset", function, *arguments, options=options, progress=progress)
        )

    def describe(self) -> Table:
        """A row per target: kind, network, minimum and maximum."""
        return fetch_table(raw.pcrem_ensemble_targets, self._ensemble())

    def history(self) -> Table:
        """The training curves, which a saved model does not keep."""
        return fetch_table(raw.pcrem_ensemble_history, self._ensemble())

    def save(self, path: FilePath) -> None:
        """Write a model file, atomically."""
        check(raw.pcrem_model_save(self._c, encode(path)))

    def save_fields(self, case: FilePath, data: Data = None, **options: Unpack[Options]) -> None:
        """Write scores, predictions and errors into an OpenFOAM case, by default for its data."""
        arguments = self._ensemble(), open_dataset(case if data is None else data, options)
        check(raw.pcrem_ensemble_save_fields(*arguments, encode(case), make_options(options)))

    def to_bytes(self) -> bytes:
        """The bytes that save() writes."""
        return read_buffer(create("buffer", raw.pcrem_model_save_memory, self._c))

    def close(self) -> None:
        super().close()
        self._basis.close()
        self._workspaces = {}

    def _ensemble(self) -> Reference:
        return create("ensemble", raw.pcrem_model_ensemble, self._c)

    def _choose(self, outputs: Outputs) -> Workspaces:
        key = outputs if outputs is None or isinstance(outputs, str) else ",".join(outputs)
        kept = self._workspaces
        workspaces = kept.get(key)
        if workspaces is None:
            if len(kept) >= _MOST_CHOICES_KEPT:
                kept.clear()
            workspaces = kept[key] = Workspaces(self._c, key)
        return workspaces

    def _read_states(
        self, states: Cells, pressure: ArrayLike | None
    ) -> tuple[Floats, ArrayLike | None]:
        dataset = find_dataset(states)
        if dataset is None:
            return as_cells(states, self.variables, "states"), pressure
        if pressure is None and (self.needs_pressure or "p" in dataset):
            pressure = dataset.to_array(["p"])[:, 0]
        return dataset.to_array(self.variables), pressure

    def _diagnose(
        self, function: Callable[..., int], cells: Floats, pressure: object, outputs: Outputs
    ) -> Diagnosis:
        distance, flags = (
            np.empty(cells.shape[:-1], cells.dtype),
            np.empty(cells.shape[:-1], np.int32),
        )
        values = self._choose(outputs).call(function, cells, pressure, None, (distance, flags))
        return Diagnosis(values, distance, flags)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        sizes = f"{len(self.variables)} variables, {len(self.pcs)} PCs, {len(self.targets)} targets"
        return f"<pcrem.Model of {sizes}>"


def load(path: FilePath) -> Model:
    """Read a model file."""
    return Model(create("model", raw.pcrem_model_load, encode(path)))


def run_for_model(
    function: Callable[..., int],
    *arguments: object,
    options: Mapping[str, object],
    progress: Progress,
) -> Model:
    """Make a model of the ensemble that a long call gives."""
    ensemble = _jobs.run("ensemble", function, *arguments, options=options, progress=progress)
    return Model(create("model", raw.pcrem_model_create, ensemble))
