"""pcrem select: its files, its report, and what it refuses."""

import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

HYDROGEN = Path(__file__).resolve().parents[2] / "examples" / "data" / "hydrogen.inp"
GRAPHS = "drg,drgep,pfa,gps"


@pytest.fixture(scope="module")
def ignition(run_tool, tmp_path_factory):
    path = tmp_path_factory.mktemp("ignition") / "states.npz"
    flags = ["--mechanism", HYDROGEN, "--fuel=H2", "--T=1000,1300", "--phi=0.6,1.5"]
    run_tool("simulate", "ignition", *flags, "--set=rows_per_case=200", "--out", path)
    return path


@pytest.fixture
def select(run_tool, tmp_path):
    def run(methods, data, *flags):
        run_tool("select", methods, data, "--out", tmp_path / "out", *flags)
        return pd.read_csv(tmp_path / "out" / "selection.csv")

    return run


def test_a_count_is_met_exactly_and_agrees_with_the_sweep(select, ignition):
    methods = f"two-step-pca,{GRAPHS}"
    sweep = select(methods, ignition, "--mechanism", HYDROGEN)
    counted = select(methods, ignition, "--mechanism", HYDROGEN, "--count=3:7:1")
    assert list(counted["count"]) == [3, 4, 5, 6, 7] * 5
    assert all(len(row.species.split()) == row.count for row in counted.itertuples())
    both = counted.merge(sweep.drop_duplicates(["method", "count"]), on=["method", "count"])
    assert len(both) >= 5
    assert list(both["species_x"]) == list(both["species_y"])


def test_threads_change_no_file(run_tool, ignition, tmp_path):
    for threads in "1", "3":
        flags = ["--mechanism", HYDROGEN, "--threads", threads, "--out", tmp_path / threads]
        run_tool("select", f"two-step-pca,{GRAPHS}", ignition, *flags)
    for path in (tmp_path / "1").iterdir():
        assert path.read_bytes() == (tmp_path / "3" / path.name).read_bytes(), path.name


def test_excluded_species_go_but_the_fuel_and_protected_ones_stay(select, ignition):
    flags = ["--mechanism", HYDROGEN, "--exclude=H2,OH", "--protect=N2"]
    for names in select("two-step-pca,drg", ignition, *flags)["species"].str.split():
        assert {"H2", "N2"} <= set(names)
        assert "OH" not in names


def test_the_manifold_keeps_its_subset_of_least_cost(select, ignition, tmp_path):
    flags = ["--set=manifold_rows=300", "--set=bandwidths=40", "--exclude=N2,H2O2,T"]
    (row,) = select("manifold", ignition, *flags).itertuples()
    steps = pd.read_csv(tmp_path / "out" / "elimination.csv")
    assert row.cost == steps["cost"].min()
    assert set(row.species.split()) == set(steps["variable"][: steps["cost"].idxmin() + 1])
    assert not {"N2", "H2O2", "T"} & set(steps["variable"])


def test_a_selection_is_a_reference_set_and_its_ranking_a_method(
    select, reduce_quickly, columns, small_data, tmp_path
):
    (chosen,) = select("two-step-pca", small_data, "--count=6")["species"]
    variables = (tmp_path / "out" / "variables.txt").read_text().strip()
    reduce_quickly(columns, "--variables", variables, "--set=refit=false")
    ranking = pd.read_csv(tmp_path / "out" / "ranking.csv")
    assert set(ranking["variable"]) == {"T", *chosen.split()}

    best = set([name for name in ranking["variable"] if name != "T"][:4])
    ranking.to_csv(
        tmp_path / "saved.csv", sep=";", decimal=",", encoding="utf-8-sig", lineterminator="\r\n"
    )
    (tmp_path / "titled.csv").write_text(f"Ranking; run 2\n\n{ranking.to_csv()}# the end\n")
    for place in tmp_path / "out", tmp_path / "saved.csv", tmp_path / "titled.csv":
        table = select("two-step-pca", small_data, "--count=4", "--ranking", place)
        assert list(table["method"]) == ["two-step-pca", "pca-ann"]
        assert set(table["species"][1].split()) == best


