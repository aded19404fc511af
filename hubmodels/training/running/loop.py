"""The one `accelerate` training loop."""

import hashlib
import json
import logging
import math
import random
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypeVar

import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from torch import nn

from hubmodels.core.sharding import own_share
from hubmodels.models.base import refuse_float16
from hubmodels.training.running.checkpoint import Progress, load_checkpoint, save_checkpoint

Example = TypeVar("Example")
log = logging.getLogger(__name__)
_LOG_EVERY = 50


@dataclass(frozen=True)
class Settings:
    learning_rate: float
    weight_decay: float = 0.0
    warmup_share: float = 0.03
    linear_decay: bool = True
    max_gradient_norm: float | None = 1.0
    evaluate_every: int = 200
    seed: int = 0


def shuffled_batches(repeats: Sequence[float], batch_size: int, epochs: int, seed: int) -> list[list[int]]:
    """Row numbers for each step. An epoch holds each row as often as `repeats` says, on average."""
    rng = random.Random(seed)
    batches = []
    for _ in range(epochs):
        order = [row for row, times in enumerate(repeats) for _ in range(int(times + rng.random()))]
        rng.shuffle(order)
        batches += [order[start : start + batch_size] for start in range(0, len(order), batch_size)]
    return batches


def fit(
    accelerator: Accelerator,
    model: nn.Module,
    batches: Sequence[Sequence[Example]],
    summed_loss: Callable[[nn.Module, Sequence[Example]], torch.Tensor],
    settings: Settings,
    *,
    dev_batches: Sequence[Sequence[Example]] = (),
    checkpoint: Path | None = None,
    data: object = None,
) -> float:
    """Train `model` in place, one step per batch, and leave it at its best on dev.

    A batch is divided among the processes and accumulation steps, so their number does not change
    the effective batch. A run that finds its own `checkpoint` carries on from it; where batches
    hold only row numbers, `data` tells its run from another. Returns the best dev loss per example,
    or infinity when there is no dev data.
    """
    if accelerator.mixed_precision == "fp16":
        refuse_float16(model)
    weights = {name: p for name, p in model.to(accelerator.device).named_parameters() if p.requires_grad}
    optimizer = torch.optim.AdamW(weights.values(), weight_decay=settings.weight_decay, fused=True)
    progress = Progress(run=_fingerprint(weights, batches, settings, data) if checkpoint else "")
    if checkpoint and checkpoint.exists():
        progress = load_checkpoint(checkpoint, weights, optimizer, progress)
    prepared, stepper = accelerator.prepare(model, optimizer)
    mean_batch = sum(map(len, batches)) / len(batches)
    shards = accelerator.num_processes * accelerator.gradient_accumulation_steps
    started, recent = time.monotonic(), []

    for step in range(progress.step, len(batches)):
        prepared.train()
        for group in optimizer.param_groups:
            group["lr"] = settings.learning_rate * _schedule(step, len(batches), settings)
        for shard in range(accelerator.process_index, shards, accelerator.num_processes):
            # A shard draws the same dropout masks after a resume, and in whichever process it runs.
            set_seed((settings.seed * 1_000_003 + step * shards + shard) % 2**32)
            rows = batches[step][shard::shards]
            # A process with no rows must still join the gradient exchange.
            loss = summed_loss(prepared, rows or batches[step][:1]) * bool(rows) / mean_batch
            accelerator.backward(loss * shards)  # Accelerate takes the mean over them.
            recent.append(loss.item() * shards)
        if settings.max_gradient_norm:
            accelerator.clip_grad_norm_(weights.values(), settings.max_gradient_norm)
        stepper.step()
        stepper.zero_grad()

        progress.step = step + 1
        if progress.step % _LOG_EVERY == 0 or progress.step == len(batches):
            mean, seconds = sum(recent) / len(recent), time.monotonic() - started
            log.info("step %d/%d, loss %.4f, %.0f s", progress.step, len(batches), mean, seconds)
            accelerator.log({"loss": mean}, progress.step)
            recent.clear()
        if progress.step % settings.evaluate_every == 0 or progress.step == len(batches):
            if dev_batches:
                dev_loss = _dev_loss(accelerator, model, dev_batches, summed_loss)
                accelerator.log({"dev_loss": dev_loss}, progress.step)
                progress.record(dev_loss, weights)
            if checkpoint and accelerator.is_main_process:
                save_checkpoint(checkpoint, weights, optimizer, progress)

    model.load_state_dict(progress.best_weights, strict=False)
    accelerator.unwrap_model(prepared, keep_fp32_wrapper=False).eval()
    accelerator.free_memory()
    return progress.best_loss


def _schedule(step: int, steps: int, settings: Settings) -> float:
    warmup = min(1.0, (step + 1) / max(1, math.ceil(steps * settings.warmup_share)))
    return warmup * (1 - step / steps if settings.linear_decay else 1.0)


@torch.no_grad()
def _dev_loss(
    accelerator: Accelerator,
    model: nn.Module,
    batches: Sequence[Sequence[Example]],
    summed_loss: Callable[[nn.Module, Sequence[Example]], torch.Tensor],
) -> float:
    model.eval()
    total = torch.zeros((), device=accelerator.device)
    for rows in own_share(batches):
        total += summed_loss(model, rows)
    loss = accelerator.reduce(total).item() / sum(map(len, batches))
    log.info("dev loss %.4f", loss)
    return loss


def _fingerprint(weights: Mapping[str, torch.Tensor], batches: object, settings: Settings, data: object) -> str:
    shapes = {name: weight.shape for name, weight in weights.items()}
    return hashlib.sha256(json.dumps([shapes, batches, asdict(settings), data]).encode()).hexdigest()
