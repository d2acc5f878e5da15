"""Help, and wrong calls."""

import re
from pathlib import Path

import pytest


def test_version(run_tool):
    assert re.match(r"pcrem \d+\.\d+\.\d+ ", run_tool("--version").stdout)


@pytest.mark.parametrize("command", ["reduce", "predict", "info", "convert", "mechanism"])
def test_help_is_complete_and_fits_the_screen(run_tool, command):
    assert f"pcrem {command} " in run_tool("--help").stdout
    text = run_tool(command, "--help").stdout
    assert "--threads N" in text
    assert ("--pcs N" in text) == ("stability_runs" in text) == (command == "reduce")
    assert ("--split random|time|order|case " in text) == (command == "reduce")
    assert max(map(len, text.splitlines())) <= 100


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "no command"),
        ("shrink", "no command 'shrink'"),
        ("reduce", "an argument is missing"),
        ("reduce a.npz", "--out is missing"),
        ("mechanism a.inp b.inp --out o", "unexpected argument b.inp"),
        ("hybrid run a.npz b.npz --out o", "not also b.npz"),
        ("reduce a.npz --out", "--out needs a value"),
        ("reduce a.npz --out --quiet", "--out needs a value"),
        ("reduce a.npz --out o --pc 3", "no flag --pc"),
        ("reduce a.npz --out o --pcs three", "'three' is not an integer"),
        ("reduce a.npz --out o --variance 99.9", "99.9"),
        ("reduce a.npz --out o --pcs 3 --variance 0.9", "not both"),
        ("reduce a.npz --out o --set steps", "key=value"),
        ("reduce a.npz --out o --set stepz=3", "did you mean 'steps'"),
        ("convert a.npz --out o.csv --add rho", "--mechanism is missing"),
        ("reduce a.npz --out o --thermo therm.dat", "--mechanism is missing"),
        ("info a.npz --pcs 3", "info has no flag --pcs"),
        ("predict m.npz --out o.csv", "an argument is missing"),
    ],
)
def test_wrong_call(run_tool, tmp_path, arguments, words):
    done = run_tool(*arguments.split(), status=2, cwd=tmp_path)
    assert words in done.stderr
    assert done.stdout == ""
    assert list(tmp_path.iterdir()) == []


def test_failed_write_to_stdout_is_a_failure(run_tool, small_data):
    with Path("/dev/full").open("w") as full:
        assert "standard output" in run_tool("info", small_data, status=1, stdout=full).stderr
