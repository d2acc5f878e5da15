"""pcrem reduce: its files, its words and its failures."""

import os
import pty
import re
import resource
import signal
import subprocess

import numpy as np
import pandas as pd
import pytest

HEADERS = {
    "variance": "pc,eigenvalue,cumulative",
    "metrics": "target,units,subset,rmse,nrmse,mae,r2,max_ae,relative_l1",
    "ranking": "variable,importance,cumulative",
    "candidates": "name,retained,retrieved,directly_closed,ann_closed",
}


def contents(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def test_files_have_the_promised_names_and_columns(paper_run):
    out, _ = paper_run
    models = {path.stem for path in out.glob("*.npz")}
    assert models == {"model", "PCREM-16", "PCREM-15", "PCREM-13"}
    for name, header in HEADERS.items():
        assert (out / f"{name}.csv").read_text().startswith(header)
    assert pd.read_csv(out / "sensitivity.csv", index_col=0).shape == (29, 18)


def test_the_papers_species_give_its_table_5(paper_run):
    candidates = pd.read_csv(paper_run[0] / "candidates.csv")
    assert [len(names.split()) for names in candidates.retained] == [16, 15, 13]
    assert [len(labels.split()) for labels in candidates.directly_closed] == [13, 12, 8]
    assert [len(labels.split()) for labels in candidates.ann_closed] == [2, 3, 7]
    assert set(candidates.retrieved[2].split()) == {"CH3CH2O", "CH3CHOH", "HO2", "C2H2"}


def test_summaries_agree_with_the_tables_they_summarise(paper_run):
    out, _ = paper_run
    metrics = pd.read_csv(out / "metrics.csv")
    sources = metrics[metrics.target.str.startswith("S_")].set_index(["units", "subset", "target"])
    r2 = sources.r2.sort_index()["scaled", "all"]
    l1 = sources.relative_l1.sort_index()["physical", "hot"]
    summary = pd.read_csv(out / "accuracy.csv", index_col="kind").loc["source"]
    assert summary.worst_target == r2.idxmin()
    assert summary.median_r2 == pytest.approx(r2.median())
    assert summary.median_hot_l1 == pytest.approx(l1.median())

    importance = pd.read_csv(out / "ranking.csv", index_col="variable").importance
    for row in pd.read_csv(out / "candidates.csv").itertuples():
        assert row.importance == pytest.approx(1 - importance[row.retrieved.split()].sum())


def test_retrieval_errors_are_those_of_the_saved_model(
    paper_run, run_tool, poolfire_sample, tmp_path
):
    out, _ = paper_run
    sample = dict(np.load(poolfire_sample))
    late = sample["t"] > 4.01
    candidate = pd.read_csv(out / "candidates.csv", index_col="name").loc["PCREM-13"]
    retained = {name: sample[name][late] for name in ["T", *candidate.retained.split()]}
    np.savez(tmp_path / "in.npz", **retained)
    run_tool("predict", out / "PCREM-13.npz", tmp_path / "in.npz", "--out", tmp_path / "out.npz")
    predicted = np.load(tmp_path / "out.npz")

    table = pd.read_csv(out / "retrieval.csv").query("units == 'physical' and subset == 'all'")
    table = table.query("candidate == 'PCREM-13' and kind == 'retrieved'")
    assert len(table) == 4
    for row in table.itertuples():
        error = predicted[row.target] - sample[row.target][late].astype(float)
        assert row.rmse == pytest.approx(np.sqrt(np.mean(error**2)), rel=1e-4)
    assert candidate.worst_retrieved_r2 == pytest.approx(table.r2.min())


def test_results_go_to_stdout_and_progress_to_stderr(paper_run):
    out, done = paper_run
    ranking = pd.read_csv(out / "ranking.csv").variable
    printed = done.stdout.split("Ranking\n")[1].splitlines()[1:19]
    assert [line.split()[0] for line in printed] == list(ranking)
    assert re.search(r"PCREM-13 +8 +7 ", done.stdout)
    assert done.stdout.endswith(f"Report: {out}/report.html\n")
    percents = [int(re.match(r" *(\d+) % \w", line)[1]) for line in done.stderr.splitlines()]
    assert percents == sorted(percents)
    assert 5 < len(percents) < 30


def test_a_terminal_gets_one_line_that_is_cleared(tool_path, small_data, tmp_path):
    ours, theirs = pty.openpty()
    flags = ["--set=steps=20", "--set=stability_runs=0", "--set=refit=false"]
    command = [tool_path, "reduce", small_data, "--out", tmp_path, *flags]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=theirs, check=True, timeout=300)
    os.write(theirs, b"$")
    shown = b""
    while not shown.endswith(b"$"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"% training" in shown
    assert b"\n" not in shown
    assert shown.endswith(b"\r\x1b[K$")


def test_by_default_the_last_of_the_ranking_are_dropped(reduce_quickly, columns, tmp_path):
    assert reduce_quickly(columns, "--set=refit=false").stderr == ""
    ranking = list(pd.read_csv(tmp_path / "out/ranking.csv").variable)
    droppable = [name for name in ranking if name not in ("T", "O2", "C2H5OH")]
    candidates = pd.read_csv(tmp_path / "out/candidates.csv")
    assert [names.split() for names in candidates.retrieved] == [droppable[-n:] for n in (1, 2, 4)]
    assert list(candidates.runs_agreeing) == [1, 1, 1]


def test_absent_species_do_not_count_as_a_reduction(reduce_quickly, columns, tmp_path):
    nothing = np.zeros_like(columns["T"])
    reduce_quickly(columns | {"AR": nothing, "S_AR": nothing}, "--set=refit=false")
    first = (tmp_path / "out" / "candidates.csv").read_text().splitlines()[1].split(",")
    assert first[0] == "PCREM-16"
    assert "AR" in first[2].split()


def test_repeated_flags_are_joined(reduce_quickly, columns, tmp_path):
    reduce_quickly(columns, "--drop", "HO2", "--drop=H2O2", "--keep", 16, "--keep=12")
    candidates = pd.read_csv(tmp_path / "out/candidates.csv", index_col="name")
    assert list(candidates.index) == ["PCREM-16", "PCREM-12", "PCREM-15"]
    assert set(candidates.retrieved["PCREM-15"].split()) == {"HO2", "H2O2"}


def test_without_sources_the_scalars_are_reduced(reduce_quickly, columns, tmp_path):
    scalars = {name: values for name, values in columns.items() if not name.startswith("S_")}
    assert "no source columns" in reduce_quickly(scalars, "--keep=16").stdout
    assert pd.read_csv(tmp_path / "out/metrics.csv").target.nunique() == 19


def test_a_topology_file_is_used(reduce_quickly, columns, tmp_path):
    path = tmp_path / "reactions.txt"
    path.write_text("a: CO + OH -> CO2 + H\nb: H2O2 -> 2 OH\n")
    reduce_quickly(columns, "--topology", path, "--drop=H2O2")
    row = pd.read_csv(tmp_path / "out/candidates.csv").iloc[0]
    assert (row.directly_closed, row.ann_closed) == ("a", "b")


def test_bad_data_is_named_and_nothing_is_written(reduce_quickly, columns, tmp_path):
    broken = columns | {"S_OH": columns["S_OH"].copy()}
    broken["S_OH"][17] = np.nan
    assert re.search(r"S_OH", reduce_quickly(broken, status=1).stderr)
    assert "rows" in reduce_quickly({k: v[-3:] for k, v in columns.items()}, status=1).stderr
    assert "30" in reduce_quickly(columns, "--pcs=30", status=1).stderr
    assert "CH4" in reduce_quickly(columns, "--drop=CH4", status=2).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("out", ["file", "file/below"])
def test_an_unwritable_out_is_found_first(run_tool, tmp_path, out):
    (tmp_path / "file").touch()
    done = run_tool("reduce", "absent.npz", "--out", out, status=1, cwd=tmp_path)
    assert f"cannot write to {out}" in done.stderr


def test_a_failed_write_leaves_the_earlier_results(reduce_quickly, columns, tmp_path):
    reduce_quickly(columns, "--keep=16")
    before = contents(tmp_path / "out")
    limit = len(before["report.html"]) * 3 // 4

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    done = reduce_quickly(columns, "--keep=15", "--seed=1", status=1, preexec_fn=limit_files)
    assert "too large" in done.stderr
    assert contents(tmp_path / "out") == before


def test_ctrl_c_cancels(tool_path, small_data, tmp_path):
    flags = ["--set=steps=100000000", "--set=patience=1000000"]
    with subprocess.Popen(
        [tool_path, "reduce", small_data, "--out", tmp_path / "out", *flags],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert any("training" in line for line in process.stderr)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=20) == 1
            assert "cancelled" in process.stderr.read()
        finally:
            process.kill()
    assert list(tmp_path.iterdir()) == []


def test_a_fit_spoilt_by_one_row_is_told_from_a_poor_one(reduce_quickly, columns, tmp_path):
    noise = np.random.default_rng(0).random(len(columns["T"]))
    spike = columns["T"].copy()
    spike[-1] = 1e6
    data = {name: columns[name] for name in ("T", "O2", "CO")} | {"mu": noise, "Qdot": spike}
    reduce_quickly(data, "--extra=mu,Qdot", "--split=order", "--set=refit=false")
    notes = pd.read_csv(tmp_path / "out/notes.csv", index_col="topic").note
    assert notes.outliers.endswith(": Qdot.")
    assert notes.accuracy.endswith(": mu.")
