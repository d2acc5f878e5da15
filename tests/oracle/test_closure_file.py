"""A closure of format version 1, evaluated by NumPy as the manual describes its arrays."""

from pathlib import Path

import numpy as np
import pytest

import pcrem

PATH = Path(__file__).resolve().parents[1] / "closure" / "version1" / "closure.npz"
STEP = 8e-7


def forward(arrays, index, values):
    n_layers = len(arrays[f"network{index}_activations"])
    for layer in range(n_layers):
        weights = arrays[f"network{index}_layer{layer}"]
        values = values @ weights[:-1] + weights[-1]
        if layer < n_layers - 1:
            values = values / (1 + np.exp(-values))
    return values


def test_the_library_follows_the_arrays():
    arrays = np.load(PATH)
    assert list(arrays["species"][:6]) == ["H2", "O2", "H2O", "H", "OH", "N2"]
    before = np.array([[0.012, 0.13, 0.09, 0.002, 0.014, 0.752]])
    features = np.r_[before[0], np.cbrt(before[0]), 1700, np.log(1e5), np.log(STEP)]
    low, high, centre, scale = arrays["inputs"].T
    inputs = (np.clip(features, low, high) - centre) * scale

    raw = arrays["units"] * forward(arrays, 0, inputs) ** 3 * np.sqrt(STEP)
    shares, freedom = arrays["element_shares"], np.minimum(abs(raw), before[0] + raw)
    assert freedom.min() >= 0
    pull = np.linalg.lstsq((shares.T * freedom) @ shares, raw @ shares, rcond=None)[0]
    change = raw - freedom * (shares @ pull)

    after, temperature = before.copy(), np.array([1700.0])
    times, _ = pcrem.Closure(PATH).advance(STEP, temperature, 1e5, after)
    assert abs(change).max() > 1e-4
    assert (after - before)[0] == pytest.approx(change, rel=1e-4, abs=1e-9)
    assert times == pytest.approx(np.exp(forward(arrays, 1, inputs[:-1])), rel=1e-4)
    grid = 10.0 * np.arange(601)
    enthalpy = np.interp(1700, grid, arrays["enthalpies"] @ before[0])
    assert temperature == pytest.approx(np.interp(enthalpy, arrays["enthalpies"] @ after[0], grid))
