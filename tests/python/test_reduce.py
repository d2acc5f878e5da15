"""The whole job, which must give what the tool gives."""

import csv
import filecmp
import html
import os
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pcrem

# Bits agree only under one LAPACK, and a conda Python loads its own in place of the system's.
SAME_LAPACK = os.environ | {"LD_LIBRARY_PATH": f"{sys.base_prefix}/lib"}


def assert_same_results(ours, theirs):
    for name in "model.npz", "PCREM-15.npz", "metrics.csv", "ranking.csv", "candidates.csv":
        assert filecmp.cmp(ours / name, theirs / name, shallow=False), name


@pytest.fixture(scope="module")
def tool_output(run_tool, fire_path, quick, tmp_path_factory):
    out = tmp_path_factory.mktemp("tool")
    flags = [f"--set={key}={value}" for key, value in quick.items()]
    run_tool("reduce", fire_path, "--out", out, *flags, env=SAME_LAPACK)
    return out


def test_the_files_equal_the_tools(reduction, tool_output, tmp_path):
    reduction.save(tmp_path)
    assert_same_results(tmp_path, tool_output)


def test_the_tables_equal_the_tools(reduction, tool_output):
    with (tool_output / "ranking.csv").open() as file:
        rows = list(csv.DictReader(file))
    ranking = reduction.table("ranking")
    assert ranking["variable"].tolist() == [row["variable"] for row in rows]
    assert_allclose(ranking["importance"], [float(row["importance"]) for row in rows], rtol=1e-6)


def test_a_table_is_saved_as_the_tool_saves_it(reduction, tool_output, tmp_path):
    for name in "metrics", "candidates":
        reduction.table(name).save(tmp_path / "table.csv")
        assert filecmp.cmp(tmp_path / "table.csv", tool_output / f"{name}.csv", shallow=False)
    with pytest.raises(pcrem.ArgumentError, match="'b' has shape"):
        pcrem.Table(a=[1, 2], b=["x"]).save(tmp_path / "table.csv")


def test_predictions_equal_the_tools(run_tool, tool_output, fire_path, tmp_path):
    path = tool_output / "PCREM-15.npz"
    run_tool("predict", path, fire_path, "--out", tmp_path / "predicted.npz")
    model = pcrem.load(path)
    with np.load(tmp_path / "predicted.npz") as predicted:
        expected = np.column_stack([predicted[name] for name in model.targets])
    assert_array_equal(model.predict(fire_path).to_array(model.targets), expected)
    assert_array_equal(pcrem.Model(path).evaluate_states(fire_path), expected)
    error = np.abs(model.evaluate(model.project(fire_path)) - expected)
    assert np.all(error <= 1e-4 * np.abs(expected).max(axis=0))


def test_the_example_gives_the_tools_results(
    root, python_environment, run_tool, poolfire_sample, tmp_path
):
    settings = ["steps=100", "stability_runs=0", "sensitivity_rows=500"]
    script = root / "bindings/python/examples/poolfire.py"
    command = [sys.executable, script, poolfire_sample, tmp_path / "python", *settings]
    printed = subprocess.check_output(command, env=python_environment, text=True)
    assert float(printed.split("Mean error in T:")[1].split()[0]) < 20
    flags = ["--pcs=10", "--keep=15", *(f"--set={setting}" for setting in settings)]
    run_tool("reduce", poolfire_sample, "--out", tmp_path / "c", *flags, env=SAME_LAPACK)
    assert_same_results(tmp_path / "python", tmp_path / "c")


def test_the_steps_give_what_the_whole_does(reduction, fire, quick):
    model = pcrem.Surrogate(**quick).fit(fire).model_
    assert model.to_bytes() == reduction.model().to_bytes()
    assert_array_equal(model.score(fire, "held_out")["r2"], reduction.table("metrics")["r2"])
    held_out = model.split(fire, "held_out")
    assert_array_equal(held_out["T"], pcrem.Dataset(fire).split("held_out", **quick)["T"])
    sensitivity = pcrem.Sensitivity(model, fire, **quick)
    ranking = sensitivity.ranking()
    assert sensitivity.matrix()["target"].tolist() == list(model.targets)
    assert sensitivity.stability(sensitivity)["worst_rank"].tolist() == list(range(1, 19))
    assert sensitivity.retain_share(1).name == "PCREM-17"
    assert sensitivity.retain(15).name == "PCREM-15"
    candidate = sensitivity.without(["HO2", "H2O2"])
    assert candidate.describe()["variable"].tolist() == ranking["variable"].tolist()
    topology = pcrem.Topology.parse("I: H + O2 -> HO2\nII: 2 H2 + O2 -> 2 H2O")
    assert topology.classify(candidate)["closure"].tolist() == ["ann", "direct"]
    assert set(pcrem.Topology("mm17").classify()["closure"]) == {"direct"}
    refitted = candidate.refit(fire, **quick)
    assert set(model.variables) - set(refitted.variables) == {"HO2", "H2O2"}


def test_options_take_python_values(fire, quick):
    options = {"drop": [["HO2"], ("HO2", "H")], "refit": False, "weights": {"T": np.float32(2)}}
    reduction = pcrem.reduce(fire, **quick | options | {"keep": range(12, 14)})
    names = sorted(reduction.table("candidates")["name"])
    assert names == ["PCREM-12", "PCREM-13", "PCREM-15", "PCREM-16"]
    with pytest.raises(pcrem.ArgumentError, match="refit was false"):
        reduction.model("PCREM-16")


def test_a_notebook_shows_the_report_and_tables(reduction):
    assert html.unescape(reduction._repr_html_().split('"')[-2]) == reduction.report()
    table = pcrem.Table(name=np.array(["<b>"]), value=np.array([0.5]))
    assert "<td>&lt;b&gt;</td><td>0.5</td>" in table._repr_html_()
    assert repr(table) == "name  value\n<b>   0.5"


def test_tables_become_frames(reduction):
    pandas = pytest.importorskip("pandas")
    table = reduction.table("metrics")
    assert pandas.DataFrame(table).equals(table.to_pandas())
    assert table.to_pandas().iloc[0].to_dict() == table.rows()[0]
