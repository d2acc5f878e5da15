"""A basis and its networks: all that a solver needs."""

import ctypes
import enum
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _jobs
from . import _raw as raw
from ._arrays import Floats, address
from ._cells import CellCall, Cells, PerThread
from ._handles import Handle, Reference, create, pointer_array, pointer_to
from ._keywords import Options
from ._strings import FilePath, as_list, encode, read_buffer, read_names, string_array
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


class _Workspace:
    """The calls for one choice of outputs."""

    def __init__(self, model: Reference, basis: Basis, outputs: str | None) -> None:
        listed = None if outputs is None else encode(outputs)
        owner = PerThread(partial(create, "workspace", raw.pcrem_workspace_create, model, listed))
        self.names = read_names(
            owner.handle, raw.pcrem_workspace_output_count, raw.pcrem_workspace_output_name
        )
        scores, n = (owner, "scores", basis.pcs), len(self.names)
        self.scores = CellCall(raw.pcrem_workspace_evaluate, *scores, n)
        self.jacobian = CellCall(raw.pcrem_workspace_jacobian, *scores, n, len(basis.pcs))
        self.states = CellCall(
            raw.pcrem_workspace_evaluate_states, owner, "states", basis.variables, n
        )


def _diagnose(call: CellCall, cells: Cells, pressure: object) -> Diagnosis:
    cells, _ = call.read(cells)
    distance, flags = call.diagnostics(cells)
    values = call.evaluate(cells, pressure, None, address(distance), address(flags))
    return Diagnosis(values, distance, flags)


