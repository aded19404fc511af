"""Faster adapter training on a CPU: the frozen base multiplies in int8, forwards and backwards."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import nn

from hubmodels.training.running.int8 import ColumnMixedMatrix, Int8Matrix, has_vnni, int8_product

Product = Callable[[torch.Tensor], torch.Tensor]
# T5 feeds these layers a few huge activations, which would round all the others to zero.
_EXACT_FORWARD = ("wo", "lm_head")


class _FrozenLinear(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, product: Product, transposed: Product, rows: torch.Tensor) -> torch.Tensor:
        context.transposed = transposed
        return product(rows)

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> tuple[None, None, torch.Tensor]:
        return None, None, context.transposed(gradients[0])


def _product(rows: torch.Tensor, matrix: torch.Tensor, scales: torch.Tensor) -> torch.Tensor:
    return int8_product(rows, matrix, scales).to(rows.dtype)


def freeze_in_int8(base: nn.Module, dtype: torch.dtype, compile_kernels: bool = False) -> None:
    """Reroute the linear layers of a T5 or a RoBERTa. Call it before adding adapters."""
    kernel = torch.compile(_product, dynamic=True) if compile_kernels and has_vnni() else _product

    def multiply(matrix: Int8Matrix, rows: torch.Tensor) -> torch.Tensor:
        flat = rows.detach().flatten(0, -2).to(dtype).contiguous()
        with torch.autocast("cpu", enabled=False):
            return kernel(flat, matrix.values, matrix.scales).unflatten(0, rows.shape[:-1])

    def multiply_and_add(matrix: ColumnMixedMatrix, bias: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        flat = rows.detach().flatten(0, -2).float()
        with torch.autocast("cpu", enabled=False):
            return matrix(flat).add_(bias).to(dtype).unflatten(0, rows.shape[:-1])

    for name, layer in base.named_modules():
        if isinstance(layer, nn.Linear):
            product: Product = layer.forward
            if layer.bias is not None:
                product = partial(multiply_and_add, ColumnMixedMatrix(layer.weight), layer.bias)
            elif not name.endswith(_EXACT_FORWARD):
                product = partial(multiply, Int8Matrix(layer.weight))
            transposed = partial(multiply, Int8Matrix(layer.weight.T))
            layer.forward = partial(_FrozenLinear.apply, product, transposed)  # type: ignore[method-assign]
