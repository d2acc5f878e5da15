"""Networks trained elsewhere."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _raw as raw
from ._arrays import address, as_floats
from ._handles import Handle, create
from ._strings import encode
from .errors import ArgumentError, check

_MATLAB_NAMES = {"tansig": "tanh", "logsig": "sigmoid", "poslin": "relu", "purelin": "linear"}
_TORCH_NAMES = {"SiLU": "swish", "Tanh": "tanh", "Sigmoid": "sigmoid", "ReLU": "relu"}
_TORCH_NO_OPS = ("Identity", "Dropout")


def _as_doubles(values: Any, what: str) -> NDArray[np.float64]:
    if hasattr(values, "detach"):  # a PyTorch tensor
        values = values.detach().cpu().double()
    return np.ascontiguousarray(as_floats(values, what), np.float64)


class Network(Handle):
    """Dense layers, each activation(weights @ previous + biases), for Model.from_networks().

    Weights have a row per unit, as in PyTorch and MATLAB. An activation is swish, tanh, sigmoid,
    relu or linear, or MATLAB's tansig, logsig, poslin or purelin. The last must be linear.
    """

    def __init__(
        self, weights: Sequence[ArrayLike], biases: Sequence[ArrayLike], activations: Sequence[str]
    ) -> None:
        if not 0 < len(weights) == len(biases) == len(activations):
            raise ArgumentError(
                f"each layer needs one of each, but there are {len(weights)} weights, "
                f"{len(biases)} biases and {len(activations)} activations"
            )
        matrices = [np.atleast_2d(_as_doubles(matrix, "weights")) for matrix in weights]
        width = matrices[0].shape[1]
        super().__init__(create("network", raw.pcrem_network_create, width))
        for layer, matrix in enumerate(matrices):
            offsets = _as_doubles(biases[layer], "biases").reshape(-1)
            if matrix.shape != (len(offsets), width):
                raise ArgumentError(
                    f"layer {layer}: weights have shape {matrix.shape}, but need a row for each "
                    f"of {len(offsets)} biases and a column for each of {width} inputs"
                )
            name = encode(_MATLAB_NAMES.get(activations[layer], activations[layer]))
            arrays = address(matrix), width, 1, address(offsets)
            check(raw.pcrem_network_add_layer(self._c, len(offsets), *arrays, name))
            width = len(offsets)
        self.n_inputs: int = matrices[0].shape[1]
        self.n_outputs: int = width

    @staticmethod
    def from_torch(sequential: Iterable[Any]) -> "Network":
        """Copy a torch.nn.Sequential of Linear layers and SiLU, Tanh, Sigmoid or ReLU."""
        weights, biases, activations = [], [], list[str]()
        for module in sequential:
            kind = type(module).__name__
            if kind == "Linear":
                weights.append(module.weight)
                biases.append(np.zeros(module.out_features) if module.bias is None else module.bias)
                activations.append("linear")
            elif kind in _TORCH_NAMES and activations[-1:] == ["linear"]:
                activations[-1] = _TORCH_NAMES[kind]
            elif kind not in _TORCH_NO_OPS:
                raise ArgumentError(
                    f"cannot import {kind} here: a network is Linear layers, "
                    f"each followed by at most one of {', '.join(_TORCH_NAMES)}"
                )
        return Network(weights, biases, activations)

    def _outline(self) -> str:
        return f"{self.n_inputs} inputs, {self.n_outputs} outputs"
