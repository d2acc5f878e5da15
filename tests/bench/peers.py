"""ONNX Runtime and PyTorch on networks of a model's shapes, each in the fastest form found.

Networks of one shape are stacked into batched products. The peers run the bare layers, without the
library's linear skip, bounds, decoding or conversion from double.
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from harness import best_seconds
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Floats = NDArray[np.float32]
Stack = list[Floats]  # per layer: networks × (inputs + 1) × units, biases last


def read_stacks(model_path: Path) -> list[Stack]:
    model = np.load(model_path)
    by_shape: dict[tuple[tuple[int, ...], ...], list[list[Floats]]] = {}
    for n in range(int(model["network_count"])):
        depth = len(model[f"network{n}_activations"])
        layers = [model[f"network{n}_layer{index}"] for index in range(depth)]
        by_shape.setdefault(tuple(layer.shape for layer in layers), []).append(layers)
    return [[np.stack(layer) for layer in zip(*alike, strict=True)] for alike in by_shape.values()]


def onnx_session(stacks: list[Stack], cells_last: bool) -> onnxruntime.InferenceSession:
    nodes, constants, outputs = [], [], []
    for s, stack in enumerate(stacks):
        value = "x"
        for index, layer in enumerate(stack):
            name = f"s{s}l{index}"
            weights, biases = layer[:, :-1], layer[:, -1:]
            if cells_last:
                weights, biases = weights.transpose(0, 2, 1), biases.transpose(0, 2, 1)
            constants.append(numpy_helper.from_array(np.ascontiguousarray(weights), name + "w"))
            constants.append(numpy_helper.from_array(np.ascontiguousarray(biases), name + "b"))
            factors = [name + "w", value] if cells_last else [value, name + "w"]
            nodes.append(helper.make_node("MatMul", factors, [name + "p"]))
            nodes.append(helper.make_node("Add", [name + "p", name + "b"], [name + "z"]))
            value = name + ("a" if index < len(stack) - 1 else "z")
            if index < len(stack) - 2:
                nodes.append(helper.make_node("Sigmoid", [name + "z"], [name + "s"]))
                nodes.append(helper.make_node("Mul", [name + "z", name + "s"], [value]))
            elif index == len(stack) - 2:
                nodes.append(helper.make_node("Tanh", [name + "z"], [value]))
        outputs.append(helper.make_tensor_value_info(value, TensorProto.FLOAT, None))
    inputs = [helper.make_tensor_value_info("x", TensorProto.FLOAT, [None, None])]
    graph = helper.make_graph(nodes, "ensemble", inputs, outputs, constants)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def onnx_seconds_per_cell(stacks: list[Stack], batches: list[int], cells_last: bool) -> float:
    """The least over the batch sizes."""
    n_inputs = stacks[0][0].shape[1] - 1
    random = np.random.default_rng(0)
    session = onnx_session(stacks, cells_last)
    times = []
    for batch in batches:
        shape = (n_inputs, batch) if cells_last else (batch, n_inputs)
        feed = {"x": random.normal(0, 0.1, shape).astype(np.float32)}
        times.append(best_seconds(partial(session.run, None, feed)) / batch)
    return min(times)


class TorchEnsemble:
    """Adam on Huber's loss, with the cells along the last axis."""

    def __init__(self, stacks: list[Stack]) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.manual_seed(0)
        self.n_inputs = stacks[0][0].shape[1] - 1
        self.n_targets = sum(len(stack[0]) for stack in stacks)
        self.stacks = [
            [
                (
                    (0.3 * torch.randn(count, units, rows - 1)).requires_grad_(),
                    torch.zeros(count, units, 1, requires_grad=True),
                )
                for count, rows, units in (layer.shape for layer in stack)
            ]
            for stack in stacks
        ]
        parameters = [p for stack in self.stacks for layer in stack for p in layer]
        self.optimizer = torch.optim.Adam(parameters, 1e-3, fused=True)

    def step(self, rows: torch.Tensor) -> None:
        inputs, wanted = rows[:, : self.n_inputs].T, rows[:, self.n_inputs :].T
        outputs = []
        for (weights, biases), *hidden, (last_weights, last_biases) in self.stacks:
            first = torch.addmm(biases.flatten(0, 1), weights.flatten(0, 1), inputs)
            values = first.unflatten(0, weights.shape[:2])
            for hidden_weights, hidden_biases in hidden:
                values = torch.baddbmm(
                    hidden_biases, hidden_weights, torch.nn.functional.silu(values)
                )
            outputs.append(torch.baddbmm(last_biases, last_weights, torch.tanh(values))[:, 0])
        loss = torch.nn.functional.huber_loss(torch.cat(outputs), wanted, delta=0.2)
        self.optimizer.zero_grad()
        loss.backward()
        self.optimizer.step()

    def stepper(self, batch: int) -> Callable[[], None]:
        return partial(self.step, torch.rand(batch, self.n_inputs + self.n_targets))

    def epoch_seconds(self, n_rows: int, batch: int) -> float:
        data = torch.rand(n_rows, self.n_inputs + self.n_targets)
        start = time.process_time()
        for indices in torch.randperm(n_rows).split(batch):
            self.step(data[indices])
        return time.process_time() - start


def torch_seconds_per_row(stacks: list[Stack]) -> float:
    """The least over batch sizes."""
    ensemble, n_rows = TorchEnsemble(stacks), 32768
    return min(
        ensemble.epoch_seconds(n_rows, batch) / n_rows
        for batch in (128, 256, 512, 1024, 2048, 4096)
        for _ in range(4)
    )
