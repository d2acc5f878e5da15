import pytest


@pytest.fixture(scope="module")
def fitted(run_fortran, tmp_path_factory):
    """What test_fitting printed, and where it left the files that test_runtime reads."""
    directory = tmp_path_factory.mktemp("fortran")
    return run_fortran("test_fitting", directory), directory


def test_fitting(fitted):
    assert fitted[0].endswith(" 0 failed\n")


def test_runtime(run_fortran, fitted):
    assert run_fortran("test_runtime", fitted[1]).endswith(" 0 failed\n")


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


def test_benchmark_prints_a_line_per_size(run_fortran, check_benchmark):
    check_benchmark(run_fortran, "bench_evaluate")
