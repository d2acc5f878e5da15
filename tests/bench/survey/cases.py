"""The survey's table. Each case has a small size, a usual one, and about ten times that."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from harness import Job

from . import jobs, rivals
from .jobs import ARAMCO, GRI, H2, USC

NARROW = H2, "pcs=3 hidden=8"
DEEP = H2, "pcs=7 hidden=27,27,27,27,27"
WIDE = H2, "pcs=5 hidden=128,128"
MANY_PCS = GRI, "pcs=40"
LARGE = ARAMCO, "pcs=10"


class Case(NamedTuple):
    name: str
    unit: str
    sizes: tuple[int, int, int]
    peer: rivals.Rival | None
    job: Callable[[int], Job]


def tenfold(small: int, usual: int) -> tuple[int, int, int]:
    return small, usual, 10 * usual


# fmt: off
# ruff: noqa: E501
TABLE: tuple[tuple[Any, ...], ...] = (
    ("Read .csv",                    "rows",    tenfold(100, 2000),    rivals.pandas_read,        jobs.read, ".csv", GRI),
    ("Read .csv, 1,000 columns",     "rows",    tenfold(10, 200),      rivals.pandas_read,        jobs.read, ".csv", ARAMCO),
    ("Read .csv.gz",                 "rows",    tenfold(100, 1000),    rivals.pandas_read,        jobs.read, ".csv.gz", GRI),
    ("Read Tecplot",                 "rows",    tenfold(100, 2000),    rivals.pandas_read,        jobs.read, ".dat", GRI),
    ("Read .npz",                    "rows",    tenfold(100, 10_000),  rivals.numpy_read,         jobs.read, ".npz", GRI),
    ("Read .npz, compressed",        "rows",    tenfold(100, 2000),    rivals.numpy_read,         jobs.read, "compressed.npz", GRI),
    ("Read .npy, row by row",        "rows",    tenfold(100, 10_000),  rivals.numpy_read,         jobs.read, ".npy", GRI),
    ("Read OpenFOAM, binary",        "cells",   tenfold(100, 5000),    rivals.foamlib_read,       jobs.read_case, "binary"),
    ("Read OpenFOAM, ASCII",         "cells",   tenfold(100, 1000),    rivals.foamlib_read,       jobs.read_case, "ascii"),
    ("Read YAML",                    "species", (13, 53, 561),         rivals.cantera_read,       jobs.read_mechanism, ".yaml"),
    ("Read Chemkin",                 "species", (13, 53, 561),         rivals.cantera_read,       jobs.read_mechanism, ".inp"),
    ("Read a model",                 "species", (13, 53, 493),         rivals.numpy_read,         jobs.read_model),
    ("Write .csv",                   "rows",    tenfold(20, 200),      rivals.pandas_write,       jobs.write, ".csv"),
    ("Write .npz",                   "rows",    tenfold(100, 2000),    rivals.numpy_write,        jobs.write, ".npz"),
    ("Write OpenFOAM",               "cells",   tenfold(100, 2000),    rivals.bare_write,         jobs.write_fields),
    ("Write YAML",                   "species", (13, 53, 561),         rivals.cantera_write,      jobs.write_mechanism, ".yaml"),
    ("Write Chemkin",                "species", (13, 53, 561),         rivals.cantera_write,      jobs.write_mechanism, ".inp"),
    ("Write a model",                "species", (13, 53, 493),         rivals.numpy_write,        jobs.write_model),
    ("PCA, 14 variables",            "rows",    tenfold(100, 20_000),  rivals.numpy_pca,          jobs.pca, H2),
    ("PCA, 494 variables",           "rows",    tenfold(500, 2000),    rivals.numpy_pca,          jobs.pca, ARAMCO),
    ("Train by Adam, narrow",        "steps",   tenfold(20, 200),      rivals.torch(NARROW),      jobs.train, NARROW, "adam"),
    ("Train by SOAP, narrow",        "steps",   tenfold(20, 200),      rivals.torch(NARROW),      jobs.train, NARROW, "soap"),
    ("Train by Adam, deep",          "steps",   tenfold(10, 30),       rivals.torch(DEEP),        jobs.train, DEEP, "adam"),
    ("Train by SOAP, deep",          "steps",   tenfold(10, 30),       rivals.torch(DEEP),        jobs.train, DEEP, "soap"),
    ("Train by Adam, wide",          "steps",   tenfold(3, 10),        rivals.torch(WIDE),        jobs.train, WIDE, "adam"),
    ("Train by SOAP, wide",          "steps",   tenfold(3, 10),        rivals.torch(WIDE),        jobs.train, WIDE, "soap"),
    ("Train by SOAP, 40 PCs",        "steps",   tenfold(3, 10),        rivals.torch(MANY_PCS),    jobs.train, MANY_PCS, "soap"),
    ("Train by Adam, 494 variables", "steps",   tenfold(2, 5),         rivals.torch(LARGE),        jobs.train, LARGE, "adam"),
    ("Project, 3 PCs",               "cells",   tenfold(1, 1000),      rivals.numpy_project,      jobs.on_cells, "project", NARROW),
    ("Project, 40 PCs",              "cells",   tenfold(1, 1000),      rivals.numpy_project,      jobs.on_cells, "project", MANY_PCS),
    ("Project, 494 variables",       "cells",   tenfold(1, 1000),      rivals.numpy_project,      jobs.on_cells, "project", LARGE),
    ("Evaluate, narrow",             "cells",   tenfold(1, 1000),      rivals.onnx,               jobs.on_cells, "evaluate", NARROW),
    ("Evaluate, deep",               "cells",   tenfold(1, 1000),      rivals.onnx,               jobs.on_cells, "evaluate", DEEP),
    ("Evaluate, wide",               "cells",   tenfold(1, 1000),      rivals.onnx,               jobs.on_cells, "evaluate", WIDE),
    ("Evaluate, 40 PCs",             "cells",   tenfold(1, 1000),      rivals.onnx,               jobs.on_cells, "evaluate", MANY_PCS),
    ("Evaluate, 494 variables",      "cells",   tenfold(1, 1000),      rivals.onnx,               jobs.on_cells, "evaluate", LARGE),
    ("Jacobian, narrow",             "cells",   tenfold(1, 1000),      rivals.onnx_jacobian,      jobs.on_cells, "jacobian", NARROW),
    ("Jacobian, deep",               "cells",   tenfold(1, 1000),      rivals.onnx_jacobian,      jobs.on_cells, "jacobian", DEEP),
    ("Jacobian, 40 PCs",             "cells",   tenfold(1, 200),       rivals.onnx_jacobian,      jobs.on_cells, "jacobian", MANY_PCS),
    ("Metrics, narrow",              "rows",    tenfold(100, 20_000),  rivals.onnx_metrics,       jobs.on_rows, "score", NARROW),
    ("Metrics, 494 variables",       "rows",    tenfold(100, 1000),    rivals.onnx_metrics,       jobs.on_rows, "score", LARGE),
    ("Sensitivity, narrow",          "rows",    tenfold(100, 2000),    rivals.onnx,               jobs.on_rows, "rank", NARROW),
    ("Sensitivity, 40 PCs",          "rows",    tenfold(10, 100),      rivals.onnx,               jobs.on_rows, "rank", MANY_PCS),
    ("Sensitivity, 494 variables",   "rows",    tenfold(4, 10),        rivals.onnx,               jobs.on_rows, "rank", LARGE),
    ("Reduce, narrow",               "rows",    tenfold(200, 1000),    None,                      jobs.reduce),
    ("Report, 14 variables",         "rows",    tenfold(200, 20_000),  None,                      jobs.report_by_rows),
    ("Report, 1,000 rows",           "species", (13, 53, 493),         None,                      jobs.report_by_species),
    ("Rates, 13 species",            "cells",   tenfold(1, 1000),      rivals.cantera_properties, jobs.kinetics, "sources", H2),
    ("Rates, 111 species",           "cells",   tenfold(1, 1000),      rivals.cantera_properties, jobs.kinetics, "sources", USC),
    ("Rates, 493 species",           "cells",   tenfold(1, 1000),      rivals.cantera_properties, jobs.kinetics, "sources", ARAMCO),
    ("Diffusivities, 111 species",   "cells",   tenfold(1, 1000),      rivals.cantera_properties, jobs.kinetics, "diffusivities", USC),
    ("Sources of data, 53 species",  "rows",    tenfold(100, 2000),    rivals.cantera_properties, jobs.fill, GRI),
    ("Sources of data, 493 species", "rows",    tenfold(100, 1000),    rivals.cantera_properties, jobs.fill, ARAMCO),
    ("Advance, 13 species",          "cells",   tenfold(1, 1000),      rivals.cantera_advance,    jobs.advance, H2),
    ("Advance, 111 species",         "cells",   tenfold(1, 50),        rivals.cantera_advance,    jobs.advance, USC),
    ("Advance, 493 species",         "cells",   tenfold(1, 8),         rivals.cantera_advance,    jobs.advance, ARAMCO),
    ("Ignition, 13 species",         "cases",   tenfold(1, 4),         rivals.cantera_sweep,      jobs.simulate, "ignition", H2),
    ("Ignition, 111 species",        "cases",   tenfold(1, 2),         rivals.cantera_sweep,      jobs.simulate, "ignition", USC),
    ("Stirred reactors, 53 species", "cases",   tenfold(1, 4),         rivals.cantera_sweep,      jobs.simulate, "psr", GRI),
    ("Select by DRG",                "rows",    tenfold(100, 2000),    rivals.scipy_graph,        jobs.by_graph, "drg", USC),
    ("Select by DRGEP",              "rows",    tenfold(100, 1000),    rivals.scipy_graph,        jobs.by_graph, "drgep", ARAMCO),
    ("Select by PFA",                "rows",    tenfold(100, 200),     rivals.scipy_graph,        jobs.by_graph, "pfa", USC),
    ("Select by GPS",                "rows",    tenfold(100, 200),     rivals.scipy_graph,        jobs.by_graph, "gps", USC),
    ("Select by two-step PCA",       "rows",    tenfold(100, 1000),    rivals.numpy_covariance,   jobs.by_sources, "two-step-pca", ARAMCO),
    ("Select by the manifold",       "rows",    tenfold(50, 100),      None,                      jobs.by_sources, "manifold", H2),
    ("Select by PCA-ANN",            "rows",    tenfold(200, 400),     None,                      jobs.by_sources, "pca-ann", H2),
    ("Skeletal mechanism",           "species", (13, 53, 111),         None,                      jobs.skeleton),
    ("Train a hybrid",               "steps",   tenfold(60, 120),      None,                      jobs.train_hybrid),
    ("Hybrid ignition, 111 species", "cases",   tenfold(1, 2),         rivals.cantera_detailed,   jobs.ignite),
    ("Train a closure",              "states",  tenfold(1000, 2000),   None,                      jobs.train_closure),
    ("Closure, 2 × 40",              "cells",   tenfold(1, 1000),      rivals.closure_arithmetic, jobs.use_closure, "40,40"),
    ("Closure, 4 × 200",             "cells",   tenfold(1, 1000),      rivals.closure_arithmetic, jobs.use_closure, "200,200,200,200"),
)
# fmt: on

CASES = [
    Case(name, unit, sizes, peer, partial(job, *rest))
    for name, unit, sizes, peer, job, *rest in TABLE
]
