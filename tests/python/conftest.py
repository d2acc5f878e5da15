"""The package of the checkout, and small data and models to try it on."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]

if "PCREM_BUILD" in os.environ:
    os.environ.setdefault("PCREM_LIBRARY", str(ROOT / os.environ["PCREM_BUILD"] / "libpcrem.so"))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def quick():
    """Options for a reduction of a second or less."""
    return {"pcs": 5, "steps": 60, "sensitivity_rows": 300, "stability_runs": 0, "keep": 15}


@pytest.fixture(scope="session")
def fire(poolfire_sample):
    """Every 25th row of the pool fire."""
    with np.load(poolfire_sample) as sample:
        return {name: sample[name][::25] for name in sample.files}


@pytest.fixture(scope="session")
def fire_path(fire, tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "fire.npz"
    np.savez(path, **fire)
    return path


@pytest.fixture(scope="session")
def reduction(fire, quick):
    import pcrem

    return pcrem.reduce(fire, **quick)


@pytest.fixture
def model(reduction):
    return reduction.model()


@pytest.fixture
def states(fire, model):
    """Cells of the flame, with a row each."""
    hot = fire["T"] > 800
    return np.column_stack([fire[name][hot] for name in model.variables]).astype(float)


@pytest.fixture
def scores(model, states):
    return model.project(states)


@pytest.fixture(scope="session")
def python_environment():
    return os.environ | {"PYTHONPATH": str(ROOT / "bindings" / "python")}


@pytest.fixture(scope="session")
def start_python(python_environment):
    """Start a script in another interpreter, with pipes for its output."""

    def start(script, *arguments):
        command = [sys.executable, "-X", "dev", "-c", textwrap.dedent(script), *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=python_environment, text=True, **pipes)

    return start


@pytest.fixture(scope="session")
def every(every_path):
    import pcrem

    return pcrem.Mechanism(every_path)
