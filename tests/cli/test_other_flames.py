"""Default settings on flames that are not the ethanol fire."""

import csv

import numpy as np
import pytest

ONCE = ["--set=stability_runs=0", "--set=refit=false", "--threads=1", "--quiet"]
ALKENES = [f"C{n}H{2 * n}" for n in range(2, 20)]


def read(path, key):
    with path.open(newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


@pytest.fixture
def premixed():
    """Twelve made-up rich methane flames, with a short-lived radical and traces of alkenes."""
    random = np.random.default_rng(0)
    case = np.repeat(np.arange(12.0), 200)
    burnt = random.random(case.size)
    fuel, rate = 0.07 + 0.001 * case, 1e3 * burnt * (1 - burnt)
    ends = {"T": (300, 2000), "CH4": (fuel, 0), "O2": (0.21, 0), "CO": (0, 1.3 * fuel)}
    ends |= {"H2O": (0, 0.12), "N2": (0.79 - fuel, 0.79 - fuel)}
    columns = {"case": case, "AR": 1e-13 * random.random(case.size), "S_AR": 0 * rate}
    for name, (first, last) in ends.items():
        columns |= {name: first + (last - first) * burnt, f"S_{name}": (last - first) * rate}
    columns |= {"HCO": 1e-6 * rate, "S_HCO": 1e3 * random.standard_normal(case.size)}
    for name in ALKENES:
        columns |= {name: 1e-9 * random.random(case.size), f"S_{name}": 0 * rate}
    return columns


def test_minor_species_neither_add_pcs_nor_drown_their_sources(premixed, reduce_quickly, tmp_path):
    reduce_quickly(premixed, "--set=steps=400", "--set=refit=false")
    accuracy = read(tmp_path / "out" / "accuracy.csv", "kind")
    assert int(accuracy["minor"]["targets"]) == 1 + len(ALKENES)
    assert int(accuracy["source"]["targets"]) <= 3
    assert float(accuracy["source"]["worst_r2"]) > 0.99
    assert float(accuracy["state"]["worst_r2"]) > 0.99  # whatever the noise in AR does
    for candidate in read(tmp_path / "out" / "candidates.csv", "name").values():
        assert {"AR", "HCO", *ALKENES} <= set(candidate["retrieved"].split())

    reduce_quickly(premixed, "--set=refit=false", "--set=trace=0", "--set=stiffness=0")
    assert int(read(tmp_path / "out" / "accuracy.csv", "kind")["source"]["targets"]) > len(ALKENES)


def test_a_small_candidate_damps_what_its_whole_mechanism_did(premixed, reduce_quickly, tmp_path):
    reduce_quickly(premixed, "--drop", ",".join(ALKENES[5:]))
    (candidate,) = read(tmp_path / "out" / "candidates.csv", "name").values()
    assert int(candidate["pcs"]) <= 3


def test_nitrogen_co_and_noise_are_seen_for_what_they_are(premixed, reduce_quickly, tmp_path):
    reduce_quickly(premixed, "--variables=T,CH4,O2,CO,H2O,N2,AR", "--set=refit=false")
    notes = read(tmp_path / "out" / "notes.csv", "topic")
    assert notes["fuel"]["note"].endswith(": CH4.")
    assert notes["constant"]["note"].endswith(": AR.")
    assert "whole cases" in notes["split"]["note"]
    assert float(read(tmp_path / "out" / "ranking.csv", "variable")["N2"]["importance"]) < 0.4


def test_elimination_chooses_no_minor_species_unless_told(premixed, run_tool, tmp_path):
    np.savez(tmp_path / "data.npz", **{name: values[::8] for name, values in premixed.items()})

    def scored(*flags):
        run_tool("select", "manifold", tmp_path / "data.npz", "--out", tmp_path, "--quiet", *flags)
        return set(read(tmp_path / "scores.csv", "species"))

    assert scored() == {"CH4", "O2", "CO", "H2O", "N2", "AR"}
    assert "HCO" in scored("--protect=HCO")
    assert len(scored("--count=8", "--set=manifold_rows=50")) > 20


def test_a_crowded_report_still_shows_the_major_species(premixed, reduce_quickly, tmp_path):
    random = np.random.default_rng(1)
    alkanes = {f"C{n}H{2 * n + 2}": 1e-9 * random.random(2400) for n in range(2, 30)}
    printed = reduce_quickly(premixed | alkanes, "--set=refit=false").stdout
    parity = (tmp_path / "out" / "report.html").read_text().split("The scalars: recon")[0]
    assert ">H2O<" in parity.split("<figure")[-1]
    assert "... and 14 more" in printed


def test_the_sources_of_unseen_heptane_ignitions_are_fitted(run_tool, shared_dir, tmp_path):
    mechanism = shared_dir / "mechanisms" / "nheptane-sk88" / "cantera.yaml"
    data = tmp_path / "heptane.npz"
    sweep = ["--fuel=nc7h16", "--T=700:1000:50", "--p=2e6", "--phi=0.5:1.5:0.25", "--rows=200"]
    run_tool("simulate", "ignition", "--mechanism", mechanism, *sweep, "--out", data, "--quiet")
    short = ["--set=steps=600", "--set=sensitivity_rows=100"]
    run_tool("reduce", data, "--out", tmp_path / "out", *ONCE, *short)
    assert float(read(tmp_path / "out" / "accuracy.csv", "kind")["source"]["median_r2"]) > 0.95
