"""The tagger's and T5's outputs, kept on disk so that tuning and measuring compute each of them only once."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import astuple
from itertools import zip_longest
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import safetensors.numpy

from hubmodels.core.downloads import model_folder
from hubmodels.correction.careful import CarefulPredictor
from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.models.corrector.processing_corrector import Rewrite
from hubmodels.models.tagger.predictor import Network

Greedy = Callable[..., list[Rewrite]]
# A run that is stopped loses no more than these.
_SENTENCES_AT_ONCE = 200


class OutputCache:
    """One model's outputs, in a file of `folder` that is named after its weights."""

    def __init__(self, folder: Path, checkpoints: Sequence[str | Path]) -> None:
        digest = hashlib.sha256()
        for checkpoint in checkpoints:
            weights = model_folder(checkpoint)
            # Not the saved state of a training run, which comes and goes.
            for path in sorted([*weights.glob("*.safetensors"), *weights.glob("*/adapter_model.safetensors")]):
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{digest.hexdigest()[:16]}.sqlite"
        self._lock = Lock()
        self._database = sqlite3.connect(path, timeout=60, isolation_level=None, check_same_thread=False)
        self._database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS outputs (input TEXT PRIMARY KEY, output BLOB)"
        )

    def get(self, key: str) -> bytes | None:
        with self._lock:
            row = self._database.execute("SELECT output FROM outputs WHERE input = ?", [key]).fetchone()
        return row[0] if row else None

    def put(self, key: str, output: bytes) -> None:
        with self._lock:
            self._database.execute("INSERT OR REPLACE INTO outputs VALUES (?, ?)", [key, output])


def cached_network(network: Network, cache: OutputCache) -> Network:
    """The tagger's `network`, which now runs only on windows that the cache lacks."""

    def run(ids: tuple[int, ...], starts: tuple[int, ...]) -> list[np.ndarray]:
        key = json.dumps([ids, starts])
        if (saved := cache.get(key)) is None:
            words, gaps = map(np.ascontiguousarray, network(ids, starts))
            saved = safetensors.numpy.save({"words": words, "gaps": gaps})
            cache.put(key, saved)
        logits = safetensors.numpy.load(saved)
        return [logits["words"], logits["gaps"]]

    return run


def cached_greedy(greedy: Greedy, cache: OutputCache) -> Greedy:
    """A rewriter's `greedy`, which now decodes only the sentences that the cache lacks."""

    def run(sentences: Sequence[str], boldness: float = 0.0, doubts: Sequence[Sequence[float]] = ()) -> list[Rewrite]:
        keys = [json.dumps([sentence, boldness, row]) for sentence, row in zip_longest(sentences, doubts)]
        saved = {key: output for key in keys if (output := cache.get(key))}
        new = [index for index, key in enumerate(keys) if key not in saved]
        for start in range(0, len(new), _SENTENCES_AT_ONCE):
            batch = new[start : start + _SENTENCES_AT_ONCE]
            rewrites = greedy([sentences[i] for i in batch], boldness, [doubts[i] for i in batch if doubts])
            for index, rewrite in zip(batch, rewrites, strict=True):
                saved[keys[index]] = json.dumps(astuple(rewrite)).encode()
                cache.put(keys[index], saved[keys[index]])
        return [Rewrite(*json.loads(saved[key])) for key in keys]

    return run


def cache_outputs(predictor: CorrectorPredictor, folder: Path) -> CorrectorPredictor:
    """Make the predictor keep its networks' outputs in `folder`. Checkpoints with one tagger share that one's."""
    tagger = predictor.models["tagger"]
    tagger.network = cached_network(tagger.network, OutputCache(folder, [tagger.folder]))
    first = [predictor.models["corrector"]] if isinstance(predictor, CarefulPredictor) else []
    for owner in (*first, predictor):
        rewriter: Any = owner.rewriter
        rewriter.greedy = cached_greedy(rewriter.greedy, OutputCache(folder, owner.checkpoints))
    return predictor
