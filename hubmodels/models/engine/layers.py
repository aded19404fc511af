"""The layers that the encoders share, as graphs over unpadded tokens."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from hubmodels.models.engine.graph import Graph


def self_attention(graph: "Graph", qkv: Sequence[str], heads: int, width: int, bias: str | None = None) -> str:
    """Head by head, which keeps a long text's scores small enough for the processor's cache."""
    attended = []
    for query, key, value in zip(*(graph.Split(part, axis=1, num_outputs=heads) for part in qkv), strict=True):
        scores = graph.Gemm(query, key, *filter(None, [bias]), alpha=(width // heads) ** -0.5, transB=1)
        attended.append(graph.MatMul(graph.Softmax(scores), value))
    return graph.Concat(*attended, axis=1)


def positions(graph: "Graph", ids: str) -> str:
    return graph.Range(np.int64(0), graph.Size(ids), np.int64(1))


def encoder_layers(
    graph: "Graph", model: Any, attend: Callable[..., str] | None = None, places: str | None = None
) -> Iterator[str]:
    """Each layer's states of a BERT or a RoBERTa, for the input "ids".

    It may `attend` in its own way, and be given each token's place in its text.
    """
    attend = attend or partial(self_attention, graph)
    config, tables, ids = model.config, model.embeddings, graph.input("ids")
    first = 0 if config.model_type == "bert" else config.pad_token_id + 1
    places = graph.Add(places or positions(graph, ids), np.int64(first))
    rows = graph.lookup(tables.position_embeddings.weight + tables.token_type_embeddings.weight[0], places)
    rows = graph.layer_norm(graph.Add(graph.lookup(tables.word_embeddings.weight, ids), rows), tables.LayerNorm)
    for layer in model.encoder.layer:
        own, output = layer.attention.self, layer.attention.output
        qkv = graph.linears(rows, own.query, own.key, own.value)
        attended = attend(qkv, config.num_attention_heads, config.hidden_size)
        rows = graph.layer_norm(graph.Add(graph.linear(attended, output.dense), rows), output.LayerNorm)
        hidden = graph.activation(graph.linear(rows, layer.intermediate.dense), config.hidden_act)
        rows = graph.layer_norm(graph.Add(graph.linear(hidden, layer.output.dense), rows), layer.output.LayerNorm)
        yield rows