class Model(Handle):
    """A model from its file, that file's bytes, reduce() or Surrogate.fit(). Threads may share one.

    The calls on cells take a row per cell, or one cell's 1-D array, and keep float32 or float64.
    `pressure` is in Pa, one for all cells or one each. `out` receives the result.
    """

    def __init__(self, source: FilePath | bytes | Reference) -> None:
        if isinstance(source, bytes | bytearray | memoryview):
            source = bytes(source)
            source = create("model", raw.pcrem_model_load_memory, source, len(source))
        elif not isinstance(source, Reference):
            source = create("model", raw.pcrem_model_load, encode(source))
        super().__init__(source)
        self.variables, self.pcs = self._basis.variables, self._basis.pcs
        self.targets = read_names(source, raw.pcrem_model_target_count, raw.pcrem_model_target_name)
        self.needs_pressure = bool(raw.pcrem_model_needs_pressure(source))
        least, greatest = ctypes.c_double(), ctypes.c_double()
        check(raw.pcrem_model_pressure_range(source, *map(ctypes.byref, (least, greatest))))
        self.pressure_range = least.value, greatest.value

    @property
    def basis(self) -> Basis:
        """The PCA whose scores the model takes."""
        return Basis(create("pca", raw.pcrem_model_pca, self._c))

    @staticmethod
    def from_networks(
        data: Data, basis: Basis, networks: Mapping[Any, Network], **options: Unpack[Options]
    ) -> "Model":
        """Adopt networks trained elsewhere on the basis's scores of this data.

        Each key is the name of its network's target, or a tuple of them for several outputs.
        """
        targets = [name for key in networks for name in as_list(key)]
        handles = pointer_array([pointer_to(network, Network) for network in networks.values()])
        for key, network in networks.items():
            if network.n_outputs != len(as_list(key)):
                raise ArgumentError(f"the network for {key!r} has {network.n_outputs} outputs")
        return run_for_model(
            raw.pcrem_ensemble_import, open_dataset(data, options), pointer_to(basis, Basis),
            len(handles), handles, len(targets), string_array(targets),
            options=options,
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
        return self._choose(outputs).scores.evaluate(scores, pressure, out, None, None)

    def evaluate_states(
        self,
        states: Cells,
        outputs: Outputs = None,
        *,
        pressure: ArrayLike | None = None,
        out: Floats | None = None,
    ) -> Floats:
        """Project states and evaluate. Data with column names gives the pressure as `p`."""
        cells, pressure = self._read_states(states, pressure)
        return self._choose(outputs).states.evaluate(cells, pressure, out, None, None)

    def jacobian(
        self,
        scores: Cells,
        outputs: Outputs = None,
        *,
        pressure: ArrayLike | None = None,
        out: Floats | None = None,
    ) -> Floats:
        """The analytic derivatives of the outputs by the scores: cells × outputs × PCs."""
        return self._choose(outputs).jacobian.evaluate(scores, pressure, out)

    def diagnose(
        self, scores: Cells, outputs: Outputs = None, *, pressure: ArrayLike | None = None
    ) -> Diagnosis:
        """As evaluate(), with each cell's distance and flags."""
        return _diagnose(self._choose(outputs).scores, scores, pressure)

    def diagnose_states(
        self, states: Cells, outputs: Outputs = None, *, pressure: ArrayLike | None = None
    ) -> Diagnosis:
        """As evaluate_states(), with each cell's distance and flags."""
        return _diagnose(self._choose(outputs).states, *self._read_states(states, pressure))

    def output_names(self, outputs: Outputs = None) -> tuple[str, ...]:
        """The targets that a choice of outputs stands for."""
        return self._choose(outputs).names

    def predict(self, data: Data, **options: Unpack[Options]) -> Dataset:
        """Project each row's state and evaluate every target, on all cores, as a Dataset."""
        call = raw.pcrem_ensemble_predict, self._ensemble(), open_dataset(data, options)
        return Dataset(_jobs.run("dataset", *call, options=options))

    def reference(self, data: Data, **options: Unpack[Options]) -> Dataset:
        """What predict() should give, from the data's own columns."""
        call = raw.pcrem_ensemble_reference, self._ensemble(), open_dataset(data, options)
        return Dataset(_jobs.run("dataset", *call, options=options))

    def score(self, data: Data, rows: Rows = "all", **options: Unpack[Options]) -> Table:
        """Each target's errors. For any rows but all, the data must be that of the training."""
        arguments = self._ensemble(), open_dataset(data, options), rows_constant(rows)
        return read_table(_jobs.run("table", raw.pcrem_ensemble_score, *arguments, options=options))

    def split(self, data: Data, rows: Rows, **options: Unpack[Options]) -> Dataset:
        """View one part of the training's data, as the training split it."""
        arguments = self._ensemble(), open_dataset(data, options), rows_constant(rows)
        return Dataset(create("dataset", raw.pcrem_ensemble_rows, *arguments))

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
        function, path = raw.pcrem_ensemble_save_fields, encode(case)
        _jobs.perform(lambda settings: check(function(*arguments, path, settings)), options)

    def to_bytes(self) -> bytes:
        """The bytes that save() writes."""
        return read_buffer(create("buffer", raw.pcrem_model_save_memory, self._c))

    @cached_property
    def _basis(self) -> Basis:
        return self.basis

    @cached_property
    def _workspaces(self) -> Callable[[str | None], _Workspace]:
        return lru_cache(_MOST_CHOICES_KEPT)(partial(_Workspace, self._c, self._basis))

    def _ensemble(self) -> Reference:
        return create("ensemble", raw.pcrem_model_ensemble, self._c)

    def _choose(self, outputs: Outputs) -> _Workspace:
        key = outputs if outputs is None or isinstance(outputs, str) else ",".join(outputs)
        return self._workspaces(key)

    def _read_states(self, states: Cells, pressure: Any) -> tuple[Cells, Any]:
        dataset = find_dataset(states)
        if dataset is None:
            return states, pressure
        if pressure is None and (self.needs_pressure or "p" in dataset):
            pressure = dataset.to_array("p")[:, 0]
        return dataset, pressure

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.to_bytes(),)

    def _outline(self) -> str:
        return f"{len(self.variables)} variables, {len(self.pcs)} PCs, {len(self.targets)} targets"


def load(path: FilePath) -> Model:
    """Read a model file."""
    return Model(path)


def run_for_model(
    function: Callable[..., int], *arguments: object, options: Mapping[str, object]
) -> Model:
    """Make a model of the ensemble that a long call gives."""
    ensemble = _jobs.run("ensemble", function, *arguments, options=options)
    return Model(create("model", raw.pcrem_model_create, ensemble))
