"""Reductions under mpirun on this machine, against the tool on all the rows at once."""

import os
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

SETTINGS = ["pcs=10", "steps=200", "stability_runs=0", "keep=16", "sensitivity_rows=4000"]
QUICK = ["pcs=4", "steps=20", "batch=32", "stability_runs=1", "keep=16", "sensitivity_rows=100"]
SHARES = {2: [0, 0.3, 1], 4: [0, 0, 0.15, 0.9, 1]}

# Open MPI's settings for a small container: shared memory alone, more ranks than cores, and root.
ENVIRONMENT = {
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


@pytest.fixture(scope="module")
def mpirun(build_dir):
    """Run a program on as many ranks as there are dictionaries of further variables."""
    programs = build_dir / "examples" / "mpi"
    if not shutil.which("mpirun") or not (programs / "in_situ").exists():
        pytest.skip("the build has no MPI")

    def run(program, ranks, *arguments, status=0):
        command = ["mpirun"]
        for variables in ranks:
            assignments = [f"{name}={value}" for name, value in variables.items()]
            command += ["-n", "1", "env", *assignments, programs / program, *arguments, ":"]
        done = subprocess.run(
            [str(word) for word in command[:-1]],
            env=os.environ | ENVIRONMENT,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def fire(poolfire_sample):
    with np.load(poolfire_sample) as sample:
        return {name: sample[name][::5] for name in sample.files}


@pytest.fixture(scope="module")
def serial(fire, run_tool, tmp_path_factory):
    out = tmp_path_factory.mktemp("serial")
    np.savez(out / "data.npz", **fire)
    run_tool("reduce", out / "data.npz", "--out", out, *(f"--set={s}" for s in SETTINGS))
    return out


def write_shares(directory, columns, n_ranks):
    ends = [round(share * len(columns["T"])) for share in SHARES[n_ranks]]
    for rank in range(n_ranks):
        rows = slice(ends[rank], ends[rank + 1])
        np.savez(directory / f"share{rank}.npz", **{k: v[rows] for k, v in columns.items()})


def results(directory):
    """Every file but the two that hold timings or the rank's own arithmetic."""
    files = (path for path in directory.iterdir() if path.stem not in ("timings", "report"))
    return {path.name: path.read_bytes() for path in files}


def errors(directory, n_ranks):
    return {(directory / f"rank{rank}.error").read_text() for rank in range(n_ranks)}


def assert_same_basis(found, wanted):
    for table in ("variance.csv", "loadings.csv"):
        ours, theirs = (pd.read_csv(out / table).select_dtypes("number") for out in (found, wanted))
        np.testing.assert_allclose(ours, theirs, rtol=1e-10, atol=1e-10)


@pytest.mark.parametrize("n_ranks", [2, 4])
def test_unlike_ranks_agree_and_match_one_machine(mpirun, fire, serial, tmp_path, n_ranks):
    write_shares(tmp_path, fire, n_ranks)
    # Other kernels, in libpcrem and in the BLAS, round as another processor would.
    unlike = {"PCREM_SIMD": "baseline", "OPENBLAS_CORETYPE": "Nehalem"}
    mpirun("reduce_share", [unlike] + [{}] * (n_ranks - 1), tmp_path, *SETTINGS)
    first = tmp_path / "rank0"
    assert {"model.npz", "PCREM-16.npz", "ranking.csv"} < results(first).keys()
    for rank in range(1, n_ranks):
        assert results(tmp_path / f"rank{rank}") == results(first)

    assert_same_basis(first, serial)
    ours, theirs = (pd.read_csv(out / "metrics.csv") for out in (first, serial))
    assert list(ours.rows) == list(theirs.rows)
    # Twice what other kernels alone do to so short a training on one machine: 7 % and 0.05.
    assert np.exp(np.log(ours.mae / theirs.mae).mean()) == pytest.approx(1, abs=0.14)
    ours, theirs = (pd.read_csv(out / "ranking.csv", index_col=0) for out in (first, serial))
    assert (ours.importance - theirs.importance).abs().max() < 0.1


@pytest.mark.parametrize("n_ranks", [2, 4])
def test_one_ranks_nan_is_an_error_on_all(mpirun, fire, tmp_path, n_ranks):
    spoiled = fire | {"S_OH": np.append(fire["S_OH"][:-1], np.nan)}
    write_shares(tmp_path, spoiled, n_ranks)
    mpirun("reduce_share", [{}] * n_ranks, tmp_path, *QUICK)
    (message,) = errors(tmp_path, n_ranks)
    assert message.startswith(f"rank {n_ranks - 1}: ")
    assert "column 'S_OH' has NaN" in message


def test_one_rank_cancels_and_all_resume(mpirun, fire, tmp_path):
    write_shares(tmp_path, fire, 2)
    mpirun("reduce_share", [{}] * 2, tmp_path, *QUICK)
    uninterrupted = results(tmp_path / "rank1")
    shutil.rmtree(tmp_path / "rank1")
    resumable = [*QUICK, f"checkpoint={tmp_path / 'state'}"]
    mpirun("reduce_share", [{"CANCELLING_RANK": 1}] * 2, tmp_path, *resumable)
    (message,) = errors(tmp_path, 2)
    assert message.startswith("rank 1: cancelled")
    assert (tmp_path / "state").exists()
    mpirun("reduce_share", [{}] * 2, tmp_path, *resumable)
    assert results(tmp_path / "rank1") == uninterrupted


def test_the_example_fits_in_situ(mpirun, run_tool, poolfire_sample, tmp_path):
    settings = [*QUICK, "stability_runs=0", "refit=false"]
    mpirun("in_situ", [{}] * 4, poolfire_sample, tmp_path / "ranks", *settings)
    run_tool("reduce", poolfire_sample, "--out", tmp_path, *(f"--set={s}" for s in settings))
    assert_same_basis(tmp_path / "ranks", tmp_path)
    assert "at t = 0.7, from 22500 rows" in (tmp_path / "ranks" / "report.html").read_text()


def test_the_example_says_once_why_all_stop(mpirun, tmp_path):
    done = mpirun("in_situ", [{}] * 2, tmp_path / "absent.npz", tmp_path, status=1)
    assert done.stderr.count("cannot read") == 1
