"""What the survey compares with: each gives the CPU seconds of a job done another way.

A peer whose cost is linear, and large, is timed on a sample and scaled.
"""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import cantera_reactors
import foam
import kinetics
import mechanisms
import numpy as np
import numpy_selection
import pandas as pd
import peers
from harness import ATMOSPHERE, Job, best_seconds, cantera_gas, mechanism_path, options_of
from numpy.typing import NDArray

import pcrem

from . import inputs
from .jobs import USC


class Rival(NamedTuple):
    name: str
    seconds: Callable[[Job], float]
    is_limit: bool = False  # of the machine, which is there to be approached and not beaten


def rival(name: str, is_limit: bool = False) -> Callable[[Callable[[Job], float]], Rival]:
    return lambda seconds: Rival(name, seconds, is_limit)


def rows_of(path: Path | str) -> NDArray[Any]:
    return np.ascontiguousarray(pcrem.Dataset(path).to_array())


def summarise(values: NDArray[Any]) -> object:
    return values.min(0), values.mean(0), values.max(0)


@rival("pandas")
def pandas_read(job: Job) -> float:
    tecplot = {"sep": " ", "skiprows": 2, "header": None} if job.word.endswith(".dat") else {}
    return best_seconds(lambda: summarise(pd.read_csv(job.word, **tecplot).to_numpy()))


