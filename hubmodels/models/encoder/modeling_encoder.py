"""The essay encoder: a Longformer whose every layer is averaged over the essay."""

from collections.abc import Iterator
from typing import Any, Self
from weakref import WeakValueDictionary

import torch
from torch.nn import functional
from transformers import LongformerModel

from ..base import StrictModel
from .configuration_encoder import EncoderHeadConfig
from .conversion import build_longformer

_shared_encoders: WeakValueDictionary[str, LongformerModel] = WeakValueDictionary()


def layer_states(longformer: Any, input_ids: torch.Tensor) -> Iterator[torch.Tensor]:
    """Each layer's states for one unpadded window, with global attention on its first token.

    Equal to `LongformerModel.forward`, which pads to a multiple of 512 tokens and so doubles the
    work for a typical essay.
    """
    positions = torch.arange(len(input_ids), device=input_ids.device)
    states = longformer.embeddings(
        input_ids=input_ids[None], position_ids=positions[None] + longformer.config.pad_token_id + 1
    )[0]
    distance = (positions[:, None] - positions).abs()
    distance[:, 0] = 0
    for layer, window in zip(longformer.encoder.layer, longformer.config.attention_window, strict=True):
        attended = _attend(layer.attention.self, states, distance <= window // 2)
        states = layer.attention.output(attended, states)
        states = layer.output(layer.intermediate(states), states)
        yield states


def _attend(module: Any, states: torch.Tensor, visible: torch.Tensor) -> torch.Tensor:
    heads = (module.num_heads, module.head_dim)
    query, key, value = (
        project(states).unflatten(-1, heads).transpose(0, 1)[None]
        for project in (module.query, module.key, module.value)
    )
    local = functional.scaled_dot_product_attention(query, key, value, visible)[0].transpose(0, 1).flatten(1)
    # With one global query it is cheaper to move the query through the key weights than every token.
    global_query = module.query_global(states[0]).view(heads) / module.head_dim**0.5
    probe = torch.bmm(global_query[:, None], module.key_global.weight.unflatten(0, heads))[:, 0]
    summary = (probe @ states.T).softmax(-1) @ states
    first = torch.bmm(module.value_global.weight.unflatten(0, heads), summary[..., None]).flatten()
    return torch.cat([(first + module.value_global.bias)[None].to(local.dtype), local[1:]])


def pooled_states(longformer: LongformerModel, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
    """(essays, layers, width) means. Inputs are (essays, tokens) or (essays, windows, tokens)."""
    if input_ids.dim() == 2:
        input_ids, attention_mask = input_ids[:, None], attention_mask[:, None]
    essays = []
    for windows, masks in zip(input_ids, attention_mask.bool(), strict=True):
        sums, count = [], 0
        for window in (ids[mask] for ids, mask in zip(windows, masks, strict=True) if mask.any()):
            sums.append(torch.stack([states[1:-1].float().sum(0) for states in layer_states(longformer, window)]))
            count += len(window) - 2
        essays.append(torch.stack(sums).sum(0) / max(count, 1))
    return torch.stack(essays)


class EncoderHeadModel(StrictModel):
    """Base of the models that read an essay through the encoder."""

    config: EncoderHeadConfig

    def __init__(self, config: EncoderHeadConfig) -> None:
        super().__init__(config)
        self.longformer = LongformerModel(config.encoder, add_pooling_layer=False) if config.includes_encoder else None
        # A list hides the shared encoder from `state_dict`, which keeps a small folder small.
        self._borrowed: list[LongformerModel] = []

    def essay_encoder(self) -> LongformerModel:
        """The model's own encoder, or the one copy that all heads on the same base share."""
        if self.longformer is not None:
            return self.longformer
        identity = f"{self.config.encoder_identity}:{self.device}"
        encoder = _shared_encoders.get(identity)
        if encoder is None:
            encoder = build_longformer(self.config.base_model, self.config.encoder)
            _shared_encoders[identity] = encoder.to(self.device)  # type: ignore[arg-type]
        self._borrowed = [encoder]
        return encoder

    def with_encoder(self) -> Self:
        """Take the encoder in, so that `save_pretrained` writes a folder that needs no base."""
        self.longformer = self.essay_encoder()
        self.config.includes_encoder = True
        return self

    def encode(self, input_ids: torch.Tensor, attention_mask: torch.Tensor | None = None) -> torch.Tensor:
        """The `encoder_states` that any head with the same `encoder_identity` accepts."""
        if attention_mask is None:
            attention_mask = input_ids != self.config.encoder.pad_token_id
        return pooled_states(self.essay_encoder(), input_ids.to(self.device), attention_mask.to(self.device))

    def _states(
        self, input_ids: torch.Tensor | None, attention_mask: torch.Tensor | None, encoder_states: torch.Tensor | None
    ) -> torch.Tensor:
        if encoder_states is not None:
            return encoder_states
        if input_ids is None:
            raise ValueError("Pass input_ids or encoder_states.")
        return self.encode(input_ids, attention_mask)
