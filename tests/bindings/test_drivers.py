"""The benchmark's drivers follow the bindings as they change."""

import os
import shutil
import subprocess
import sys

import pytest


@pytest.fixture(params=["C", "Python", "Julia", "Fortran"])
def command(request, build_dir):
    words = {
        "C": [build_dir / "tests/bench/driver"],
        "Python": [sys.executable, "-m", "drivers.driver"],
        "Julia": ["julia", "--project=../../bindings/julia", "drivers/driver.jl"],
        "Fortran": [build_dir / "bindings/fortran/driver"],
    }[request.param]
    if not shutil.which(words[0]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {words[0]}")
    return words


def test_driver_does_its_jobs_and_times_them(command, build_dir, pytestconfig, tmp_path):
    model = pytestconfig.rootpath / "tests/model/version1/model.npz"
    states, copy = model.with_name("states.csv"), tmp_path / "copy.csv"
    jobs = [
        ["write", copy, "", states, "", "", "", ""],
        ["read", copy, "memory=1 checksum=false", "", "", "", "", ""],
    ]
    output = subprocess.check_output(
        command,
        input="".join(f"{line}\n" for job in jobs for line in job),
        cwd=pytestconfig.rootpath / "tests/bench",
        env=os.environ
        | {"PCREM_BUILD": str(build_dir), "PCREM_LIBRARY": f"{build_dir}/libpcrem.so"},
        text=True,
    )
    assert [1e-7 < float(seconds) < 1 for seconds in output.split()] == [True] * len(jobs)
    assert len(copy.read_text().splitlines()) == len(states.read_text().splitlines())
