"""Short runs of the tool on the pool fire, for NumPy to check."""

import numpy as np
import pytest


@pytest.fixture(scope="session")
def fire(poolfire_sample):
    """About 4,000 rows, in double precision."""
    with np.load(poolfire_sample) as sample:
        step = len(sample["T"]) // 4000
        return {name: sample[name][::step].astype(float) for name in sample.files}


@pytest.fixture(scope="session")
def reduce_columns(run_tool, tmp_path_factory):
    """Reduce some columns with 10 PCs. Returns the output directory, which also holds data.npz."""

    def reduce(columns, *settings):
        out = tmp_path_factory.mktemp("oracle")
        np.savez(out / "data.npz", **columns)
        settings = ["pcs=10", "steps=200", "stability_runs=0", "refit=false", *settings]
        run_tool("reduce", out / "data.npz", "--out", out, *(f"--set={s}" for s in settings))
        return out

    return reduce
