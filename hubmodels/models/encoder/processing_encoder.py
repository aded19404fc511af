"""Whole essays as windows of tokens, and their encoder states."""

import math
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from transformers import AutoTokenizer

from hubmodels.core.downloads import model_folder
from hubmodels.models.adapter_processing import shared_tokenizer
from hubmodels.models.base import Processor
from hubmodels.models.encoder.graph import encode_in_engine
from hubmodels.models.encoder.modeling_encoder import EncoderHeadModel
from hubmodels.models.engine.sessions import uses_engine
from hubmodels.text.lexicon import in_american_spelling
from hubmodels.text.normalise import plain


class EncoderHeadProcessor(Processor):
    @cached_property
    def tokenizer(self) -> Any:
        config = self.config
        stands_alone = config.includes_encoder and any(model_folder(config.name_or_path).glob("tokenizer*"))
        if stands_alone:
            return AutoTokenizer.from_pretrained(model_folder(config.name_or_path))
        return shared_tokenizer(model_folder(config.base_model))

    def windows(self, texts: Sequence[str]) -> dict[str, torch.Tensor]:
        """(essays, windows, tokens) tensors. A long essay is cut into equal windows, never short."""
        essays = [self.split(text) for text in texts]
        shape = (len(essays), max(map(len, essays)), max(len(essay[0]) for essay in essays))
        input_ids = torch.full(shape, self.tokenizer.pad_token_id)
        for row, essay in zip(input_ids, essays, strict=True):
            for slot, window in zip(row, essay, strict=False):
                slot[: len(window)] = torch.tensor(window)
        return {"input_ids": input_ids, "attention_mask": (input_ids != self.tokenizer.pad_token_id).long()}

    def readable(self, text: str) -> str:
        longest = self.config.longest_word
        return re.sub(rf"(?<!\S)\S{{{longest + 1},}}", "", text) if longest else text

    def split(self, text: str) -> list[list[int]]:
        text = in_american_spelling(plain(self.readable(text)))
        ids = self.tokenizer(text, add_special_tokens=False, split_special_tokens=True, verbose=False).input_ids
        count = max(1, math.ceil(len(ids) / (self.config.window_tokens - 2)))
        size = math.ceil(len(ids) / count)
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        return [[first, *ids[index * size : (index + 1) * size], last] for index in range(count)]

    def save_pretrained(self, save_directory: str | Path) -> None:
        super().save_pretrained(save_directory)
        if self.config.includes_encoder:
            self.tokenizer.save_pretrained(save_directory)


def is_rounded(model: EncoderHeadModel) -> bool:
    """Whether `start_encoding` works in int8."""
    return model.config.allows_int8 and not model.config.includes_encoder and uses_engine(model.device)


def start_encoding(model: EncoderHeadModel, processor: EncoderHeadProcessor, text: str) -> Callable[[], torch.Tensor]:
    """Call the result for the encoder states. The engine works on them meanwhile.

    Essays go one at a time: each fills a core, and no neighbour can sway it.
    """
    if is_rounded(model):
        return encode_in_engine(model.config, processor, text)
    model.essay_encoder()  # Load it outside autocast.
    is_fast = model.device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16, enabled=is_fast):
        states = model.encode(**processor.windows([text]))
    return lambda: states
