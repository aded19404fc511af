"""A run's state in one safetensors file. `Accelerator.save_state` would write pickles."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from hubmodels.core.errors import InputError


@dataclass
class Progress:
    run: str
    step: int = 0
    best_loss: float = math.inf
    best_weights: dict[str, torch.Tensor] = field(default_factory=dict)

    def record(self, dev_loss: float, weights: Mapping[str, torch.Tensor]) -> None:
        if dev_loss < self.best_loss:
            self.best_loss = dev_loss
            self.best_weights = {name: weight.detach().clone() for name, weight in weights.items()}


def save_checkpoint(
    path: Path, weights: Mapping[str, torch.Tensor], optimizer: torch.optim.Optimizer, progress: Progress
) -> None:
    tensors = {f"best/{name}": weight for name, weight in progress.best_weights.items()}
    for name, weight in weights.items():
        tensors[f"weight/{name}"] = weight.detach()
        tensors |= {f"{key}/{name}": value for key, value in optimizer.state[weight].items()}
    metadata = {"run": progress.run, "step": str(progress.step), "best_loss": str(progress.best_loss)}
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    save_file(tensors, partial, metadata)
    partial.replace(path)


def load_checkpoint(
    path: Path, weights: Mapping[str, torch.Tensor], optimizer: torch.optim.Optimizer, fresh: Progress
) -> Progress:
    with safe_open(path, "pt") as file:
        metadata = file.metadata()
    if metadata["run"] != fresh.run:
        raise InputError(f"{path} comes from a run with other data or settings. Choose another --out.")
    progress = Progress(fresh.run, int(metadata["step"]), float(metadata["best_loss"]))
    for key, tensor in load_file(path).items():
        kind, name = key.split("/", 1)
        tensor = tensor.to(weights[name].device)
        if kind == "weight":
            weights[name].data.copy_(tensor)
        elif kind == "best":
            progress.best_weights[name] = tensor
        else:
            optimizer.state[weights[name]][kind] = tensor
    return progress
