"""pcrem info, convert and predict."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest


def test_info_describes_a_dataset(run_tool, small_data, columns):
    text = run_tool("info", small_data).stdout
    assert f"{len(columns['T'])} rows and 41 columns" in text
    shown = [float(word) for word in re.search(r"\n +T +state(.*)", text)[1].split()]
    t = columns["T"]
    assert shown == pytest.approx([t.min(), t.mean(), t.max()], rel=1e-4)


def test_info_describes_a_model(run_tool, paper_run):
    text = run_tool("info", paper_run[0] / "PCREM-15.npz").stdout
    assert "a model of 10 PCs and 29 targets" in text
    assert re.search(r"CH3CHOH +retrieved +10-", text)


def test_a_cut_or_absent_file_is_named(run_tool, paper_run, small_data, tmp_path):
    cut = tmp_path / "cut.npz"
    cut.write_bytes((paper_run[0] / "model.npz").read_bytes()[:5000])
    assert "cut.npz" in run_tool("info", cut, status=1).stderr
    out = tmp_path / "out.csv"
    assert "cut.npz" in run_tool("predict", cut, small_data, "--out", out, status=1).stderr
    assert "absent.csv" in run_tool("info", tmp_path / "absent.csv", status=1).stderr
    assert not out.exists()


def test_convert_loses_nothing(run_tool, small_data, columns, tmp_path):
    run_tool("convert", small_data, "--out", tmp_path / "a.csv", "--rename", "T=temperature")
    assert "temperature" in pd.read_csv(tmp_path / "a.csv")
    run_tool("convert", tmp_path / "a.csv", "--out", tmp_path / "b.npz", "--rename=temperature=T")
    back = np.load(tmp_path / "b.npz")
    assert back.files == list(columns)
    for name, values in columns.items():
        assert np.array_equal(back[name].astype(np.float32), values)


def test_predict_reconstructs_the_state(run_tool, paper_run, small_data, columns, tmp_path):
    run_tool("predict", paper_run[0] / "model.npz", small_data, "--out", tmp_path / "out.csv")
    predicted = pd.read_csv(tmp_path / "out.csv")
    assert list(predicted) == list(pd.read_csv(paper_run[0] / "metrics.csv").target.unique())
    assert np.std(predicted["T"] - columns["T"]) < 0.1 * np.std(columns["T"])


def test_predict_names_a_missing_column(run_tool, paper_run, columns, tmp_path):
    np.savez(tmp_path / "in.npz", **{k: v for k, v in columns.items() if k != "HO2"})
    model = paper_run[0] / "model.npz"
    done = run_tool("predict", model, "in.npz", "--out", "out.csv", status=1, cwd=tmp_path)
    assert "HO2" in done.stderr


def test_an_input_is_never_overwritten(run_tool, paper_run, small_data, tmp_path):
    data = shutil.copy(small_data, tmp_path / "data.npz")
    model = paper_run[0] / "model.npz"
    done = run_tool("predict", model, data, "--out", "./data.npz", status=2, cwd=tmp_path)
    assert "overwrite" in done.stderr
    assert data.read_bytes() == small_data.read_bytes()


def test_the_file_of_a_flag_is_an_input_too(run_tool, tmp_path):
    for name in "state.csv", "rates.csv":
        (tmp_path / name).write_text("T,H2\n300,0.5\n")
    flags = "--sources=rates.csv", "--out=./rates.csv"
    assert "overwrite" in run_tool("convert", "state.csv", *flags, status=2, cwd=tmp_path).stderr


@pytest.mark.parametrize("out", ["earlier.npz", "flagged.npz"])
def test_retraining_spares_its_inputs(run_tool, tmp_path, out):
    (tmp_path / out).touch()
    flags = "--mechanism=chem.inp", "--retrain=earlier.npz", "--flagged=flagged.npz", f"--out={out}"
    assert "overwrite" in run_tool("closure", "data.npz", *flags, status=2, cwd=tmp_path).stderr


def test_several_files_are_one_dataset(run_tool, tmp_path):
    (tmp_path / "a.csv").write_text("T,O2\n300,0.2\n")
    (tmp_path / "b.csv").write_text("O2,T\n0.1,400\n")
    assert "2 rows" in run_tool("info", "a.csv", "b.csv", cwd=tmp_path).stdout
    run_tool("convert", "a.csv", "--pressure", "2e5", "b.csv", "--out=c.csv", cwd=tmp_path)
    assert pd.read_csv(tmp_path / "c.csv").to_numpy().tolist() == [[300, 0.2, 2e5], [400, 0.1, 2e5]]
    run_tool("convert", "a.csv", "b.csv", "--out=b.csv", status=2, cwd=tmp_path)
