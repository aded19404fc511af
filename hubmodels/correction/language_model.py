"""The fluency score of Ge, Wei and Zhou (2018): f = 1 / (1 + H), with H a sentence's cross-entropy."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from hubmodels.core.downloads import model_folder
from hubmodels.models.base import load_strictly
from hubmodels.models.engine.layers import positions, self_attention
from hubmodels.models.engine.sample import SAMPLE
from hubmodels.models.engine.sessions import converted, uses_engine
from hubmodels.models.engine.workers import in_parallel

if TYPE_CHECKING:
    from hubmodels.models.engine.graph import Graph


class FluencyScorer:
    """A GPT-2 runs in the engine, and any other causal model in plain transformers."""

    def __init__(self, language_model: str, device: torch.device) -> None:
        folder = model_folder(language_model)
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        load = partial(load_strictly, AutoModelForCausalLM.from_pretrained, folder)
        if uses_engine(device) and AutoConfig.from_pretrained(folder).model_type == "gpt2":
            session = converted(_convert, lambda: (load(), self.tokenizer), [folder])["entropy"]
            self._entropy = partial(_in_engine, session)
        else:
            self._entropy = partial(_in_torch, load().to(device))

    def __call__(self, sentences: Sequence[str]) -> list[float]:
        """Scores in (0, 1]. H is in nats per token, given only the start-of-text mark."""
        unique = list(dict.fromkeys(filter(None, sentences)))
        rows = self.tokenizer(unique, split_special_tokens=True).input_ids if unique else []
        found = in_parallel(self._entropy, [[self.tokenizer.eos_token_id, *ids] for ids in rows])
        entropies = {"": 0.0} | dict(zip(unique, found, strict=True))
        return [1 / (1 + entropies[sentence]) for sentence in sentences]


@torch.inference_mode()
def _in_torch(model: Any, ids: list[int]) -> float:
    row = torch.tensor([ids], device=model.device)
    return torch.nn.functional.cross_entropy(model(row[:, :-1], use_cache=False).logits[0], row[0, 1:]).item()


def _in_engine(session: Any, ids: list[int]) -> float:
    bias = np.triu(np.full((len(ids) - 1,) * 2, -np.inf, np.float32), 1)
    return session.run(None, {"ids": np.array(ids[:-1]), "labels": np.array(ids[1:]), "bias": bias})[0].item()


def _convert(loaded: tuple[Any, Any], new_graph: Callable[[str], "Graph"]) -> None:
    (model, tokenizer), graph = loaded, new_graph("entropy")
    with graph.observing(model):
        for ids in tokenizer(SAMPLE).input_ids:
            model(torch.tensor([[tokenizer.eos_token_id, *ids]]))
    body, config, ids, bias = model.transformer, model.config, graph.input("ids"), graph.input("bias", np.float32)
    rows = graph.Add(graph.lookup(body.wte.weight, ids), graph.lookup(body.wpe.weight, positions(graph, ids)))
    for block in body.h:
        qkv = graph.linear(graph.layer_norm(rows, block.ln_1), block.attn.c_attn)
        attended = self_attention(graph, graph.Split(qkv, axis=1, num_outputs=3), config.n_head, config.n_embd, bias)
        rows = graph.Add(rows, graph.linear(attended, block.attn.c_proj))
        hidden = graph.linear(graph.layer_norm(rows, block.ln_2), block.mlp.c_fc)
        rows = graph.Add(rows, graph.linear(graph.activation(hidden, config.activation_function), block.mlp.c_proj))
    logits = graph.linear(graph.layer_norm(rows, body.ln_f), model.lm_head, centred=True)
    scores = graph.GatherElements(graph.LogSoftmax(logits), graph.Unsqueeze(graph.input("labels"), [1]), axis=1)
    graph.save({"entropy": graph.Neg(graph.ReduceMean(scores))})


@cache
def fluency_scorer(language_model: str, device: torch.device) -> FluencyScorer:
    return FluencyScorer(language_model, device)
