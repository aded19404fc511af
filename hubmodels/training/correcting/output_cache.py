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
from hubmodels.models.tagger.runtime import Inputs, Logits

Greedy = Callable[..., list[Rewrite]]
# A run that is stopped loses no more than these.
_INPUTS_AT_ONCE = 200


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

    def outputs(self, keys: Sequence[str], compute: Callable[[Sequence[int]], list[bytes]]) -> list[bytes]:
        """One for each key. `compute` is given the places of those that are not kept yet."""
        saved = {key: output for key in keys if (output := self._get(key))}
        new = list({key: place for place, key in enumerate(keys) if key not in saved}.values())
        for start in range(0, len(new), _INPUTS_AT_ONCE):
            places = new[start : start + _INPUTS_AT_ONCE]
            for place, output in zip(places, compute(places), strict=True):
                saved[keys[place]] = output
                self._put(keys[place], output)
        return [saved[key] for key in keys]

    def _get(self, key: str) -> bytes | None:
        with self._lock:
            row = self._database.execute("SELECT output FROM outputs WHERE input = ?", [key]).fetchone()
        return row[0] if row else None

    def _put(self, key: str, output: bytes) -> None:
        with self._lock:
            self._database.execute("INSERT OR REPLACE INTO outputs VALUES (?, ?)", [key, output])


def cached_network(network: Network, cache: OutputCache) -> Network:
    """The tagger's `network`, which now runs only on windows that the cache lacks."""

    def run(windows: Sequence[Inputs]) -> list[Logits]:
        def compute(places: Sequence[int]) -> list[bytes]:
            found = (map(np.ascontiguousarray, logits) for logits in network([windows[place] for place in places]))
            return [safetensors.numpy.save({"words": words, "gaps": gaps}) for words, gaps in found]

        saved = map(safetensors.numpy.load, cache.outputs(list(map(json.dumps, windows)), compute))
        return [(logits["words"], logits["gaps"]) for logits in saved]

    return run


def cached_greedy(greedy: Greedy, cache: OutputCache) -> Greedy:
    """A rewriter's `greedy`, which now decodes only the sentences that the cache lacks."""

    def run(sentences: Sequence[str], boldness: float = 0.0, doubts: Sequence[Sequence[float]] = ()) -> list[Rewrite]:
        def compute(places: Sequence[int]) -> list[bytes]:
            rewrites = greedy([sentences[i] for i in places], boldness, [doubts[i] for i in places if doubts])
            return [json.dumps(astuple(rewrite)).encode() for rewrite in rewrites]

        keys = [json.dumps([sentence, boldness, row]) for sentence, row in zip_longest(sentences, doubts)]
        return [Rewrite(*json.loads(saved)) for saved in cache.outputs(keys, compute)]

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
