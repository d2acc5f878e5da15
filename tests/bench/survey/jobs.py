"""Each function makes a job of the size n, its last argument, with the files that it needs."""

import shutil

import numpy as np
from harness import Job, mechanism_path

from . import inputs
from .inputs import FUELS, ignitions, new_path

H2, GRI, USC, ARAMCO = FUELS
BY_SPECIES = {13: H2, 53: GRI, 111: USC, 493: ARAMCO, 561: "nheptane-llnl2"}

#: A mechanism, and the options that shape networks for its states.
Shape = tuple[str, str]

CLOSURE = "variables=CH4,O2,H2O,CO2,CO,H2,H,O,OH,HO2,CH3,CH2O time_steps=1e-6,1e-5"
HYBRID = f"foundation={mechanism_path(GRI)}"
BRIEF = "pcs=5 steps=20 stability_runs=0 refit=false sensitivity_rows=20"


def read(form: str, gas: str, n: int) -> Job:
    return Job("read", str(inputs.table(form, gas, n)))


def write(ending: str, n: int) -> Job:
    return Job("write", str(new_path(ending)), data=ignitions(GRI, n))


def read_case(form: str, n: int) -> Job:
    return Job("read", str(inputs.foam_case(form, n)))


def write_fields(n: int) -> Job:
    case = shutil.copytree(inputs.foam_case("binary", n), new_path())
    return Job("write_fields", str(case), data=inputs.fields(n))


def read_mechanism(ending: str, n: int) -> Job:
    find = mechanism_path if ending == ".yaml" else inputs.chemkin
    return Job("read_mechanism", str(find(BY_SPECIES[n])))


def write_mechanism(ending: str, n: int) -> Job:
    return Job("write_mechanism", str(new_path(ending)), mechanism=mechanism_path(BY_SPECIES[n]))


def read_model(n: int) -> Job:
    return Job("read_model", str(inputs.model(BY_SPECIES[n], "pcs=6")))


def write_model(n: int) -> Job:
    return Job("write_model", str(new_path(".npz")), model=inputs.model(BY_SPECIES[n], "pcs=6"))


def pca(gas: str, n: int) -> Job:
    return Job("pca", settings="pcs=3 stiffness=0", data=ignitions(gas, n))


def train(shape: Shape, optimizer: str, n: int) -> Job:
    settings = f"{shape[1]} optimizer={optimizer} steps={n} batch=256 patience=1000"
    return Job("train", settings=settings, data=ignitions(shape[0], max(1000, 18 * n)))


def on_cells(operation: str, shape: Shape, n: int) -> Job:
    cells = inputs.states(shape[0], n) if operation == "project" else inputs.scores(*shape, n)
    return Job(operation, cells=cells, model=inputs.model(*shape))


def on_rows(operation: str, shape: Shape, n: int) -> Job:
    return Job(operation, data=ignitions(shape[0], n), model=inputs.model(*shape))


def reduce(n: int) -> Job:
    settings = f"pcs=3 hidden=8 steps={n // 20} sensitivity_rows={n // 10}"
    return Job("reduce", settings=settings, data=ignitions(H2, n))


def report_by_rows(n: int) -> Job:
    return Job("report", str(new_path()), BRIEF, data=ignitions(H2, n))


def report_by_species(n: int) -> Job:
    return Job("report", str(new_path()), BRIEF, data=ignitions(BY_SPECIES[n], 1000))


def kinetics(outputs: str, gas: str, n: int) -> Job:
    return Job("kinetics", outputs, cells=inputs.states(gas, n), mechanism=mechanism_path(gas))


def fill(gas: str, n: int) -> Job:
    return Job("fill", data=ignitions(gas, n), mechanism=mechanism_path(gas))


def advance(gas: str, n: int) -> Job:
    return Job("advance", "1e-5", cells=inputs.states(gas, n), mechanism=mechanism_path(gas))


def temperatures(n: int) -> str:
    return ",".join(f"{value:.0f}" for value in np.linspace(1200, 1500, n))


def simulate(reactor: str, gas: str, n: int) -> Job:
    settings = f"fuel={FUELS[gas]} temperatures={temperatures(n)} "
    settings += "tau=1e-3" if reactor == "psr" else "end_time=0.1"
    return Job("simulate", reactor, settings, mechanism=mechanism_path(gas))


def by_graph(method: str, gas: str, n: int) -> Job:
    settings = f"fuel={FUELS[gas]} least_rate=0"
    return Job("select", method, settings, ignitions(gas, n), mechanism=mechanism_path(gas))


def by_sources(method: str, gas: str, n: int) -> Job:
    settings = f"pcs=3 steps={n // 20}" if method == "pca-ann" else ""
    return Job("select", method, settings, ignitions(gas, n))


def skeleton(n: int) -> Job:
    gas = BY_SPECIES[n]
    return Job("skeleton", "", "error=0.1", ignitions(gas, 200), mechanism=mechanism_path(gas))


def train_hybrid(n: int) -> Job:
    settings = f"{HYBRID} lm_steps={n // 30} steps={n} error=1"
    return Job("train_hybrid", "", settings, inputs.close_cases(USC), mechanism=mechanism_path(USC))


def ignite(n: int) -> Job:
    return Job("ignite", str(inputs.hybrid(USC, HYBRID)), f"temperatures={temperatures(n)}")


def train_closure(n: int) -> Job:
    settings = "variables=H2,O2,H2O,H,OH time_steps=1e-7,1e-6 hidden=48,48 "
    settings += f"states={n} steps={n // 100}"
    return Job("train_closure", "", settings, ignitions(H2, 1000), mechanism=mechanism_path(H2))


def use_closure(hidden: str, n: int) -> Job:
    shape = GRI, f"{CLOSURE} hidden={hidden}"
    cells = inputs.folded_states(*shape, n)
    return Job("advance", "1e-5", cells=cells, closure=inputs.closure(*shape))
