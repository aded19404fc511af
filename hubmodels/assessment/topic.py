"""What a text is about, as a vector."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from hubmodels.core.downloads import model_folder
from hubmodels.models.base import load_strictly
from hubmodels.models.engine.layers import encoder_layers
from hubmodels.models.engine.sample import SAMPLE
from hubmodels.models.engine.sessions import converted
from hubmodels.models.engine.workers import in_parallel
from hubmodels.text.normalise import plain

if TYPE_CHECKING:
    from hubmodels.models.engine.graph import Graph

TOPIC_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The length that the model was trained on.
_WINDOW_TOKENS = 128


class TopicModel:
    """A BERT. It is so small that it always runs on the CPU."""

    def __init__(self, name: str) -> None:
        folder = model_folder(name)
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        load = partial(load_strictly, AutoModel.from_pretrained, folder)
        self._sessions = converted(_convert, lambda: (load(), self.tokenizer), [folder])

    def embed(self, text: str) -> torch.Tensor:
        """A unit vector: the mean over every token, read in windows."""
        options = {"max_length": _WINDOW_TOKENS, "truncation": True, "return_overflowing_tokens": True}
        windows = self.tokenizer(plain(text), split_special_tokens=True, **options).input_ids
        return functional.normalize(torch.from_numpy(np.sum(in_parallel(self._sum, windows), 0)), dim=0)

    def _sum(self, ids: Sequence[int]) -> np.ndarray:
        return self._sessions["sum"].run(None, {"ids": np.array(ids)})[0]


@cache
def sentence_encoder(name: str) -> TopicModel:
    """No choice of checkpoints changes a public model, so a process has one of each."""
    return TopicModel(name)


def _convert(loaded: tuple[Any, Any], new_graph: Callable[[str], "Graph"]) -> None:
    model, tokenizer = loaded
    graph = new_graph("sum")
    with graph.observing(model):
        model(**tokenizer(" ".join(SAMPLE), return_tensors="pt"))
    *_, states = encoder_layers(graph, model)
    graph.save({"sum": graph.ReduceSum(states, [0], keepdims=0)})
