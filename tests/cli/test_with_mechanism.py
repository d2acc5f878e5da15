"""The commands with a mechanism, an OpenFOAM case or a checkpoint."""

import gzip
import re
import shutil
import subprocess
import time

import numpy as np
import pandas as pd
import pytest

QUICK = ["--set=steps=40", "--set=sensitivity_rows=200", "--set=stability_runs=0", "--quiet"]


@pytest.fixture(scope="module")
def san_diego(shared_dir):
    folder = shared_dir / "mechanisms" / "sandiego-2016"
    files = "sandiego20161214_mechCK", "sandiego20160815_therm", "sandiego20160815_trans"
    flags = "mechanism", "thermo", "transport"
    return [f"--{flag}={folder / name}.txt" for flag, name in zip(flags, files, strict=True)]


@pytest.fixture
def case(shared_dir, tmp_path):
    """A copy of the pool fire's last time."""
    for name in "constant", "2":
        source = shared_dir / "poolfire" / "case" / name
        shutil.copytree(source, tmp_path / "case" / name, copy_function=shutil.copyfile)
    for folder in (tmp_path / "case").glob("**/"):
        folder.chmod(0o755)
    return tmp_path / "case"


def test_info_describes_a_mechanism_of_any_name(run_tool, every_path, tmp_path):
    for path in every_path.with_suffix(".yaml"), shutil.copy(every_path, tmp_path / "chem.dat"):
        text = run_tool("info", path).stdout
        assert "a mechanism of 17 species" in text and re.search(r"H2O +18\.015 ", text)
    (tmp_path / "chem.dat").write_text(every_path.read_text().replace("CH3 + O =>", "CH5 + O =>"))
    assert "CH5" in run_tool("info", tmp_path / "chem.dat", status=1).stderr


def test_a_mechanism_is_converted_and_restricted(run_tool, every_path, tmp_path):
    (tmp_path / "chem.inp").write_text(re.sub(r"\bCH2O\b", "C,HO", every_path.read_text()))
    apart = "--thermo-out=therm.dat", "--transport-out=tran.dat"
    run_tool("mechanism", "chem.inp", "--out=b.inp", *apart, cwd=tmp_path)
    before = (tmp_path / "therm.dat").read_bytes()

    inputs = "mechanism", "b.inp", "--thermo=therm.dat", "--transport=tran.dat"
    run_tool(*inputs, "--out=c.yaml", "--species=H,C,HO", "--species=CO,HCO", cwd=tmp_path)
    ct = pytest.importorskip("cantera")
    gas = ct.Solution(tmp_path / "c.yaml")
    assert gas.species_names == ["H", "C,HO", "HCO", "CO"] and gas.viscosity > 0
    assert "NO" in run_tool(*inputs, "--out=d.inp", "--species=H,NO", status=2, cwd=tmp_path).stderr

    run_tool(*inputs, "--out=d.inp", "--species=H,CO", cwd=tmp_path)
    for flags in ["--out=therm.dat"], ["--out=d.inp", "--thermo-out=./therm.dat"]:
        assert "overwrite" in run_tool(*inputs, *flags, status=2, cwd=tmp_path).stderr
    assert (tmp_path / "therm.dat").read_bytes() == before


@pytest.mark.parametrize("name", ["a.inp", "a.yaml"])
def test_a_mechanism_may_be_gzipped(run_tool, every_path, tmp_path, name):
    run_tool("mechanism", every_path, "--out", name, cwd=tmp_path)
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress((tmp_path / name).read_bytes()))
    run_tool("mechanism", name, "--out=plain.inp", cwd=tmp_path)
    run_tool("mechanism", f"{name}.gz", "--out=packed.inp", cwd=tmp_path)
    assert (tmp_path / "packed.inp").read_text() == (tmp_path / "plain.inp").read_text()


@pytest.mark.filterwarnings("ignore:NasaPoly2")
def test_convert_adds_canteras_sources(run_tool, shared_dir, san_diego, tmp_path):
    with np.load(shared_dir / "poolfire" / "hot-states.npz") as data:
        pd.DataFrame({name: data[name][::300] for name in data.files}).to_csv(
            tmp_path / "in.csv", index=False
        )
    flags = *san_diego, "--add=rho", "--add=mu"
    assert not run_tool("convert", "in.csv", "--out=out.npz", *flags, cwd=tmp_path).stdout
    out = np.load(tmp_path / "out.npz")
    ct = pytest.importorskip("cantera")
    gas = ct.Solution(shared_dir / "mechanisms" / "sandiego-2016" / "cantera.yaml")
    states = ct.SolutionArray(gas, len(out["T"]))
    states.TPY = out["T"], out["p"], np.column_stack([out[name] for name in gas.species_names])
    capacity = states.density * states.cp_mass
    np.testing.assert_allclose(
        out["S_T"], states.heat_release_rate / capacity, rtol=1e-6, atol=1e-4
    )
    np.testing.assert_allclose(out["D"], states.thermal_conductivity / capacity, rtol=0.01)
    np.testing.assert_allclose(
        [out["rho"], out["mu"]], [states.density, states.viscosity], rtol=0.01
    )


def test_part_of_a_composition_is_refused(run_tool, small_data, san_diego, tmp_path):
    done = run_tool("convert", small_data, "--out", tmp_path / "out.npz", *san_diego, status=1)
    assert "part of the mass is missing" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_topology_may_be_a_mechanism(run_tool, small_data, san_diego, tmp_path):
    flags = san_diego[0].replace("--mechanism", "--topology"), san_diego[1], "--set=refit=false"
    run_tool("reduce", small_data, "--out", tmp_path, *flags, *QUICK)
    assert "HO2 + H" in (tmp_path / "report.html").read_text()


def test_a_case_is_reduced_and_gets_fields(run_tool, case, san_diego, tmp_path):
    flags = *san_diego[:2], "--variables=mm17", "--set=refit=false", *QUICK
    assert "no transport data" in run_tool("reduce", case, "--out", tmp_path, *flags).stderr
    targets = set(pd.read_csv(tmp_path / "metrics.csv").target)
    assert "S_PC1" in targets and "D" not in targets

    def written():
        return {path.name.removeprefix("pcrem_") for path in case.glob("2/pcrem_*")}

    run_tool("convert", case, "--out", case, *san_diego)
    assert {"S_T", "S_OH", "D"} <= written() and "T" not in written()
    run_tool("predict", tmp_path / "model.npz", case, "--out", case)
    assert {"PC1", "T", "T_error"} <= written()


def test_a_stopped_reduction_resumes(tool_path, run_tool, small_data, tmp_path):
    flags = *QUICK, "--set=steps=1500", "--set=refit=false", "--variables=T,O2,CO,OH"
    run_tool("reduce", small_data, "--out", tmp_path / "whole", *flags)
    checkpoint = tmp_path / "checkpoint"
    arguments = (
        "reduce",
        small_data,
        "--out",
        tmp_path / "parts",
        "--checkpoint",
        checkpoint,
        *flags,
    )
    command = [tool_path, *arguments, "--set=checkpoint_interval=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while not checkpoint.exists() and process.poll() is None:
            time.sleep(0.001)
        process.terminate()
        assert "same command to resume" in process.stderr.read()
    run_tool(*arguments)
    assert not checkpoint.exists()
    assert (tmp_path / "parts/model.npz").read_bytes() == (
        tmp_path / "whole/model.npz"
    ).read_bytes()
