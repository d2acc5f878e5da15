"""Data and finished runs for the tests of the tool."""

import numpy as np
import pytest

QUICK = ["--set=steps=60", "--set=sensitivity_rows=300", "--set=stability_runs=0", "--quiet"]


@pytest.fixture(scope="session")
def columns(poolfire_sample):
    """Every 25th row of the pool fire."""
    with np.load(poolfire_sample) as sample:
        return {name: sample[name][::25] for name in sample.files}


@pytest.fixture(scope="session")
def small_data(columns, tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "small.npz"
    np.savez(path, **columns)
    return path


@pytest.fixture
def reduce_quickly(run_tool, tmp_path):
    """Reduce some columns into tmp_path/out, with too few steps to fit them well."""

    def reduce(columns, *flags, **keywords):
        np.savez(tmp_path / "data.npz", **columns)
        out = tmp_path / "out"
        return run_tool("reduce", tmp_path / "data.npz", "--out", out, *QUICK, *flags, **keywords)

    return reduce


@pytest.fixture(scope="session")
def paper_run(run_tool, poolfire_sample, tmp_path_factory):
    """The directory and the process of a short run with the paper's three candidates."""
    out = tmp_path_factory.mktemp("paper") / "new" / "out"
    drop = "CH3CH2O;CH3CH2O,CH3CHOH;CH3CH2O,CH3CHOH,HO2,C2H2"
    flags = ["--pcs", 10, "--drop", drop, "--split=time", "--set", "steps=300"]
    flags += ["--set", "stability_runs=1", "--set", "sensitivity_rows=2000"]
    return out, run_tool("reduce", poolfire_sample, "--out", out, *flags)
