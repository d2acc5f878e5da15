"""Evaluate a model file with NumPy alone, in double precision, as docs/model-file.md describes."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def sigmoid(x: Array) -> Array:
    return np.asarray((1 + np.tanh(x / 2)) / 2)


ACTIVATIONS: dict[str, Callable[[Array], Array]] = {
    "linear": lambda x: x,
    "swish": lambda x: x * sigmoid(x),
    "tanh": np.tanh,
    "sigmoid": sigmoid,
    "relu": lambda x: np.maximum(x, 0),
}


def affine(x: Array, layer: Array) -> Array:
    return np.asarray(x @ layer[:-1] + layer[-1])


class Model:
    """Arrays have a row per cell."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as archive:
            self.arrays = dict(archive)
        self.variables: list[str] = self.arrays["variables"].tolist()
        self.targets: list[str] = self.arrays["targets"].tolist()

    def states(self, columns: Mapping[str, Array], prefix: str = "") -> Array:
        """The state's columns, or with the prefix "S_" their sources."""
        return np.column_stack([columns[prefix + name] for name in self.variables]).astype(float)

    def project(self, states: Array) -> Array:
        scores: Array = (
            (states - self.arrays["center"]) / self.arrays["scale"] @ self.arrays["loadings"]
        )
        return scores

    def evaluate(self, scores: Array, pressure: Array | None = None) -> Array:
        """Give the pressure only to a model that takes it as an input."""
        inputs = scores if pressure is None else np.column_stack([scores, np.log(pressure)])
        inputs = np.clip(inputs, self.arrays["input_low"], self.arrays["input_high"])
        raw = np.hstack([self._run(n, inputs) for n in range(self.arrays["network_count"])])
        low, high, dead_zone, unit = self.arrays["target_decoding"].T
        bounded = np.clip(raw, low, high)
        size = np.abs(bounded)
        values: Array = np.sign(bounded) * np.clip(2 * (size - dead_zone), 0, size)
        values[:, unit > 0] = unit[unit > 0] * np.sinh(values[:, unit > 0])
        return values

    def _run(self, network: int, inputs: Array) -> Array:
        x = inputs
        for layer, name in enumerate(self.arrays[f"network{network}_activations"]):
            x = ACTIVATIONS[name](affine(x, self.arrays[f"network{network}_layer{layer}"]))
        skip = self.arrays[f"network{network}_skip"]
        return x + affine(inputs, skip) if len(skip) else x
