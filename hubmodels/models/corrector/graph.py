"""T5 as two graphs: one reads a packed batch of sentences, and one checks the next few tokens of each."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import torch

from hubmodels.models.engine.packing import PackedAttention
from hubmodels.models.engine.sample import SAMPLE

if TYPE_CHECKING:
    from hubmodels.models.engine.graph import Graph


def convert(loaded: tuple[Any, Any], new_graph: Callable[[str], "Graph"]) -> None:
    model, processor = loaded
    reader, writer = new_graph("read"), new_graph("write")
    with reader.observing(model), writer.observing(model):
        sources, targets = (processor.piece_ids(SAMPLE, prefix) for prefix in (processor.config.prefix, ""))
        for source, target in zip(sources, targets, strict=True):
            model(torch.tensor([source]), labels=torch.tensor([target]))
    _Stack(reader, model.encoder).save_reader(model.decoder)
    _Stack(writer, model.decoder).save_writer(model)


class _Stack:
    def __init__(self, graph: "Graph", stack: Any) -> None:
        self.graph, self.stack, self.config = graph, stack, stack.config
        self.attention = PackedAttention(graph, self.config.num_heads, self.config.d_kv)
        self.source_bias = graph.input("source_bias", np.float32)
        self.rows = graph.lookup(stack.embed_tokens.weight, graph.input("ids"))
        self.position_bias = self._position_bias(graph.input("distances"))

    def save_reader(self, decoder: Any) -> None:
        graph = self.graph
        bias = graph.Add(self.position_bias, self.source_bias)
        for own, last in (block.layer for block in self.stack.block):
            layer = own.SelfAttention
            query, *memory = graph.linears(self._norm(own.layer_norm), layer.q, layer.k, layer.v)
            self._attend(layer, query, *map(self.attention.by_head, memory), bias=bias)
            self._feed_forward(last)
        layers = [block.layer[1].EncDecAttention for block in decoder.block]
        parts = graph.linears(self._norm(self.stack.final_layer_norm), *(p for one in layers for p in (one.k, one.v)))
        graph.save({f"source{index}": self.attention.by_head(part) for index, part in enumerate(parts)})

    def save_writer(self, model: Any) -> None:
        """The inputs "past0" and on are each layer's keys and values, which the new ones join at "slots"."""
        graph, outputs = self.graph, {}
        slots = graph.input("slots")
        for index, (own, cross, last) in enumerate(block.layer for block in self.stack.block):
            layer, pair = own.SelfAttention, (2 * index, 2 * index + 1)
            query, *new = graph.linears(self._norm(own.layer_norm), layer.q, layer.k, layer.v)
            for number, rows in zip(pair, new, strict=True):
                heads = graph.Reshape(rows, [0, self.config.num_heads, -1])
                outputs[f"next{number}"] = graph.ScatterND(graph.input(f"past{number}", np.float32), slots, heads)
            self._attend(layer, query, *(outputs[f"next{n}"] for n in pair), bias=self.position_bias)
            layer, memory = cross.EncDecAttention, [graph.input(f"source{n}", np.float32) for n in pair]
            query = graph.linear(self._norm(cross.layer_norm), layer.q)
            self._attend(layer, query, *memory, bias=self.source_bias)
            self._feed_forward(last)
        rows = self._norm(self.stack.final_layer_norm)
        if self.config.scale_decoder_outputs:
            rows = graph.Mul(rows, np.float32(self.config.d_model**-0.5))
        graph.save({"scores": graph.LogSoftmax(graph.linear(rows, model.lm_head)), **outputs})

    def _position_bias(self, distances: str) -> str:
        """A distance is a key's place less its query's. Beyond `reach`, T5 takes all alike."""
        graph, reach = self.graph, self.config.relative_attention_max_distance
        table = self.stack.block[0].layer[0].SelfAttention.compute_bias(reach + 1, 2 * reach + 1)[0, :, reach].T.clone()
        if self.stack.is_decoder:
            table[reach + 1 :] = -torch.inf
        places = graph.Add(graph.Clip(distances, np.int64(-reach), np.int64(reach)), np.int64(reach))
        return graph.Transpose(graph.Gather(table, places), perm=[0, 3, 1, 2])

    def _norm(self, norm: Any) -> str:
        return self.graph.RMSNormalization(self.rows, norm.weight, epsilon=self.config.layer_norm_epsilon)

    def _attend(self, layer: Any, query: str, keys: str, values: str, *, bias: str) -> None:
        attended = self.attention.attended(self.attention.by_head(query), keys, values, bias=bias)
        self.rows = self.graph.Add(self.rows, self.graph.linear(attended, layer.o))

    def _feed_forward(self, part: Any) -> None:
        graph, dense, rows = self.graph, part.DenseReluDense, self._norm(part.layer_norm)
        if self.config.is_gated_act:
            gate, hidden = graph.linears(rows, dense.wi_0, dense.wi_1)
            hidden = graph.Mul(graph.activation(gate, self.config.dense_act_fn), hidden)
        else:
            hidden = graph.activation(graph.linear(rows, dense.wi), self.config.dense_act_fn)
        self.rows = graph.Add(self.rows, graph.linear(hidden, dense.wo))
