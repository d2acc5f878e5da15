"""pcrem simulate and skeletal, and the example that runs the paper's sweep."""

import subprocess

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def hydrogen(poolfire_sample):
    return poolfire_sample.with_name("hydrogen.inp")


@pytest.fixture
def simulate(run_tool, hydrogen, tmp_path):
    def run(reactor, *flags, out="h.npz", **keywords):
        common = ["--mechanism", hydrogen, "--fuel=H2", "--out", tmp_path / out, "--quiet"]
        return run_tool("simulate", reactor, *common, *flags, **keywords)

    return run


def test_a_sweep_has_every_combination(simulate, tmp_path):
    flags = ["--T=1000:1200:100", "--p=1e5", "--p=2e5", "--oxidizer=O2:1,N2:3", "--rows=10"]
    done = simulate("ignition", *flags, out="h.csv")
    cases, data = pd.read_csv(tmp_path / "h-cases.csv"), pd.read_csv(tmp_path / "h.csv")
    assert list(cases.T0) == [1000, 1100, 1200] * 2
    assert list(data.columns[:5]) == ["t", "case", "p", "T", "H2"]
    assert {"S_T", "S_OH"} < set(data.columns)
    assert list(data.p[::10]) == list(cases.p) == [1e5] * 3 + [2e5] * 3
    assert list(data["T"][9::10]) == pytest.approx(list(cases.T_final))
    assert done.stdout.count(" ignited") == 6
    assert done.stderr == ""


def test_the_columns_of_the_inlet_are_not_state(simulate, run_tool, tmp_path):
    simulate("psr", "--T=900", "--tau=1e-3", "--rows=10")
    lines = run_tool("info", tmp_path / "h.npz").stdout.splitlines()
    roles = dict(line.split()[:2] for line in lines if len(line.split()) > 2)
    assert {roles[name] for name in ("tau", "inlet_T", "inlet_H2", "inlet_O2")} == {"other"}


def test_a_failed_case_is_reported_and_the_rest_are_saved(simulate, tmp_path):
    done = simulate("ignition", "--T=300,1200", "--set=reactor_steps=100", status=1)
    assert done.stderr.startswith("pcrem: case 1 failed")
    assert set(np.load(tmp_path / "h.npz")["case"]) == {0}
    assert list(pd.read_csv(tmp_path / "h-cases.csv").status) == ["unignited", "failed"]


@pytest.mark.parametrize(
    ("flags", "out", "words"),
    [(["--p=20"], "h.npz", "pressures"), ([], "h.txt", ".npz or .csv")],
)
def test_wrong_calls_write_nothing(simulate, tmp_path, flags, out, words):
    assert words in simulate("ignition", "--T=1000", *flags, out=out, status=2).stderr
    assert not list(tmp_path.iterdir())


def test_the_example_takes_other_settings(build_dir, hydrogen, tmp_path):
    example = build_dir / "examples" / "reactors" / "paper_sweep"
    settings = ["fuel=H2", "phi=1", "rows_per_case=3"]
    subprocess.run([example, hydrogen, "a.npz", "a.csv", *settings], cwd=tmp_path, check=True)
    cases = pd.read_csv(tmp_path / "a.csv")
    assert cases.reactor.value_counts().to_dict() == {"ignition": 16, "psr": 64}
    assert len(np.load(tmp_path / "a.npz")["T"]) == 240


def test_a_skeletal_mechanism_is_not_reduced_onto_itself(simulate, run_tool, hydrogen, tmp_path):
    simulate("ignition", "--T=1300", "--rows=20")
    call = ["skeletal", tmp_path / "h.npz", "--error=0.05", "--out", tmp_path, "--mechanism"]
    assert "sensitivity" in run_tool(*call, hydrogen).stdout
    assert "would overwrite" in run_tool(*call, tmp_path / "skeletal.inp", status=2).stderr


def test_a_skeleton_that_yaml_cannot_hold_is_still_saved(simulate, run_tool, hydrogen, tmp_path):
    simulate("ignition", "--T=1300", "--rows=20")
    ordered = tmp_path / "ordered.inp"
    ordered.write_text(hydrogen.read_text().replace("15000.0\n", "15000.0\nFORD /O2 0.99/\n"))
    run_tool("skeletal", tmp_path / "h.npz", "--mechanism", ordered, "--out", tmp_path)
    assert "FORD" in (tmp_path / "skeletal.inp").read_text()
    assert (tmp_path / "skeletal.yaml").read_text().startswith("# Use skeletal.inp: ")
