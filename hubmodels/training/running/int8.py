"""Products in 8-bit integers, for training: four times float32's speed with VNNI, and twice with AVX2 alone."""

import torch

_INT8_MAX = 127
# Without VNNI, pairs of products are summed in 16 bits, which full-size weights would overflow.
_INT7_MAX = 63
_UNSIGNED_ZERO = 128
_OUTLIERS = 16


def has_vnni() -> bool:
    return torch.cpu._is_vnni_supported()


def has_fast_int8(device: torch.device) -> bool:
    """Elsewhere torch multiplies int8 in a plain loop, far slower than float32."""
    return device.type == "cpu" and torch.backends.mkldnn.is_available() and torch.cpu._is_avx2_supported()


def quantise_rows(rows: torch.Tensor, largest: int = _INT8_MAX) -> tuple[torch.Tensor, torch.Tensor]:
    """One scale per row, so that a row's result never depends on its neighbours."""
    rows = rows.float()
    scales = rows.abs().amax(-1, keepdim=True).clamp_min_(1e-20).div_(largest)
    return (rows / scales).round_().to(torch.int8), scales


def int8_product(rows: torch.Tensor, matrix: torch.Tensor, column_scales: torch.Tensor) -> torch.Tensor:
    values, row_scales = quantise_rows(rows)
    if not matrix.is_mkldnn:
        return torch._int_mm(values, matrix).float().mul_(row_scales).mul_(column_scales)
    unsigned = values.view(torch.uint8).bitwise_xor_(_UNSIGNED_ZERO).contiguous()
    weights = (matrix, column_scales[0], torch.zeros(column_scales.shape[1], dtype=torch.long))
    plain_output: tuple[object, ...] = (None, 1.0, 0, torch.float32, "none", [], "")
    return torch.ops.onednn.qlinear_pointwise(unsigned, 1.0, _UNSIGNED_ZERO, *weights, *plain_output).mul_(row_scales)


class Int8Matrix:
    """Multiplies rows by `weight.T`, as a linear layer without bias does."""

    def __init__(self, weight: torch.Tensor) -> None:
        values, scales = quantise_rows(weight.detach().contiguous(), _INT8_MAX if has_vnni() else _INT7_MAX)
        self.values = values.T.contiguous() if has_vnni() else torch.ops.onednn.qlinear_prepack(values, None)
        self.scales = scales.T

    def __call__(self, rows: torch.Tensor) -> torch.Tensor:
        return int8_product(rows, self.values, self.scales)


class ColumnMixedMatrix(Int8Matrix):
    """For rows whose huge values are always in the same few columns, as RoBERTa's are: those go in float32.

    The columns are chosen from the first rows that it is given.
    """

    def __init__(self, weight: torch.Tensor) -> None:
        super().__init__(weight)
        self.weight: torch.Tensor | None = weight.detach()

    def __call__(self, rows: torch.Tensor) -> torch.Tensor:
        if self.weight is not None:
            self.columns = rows.abs().mean(0).topk(min(_OUTLIERS, rows.shape[1])).indices
            self.exact, self.weight = self.weight[:, self.columns].float().T.contiguous(), None
        return super().__call__(rows.index_fill(1, self.columns, 0.0)).addmm_(rows[:, self.columns], self.exact)
