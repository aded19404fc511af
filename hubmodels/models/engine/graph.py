"""Writes a network as an ONNX graph whose matrix products are in int8.

Plain int8 fails on transformers, since a few huge activations round the others to zero. So each column is
scaled to its usual size (as in SmoothQuant), and a rotation spreads what is left over 32 columns (as in QuaRot).
The weights undo both. Each row has its own scale, so that it never depends on its neighbours.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from scipy.linalg import hadamard
from transformers.pytorch_utils import Conv1D

_ROTATED_COLUMNS = 32
# A processor without VNNI sums pairs of products in 16 bits, which weights of 8 bits would overflow.
_LARGEST_WEIGHT = 63
_LARGEST_INPUT, _ZERO = 127, 128
_PAGE, _INLINE_BYTES = 65536, 8192
_COLUMNS_AT_ONCE = 4096
_OPSETS = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]


class Graph:
    """`graph.Add(a, b)` adds a node and returns its output's name. An input is such a name, or else a constant."""

    def __init__(self, path: Path, in_int8: bool = True) -> None:
        self.path, self.in_int8 = path, in_int8
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._names = map("v{}".format, count())
        self._usual: dict[torch.nn.Module, tuple[torch.Tensor, torch.Tensor]] = {}

    def __getattr__(self, operator: str) -> Callable[..., Any]:
        return partial(self._node, operator)

    def input(self, name: str, dtype: type = np.int64) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    @contextmanager
    def observing(self, model: torch.nn.Module) -> Iterator[None]:
        """Run the model on `SAMPLE` inside this, before adding its linear layers."""
        sums: dict[torch.nn.Module, Any] = defaultdict(float)

        def note(layer: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
            rows = inputs[0].reshape(-1, inputs[0].shape[-1]).float()
            sums[layer] += torch.stack([torch.ones_like(rows), rows, rows.square()]).sum(1)

        layers = [layer for layer in model.modules() if isinstance(layer, torch.nn.Linear | Conv1D)]
        hooks = [layer.register_forward_pre_hook(note) for layer in layers]
        try:
            with torch.no_grad():
                yield
        finally:
            for hook in hooks:
                hook.remove()
        self._usual |= {layer: (total / rows, squares / rows) for layer, (rows, total, squares) in sums.items()}

    def linear(self, rows: str, layer: Any, exact: bool = False, centred: bool = False) -> str:
        return self.linears(rows, layer, exact=exact, centred=centred)[0]

    def linears(self, rows: str, *layers: Any, exact: bool = False, centred: bool = False) -> list[str]:
        """The outputs of layers of one size that read the same rows, which are rounded only once.

        If they have a bias, or are `centred`, the rows' usual mean is multiplied once and exactly.
        """
        weights = [(layer.weight.T if isinstance(layer, Conv1D) else layer.weight).detach() for layer in layers]
        weight = (torch.cat(weights) if len(weights) > 1 else weights[0]).float()
        bias = None if layers[0].bias is None else torch.cat([layer.bias.detach() for layer in layers]).float()
        if self.in_int8 and not exact:
            mean, squares = self._usual[layers[0]]
            if centred or bias is not None:
                rows, squares = self.Sub(rows, mean), squares - mean.square()
                bias = weight @ mean + (0 if bias is None else bias)
            products = self._int8_products(rows, weight, squares.clamp_min(1e-12).sqrt(), len(layers))
        else:
            products = [self.MatMul(rows, part.T) for part in weight.chunk(len(layers))]
        return products if bias is None else list(map(self.Add, products, bias.chunk(len(layers))))

    def lookup(self, table: torch.Tensor, ids: str) -> str:
        stored = table.detach().half() if self.in_int8 else table
        return self.Cast(self.Gather(stored, ids), to=onnx.TensorProto.FLOAT)

    def layer_norm(self, rows: str, norm: Any) -> str:
        return self.LayerNormalization(rows, norm.weight, norm.bias, epsilon=norm.eps)

    def activation(self, rows: str, name: str) -> str:
        if name in ("relu", "silu"):
            return self.Relu(rows) if name == "relu" else self.Mul(rows, self.Sigmoid(rows))
        # The quicker form is out by under 0.001, which is far less than rounding to int8 is.
        return self.Gelu(rows, approximate="none" if name == "gelu" and not self.in_int8 else "tanh")

    def save(self, outputs: Mapping[str, str]) -> None:
        names = {value: name for name, value in outputs.items()}  # An Identity node would copy each output.
        for values in (values for node in self._nodes for values in (node.input, node.output)):
            values[:] = [names.get(value, value) for value in values]
        results = [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, self.path.stem, self._inputs, results, self._constants)
        self.path.write_bytes(helper.make_model(graph, opset_imports=_OPSETS, ir_version=11).SerializeToString())

    def _int8_products(self, rows: str, weight: torch.Tensor, sizes: torch.Tensor, outputs: int) -> list[str]:
        width = weight.shape[1]
        block = math.gcd(width, _ROTATED_COLUMNS)
        rotation = torch.tensor(hadamard(block) / block**0.5).float()
        balance = (sizes.clamp_min(sizes.median()) / weight.norm(dim=0).clamp_min(1e-6)).sqrt()
        parts = []
        for part in weight.split(_COLUMNS_AT_ONCE):
            part = ((part * balance).reshape(-1, block) @ rotation).view(-1, width)
            steps = part.abs().amax(1).clamp_min(1e-20) / _LARGEST_WEIGHT
            parts.append((part.div_(steps[:, None]).round_().to(torch.int8), steps))
        integers, steps = map(torch.cat, zip(*parts, strict=True))

        rows = self.Reshape(self.MatMul(self.Reshape(self.Div(rows, balance), [-1, block]), rotation), [-1, width])
        largest = self.Add(self.ReduceMax(self.Abs(rows), [1]), np.float32(1e-20))
        step, zero = np.float32(1 / _LARGEST_INPUT), np.uint8(_ZERO)
        rounded = self.QuantizeLinear(self.Div(rows, largest), step, zero)
        multiply = partial(self.MatMulIntegerToFloat, rounded, domain="com.microsoft")
        return [
            self.Mul(multiply(columns.T, step, column_steps, zero), largest)
            for columns, column_steps in zip(integers.chunk(outputs), steps.chunk(outputs), strict=True)
        ]

    def _node(self, operator: str, *inputs: Any, **attributes: Any) -> Any:
        given = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        outputs = [next(self._names) for _ in range(attributes.get("num_outputs", 1))]
        self._nodes.append(helper.make_node(operator, given, outputs, **attributes))
        return outputs if "num_outputs" in attributes else outputs[0]

    def _constant(self, value: Any) -> str:
        """A large one goes straight to a file beside the graph, which is mapped and not read when it is loaded."""
        if isinstance(value, torch.Tensor):
            value = (value.float() if value.dtype == torch.bfloat16 else value).detach().contiguous().numpy()
        tensor = numpy_helper.from_array(np.asarray(value), next(self._names))
        if np.asarray(value).nbytes > _INLINE_BYTES:
            with self.path.with_suffix(".weights").open("ab") as file:
                file.write(bytes(-file.tell() % _PAGE))
                offset, length = file.tell(), file.write(tensor.raw_data)
            tensor = onnx.TensorProto(name=tensor.name, dims=tensor.dims, data_type=tensor.data_type)
            tensor.data_location = onnx.TensorProto.EXTERNAL
            for key, entry in {"location": Path(file.name).name, "offset": offset, "length": length}.items():
                tensor.external_data.add(key=key, value=str(entry))
        self._constants.append(tensor)
        return tensor.name
