import shutil
from pathlib import Path

import numpy as np
import pytest

import pcrem

CASE = Path(__file__).with_name("case")  # of OpenFOAM, with one cell


@pytest.fixture(scope="module")
def fitted(run_fortran, tmp_path_factory):
    """What test_fitting printed, and where it left the files that test_runtime reads."""
    directory = tmp_path_factory.mktemp("fortran")
    shutil.copytree(CASE, directory / "case")
    return run_fortran("test_fitting", directory), directory


def test_fitting(fitted):
    assert fitted[0].endswith(" 0 failed\n")


def test_fields_are_written_into_a_case(fitted):
    def field(name):
        text = (fitted[1] / "case/1" / f"pcrem_{name}").read_text()
        return np.float64(text.partition("(")[2].partition(")")[0].split())

    assert field("H2") == [0.03]
    model = pcrem.load(fitted[1] / "imported.npz")
    assert field("T") == pytest.approx(model.predict(CASE)["T"])


def test_runtime(run_fortran, fitted):
    assert run_fortran("test_runtime", fitted[1]).endswith(" 0 failed\n")


def test_chemistry(run_fortran, every_path, tmp_path, pytestconfig):
    hydrogen = pytestconfig.rootpath / "examples/data/hydrogen.inp"
    assert run_fortran("test_chemistry", every_path, tmp_path, hydrogen).endswith(" 0 failed\n")


def test_solver_builds_as_documented(run_program, fitted, build_dir, pytestconfig, monkeypatch):
    """From the sources in the order of their names, with checks on, against libpcrem_rt alone."""
    monkeypatch.chdir(fitted[1])
    home = pytestconfig.rootpath / "bindings" / "fortran"
    sources = [*sorted(home.glob("runtime/*.f90")), home / "test" / "checks.f90"]
    flags = ["-std=f2018", "-fopenmp", "-fcheck=all,no-array-temps"]
    link = [f"-L{build_dir}", f"-Wl,-rpath,{build_dir}", "-lpcrem_rt", "-o", "solver"]
    run_program("gfortran", *flags, *sources, home / "test" / "test_runtime.f90", *link)
    assert run_program("./solver", ".").endswith(" 0 failed\n")


def test_example_matches_the_tool(run_fortran, check_example):
    check_example(run_fortran, "poolfire")


def test_closure_example_matches_python(run_fortran, pytestconfig):
    path = pytestconfig.rootpath / "tests/closure/version1/closure.npz"
    mixture = {"H2": 0.028, "O2": 0.226, "N2": 0.7459, "H": 0.0001}
    output = run_fortran("closure", path, 1200, 30, *(f"{k}={v}" for k, v in mixture.items()))
    printed = {name: np.float64(values) for name, *values in map(str.split, output.splitlines())}

    closure, temperatures = pcrem.Closure(path), np.linspace(1200, 1350, 4)
    fractions = np.tile([mixture.get(name, 0.0) for name in closure.retained], (4, 1))
    pressure = sum(closure.range("p")) / 2
    for _ in range(30):
        closure.advance(closure.range("step")[1], temperatures, pressure, fractions)
    assert list(printed["T"]) == list(temperatures) and temperatures.min() > 1400
    assert list(printed["H2O2"]) == list(closure.retrieve(temperatures, pressure, fractions)[:, -1])
