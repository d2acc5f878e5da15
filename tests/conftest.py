"""Fixtures that all the Python tests share."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
ORACLES = {"cantera", "scipy", "sklearn", "torch"}  # that `make deps` does not install


class Module(pytest.Module):
    """A file of tests that is skipped if it imports an oracle that is missing."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            cause = error.__cause__
            if isinstance(cause, ModuleNotFoundError) and cause.name in ORACLES:
                pytest.skip(f"{self.path.name} needs {cause.name}", allow_module_level=True)
            raise


def pytest_pycollect_makemodule(module_path, parent):
    is_package = module_path.name == "__init__.py"  # pytest 7 asks about those too
    return None if is_package else Module.from_parent(parent, path=module_path)


@pytest.fixture(scope="session")
def build_dir():
    """Where meson built the library: build/, unless PCREM_BUILD says otherwise."""
    return ROOT / os.environ.get("PCREM_BUILD", "build")


@pytest.fixture(scope="session")
def tool_path(build_dir):
    path = build_dir / "pcrem"
    assert path.is_file(), f"{path} has not been built"
    return path


@pytest.fixture(scope="session")
def run_tool(tool_path):
    """Run the tool, insist on an exit status, and return the finished process."""

    def run(*arguments, status=0, **keywords):
        keywords.setdefault("stdout", subprocess.PIPE)
        keywords.setdefault("timeout", 600)
        command = [tool_path, *map(str, arguments)]
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False, **keywords)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def poolfire_sample():
    return ROOT / "examples" / "data" / "poolfire.npz"


@pytest.fixture(scope="session")
def every_path():
    """A small mechanism with every form of rate. Its twin ends in .yaml."""
    return ROOT / "tests" / "mechanism" / "data" / "every.inp"


@pytest.fixture(scope="session")
def shared_dir():
    """The large data kept outside the repository. Its absence is a skip, but a failure in CI."""
    path = Path(os.environ.get("PCREM_SHARED", ROOT.parent / "shared"))
    if not path.is_dir():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"the shared data is not at {path}; PCREM_SHARED can name another place")
    return path


@pytest.fixture(scope="session")
def openfoam():
    """Run a command in the conda environment of OpenFOAM, whose prefix is PCREM_OPENFOAM."""
    prefix = os.environ.get("PCREM_OPENFOAM")
    if not prefix:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("PCREM_OPENFOAM does not name a conda environment with OpenFOAM")

    def run(*command, cwd, status=0):
        words = ["micromamba", "run", "-p", prefix, *map(str, command)]
        done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stdout[-3000:] + done.stderr[-3000:]
        return done

    return run
