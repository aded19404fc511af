"""Training and prediction for the models whose inputs fit in memory as tensors."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from torch import nn

from hubmodels.training.running.loop import Settings, fit, shuffled_batches

_PREDICTION_ROWS = 64


@dataclass(frozen=True)
class Ragged:
    """A column whose rows differ in size, and are padded into a tensor only a batch at a time."""

    rows: Sequence[Any]
    collate: Callable[[list[Any]], torch.Tensor]

    def __getitem__(self, index: torch.Tensor) -> torch.Tensor:
        return self.collate([self.rows[row] for row in index.tolist()])


# Each column is a tensor or is `Ragged`.
Table = Mapping[str, Any]


def fit_table(
    accelerator: Accelerator,
    model: nn.Module,
    train: Table,
    dev: Table | None,
    settings: Settings,
    *,
    epochs: int,
    batch_size: int,
    repeats: Sequence[float] | None = None,
    checkpoint: Path | None = None,
) -> float:
    """Train on the rows of `train`, whose keys are the model's arguments, `labels` among them."""

    def summed_loss(module: nn.Module, rows: Sequence[int]) -> torch.Tensor:
        table = train if module.training else dev or train
        return module(**_select(table, rows, accelerator.device)).loss * len(rows)

    batches = shuffled_batches(repeats or [1.0] * len(train["labels"]), batch_size, epochs, settings.seed)
    dev_batches = _in_order(len(dev["labels"])) if dev else []
    data = train["labels"].tolist()
    return fit(
        accelerator, model, batches, summed_loss, settings, dev_batches=dev_batches, checkpoint=checkpoint, data=data
    )


@torch.no_grad()
def predict(model: Any, table: Table, field: str) -> torch.Tensor:
    model.eval()
    outputs = [model(**_select(table, rows, model.device))[field] for rows in _in_order(len(table["labels"]))]
    return torch.cat(outputs).float().cpu()


def save_in_half_precision(accelerator: Accelerator, model: Any, processor: Any, folder: Path) -> None:
    if accelerator.is_main_process:
        processor.save_pretrained(folder)
        model.half().save_pretrained(folder)
    accelerator.wait_for_everyone()


def _in_order(size: int) -> list[range]:
    return [range(start, min(size, start + _PREDICTION_ROWS)) for start in range(0, size, _PREDICTION_ROWS)]


def _select(table: Table, rows: Sequence[int], device: torch.device) -> dict[str, torch.Tensor]:
    index = torch.tensor(rows)
    return {name: column[index].to(device) for name, column in table.items()}
