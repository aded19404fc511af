"""The tagger as a graph over packed windows."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import torch

from hubmodels.models.engine.layers import encoder_layers
from hubmodels.models.engine.packing import PackedAttention
from hubmodels.models.engine.sample import SAMPLE
from hubmodels.models.tagger.modeling_tagger import HEAD_GAIN

if TYPE_CHECKING:
    from hubmodels.models.engine.graph import Graph


def convert(loaded: tuple[Any, Any], new_graph: Callable[[str], "Graph"]) -> None:
    (model, processor), graph = loaded, new_graph("tagger")
    with graph.observing(model):
        for ids, mask in zip(*map(processor(" ".join(SAMPLE)).get, ("input_ids", "attention_mask")), strict=True):
            model.roberta(torch.masked_select(ids, mask.bool())[None])
    config = model.config
    head_width = config.hidden_size // config.num_attention_heads
    attention = PackedAttention(graph, config.num_attention_heads, head_width)
    bias = graph.input("bias", np.float32)

    def attend(qkv: Sequence[str], *_: int) -> str:
        return attention.attended(*map(attention.by_head, qkv), bias=bias, scale=head_width**-0.5)

    *_, states = encoder_layers(graph, model.roberta, attend, graph.input("positions"))
    starts = graph.input("starts")
    first, previous = graph.Gather(states, starts), graph.Gather(states, graph.Sub(starts, np.int64(1)))
    following = graph.Concat(graph.Slice(previous, [1], graph.Shape(starts)), graph.Slice(previous, [0], [1]), axis=0)
    words = graph.linear(graph.Mul(graph.Add(first, following), np.float32(0.5)), model.word_head, exact=True)
    gaps = graph.linear(graph.Concat(previous, first, axis=1), model.gap_head, exact=True)
    graph.save({"words": graph.Mul(words, np.float32(HEAD_GAIN)), "gaps": graph.Mul(gaps, np.float32(HEAD_GAIN))})
