"""The essay encoder in the engine."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import torch

from hubmodels.core.downloads import model_folder
from hubmodels.models.encoder.conversion import build_longformer
from hubmodels.models.encoder.modeling_encoder import layer_states
from hubmodels.models.engine.layers import encoder_layers, self_attention
from hubmodels.models.engine.sample import SAMPLE
from hubmodels.models.engine.sessions import Sessions, converted
from hubmodels.models.engine.workers import workers_ahead

if TYPE_CHECKING:
    from hubmodels.models.engine.graph import Graph

_BLOCK_TOKENS = 128
# By encoder, since several heads read one.
_SESSIONS: dict[str, Sessions] = {}


def _convert(loaded: tuple[Any, Any], new_graph: Callable[[str], "Graph"]) -> None:
    """Global attention has the local weights, as in any Longformer made from RoBERTa."""
    longformer, processor = loaded
    graph = new_graph("encoder")
    with graph.observing(longformer):
        list(layer_states(longformer, processor.windows([" ".join(SAMPLE)])["input_ids"][0, 0]))
    attend = partial(_attention, graph, graph.input("queries"), graph.input("keys"), graph.input("bias", np.float32))
    layers = encoder_layers(graph, longformer, attend)
    sums = [graph.ReduceSum(graph.Slice(states, [1], [-1], [0]), [0]) for states in layers]
    graph.save({"sums": graph.Concat(*sums, axis=0)})


def _attention(graph: "Graph", queries: str, keys: str, bias: str, qkv: Sequence[str], heads: int, width: int) -> str:
    """The first token attends to all. The others go in blocks, each with the keys in its reach, so time is linear."""
    query, key, value = qkv
    first = self_attention(graph, [graph.Slice(query, [0], [1], [0]), key, value], heads, width)
    attended = []
    for head in zip(*(graph.Split(part, axis=1, num_outputs=heads) for part in qkv), strict=True):
        own, near, values = map(graph.Gather, head, (queries, keys, keys))
        scores = graph.FusedMatMul(own, near, alpha=(width // heads) ** -0.5, transB=1, domain="com.microsoft")
        attended.append(graph.MatMul(graph.Softmax(graph.Add(scores, bias)), values))
    rows = graph.Concat(first, graph.Reshape(graph.Concat(*attended, axis=2), [-1, width]), axis=0)
    return graph.Slice(rows, [0], graph.Shape(query, end=1), [0])


def encode_in_engine(config: Any, processor: Any, text: str) -> Callable[[], torch.Tensor]:
    """Call the result for what the model's `encode` gives, but for rounding. The engine works on it meanwhile."""
    identity = config.encoder_identity
    if identity not in _SESSIONS:
        sources = [model_folder(config.base_model), identity]
        _SESSIONS[identity] = converted(
            _convert, lambda: (build_longformer(config.base_model, config.encoder), processor), sources
        )
    sessions = _SESSIONS[identity]
    reach = config.encoder.attention_window[0] // 2

    def summed(ids: Sequence[int]) -> np.ndarray:
        return sessions["encoder"].run(None, {"ids": np.array(ids), **_blocks(len(ids), reach)})[0]

    windows = processor.split(text)
    jobs = [workers_ahead().submit(summed, ids) for ids in windows]
    tokens = max(1, sum(len(ids) - 2 for ids in windows))
    return lambda: torch.from_numpy(sum(job.result() for job in jobs) / tokens)[None]


def _blocks(tokens: int, reach: int) -> dict[str, np.ndarray]:
    """The places of each block's queries and keys, and which of those keys each query sees."""
    others = tokens - 1
    near = min(others, _BLOCK_TOKENS + 2 * reach)
    size = others if near == others else _BLOCK_TOKENS
    starts = np.arange(1, tokens, size)[:, None]
    queries = np.minimum(starts + np.arange(size), others)
    keys = np.pad(np.clip(starts - reach, 1, tokens - near) + np.arange(near), [(0, 0), (1, 0)])
    is_visible = (np.abs(queries[:, :, None] - keys[:, None]) <= reach) | (keys[:, None] == 0)
    return {"queries": queries, "keys": keys, "bias": np.where(is_visible, np.float32(0), np.float32(-np.inf))}
