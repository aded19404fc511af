"""Texts to each word's probability of error."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

import numpy as np
import torch
from scipy.special import expit, softmax

from hubmodels.core.devices import best_device
from hubmodels.core.downloads import model_folder
from hubmodels.core.registry import Kind
from hubmodels.models.engine.sessions import converted, in_parallel, uses_engine
from hubmodels.models.predictor import Chosen, Predictor, Reading, checkpoint_folder
from hubmodels.models.tagger.graph import convert
from hubmodels.models.tagger.modeling_tagger import TaggerModel
from hubmodels.models.tagger.processing_tagger import TaggerProcessor
from hubmodels.text.passages import Passage, passages

# A window's pieces and the start of each of its words, to the logits of its words and of its gaps.
Network = Callable[[tuple[int, ...], tuple[int, ...]], Sequence[np.ndarray]]
_REMEMBERED_WINDOWS = 256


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
            model = self.model

            @torch.inference_mode()
            def in_torch(*inputs: tuple[int, ...]) -> list[np.ndarray]:
                output = model(*(torch.tensor([row], device=model.device) for row in inputs))
                return [logits[0].float().cpu().numpy() for logits in (output.word_logits, output.gap_logits)]

            return in_torch
        sources = [self.folder, *map(model_folder, self.bases)]
        session = converted(convert, lambda: (TaggerModel.from_pretrained(self.folder), self.processor), sources)
        return lru_cache(_REMEMBERED_WINDOWS)(
            lambda ids, starts: session["tagger"].run(None, {"ids": np.array(ids), "starts": np.array(starts)})
        )

    def verdicts(self, texts: Sequence[tuple[str, Sequence[Passage]]]) -> list[Verdict]:
        """One for each passage of each text, in order. Windows go one by one, so that none can sway another."""
        windows = [window for text, found in texts for window in self.processor.windows(text, found)]
        network = self.network
        rows = in_parallel(lambda inputs: list(map(_shares, network(*inputs))), map(self.processor.inputs, windows))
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
