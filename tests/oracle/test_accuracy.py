"""The accuracy of the default recipe on the whole pool fire."""

import pytest

from tests.oracle import accuracy


@pytest.mark.slow
@pytest.mark.parametrize(
    ("split", "measure"), [("random", accuracy.random_split), ("time", accuracy.time_split)]
)
def test_held_out_rows_meet_the_targets(run_tool, shared_dir, tmp_path, split, measure):
    flags = ["--pcs=10", f"--split={split}", "--set=stability_runs=0", "--set=refit=false"]
    run_tool("reduce", shared_dir / "poolfire" / "samples.npz", "--out", tmp_path, *flags)
    figures = measure(tmp_path / "metrics.csv")
    print(*figures, sep="\n")
    assert [str(figure) for figure in figures if not figure.met] == []
