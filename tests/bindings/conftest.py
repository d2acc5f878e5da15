"""What the Julia and Fortran drivers share: running programs, and the tool's numbers."""

import csv
import os
import shutil
import subprocess

import numpy as np
import pytest

SETTINGS = ["steps=100", "sensitivity_rows=500"]


def need(found, reason):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def run(*command, **variables):
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", **variables}
    done = subprocess.run(
        list(map(str, command)),
        env=environment,
        capture_output=True,
        text=True,
        timeout=900,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="session")
def run_julia(build_dir, pytestconfig):
    """Run a script, named from the repository's root, with the package as its project."""
    need(shutil.which("julia"), "julia is not on the PATH")
    root, library = pytestconfig.rootpath, str(build_dir / "libpcrem.so")
    julia = ["julia", "--startup-file=no", "--threads=4", f"--project={root / 'bindings/julia'}"]
    return lambda script, *arguments: run(*julia, root / script, *arguments, PCREM_LIBRARY=library)


@pytest.fixture(scope="session")
def run_fortran(build_dir):
    directory = build_dir / "bindings" / "fortran"
    need((directory / "poolfire").is_file(), "the build has no Fortran programs: install gfortran")
    return lambda program, *arguments: run(directory / program, *arguments, OMP_NUM_THREADS="2")


@pytest.fixture(scope="session")
def run_program():
    return run


@pytest.fixture(scope="session")
def tool_results(run_tool, poolfire_sample, tmp_path_factory):
    """The directory where the tool has done what the examples do."""
    out = tmp_path_factory.mktemp("tool")
    settings = [word for setting in SETTINGS for word in ("--set", setting)]
    choices = ["--pcs", 10, "--keep", 15, "--set", "stability_runs=0"]
    run_tool("reduce", poolfire_sample, "--out", out, *choices, *settings)
    run_tool("predict", out / "PCREM-15.npz", poolfire_sample, "--out", out / "predicted.npz")
    return out


@pytest.fixture
def check_example(tool_results, poolfire_sample, tmp_path):
    """Run a pool-fire example, and hold its files and printed figures to the tool's."""

    def table(name):
        return list(csv.DictReader((tool_results / name).read_text("utf-8").splitlines()))

    def check(runner, example):
        output = runner(example, poolfire_sample, tmp_path, *SETTINGS)
        printed = dict(line.split(": ") for line in output.splitlines())
        for name in ("model.npz", "PCREM-15.npz"):
            assert (tmp_path / name).read_bytes() == (tool_results / name).read_bytes()
        assert printed["Ranking"].split() == [row["variable"] for row in table("ranking.csv")]
        r2 = next(row["r2"] for row in table("metrics.csv") if row["target"] == "T")
        assert float(printed["R2 of T"]) == float(r2)

        hot = np.load(poolfire_sample)["T"] >= 1500
        for target in ("T", "S_PC1"):
            expected = np.load(tool_results / "predicted.npz")[target][hot].mean(dtype=float)
            assert float(printed[f"Mean {target}"]) == pytest.approx(expected, rel=1e-7)

    return check
