"""The manifold cost and elimination, against NumPy and the published results."""

import numpy as np
import pytest
from scipy.integrate import trapezoid
from scipy.signal import find_peaks
from scipy.spatial.distance import cdist

from tests.oracle import manifolds


@pytest.fixture(scope="module")
def hydrogen(shared_dir):
    return manifolds.read_hydrogen(shared_dir)


def numpy_costs(points, targets, bandwidths):
    """Each target's cost under the default penalty."""
    squares = cdist(points, points, "sqeuclidean")

    def variance(bandwidth):
        weights = np.exp(-np.minimum(squares / bandwidth**2, 200))
        smoothed = weights @ targets / weights.sum(axis=1, keepdims=True)
        return ((targets - smoothed) ** 2).mean(axis=0) / targets.var(axis=0)

    t = np.log10(bandwidths)
    slopes = np.gradient([variance(b) for b in bandwidths], t, axis=0)[1:-1] + variance(1e-16)
    t = t[1:-1]
    for slope in slopes.T:
        peak = t[find_peaks(slope)[0][-1]]
        yield trapezoid((abs(t - peak) + np.ptp(t) / (peak - t[0])) * slope / slope.max(), t)


@pytest.mark.parametrize("pcs", [1, 3, 6])
def test_a_pool_fires_cost_is_numpys(fire, pcs):
    rows = {name: np.tile(column[::5], 2)[:900] for name, column in fire.items()}  # with repeats
    names = [name[2:] for name in rows if name.startswith("S_")]
    states, sources = (np.column_stack([rows[p + name] for name in names]) for p in ("", "S_"))
    scaled = (states - states.mean(axis=0)) / np.ptp(states, axis=0)
    basis = np.linalg.svd(scaled, full_matrices=False)[2][:pcs].T
    scores = np.einsum("iv,vp->ip", scaled, basis)
    pc_sources = sources / (np.ptp(states, axis=0) / 2) @ basis
    symlogs = np.sign(pc_sources) * np.log10(1 + abs(pc_sources) / 1e-4)
    majors = ["T", "H2", "O2", "OH", "H2O", "CO", "CO2"]
    targets = np.column_stack([pc_sources, symlogs, *(rows[name] for name in majors)])
    box = 2 * (scores - scores.min(axis=0)) / np.ptp(scores, axis=0) - 1
    expected = list(numpy_costs(box, targets, np.logspace(-7, 3, 40)))

    for sums, tolerance in (("exact", 1e-6), ("fast", 1e-3)):
        found = manifolds.cost(rows, pcs=pcs, bandwidths=40, manifold_sums=sums)
        assert list(found.targets["target"][2 * pcs :]) == majors
        np.testing.assert_allclose(found.targets["cost"], expected, rtol=tolerance)
        assert found.total == pytest.approx(sum(expected), rel=tolerance)


@pytest.mark.parametrize("case", manifolds.HYDROGEN, ids=lambda case: case.options["scaling"])
def test_hydrogens_costs_are_the_published_ones(hydrogen, case):
    options = case.options | {"overlap": "raw"}
    of_all = manifolds.cost(hydrogen, manifold_box="0to1", **options)
    of_subset = manifolds.cost(hydrogen, variables=case.subset.split(), **options)
    assert of_all.total == pytest.approx(case.cost_of_all, abs=0.005)
    assert of_subset.total == pytest.approx(case.cost_of_subset, abs=0.005)


@pytest.mark.parametrize("case", manifolds.HYDROGEN, ids=lambda case: case.options["scaling"])
def test_elimination_finds_the_published_subsets(hydrogen, case):
    variables, cost = manifolds.eliminate(hydrogen, threads=0, **case.options)
    assert set(variables) == set(case.subset.split())
    assert cost == pytest.approx(case.cost_of_subset, abs=0.005)