@rival("pandas")
def pandas_write(job: Job) -> float:
    frame = pd.DataFrame(dict(np.load(job.data)))
    sample = frame.iloc[:: max(1, frame.size // 50_000)]
    return best_seconds(partial(sample.to_csv, job.word, index=False)) * len(frame) / len(sample)


@rival("NumPy")
def numpy_read(job: Job) -> float:
    if job.operation == "read_model":
        return best_seconds(lambda: dict(np.load(job.word)))
    if job.word.endswith(".npy"):
        return best_seconds(lambda: summarise(np.load(job.word)))
    return best_seconds(lambda: [summarise(column) for column in dict(np.load(job.word)).values()])


@rival("NumPy")
def numpy_write(job: Job) -> float:
    return best_seconds(partial(np.savez, job.word, **dict(np.load(job.data or job.model))))


@rival("foamlib")
def foamlib_read(job: Job) -> float:
    paths = foam.fields_of(Path(job.word))
    return best_seconds(lambda: [summarise(foam.with_foamlib(path)) for path in paths])


@rival("writing the bare values", is_limit=True)
def bare_write(job: Job) -> float:
    columns = [part for column in np.load(job.data).values() for part in np.split(column, 10)]
    paths = [Path(f"bare{k}") for k in range(len(columns))]
    return best_seconds(lambda: list(map(Path.write_bytes, paths, (part.data for part in columns))))


@rival("Cantera")
def cantera_read(job: Job) -> float:
    read = mechanisms.load_in_cantera if job.word.endswith(".yaml") else mechanisms.convert
    return best_seconds(partial(read, Path(job.word), Path.cwd()))


@rival("Cantera")
def cantera_write(job: Job) -> float:
    from cantera import yaml2ck

    gas, path = gas_of(job.mechanism), job.word
    if path.endswith(".yaml"):
        return best_seconds(partial(gas.write_yaml, path))
    return best_seconds(partial(yaml2ck.convert, gas, mechanism_path=path, overwrite=True))


@rival("NumPy")
def numpy_pca(job: Job) -> float:
    data = pcrem.Dataset(job.data)
    states = data.to_array([name for name in data.columns if f"S_{name}" in data])

    def fit() -> object:
        ranges = np.maximum(np.ptp(states, axis=0), 1e-100)
        return np.linalg.eigh(np.cov(states, rowvar=False) / np.outer(ranges, ranges))

    return best_seconds(fit)


@rival("NumPy")
def numpy_project(job: Job) -> float:
    states, model = rows_of(job.cells), np.load(job.model)
    center, weights = model["center"], model["loadings"] / model["scale"][:, None]
    return best_seconds(lambda: (states - center) @ weights)


def torch(shape: tuple[str, str]) -> Rival:
    def seconds(job: Job) -> float:
        ensemble = peers.TorchEnsemble(stacks_of(inputs.model(*shape)))
        steps = int(options_of(job.settings)["steps"])
        return best_seconds(ensemble.stepper(256)) * steps

    return Rival("PyTorch's steps with Adam", seconds)


@cache
def stacks_of(model: Path) -> list[peers.Stack]:
    return peers.read_stacks(model)


@rival("ONNX Runtime")
def onnx(job: Job) -> float:
    """On the bare layers. A ranking counts as two passes for each variable."""
    n_cells = len(rows_of(job.cells or job.data))
    if job.operation == "rank":
        n_cells *= 2 * len(pcrem.load(job.model).variables)
    stacks, batches = stacks_of(job.model), sorted({min(n_cells, n) for n in (64, 512)})
    return n_cells * min(
        peers.onnx_seconds_per_cell(stacks, batches, last) for last in (False, True)
    )


@rival("two passes of ONNX Runtime, and filling the result")
def onnx_jacobian(job: Job) -> float:
    result = pcrem.load(job.model).jacobian(rows_of(job.cells))
    return 2 * onnx.seconds(job) + best_seconds(partial(result.fill, 1))


@rival("ONNX Runtime and NumPy")
def onnx_metrics(job: Job) -> float:
    """The errors of the state alone, and without the hot rows' apart."""
    data, model = pcrem.Dataset(job.data), pcrem.load(job.model)
    wanted = data.to_array(model.variables)
    found = model.evaluate_states(wanted, "state")

    def compare() -> object:
        errors = np.abs(found - wanted)
        return (errors**2).sum(0), summarise(errors), summarise(wanted), wanted.var(0)

    return onnx.seconds(job) + best_seconds(compare)


@rival("its multiply-adds, at the rate of a large product", is_limit=True)
def closure_arithmetic(job: Job) -> float:
    arrays, square = np.load(job.closure), np.ones((1, 257, 256), np.float32)
    weights = sum(arrays[name].size for name in arrays if name.startswith("network0_layer"))
    per_weight = peers.onnx_seconds_per_cell([[square]], [512], cells_last=False) / square.size
    return float(per_weight * weights * len(rows_of(job.cells)))


@cache
def gas_of(path: Path) -> Any:
    return cantera_gas(path)


def sample_states(job: Job, most: int) -> tuple[NDArray[Any], float]:
    """Rows of T and the mass fractions, and how many of the job's each stands for."""
    rows = pcrem.Dataset(job.cells or job.data).to_array(
        ["T", *gas_of(job.mechanism).species_names]
    )
    sample = rows[:: max(1, len(rows) // most)]
    return sample, len(rows) / len(sample)


@rival("Cantera")
def cantera_properties(job: Job) -> float:
    quantities = ["mix_diff_coeffs"] if job.word == "diffusivities" else ["net_production_rates"]
    quantities += ["thermal_conductivity"] * (job.operation == "fill")
    rows, weight = sample_states(job, 16)
    if len(rows) == 1:  # Cantera would keep what it had computed for a state that stays the same.
        rows, weight = np.vstack([rows, rows * 1.001]), weight / 2
    states = rows[:, 0], np.full(len(rows), ATMOSPHERE), rows[:, 1:]
    gas = gas_of(job.mechanism)
    return len(rows) * weight * kinetics.cantera_seconds(gas, states, *quantities)


@rival("Cantera")
def cantera_advance(job: Job) -> float:
    rows, weight = sample_states(job, 8)
    gas = gas_of(job.mechanism)
    return weight * kinetics.cantera_advance(gas, rows, 1e-3, 1e-12, float(job.word))[1]


@rival("Cantera")
def cantera_sweep(job: Job) -> float:
    """The first and last of the cases, at our default tolerance, and for as long."""
    gas, options = gas_of(job.mechanism), options_of(job.settings)
    temperatures = [float(value) for value in options["temperatures"].split(",")]

    def run_cases() -> None:
        for temperature in {temperatures[0], temperatures[-1]}:
            cantera_reactors.mix(gas, options["fuel"], 1, temperature, ATMOSPHERE)
            if job.word == "psr":
                cantera_reactors.stir(gas, float(options["tau"]), 1e-5, 1e-15)
            else:
                cantera_reactors.network_of(gas, 1e-5, 1e-15)[1].advance(float(options["end_time"]))

    return best_seconds(run_cases) * max(1, len(temperatures) / 2)


@rival("Cantera with the detailed mechanism")
def cantera_detailed(job: Job) -> float:
    settings = f"{job.settings} fuel={inputs.FUELS[USC]} end_time=0.1"
    return cantera_sweep.seconds(Job("", "ignition", settings, mechanism=mechanism_path(USC)))


@cache
def network_of(path: Path) -> numpy_selection.Network:
    return numpy_selection.Network(gas_of(path))


@rival("SciPy on Cantera's rates, for one threshold")
def scipy_graph(job: Job) -> float:
    network, columns = network_of(job.mechanism), dict(np.load(job.data))
    n_rows, fuel = len(columns["T"]), [options_of(job.settings)["fuel"]]

    def select() -> object:
        states = [network.progress(columns, n_rows * k // 8) for k in (1, 6)]
        if job.word == "gps":
            terminals = {"C": (fuel, ["CO2"]), "H": (fuel, ["H2O"]), "O": ([], [])}
            return numpy_selection.select_by_pathways(network, states, terminals, [0.1])
        return numpy_selection.select_by_relations(job.word, network, states, fuel, [0.1])

    return best_seconds(select) * n_rows / 2


numpy_covariance = Rival("one covariance and its eigenvectors in NumPy", numpy_pca.seconds, True)
