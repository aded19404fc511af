"""The essay encoder in the engine."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import torch

from hubmodels.core.downloads import model_folder
from hubmodels.models.encoder.conversion import build_longformer
from hubmodels.models.encoder.modeling_encoder import layer_states
from hubmodels.models.engine.layers import encoder_layers
from hubmodels.models.engine.sample import SAMPLE
from hubmodels.models.engine.sessions import converted, workers

if TYPE_CHECKING:
    from hubmodels.models.engine.graph import Graph


def _convert(loaded: tuple[Any, Any], new_graph: Callable[[str], "Graph"]) -> None:
    """Global attention has the local weights, as in any Longformer made from RoBERTa, so a mask is enough for it."""
    (longformer, processor), graph = loaded, new_graph("encoder")
    with graph.observing(longformer):
        list(layer_states(longformer, processor.windows([" ".join(SAMPLE)])["input_ids"][0, 0]))
    layers = encoder_layers(graph, longformer, graph.input("bias", np.float32))
    sums = [graph.ReduceSum(graph.Slice(states, [1], [-1], [0]), [0]) for states in layers]
    graph.save({"sums": graph.Concat(*sums, axis=0)})


@cache
def _sessions(identity: str) -> dict[str, Any]:
    """Filled by the first head on that encoder."""
    return {}


def encode_in_engine(config: Any, processor: Any, text: str) -> Future[torch.Tensor]:
    """What the model's `encode` gives, but for rounding."""
    if not (sessions := _sessions(config.encoder_identity)):
        sources = [model_folder(config.base_model), config.encoder_identity]
        sessions |= converted(
            _convert, lambda: (build_longformer(config.base_model, config.encoder), processor), sources
        )
    windows = list(map(np.array, processor.split(text)))

    def encode() -> torch.Tensor:
        reach = config.encoder.attention_window[0] // 2
        sums = sum(sessions["encoder"].run(None, {"ids": ids, "bias": _bias(len(ids), reach)})[0] for ids in windows)
        return torch.from_numpy(sums / max(1, sum(len(ids) - 2 for ids in windows)))[None]

    return workers().submit(encode)


def _bias(tokens: int, reach: int) -> np.ndarray:
    visible = np.tri(tokens, k=reach, dtype=bool) & ~np.tri(tokens, k=-reach - 1, dtype=bool)
    visible[0] = visible[:, 0] = True
    return np.where(visible, np.float32(0), np.float32(-np.inf))