def test_pca_ann_trains_if_it_has_no_ranking(select, small_data):
    table = select("pca-ann", small_data, "--set=steps=40", "--set=sensitivity_rows=200")
    assert table["count"].is_monotonic_increasing
    assert all("O2" in names.split() for names in table["species"])


def test_the_report_compares_the_methods(select, ignition, tmp_path):
    flags = ["--mechanism", HYDROGEN, "--targets=H2;H2,H2O2", "--threshold=0.5:0.9:0.1"]
    table = select("two-step-pca,drg,gps", ignition, *flags)
    page = ET.parse(tmp_path / "out" / "report.html").getroot()
    assert len(page.findall(".//section[@id='sweeps']//polyline")) == 7 + 2 + 2
    largest = table[
        table["count"]
        == table.groupby(["method", "targets"], dropna=False)["count"].transform("max")
    ]
    largest = largest.drop_duplicates(["method", "targets"])
    common = set.intersection(
        *(set(" ".join(g["species"]).split()) for _, g in largest.groupby("method"))
    )
    assert set(page.findall(".//section[@id='common']//tr")[1][2].text.split(", ")) == common
    profiles = page.findall(".//section[@id='profiles']//svg")
    assert profiles[0].get("aria-label") == "T"
    assert all(panel.find("polyline") is not None for panel in profiles)


def test_names_stay_text(select, columns, tmp_path):
    name = "=<b>&'"
    renamed = {key.replace("CO2", name): values for key, values in columns.items()}
    np.savez(tmp_path / "odd.npz", **renamed)
    select("two-step-pca", tmp_path / "odd.npz", "--count=17")
    page = ET.parse(tmp_path / "out" / "report.html").getroot()
    assert name in [cell.text for cell in page.iter("td")]
    assert f"'{name}" in list(pd.read_csv(tmp_path / "out" / "scores.csv")["species"])


def without(*names):
    return lambda columns: {key: value for key, value in columns.items() if key not in names}


@pytest.mark.parametrize(
    ("method", "flags", "change", "status", "words"),
    [
        ("drg", ["--targets=H2,H20"], dict, 2, "there is no 'H20'"),
        ("dgr", [], dict, 2, "method: there is no 'dgr'"),
        ("drg", ["--threshold=10"], dict, 2, "drg takes 0 to 1"),
        ("drg", ["--targets=N2"], dict, 1, "for N2 is empty"),
        ("drg", ["--count=40"], dict, 1, "cannot select 40 species"),
        ("gps", ["--set=elements=Xe"], dict, 2, "option elements"),
        ("pfa", ["--targets=H2O", "--exclude=H2O", "--threshold=99"], dict, 1, "is empty"),
        ("pca-ann", ["--ranking", HYDROGEN], dict, 1, "hydrogen.inp: line 1"),
        ("drg", [], without("HO2"), 1, "no column for HO2"),
        ("drg", [], lambda c: {k: c[k][:2] for k in c if k != "HO2"}, 1, "such as 'HO2'"),
        ("two-step-pca", [], lambda c: {**c, "S_CH4": c["T"]}, 1, "species 'CH4', which"),
        ("drg", [], without("p"), 1, "'p'"),
        ("two-step-pca", [], lambda c: {key: value[:1] for key, value in c.items()}, 1, "varies"),
    ],
)
def test_refusals(run_tool, ignition, tmp_path, method, flags, change, status, words):
    np.savez(tmp_path / "data.npz", **change(np.load(ignition)))
    flags = [*flags, "--mechanism", HYDROGEN, "--out", tmp_path / "out"]
    assert words in run_tool("select", method, tmp_path / "data.npz", *flags, status=status).stderr
    assert not (tmp_path / "out").exists()


def test_graphs_need_a_mechanism(run_tool, ignition, tmp_path):
    done = run_tool("select", "two-step-pca,gps", ignition, "--out", tmp_path, status=2)
    assert "gps needs a mechanism" in done.stderr


def test_the_example_agrees_with_the_tool(select, ignition, build_dir, tmp_path):
    example = build_dir / "examples" / "selection" / "representatives"
    printed = subprocess.check_output(
        [example, ignition, HYDROGEN, tmp_path / "example"], text=True
    )
    (names,) = select("drgep", ignition, "--mechanism", HYDROGEN, "--count=6")["species"]
    assert f"T,{names.replace(' ', ',')} need" in printed
