"""Networks trained elsewhere."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pcrem


def test_matlab_arrays(model, fire, scores):
    random = np.random.default_rng(1)
    hidden, output = np.asfortranarray(random.normal(size=(7, 5))), random.normal(size=(2, 7))
    offsets, means = random.normal(size=(7, 1)), np.array([[1000], [0.1]])
    output[1] *= 1e-3
    network = pcrem.Network([hidden, output], [offsets, means], ["tansig", "purelin"])
    imported = pcrem.Model.from_networks(fire, model.basis, {("T", "O2"): network})
    expected = (output @ np.tanh(hidden @ scores.T + offsets) + means).T
    assert imported.targets == ("T", "O2")
    assert_allclose(imported.evaluate(scores), expected, rtol=1e-5)
    with pytest.raises(pcrem.ArgumentError, match="'T' has 2 outputs"):
        pcrem.Model.from_networks(fire, model.basis, {"T": network})


def test_pytorch_modules(model, fire, scores):
    torch = pytest.importorskip("torch")
    nn = torch.nn
    torch.manual_seed(0)
    layers = nn.Linear(5, 9), nn.SiLU(), nn.Dropout(), nn.Linear(9, 4, bias=False), nn.Tanh()
    module = nn.Sequential(*layers, nn.Linear(4, 1)).eval()
    networks = {"T": pcrem.Network.from_torch(module)}
    imported = pcrem.Model.from_networks(fire, model.basis, networks, imported_units="scaled")
    scaled = module(torch.tensor(scores).float()).detach().numpy()
    expected = fire["T"].min() + (scaled + 1) / 2 * np.ptp(fire["T"])
    assert_allclose(imported.evaluate(scores), expected, rtol=1e-5)
    with pytest.raises(pcrem.ArgumentError, match="GELU"):
        pcrem.Network.from_torch(nn.Sequential(nn.Linear(5, 9), nn.GELU()))


@pytest.mark.parametrize(
    ("weights", "biases", "activations", "message"),
    [
        ([np.ones((5, 3))], [np.ones(3)], ["tanh"], "layer 0: weights have shape"),
        ([np.ones((3, 5)), np.ones((1, 2))], [np.ones(3), [0]], ["tanh"] * 2, "layer 1"),
        ([np.ones((3, 5))], [], ["tanh"], "0 biases"),
        ([np.ones((3, 5))], [np.ones(3)], ["gelu"], "gelu"),
    ],
)
def test_layers_must_fit(weights, biases, activations, message):
    with pytest.raises(pcrem.ArgumentError, match=message):
        pcrem.Network(weights, biases, activations)
