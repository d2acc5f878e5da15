"""Predictions, metrics, sensitivities and the ranking, against NumPy's run of the saved model."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest

from tests.oracle.numpy_model import Model


def read_csv(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def usual_run(fire, reduce_columns):
    return reduce_columns(fire, "split=time", "sensitivity_rows=1000000")


def assert_predicts_as_numpy(run_tool, out, columns, pressure=None):
    run_tool("predict", out / "model.npz", out / "data.npz", "--out", out / "predicted.npz")
    model = Model(out / "model.npz")
    expected = model.evaluate(model.project(model.states(columns)), pressure)
    with np.load(out / "predicted.npz") as predicted:
        assert predicted.files == model.targets
        for name, values in zip(model.targets, expected.T, strict=True):
            # The library computes in single precision.
            tolerance = 1e-4 * np.ptp(values)
            np.testing.assert_allclose(predicted[name], values, 0, tolerance, err_msg=name)


@pytest.mark.parametrize(
    "settings",
    [
        [],
        ["recipe=paper", "batch=100"],
        ["outputs=5", "hidden=9,20,7", "activations=relu,sigmoid,swish", "extra=S_T"],
    ],
    ids=["default", "paper", "shared"],
)
def test_predictions(run_tool, fire, reduce_columns, settings):
    assert_predicts_as_numpy(run_tool, reduce_columns(fire, *settings), fire)


def test_predictions_with_pressure(run_tool, fire, reduce_columns):
    columns = fire | {"p": np.random.default_rng(1).uniform(1e5, 4e5, len(fire["T"]))}
    assert_predicts_as_numpy(run_tool, reduce_columns(columns), columns, columns["p"])


def true_targets(model, columns):
    sources = model.states(columns, "S_") / model.arrays["scale"] @ model.arrays["loadings"]
    return np.column_stack([model.states(columns), sources, columns["D"]])


def figures_of(truth, guess, scale):
    error = np.abs(guess - truth)
    rmse = np.sqrt(np.mean(error**2))
    return {
        "rmse": scale * rmse,
        "nrmse": rmse / np.ptp(truth),
        "mae": scale * error.mean(),
        "r2": 1 - rmse**2 / truth.var(),
        "max_ae": scale * error.max(),
        "relative_l1": error.sum() / np.abs(truth).sum(),
        "rows": len(truth),
    }


def test_metrics_are_those_of_the_last_fifth_of_the_times(run_tool, fire, usual_run, tmp_path):
    model = Model(usual_run / "model.npz")
    truth = dict(zip(model.targets, true_targets(model, fire).T, strict=True))
    run_tool(
        "predict", usual_run / "model.npz", usual_run / "data.npz", "--out", tmp_path / "p.npz"
    )
    with np.load(tmp_path / "p.npz") as archive:
        guess = dict(archive)
    times = np.unique(fire["t"])
    held_out = fire["t"] >= times[-round(len(times) / 5)]
    subsets = {"all": held_out, "hot": held_out & (fire["T"] > fire["T"].min() + 200)}

    table = read_csv(usual_run / "metrics.csv")
    assert len({(row["target"], row["units"], row["subset"]) for row in table}) == 4 * 29
    for row in table:
        name, rows = row["target"], subsets[row["subset"]]
        scale = 2 / np.ptp(truth[name]) if row["units"] == "scaled" else 1
        expected = figures_of(truth[name][rows], guess[name][rows], scale)
        assert {key: float(row[key]) for key in expected} == pytest.approx(expected, 1e-7, 0), row


def sensitivities(model, columns, by_range):
    states = model.states(columns)
    half_ranges = np.ptp(true_targets(model, columns), axis=0) / 2
    slopes = []
    for only in np.eye(len(model.variables)):
        step = 0.05 * only * (np.ptp(states, axis=0) if by_range else states)
        up, down = (model.evaluate(model.project(states + sign * step)) for sign in (1, -1))
        slopes.append(np.sqrt(np.mean(((up - down) / half_ranges / 0.1) ** 2, axis=0)))
    return np.column_stack(slopes)


def assert_ranks_as_numpy(out, columns, by_range, weights):
    model = Model(out / "model.npz")
    expected = sensitivities(model, columns, by_range)
    matrix = read_csv(out / "sensitivity.csv")
    assert [row["target"] for row in matrix] == model.targets
    found = [[float(row[name]) for name in model.variables] for row in matrix]
    np.testing.assert_allclose(found, expected, rtol=1e-3, atol=1e-5)

    importance = np.sqrt(np.array([weights.get(name, 1) for name in model.targets]) @ expected**2)
    shares = dict(zip(model.variables, importance / importance.sum(), strict=True))
    ranking = read_csv(out / "ranking.csv")
    assert sorted(row["variable"] for row in ranking) == sorted(shares)
    ranked = np.array([shares[row["variable"]] for row in ranking])
    np.testing.assert_allclose(ranked, np.sort(ranked)[::-1], rtol=1e-3)
    np.testing.assert_allclose([float(row["importance"]) for row in ranking], ranked, rtol=1e-3)
    np.testing.assert_allclose(
        [float(row["cumulative"]) for row in ranking], ranked.cumsum(), rtol=1e-3
    )


def test_sensitivity_and_ranking(fire, usual_run):
    assert_ranks_as_numpy(usual_run, fire, False, {})


def test_sensitivity_by_range_and_a_weighted_ranking(fire, reduce_columns):
    settings = ["sensitivity_rows=1000000", "perturb_by=range", "weights=OH=30,S_PC1=0"]
    assert_ranks_as_numpy(reduce_columns(fire, *settings), fire, True, {"OH": 30, "S_PC1": 0})


MANUAL = Path(__file__).resolve().parents[2] / "docs" / "model-file.md"


def test_the_manual_lists_every_array(usual_run):
    names = Model(usual_run / "model.npz").arrays
    general = {re.sub(r"\d+$", "<l>", re.sub(r"^network\d+", "network<n>", name)) for name in names}
    assert (
        set(re.findall(r"^\| `([\w<>]+)` \| (?:text|int|float)", MANUAL.read_text(), re.M))
        == general
    )


def test_the_manuals_code_evaluates_a_model(fire, usual_run, monkeypatch):
    monkeypatch.chdir(usual_run)
    names = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.S)[1], names)
    model = Model(usual_run / "model.npz")
    expected = model.evaluate(model.project(model.states(fire)))
    np.testing.assert_allclose(names["values"], expected, 1e-6, 1e-15)
