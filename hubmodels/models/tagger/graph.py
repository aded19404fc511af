"""The tagger as a graph over one window."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import torch

from hubmodels.models.engine.layers import encoder_layers
from hubmodels.models.engine.sample import SAMPLE
from hubmodels.models.tagger.modeling_tagger import HEAD_GAIN

if TYPE_CHECKING:
    from hubmodels.models.engine.graph import Graph


def convert(loaded: tuple[Any, Any], new_graph: Callable[[str], "Graph"]) -> None:
    (model, processor), graph = loaded, new_graph("tagger")
    with graph.observing(model):
        for ids, mask in zip(*map(processor(" ".join(SAMPLE)).get, ("input_ids", "attention_mask")), strict=True):
            model.roberta(torch.masked_select(ids, mask.bool())[None])
    *_, states = encoder_layers(graph, model.roberta)
    starts = graph.input("starts")
    first, previous = graph.Gather(states, starts), graph.Gather(states, graph.Sub(starts, np.int64(1)))
    ends = graph.Add(graph.Slice(first, [0], [-1]), graph.Slice(previous, [1], graph.Shape(starts)))
    words = graph.linear(graph.Mul(ends, np.float32(0.5)), model.word_head, exact=True)
    gaps = graph.linear(graph.Concat(previous, first, axis=1), model.gap_head, exact=True)
    graph.save({"words": graph.Mul(words, np.float32(HEAD_GAIN)), "gaps": graph.Mul(gaps, np.float32(HEAD_GAIN))})
