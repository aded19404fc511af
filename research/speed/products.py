"""Time the int8 matrix products of the two engines that could run every network here."""

import time
from argparse import Namespace
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator

from hubmodels.metrics.figures import table
from hubmodels.models.engine.graph import Graph
from hubmodels.models.engine.sessions import converted

_WIDTH, _PAIRS = 768, 8
_ROWS = (8, 128, 512)
_REPEATS = 7


def _convert(layers: torch.nn.Sequential, new_graph: Callable[[str], Graph]) -> None:
    graph = new_graph("products")
    with graph.observing(layers):
        layers(torch.randn(64, _WIDTH))
    rows = graph.input("rows", np.float32)
    for layer in layers:
        rows = graph.linear(rows, layer)
    graph.save({"out": rows})


def _in_openvino(layers: torch.nn.Sequential) -> Callable[[np.ndarray], Any]:
    """With 8-bit weights, and activations that are rounded in groups as they come, which needs no calibration."""
    import openvino
    from openvino import opset13 as operators

    rows = inputs = operators.parameter([-1, _WIDTH], np.float32)
    for weight in (layer.state_dict()["weight"].numpy() for layer in layers):
        steps = np.abs(weight).max(1, keepdims=True) / 127
        integers = operators.convert(operators.constant(((weight / steps).round() + 128).astype(np.uint8)), "f32")
        matrix = operators.multiply(operators.subtract(integers, np.full_like(steps, 128)), steps)
        rows = operators.matmul(rows, matrix, False, True)
    settings = {"DYNAMIC_QUANTIZATION_GROUP_SIZE": "64", "INFERENCE_NUM_THREADS": "1"}
    return openvino.Core().compile_model(openvino.Model([rows], [inputs]), "CPU", settings)


def _best_seconds(job: Callable[[np.ndarray], Any], rows: int) -> float:
    inputs, seconds = torch.randn(rows, _WIDTH).numpy(), []
    for _ in range(_REPEATS):
        started = time.process_time()
        job(inputs)
        seconds.append(time.process_time() - started)
    return min(seconds)


def _layers() -> torch.nn.Sequential:
    shapes = [(_WIDTH, 3 * _WIDTH), (3 * _WIDTH, _WIDTH)] * _PAIRS
    return torch.nn.Sequential(*(torch.nn.Linear(*shape, bias=False) for shape in shapes))


def _in_engine(layers: torch.nn.Sequential, in_int8: bool) -> Callable[[np.ndarray], Any]:
    session = converted(_convert, lambda: layers, in_int8=in_int8)["products"]
    return lambda rows: session.run(None, {"rows": rows})


def _rate(layers: torch.nn.Sequential, job: Callable[[np.ndarray], Any], rows: int) -> float:
    """Operations a second."""
    return 2 * sum(weight.numel() for weight in layers.parameters()) * rows / _best_seconds(job, rows)


def best_rate() -> float:
    layers = _layers()
    job = _in_engine(layers, True)
    return max(_rate(layers, job, rows) for rows in _ROWS)


def products(accelerator: Accelerator, options: Namespace) -> str:
    layers = _layers()
    systems = {
        "ONNX Runtime, float32": _in_engine(layers, False),
        "OpenVINO, int8 weights": _in_openvino(layers),
        "**ONNX Runtime, int8**": _in_engine(layers, True),
    }
    rows = [[name, *(round(_rate(layers, job, n) / 1e9) for n in _ROWS)] for name, job in systems.items()]
    return table(["Billion operations a second, on one core", *(f"{n} tokens" for n in _ROWS)], rows)
