"""Hybrid chemistry for n-heptane, through the tool, against Cantera."""

import warnings
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

ct = pytest.importorskip("cantera")
from tests.oracle import cantera_reactors as peer  # noqa: E402

PRESSURE = 20 * ct.one_atm


@pytest.fixture(scope="module")
def detailed(shared_dir):
    return shared_dir / "mechanisms" / "nheptane-llnl2" / "cantera.yaml"


@pytest.fixture(scope="module")
def out(run_tool, shared_dir, detailed, tmp_path_factory):
    """A short training on four ignitions, and runs at 700 K and at 725 K, which is not one."""
    out = tmp_path_factory.mktemp("hybrid")
    common = "--mechanism", detailed, "--quiet"
    sweep = "--fuel=C7H16", f"--p={PRESSURE}", "--T=685,700,715,735", "--set=add=none"
    run_tool("simulate", "ignition", *common, *sweep, "--out", out / "data.npz")
    training = "--foundation", shared_dir / "mechanisms" / "usc2" / "cantera.yaml"
    training += "--set=lm_steps=50", "--set=steps=2000", "--out", out / "model.npz"
    run_tool("hybrid", "train", out / "data.npz", *common, *training)
    run_tool("hybrid", "run", out / "model.npz", *common, "--T=700,725", "--out", out)
    return out


@pytest.fixture(scope="module")
def states(out):
    with np.load(out / "profiles.npz") as arrays:
        return pd.DataFrame(dict(arrays)).query("case == 0")


@pytest.fixture(scope="module")
def model(out):
    with np.load(out / "model.npz") as arrays:
        return dict(arrays)


def quietly(**source):
    with warnings.catch_warnings(action="ignore"):  # about the published polynomials
        return ct.Solution(**source, transport_model=None)


def test_delays_and_final_temperature(out, detailed, model):
    assert len(model["tracked"]) == 1 + 20
    gas = quietly(infile=detailed)
    for case, limit in zip(pd.read_csv(out / "cases.csv").itertuples(), (0.03, 0.05), strict=True):
        peer.mix(gas, "C7H16", 1, case.T0, PRESSURE)
        history = peer.ignite(gas, 0.02, 1e-5, 1e-18)
        assert case.first_delay == pytest.approx(history.first_peak(), rel=limit)
        assert case.delay == pytest.approx(history.peak(), rel=limit)
        assert case.T_final == pytest.approx(history.temperatures[-1], rel=0.01)
        assert case.delay_error == pytest.approx(case.delay / history.peak() - 1, abs=1e-3)


def test_the_run_ends_at_the_equilibrium_of_the_unburnt_mixture(states, model):
    gas = quietly(yaml=str(model["mechanism"]))
    peer.mix(gas, "C7H16", 1, 700, PRESSURE)
    elements = [gas.elemental_mass_fraction(element) for element in "CHON"]
    gas.equilibrate("HP")
    end = states.iloc[-1]
    assert end["T"] == pytest.approx(gas.T, rel=2e-3)
    gas.set_unnormalized_mass_fractions(end[gas.species_names].to_numpy())
    assert [gas.elemental_mass_fraction(e) for e in "CHON"] == pytest.approx(elements, rel=1e-4)


def test_profiles_follow_the_detailed_run(out, states):
    with np.load(out / "data.npz") as data:
        peaks = {
            name: data[name][data["case"] == 1].max() for name in ("HO2", "CH2O", "CO", "H2O2")
        }
    assert np.all(np.diff(states["t"]) > 0)
    for name, peak in peaks.items():
        from_foundation = name == "H2O2"
        assert states[name].max() == pytest.approx(peak, rel=0.3 if from_foundation else 0.08)
    assert 0.02 < states["fragments"].max() < states["C7H16"].max()
    assert states["fragments"].min() > -2e-3


def test_every_burnout_settles_without_swinging(run_tool, out, tmp_path):
    run_tool("hybrid", "run", out / "model.npz", "--T=685:735:2", "--quiet", "--out", tmp_path)
    with np.load(tmp_path / "profiles.npz") as arrays:
        runs = pd.DataFrame({name: arrays[name] for name in ("case", "T")}).groupby("case")["T"]
    assert (runs.max() - runs.last()).max() < 1
    assert runs.size().max() < 1.3 * runs.size().min()


def test_the_report_plots_both_runs(out):
    figures = ElementTree.parse(out / "report.html").findall(".//figure")
    assert len(figures) == 2
    titles = {text.text for text in figures[0].iter() if text.get("class") == "title start"}
    assert {"T", "HO2", "CH2O", "CH4", "Fragments"} <= titles


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("tracked", lambda a: a + 1),
        ("tracked", lambda a: np.r_[a[:-1], a[1]]),
        ("scales", lambda a: 0 * a),
        ("n_leaders", lambda a: a + 100),
        ("n_founded", lambda a: -a),
        ("ranges", lambda a: -a),
        ("damping", lambda a: a * np.nan),
        ("recipe", lambda _: np.array("other")),
        ("mechanism", lambda a: np.array(str(a)[:2000])),
    ],
)
def test_a_damaged_model_is_refused(run_tool, model, tmp_path, name, change):
    np.savez(tmp_path / "bad.npz", **model | {name: change(model[name])})
    done = run_tool("hybrid", "run", tmp_path / "bad.npz", "--out", tmp_path / "out", status=1)
    assert "bad.npz" in done.stderr
    assert name in done.stderr
    assert not (tmp_path / "out" / "cases.csv").exists()


def test_wrong_calls(run_tool, out, every_path, tmp_path):
    for words, arguments in {
        "train or run": ("fit", out / "data.npz"),
        "--mechanism": ("train", out / "data.npz"),
        "685 to 735 K": ("run", out / "model.npz", "--T=800"),
        "not trained with it": ("run", out / "model.npz", "--mechanism", every_path),
    }.items():
        assert words in run_tool("hybrid", *arguments, "--out", tmp_path / "x", status=2).stderr
