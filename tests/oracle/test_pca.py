"""The basis in a model file, against NumPy's eigenvectors."""

import numpy as np
import pytest

from tests.oracle.numpy_model import Model

SCALES = {
    "-1to1": lambda x: np.ptp(x, axis=0) / 2,
    "0to1": lambda x: np.ptp(x, axis=0),
    "auto": lambda x: x.std(axis=0),
    "level": lambda x: x.mean(axis=0),
    "max": lambda x: x.max(axis=0),
    "vast": lambda x: x.var(axis=0) / (x.mean(axis=0) + np.finfo(float).eps),
    "l2-norm": lambda x: np.linalg.norm(x, axis=0),
}


@pytest.mark.parametrize(
    ("scaling", "recenter"), [*((name, "true") for name in SCALES), ("-1to1", "false")]
)
def test_the_basis_is_numpys(fire, reduce_columns, scaling, recenter):
    out = reduce_columns(fire, f"scaling={scaling}", f"recenter={recenter}", "steps=1")
    model = Model(out / "model.npz")
    x = model.states(fire)
    center = x.mean(axis=0) if recenter == "true" else (x.min(axis=0) + x.max(axis=0)) / 2
    scale = SCALES[scaling](x)
    _, singular, rows = np.linalg.svd((x - center) / scale, full_matrices=False)
    eigenvalues = singular**2 / (len(x) - 1)
    loadings = np.column_stack([row * np.sign(row[np.abs(row).argmax()]) for row in rows[:10]])

    np.testing.assert_allclose(model.arrays["center"], center, rtol=1e-10)
    np.testing.assert_allclose(model.arrays["scale"], scale, rtol=1e-10)
    np.testing.assert_allclose(model.arrays["loadings"], loadings, rtol=0, atol=1e-10)
    table = np.genfromtxt(out / "variance.csv", delimiter=",", names=True)
    np.testing.assert_allclose(
        table["eigenvalue"], eigenvalues, rtol=1e-10, atol=1e-14 * eigenvalues[0]
    )
    np.testing.assert_allclose(
        table["cumulative"], eigenvalues.cumsum() / eigenvalues.sum(), rtol=1e-10
    )
