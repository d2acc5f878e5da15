"""Reactors, selections and skeletal mechanisms, against the tool and plain expectations."""

import cantera as ct
import numpy as np
import pandas
import pytest

import pcrem

SWEEP = {"fuel": "H2", "oxidizer": {"O2": 1, "AR": 4}, "temperatures": [1200, 1400]}


@pytest.fixture(scope="module")
def simulation(every):
    return pcrem.simulate(every, rows_per_case=100, **SWEEP)


@pytest.fixture(scope="module")
def data(simulation):
    return simulation.dataset()


@pytest.fixture(scope="module")
def selection(data, every):
    return pcrem.select(data, ["drg", "pfa"], mechanism=every, targets="H2", threshold=[0.01, 0.9])


def test_a_sweep_starts_from_its_mixture(simulation, data, every_path):
    cases = simulation.cases()
    assert list(cases["T0"]) == [1200, 1400] and set(cases["status"]) == {"ignited"}
    assert cases["delay"][0] > cases["delay"][1]
    gas = ct.Solution(every_path.with_suffix(".yaml"))
    gas.X = "H2:2,O2:1,AR:4"
    np.testing.assert_allclose(data.to_array(gas.species_names)[0], gas.Y, atol=1e-12)


def test_a_selection_is_a_sequence_of_species(selection):
    table = selection.table("selection")
    assert list(table["method"]) == ["drg", "drg", "pfa", "pfa"]
    assert [" ".join(species) for species in selection] == list(table["species"])
    assert "H2" in selection[-1] and "CO" not in selection[-1]
    assert selection.variables(-1) == ",".join(["T", *selection[3]])
    with pytest.raises(IndexError):
        selection[4]


def test_a_selection_equals_the_tools(selection, data, every_path, run_tool, tmp_path):
    data.save(tmp_path / "data.npz")
    flags = ["--mechanism", every_path, "--targets=H2", "--threshold=0.01,0.9", "--quiet"]
    run_tool("select", "drg,pfa", "data.npz", "--out=tool", *flags, cwd=tmp_path)
    selection.save(tmp_path)
    assert (tmp_path / "selection.csv").read_text() == (tmp_path / "tool/selection.csv").read_text()
    assert "<iframe" in selection._repr_html_() and repr(selection) == "<pcrem.Selection: 4 rows>"


def test_a_ranking_stands_beside_another_method(model, fire):
    sensitivity = pcrem.Sensitivity(model, fire, sensitivity_rows=200)
    ranked = pcrem.select(fire, sensitivity, count=10)
    best = [name for name in sensitivity.ranking()["variable"] if name != "T"]
    assert len(ranked[0]) == 10 and set(best[:8]) <= set(ranked[0])
    other = pcrem.select(fire, "two-step-pca", variances=0.99, cutoff=0.9)
    assert list(ranked.join(other)) == [ranked[0], other[0]]
    with pytest.raises(pcrem.Error, match="mechanism"):
        pcrem.select(fire, "drg")


def test_a_ranking_may_be_a_frame(fire):
    frame = pandas.DataFrame({"variable": ["CO", "O2", "H", "C2H5OH"], "importance": [3, 4, 1, 2]})
    assert set(pcrem.select(fire, frame, count=3)[0]) == {"CO", "O2", "C2H5OH"}


def test_a_fold_shrinks_a_manifolds_features():
    x = np.linspace(-1, 1, 400)
    data = {"line": x, "fold": abs(x - 0.001), "T": 1000 + 500 * x}
    line, fold = (pcrem.manifold_cost(data, manifold_axes=a, targets="T") for a in ("line", "fold"))
    assert fold.targets["feature_size"] < 0.01 < 0.3 < line.targets["feature_size"]
    assert list(line.targets["cost"]) == [line.cost] and len(line.curves["bandwidth"]) == 200


def test_a_skeleton_drops_the_carbon(data, every, tmp_path):
    skeleton = pcrem.find_skeleton(data, every, error=0.05)
    assert {"H2", "O2", "H2O"} <= set(skeleton.mechanism().species)
    assert not any("C" in name for name in skeleton.mechanism().species)
    assert len(skeleton.table("errors").rows()) == 2
    skeleton.save(tmp_path)
    assert pcrem.Mechanism(tmp_path / "skeletal.yaml").species == skeleton.mechanism().species


def test_a_candidate_closes_a_mechanisms_reactions(model, fire, every):
    candidate = pcrem.Sensitivity(model, fire, sensitivity_rows=200).without(["HO2"])
    topology = pcrem.Topology(every.restrict(["H2", "OH", "H2O", "H", "HO2", "O2"]))
    rows = topology.classify(candidate).rows()
    assert {("HO2" in row["equation"], row["closure"]) for row in rows} == {
        (True, "ann"),
        (False, "direct"),
    }


def test_a_hybrid_model_ignites_as_its_mechanism(shared_dir, tmp_path):
    gas = pcrem.Mechanism(shared_dir / "mechanisms" / "nheptane-seidel56" / "cantera.yaml")
    foundation = shared_dir / "mechanisms" / "ffcm1" / "cantera.yaml"
    data = pcrem.simulate(gas, fuel="C7H16", temperatures=750, pressures=2e6).dataset()
    trained = pcrem.Hybrid.train(data, gas, foundation=foundation, steps=300, lm_steps=20)
    trained.save(tmp_path / "hybrid.npz")
    hybrid = pcrem.Hybrid(tmp_path / "hybrid.npz")
    assert "C7H16" in hybrid.table("species")["species"]
    run = hybrid.ignite(gas)
    assert abs(run.cases()["delay_error"]) < 0.1
    assert run.dataset()["T"][-1] == pytest.approx(run.cases()["T_final"][0])
    run.save(tmp_path)
    assert (tmp_path / "report.html").is_file()
