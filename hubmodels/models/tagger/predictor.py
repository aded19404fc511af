"""Texts to each word's probability of error."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Self

import numpy as np
from scipy.special import expit, softmax

from hubmodels.core.devices import best_device
from hubmodels.core.downloads import model_folder
from hubmodels.core.registry import Kind
from hubmodels.models.engine.memory import Memory
from hubmodels.models.engine.sessions import converted, uses_engine
from hubmodels.models.predictor import Chosen, Predictor, Reading, checkpoint_folder
from hubmodels.models.tagger.graph import convert
from hubmodels.models.tagger.modeling_tagger import TaggerModel
from hubmodels.models.tagger.processing_tagger import TaggerProcessor
from hubmodels.models.tagger.runtime import Inputs, Logits, in_engine, in_torch
from hubmodels.text.passages import Passage, passages

Network = Callable[[Sequence[Inputs]], list[Logits]]
_REMEMBERED_WINDOWS = 128


@dataclass(frozen=True)
class Verdict:
    """For one passage: a row for each word, and one for each gap from before the first word to after the last.

    Column 0 is the probability of an error. The rest share it out among the config's tags.
    """

    words: np.ndarray
    gaps: np.ndarray

    @property
    def doubts(self) -> np.ndarray:
        """For each word, and then the end. A missing word counts against the next, as in MultiGED-2023."""
        return 1 - (1 - np.append(self.words[:, 0], 0)) * (1 - self.gaps[:, 0])


@dataclass(frozen=True)
class Doubt:
    start: int
    end: int
    probability: float


@dataclass(frozen=True)
class Detected:
    words: list[Doubt]


class TaggerPredictor(Predictor[Detected]):
    """One that is loaded from a folder runs in the engine, and loads its `model` only if that is asked for."""

    result = Detected
    folder: Path | None = None

    @classmethod
    def load(cls, kind: Kind, chosen: Chosen) -> Self:
        predictor = cls.__new__(cls)
        with checkpoint_folder(kind, chosen[kind.name]) as folder:
            predictor.folder = folder
            predictor.processor = TaggerProcessor.from_pretrained(folder)
        return predictor

    @cached_property
    def model(self) -> TaggerModel:  # type: ignore[override]
        return TaggerModel.from_pretrained(self.folder).to(best_device())  # type: ignore[arg-type]

    @property
    def bases(self) -> list[str]:
        config = self.processor.config
        return [] if config.includes_base else [config.base_model]

    @cached_property
    def network(self) -> Network:
        if not (self.folder and uses_engine(best_device())):
            return partial(in_torch, self.model)
        sources = [self.folder, *map(model_folder, self.bases)]
        sessions = converted(convert, lambda: (TaggerModel.from_pretrained(self.folder), self.processor), sources)
        return partial(Memory[Inputs, Logits](_REMEMBERED_WINDOWS).results, work=partial(in_engine, sessions))

    def verdicts(self, texts: Sequence[tuple[str, Sequence[Passage]]]) -> list[Verdict]:
        """One for each passage of each text, in order."""
        windows = [window for text, found in texts for window in self.processor.windows(text, found)]
        rows = [list(map(_shares, logits)) for logits in self.network(list(map(self.processor.inputs, windows)))]
        places = [(rows[index], first) for index, window in enumerate(windows) for first in window.firsts]
        sizes = [len(passage.forms) for _, found in texts for passage in found]
        return [
            Verdict(words[first : first + size], gaps[first : first + size + 1])
            for ((words, gaps), first), size in zip(places, sizes, strict=True)
        ]

    def _predict_one(self, reading: Reading) -> Detected:
        found = list(passages(reading.text))
        return Detected(
            [
                Doubt(token.start, token.end, round(float(doubt), 3))
                for passage, verdict in zip(found, self.verdicts([(reading.text, found)]), strict=True)
                for token, doubt in zip(passage.tokens, verdict.doubts, strict=False)
            ]
        )


def _shares(logits: np.ndarray) -> np.ndarray:
    wrong = expit(logits[:, :1])
    return np.hstack([wrong, wrong * softmax(logits[:, 1:], 1)])
