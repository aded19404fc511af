"""TrOCR as two graphs: one looks at a line, and one scores a tree of readings of it in a single pass."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import cv2
import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFont

from hubmodels.models.engine.layers import self_attention
from hubmodels.models.engine.sample import SAMPLE

if TYPE_CHECKING:
    from hubmodels.models.engine.graph import Graph

_SAMPLE_LINES = 3


def as_pixels(ink: np.ndarray, side: int) -> np.ndarray:
    """TrOCR sees any line as a square."""
    return 1 - np.asarray(Image.fromarray(ink).resize((side, side), Image.Resampling.BILINEAR), np.float32) / 127.5


def convert(loaded: tuple[Any, Any], new_graph: Callable[[str], "Graph"]) -> None:
    model, tokenizer = loaded
    looker = new_graph("look")
    scorer = new_graph("score")
    with looker.observing(model), scorer.observing(model):
        for sentence in SAMPLE[:_SAMPLE_LINES]:
            pixels = torch.from_numpy(as_pixels(_drawn(sentence), model.config.encoder.image_size))
            ids = [tokenizer.eos_token_id, *tokenizer.encode(sentence, add_special_tokens=False)]
            model(pixels.expand(1, 3, -1, -1), decoder_input_ids=torch.tensor([ids]))
    _save_looker(looker, model.encoder, model.decoder.model.decoder)
    _save_scorer(scorer, model.decoder.model.decoder, model.decoder.output_projection)


def _drawn(sentence: str) -> np.ndarray:
    picture = Image.new("L", (1200, 100))
    ImageDraw.Draw(picture).text((10, 10), sentence, 255, ImageFont.load_default(48))
    left, top, width, height = cv2.boundingRect(np.asarray(picture))
    return np.asarray(picture.crop((left - 8, top - 8, left + width + 8, top + height + 8)))


def _save_looker(graph: "Graph", encoder: Any, decoder: Any) -> None:
    """From "pixels", in grey, to each of the decoder's layers' keys and values."""
    config = encoder.config
    tables = encoder.embeddings
    projection = tables.patch_embeddings.projection
    size = config.patch_size
    across = config.image_size // size
    squares = graph.Reshape(graph.input("pixels", np.float32), [across, size, across, size])
    patches = graph.Reshape(graph.Transpose(squares, perm=[0, 2, 1, 3]), [-1, size * size])
    rows = graph.Add(graph.MatMul(patches, projection.weight.sum(1).flatten(1).T), projection.bias)
    rows = graph.Add(graph.Concat(tables.cls_token[0], rows, axis=0), tables.position_embeddings[0])
    for layer in encoder.layers:
        own = layer.attention
        normed = graph.layer_norm(rows, layer.layernorm_before)
        qkv = graph.linears(normed, own.q_proj, own.k_proj, own.v_proj, centred=True)
        attended = self_attention(graph, qkv, config.num_attention_heads, config.hidden_size)
        rows = graph.Add(rows, graph.linear(attended, own.o_proj))
        hidden = graph.linear(graph.layer_norm(rows, layer.layernorm_after), layer.mlp.fc1)
        rows = graph.Add(rows, graph.linear(graph.activation(hidden, config.hidden_act), layer.mlp.fc2))
    crossing = [part for layer in decoder.layers for part in (layer.encoder_attn.k_proj, layer.encoder_attn.v_proj)]
    parts = graph.linears(graph.layer_norm(rows, encoder.layernorm), *crossing)
    graph.save({f"line{number}": _by_head(graph, part, decoder, number % 2 == 0) for number, part in enumerate(parts)})


def _save_scorer(graph: "Graph", decoder: Any, head: Any) -> None:
    """Each of "ids" stands at one of "positions", and "bias" hides from it all but the tokens that lead to it."""
    config = decoder.config
    bias = graph.input("bias", np.float32)
    places = graph.lookup(decoder.embed_positions.weight[decoder.embed_positions.offset :], graph.input("positions"))
    rows = graph.Add(graph.lookup(decoder.embed_tokens.weight, graph.input("ids")), places)
    rows = graph.layer_norm(rows, decoder.layernorm_embedding)
    for number, layer in enumerate(decoder.layers):
        own = layer.self_attn
        query, keys, values = graph.linears(rows, own.q_proj, own.k_proj, own.v_proj)
        memory = _by_head(graph, keys, decoder, is_keys=True), _by_head(graph, values, decoder)
        attended = graph.linear(_attended(graph, decoder, query, *memory, bias), own.out_proj)
        rows = graph.layer_norm(graph.Add(rows, attended), layer.self_attn_layer_norm)
        cross = layer.encoder_attn
        memory = graph.input(f"line{2 * number}", np.float32), graph.input(f"line{2 * number + 1}", np.float32)
        attended = graph.linear(_attended(graph, decoder, graph.linear(rows, cross.q_proj), *memory), cross.out_proj)
        rows = graph.layer_norm(graph.Add(rows, attended), layer.encoder_attn_layer_norm)
        hidden = graph.activation(graph.linear(rows, layer.fc1), config.activation_function)
        rows = graph.layer_norm(graph.Add(rows, graph.linear(hidden, layer.fc2)), layer.final_layer_norm)
    graph.save({"scores": graph.LogSoftmax(graph.linear(rows, head, centred=True))})


def _by_head(graph: "Graph", rows: str, decoder: Any, is_keys: bool = False) -> str:
    heads = graph.Reshape(rows, [0, decoder.config.decoder_attention_heads, -1])
    return graph.Transpose(heads, perm=[1, 2, 0] if is_keys else [1, 0, 2])


def _attended(graph: "Graph", decoder: Any, query: str, keys: str, values: str, bias: str | None = None) -> str:
    scale = np.float32(decoder.layers[0].self_attn.scaling)
    scores = graph.MatMul(_by_head(graph, graph.Mul(query, scale), decoder), keys)
    heads = graph.MatMul(graph.Softmax(graph.Add(scores, bias) if bias else scores), values)
    return graph.Reshape(graph.Transpose(heads, perm=[1, 0, 2]), [0, -1])
