"""Trains one LoRA adapter of a T5, or all of its weights, on sentence pairs."""

import logging
import random
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from peft import LoraConfig, PeftModel, get_peft_model, get_peft_model_state_dict
from peft.tuners.lora import LoraLayer
from safetensors.torch import save_file
from torch import nn
from transformers import AutoTokenizer, T5ForConditionalGeneration

from hubmodels.core.downloads import model_folder
from hubmodels.models import CorrectorConfig, CorrectorModel
from hubmodels.training.data.pairs import Pair
from hubmodels.training.running.frozen_int8 import freeze_in_int8
from hubmodels.training.running.int8 import has_fast_int8
from hubmodels.training.running.loop import Settings, fit

log = logging.getLogger(__name__)
Encoded = tuple[list[int], list[int]]
_MAX_TOKENS = 96
_IGNORED = -100


def save_adapter(model: PeftModel, folder: Path) -> None:
    """Write a standard PEFT adapter folder, in half precision."""
    model.peft_config["default"].save_pretrained(str(folder))
    weights = get_peft_model_state_dict(model, save_embedding_layers=False)
    save_file({name: weight.half() for name, weight in weights.items()}, folder / "adapter_model.safetensors")


class ShortlistedOutput:
    """The output layer for some pieces only. The full softmax is two fifths of a small model's step."""

    def __init__(self, layer: nn.Linear) -> None:
        self.layer = layer
        self.for_all = layer.forward
        self.pieces: torch.Tensor | None = None

    def restrict(self, commonest: int, sources: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        """Returns `labels` as places in the shortlist. T5 numbers its pieces by frequency."""
        common = torch.arange(commonest, device=labels.device)
        self.pieces = torch.cat([common, sources.flatten(), labels[labels != _IGNORED]]).unique()
        return torch.searchsorted(self.pieces, labels).where(labels != _IGNORED, _IGNORED)

    def __call__(self, rows: torch.Tensor) -> torch.Tensor:
        return self.for_all(rows) if self.pieces is None else rows @ self.layer.weight[self.pieces].T


@dataclass
class AdapterTrainer:
    """With `shortlist`, a training step ranks only its batch's pieces and that many of the commonest.

    With `whole_config` there is no adapter: every weight is trained, `start_from` is a whole checkpoint,
    and `save` writes a stand-alone one with that config.
    """

    accelerator: Accelerator
    base_model: str
    prefix: str
    start_from: Path | None = None
    rank: int = 16
    batch_tokens: int = 480
    seed: int = 0
    compile_kernels: bool = False
    shortlist: int | None = None
    dropout: float = 0.0
    whole_config: CorrectorConfig | None = None

    def __post_init__(self) -> None:
        set_seed(self.seed)
        self.tokenizer = AutoTokenizer.from_pretrained(model_folder(self.base_model))
        in_bfloat16 = self.accelerator.mixed_precision == "bf16"
        # Weights that are trained need full precision.
        base = self._base(torch.bfloat16 if in_bfloat16 and not self.whole_config else torch.float32)
        for module in base.modules():
            if hasattr(module, "wi_0"):
                module.act = nn.GELU("tanh")  # T5's own function, as one kernel
        # Uncompiled, rounding to int8 costs more than it saves over bfloat16.
        pays_in_int8 = has_fast_int8(self.accelerator.device) and (self.compile_kernels or not in_bfloat16)
        if pays_in_int8 and not self.whole_config:
            freeze_in_int8(base, base.dtype, self.compile_kernels)
        self.output_layer = ShortlistedOutput(base.lm_head)
        if self.shortlist:
            base.lm_head.forward = self.output_layer  # type: ignore[method-assign]
        self.model = base if self.whole_config else self._with_adapter(base)

    def _base(self, dtype: torch.dtype) -> Any:
        # The fused kernel's backward pass is slow on a CPU for sentence-sized inputs.
        attention = "eager" if self.accelerator.device.type == "cpu" else "sdpa"
        if self.whole_config and self.start_from:
            config = CorrectorConfig.from_pretrained(self.start_from, dropout_rate=self.dropout)
            return CorrectorModel.from_pretrained(
                self.start_from, config=config, dtype=dtype, attn_implementation=attention
            ).requires_grad_()
        return T5ForConditionalGeneration.from_pretrained(
            model_folder(self.base_model), dtype=dtype, dropout_rate=self.dropout, attn_implementation=attention
        )

    def _with_adapter(self, base: Any) -> Any:
        if self.start_from:
            model = PeftModel.from_pretrained(base, self.start_from, is_trainable=True)
        else:
            model = get_peft_model(base, LoraConfig(r=self.rank, lora_alpha=2 * self.rank, target_modules="all-linear"))
        model.peft_config["default"].base_model_name_or_path = self.base_model  # Not the local folder's path.
        for module in model.modules():
            if isinstance(module, LoraLayer):
                module.cast_input_dtype_enabled = False  # Autocast would only cast it back.
        return model

    def train(
        self,
        stages: Sequence[Sequence[Pair]],
        dev: Sequence[Pair],
        settings: Settings,
        checkpoint: Path | None = None,
    ) -> float:
        """One pass over each stage in turn, under one schedule. Returns the best dev loss."""
        batches = [batch for stage in stages for batch in self._batches(stage, settings.seed)]
        dev_batches = self._batches(dev, settings.seed)
        log.info("%d pairs in %d steps", sum(map(len, batches)), len(batches))
        return fit(
            self.accelerator,
            self.model,
            batches,
            self._summed_loss,
            settings,
            dev_batches=dev_batches,
            checkpoint=checkpoint,
        )

    def trained_weights(self) -> dict[str, torch.Tensor]:
        """A copy of those that training changes."""
        return {name: weight.detach().clone() for name, weight in self.model.named_parameters() if weight.requires_grad}

    @torch.no_grad()
    def average_with(self, earlier: Mapping[str, torch.Tensor]) -> None:
        for name, old in earlier.items():
            weight = self.model.get_parameter(name)
            weight.add_(old.to(weight.device)).div_(2)

    def save(self, folder: Path) -> None:
        if self.accelerator.is_main_process and self.whole_config:
            config = deepcopy(self.whole_config)
            config.includes_base = True
            whole = CorrectorModel(config)
            whole.load_state_dict(self.model.state_dict())
            whole.save_pretrained(folder)
            self.tokenizer.save_pretrained(folder)
        elif self.accelerator.is_main_process:
            save_adapter(self.model, folder)
        self.accelerator.wait_for_everyone()

    def _batches(self, pairs: Sequence[Pair], seed: int) -> list[list[Encoded]]:
        """Pairs of like length, about `batch_tokens` to a batch, in random order."""
        if not pairs:
            return []
        sources = self.tokenizer([self.prefix + pair.source for pair in pairs])["input_ids"]
        targets = self.tokenizer([pair.target for pair in pairs])["input_ids"]
        usable = [
            (source, target)
            for source, target in zip(sources, targets, strict=True)
            if max(len(source), len(target)) <= _MAX_TOKENS and self.tokenizer.unk_token_id not in source + target
        ]
        log.info("left out %d of %d pairs: too long, or with unknown characters", len(pairs) - len(usable), len(pairs))
        rng = random.Random(seed)
        usable.sort(key=lambda pair: (len(pair[1]) // 2, len(pair[0]), rng.random()))
        batches: list[list[Encoded]] = []
        for pair in usable:
            if not batches or (len(batches[-1]) + 1) * len(pair[1]) > self.batch_tokens:
                batches.append([])
            batches[-1].append(pair)
        rng.shuffle(batches)
        return batches

    def _summed_loss(self, model: nn.Module, pairs: Sequence[Encoded]) -> torch.Tensor:
        sources = self._pad([source for source, _ in pairs], self.tokenizer.pad_token_id)
        labels = self._pad([target for _, target in pairs], _IGNORED)
        mask = sources != self.tokenizer.pad_token_id
        previous = self.model._shift_right(labels)
        self.output_layer.pieces = None
        if self.shortlist and model.training:
            labels = self.output_layer.restrict(self.shortlist, sources, labels)
        with self.accelerator.autocast():
            loss = model(sources, mask, decoder_input_ids=previous, labels=labels, use_cache=False).loss
        return loss.float() * (labels != _IGNORED).sum()

    def _pad(self, rows: Sequence[list[int]], value: int) -> torch.Tensor:
        tensors = [torch.tensor(row) for row in rows]
        return nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=value).to(self.accelerator.device)
