"""The tagger as a graph over packed windows."""

from collections.abc import Callable, Sequence
from itertools import accumulate, chain, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
import torch

from hubmodels.models.engine.layers import encoder_layers
from hubmodels.models.engine.packing import PackedAttention, hiding_padding, like_lengths, packed, padded
from hubmodels.models.engine.sample import SAMPLE
from hubmodels.models.engine.sessions import Sessions
from hubmodels.models.engine.workers import in_parallel, worker_count
from hubmodels.models.tagger.modeling_tagger import HEAD_GAIN

if TYPE_CHECKING:
    from hubmodels.models.engine.graph import Graph

# A window's pieces, and the start of each of its words.
Inputs = tuple[tuple[int, ...], tuple[int, ...]]
# Of its words, and of its gaps.
Logits = tuple[np.ndarray, np.ndarray]
_BATCH_TOKENS = 150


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


def in_engine(sessions: Sessions, windows: Sequence[Inputs]) -> list[Logits]:
    """Short windows go together, since each run reads all the weights from memory."""
    batches = list(like_lengths([len(ids) for ids, _ in windows], _BATCH_TOKENS, worker_count()))
    found = in_parallel(lambda batch: _run(sessions, [windows[place] for place in batch]), batches)
    by_place = dict(zip(chain(*batches), chain(*found), strict=True))
    return [by_place[place] for place in range(len(windows))]


def _run(sessions: Sessions, windows: Sequence[Inputs]) -> list[Logits]:
    ids, starts = zip(*windows, strict=True)
    mask, inputs = packed(ids, padded(max(map(len, ids))))
    offsets = accumulate(map(len, ids[:-1]), initial=0)
    inputs["starts"] = np.concatenate([np.add(own, offset) for own, offset in zip(starts, offsets, strict=True)])
    inputs |= {"positions": mask.nonzero()[1], "bias": hiding_padding(mask)}
    words, gaps = sessions["tagger"].run(None, inputs)
    bounds = pairwise(accumulate(map(len, starts), initial=0))
    # A window's last start is that of its end mark, which is no word.
    return [(words[first : stop - 1], gaps[first:stop]) for first, stop in bounds]
