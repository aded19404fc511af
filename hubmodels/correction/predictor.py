"""Texts to explained corrections. `assess`, the pipeline and the routes know correction only through this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import torch

from hubmodels.core.downloads import BUNDLED
from hubmodels.core.errors import InputError
from hubmodels.core.registry import Kind
from hubmodels.core.scales import MODES
from hubmodels.correction.corrector import Correction, Corrector
from hubmodels.correction.explanations import explain_edits
from hubmodels.correction.fluent_mode import fluent
from hubmodels.correction.language_model import fluency_scorer
from hubmodels.correction.linking import linked
from hubmodels.correction.proposers.rewriting import RewriteProposer
from hubmodels.correction.proposers.rule_based import EditProposer
from hubmodels.correction.proposers.speller import SpellingProposer
from hubmodels.correction.proposers.tagging import TagProposer
from hubmodels.models.corrector.configuration_corrector import LEFT_TO_RIGHT, RIGHT_TO_LEFT, CorrectorConfig
from hubmodels.models.corrector.decoding import Rewriter, runtime_of
from hubmodels.models.corrector.modeling_corrector import CorrectorModel
from hubmodels.models.predictor import Chosen, Predictor, Predictors, Reading, checkpoint_folder
from hubmodels.rules.checks import certain_edits
from hubmodels.text.edits import Edit, Flag, Round, SentenceState, apply_edits


@dataclass(frozen=True)
class Corrected:
    corrected: str
    edits: list[Edit]
    flags: list[Flag]
    rounds: list[Round]
    sentences: list[SentenceState]


def _errors_in_text(reading: Reading) -> list[Edit]:
    return certain_edits(reading.parsed)


def _errors_in_sentence(reading: Reading) -> list[Edit]:
    """What the certain rules find in a sentence that is read back."""
    # Out of its text, it may lack its capitals for good reason.
    return [edit for edit in certain_edits(reading.parsed) if edit.code != "Cap"]


class CorrectorPredictor(Predictor[Corrected]):
    """Joins the checkpoints `rewriters`, an ensemble if there are several, to the tagger and the speller."""

    result = Corrected

    def __init__(self, rewriters: Sequence[str | Path], device: torch.device, **helpers: str | Path) -> None:
        self.checkpoints = rewriters
        self.device = device
        if helpers:
            self.models = Predictors(helpers)
        self.rewriter = Rewriter.load(rewriters, device)
        self.processor = self.rewriter.processor

    @classmethod
    def load(cls, kind: Kind, chosen: Chosen) -> Self:
        names = chosen[kind.name]
        folders = []
        for name in names if isinstance(names, list | tuple) else [names]:
            with checkpoint_folder(kind, name) as folder:
                folders.append(folder)
        return cls(folders, cls.default_device())

    @classmethod
    def from_model(cls, model: Any, processor: Any) -> Self:
        predictor = cls([str(model.name_or_path)], model.device)
        predictor.rewriter = Rewriter([lambda: runtime_of(model, predictor.processor)], predictor.processor)
        return predictor

    @cached_property
    def model(self) -> CorrectorModel:  # type: ignore[override]
        """The plain network, for exporting. Correcting keeps only a faster form of it."""
        return CorrectorModel.from_pretrained(self.checkpoints[0])

    @property
    def bases(self) -> list[str]:
        config = self.processor.config
        return [config.language_model] if config.includes_base else [config.base_model, config.language_model]

    @cached_property
    def corrector(self) -> Corrector:
        settings = self.processor.config
        tagging = TagProposer(self.models["tagger"])
        # transformers cannot load safely on another thread.
        _ = tagging.predictor.network, self.rewriter.runtimes, tagging.predictor.processor.tokenizer
        speller = SpellingProposer(self.models["word_repair"].repairer)
        # A checkpoint that was never tuned has no networks, and one from version 0.1 has only some.
        bundled = CorrectorConfig.from_pretrained(BUNDLED / "corrector")
        own = {} if settings.follows_quick else settings.combiner or {}
        return Corrector(
            quick=[tagging, EditProposer("rules", _errors_in_text, is_certain=True), speller],
            slow=[RewriteProposer(self.rewriter, follows_doubts=settings.min_doubt > 0)],
            readers=[tagging, EditProposer("rules", _errors_in_sentence, is_certain=True)],
            weights=(bundled.combiner or {}) | own,
            min_confidence=settings.min_confidence,
            min_flag_confidence=settings.min_flag_confidence,
            min_sentence_confidence=settings.min_sentence_confidence,
            min_doubt=settings.min_doubt,
            can_read=self.processor.can_read,
        )

    @cached_property
    def _reversed_rewriter(self) -> Rewriter:
        return Rewriter.load(self.checkpoints[:1], self.device, RIGHT_TO_LEFT)

    def start(self, readings: Sequence[Reading]) -> None:
        self.corrector.start(readings)

    def correct(self, texts: Sequence[str], mode: str = MODES[0]) -> list[str]:
        """Only the corrected texts, with no explanations."""
        found = self.corrections([Reading(text) for text in texts], mode)
        return [apply_edits(text, correction.edits) for text, correction in zip(texts, found, strict=True)]

    def corrections(self, readings: Sequence[Reading], mode: str = MODES[0]) -> list[Correction]:
        if mode not in MODES:
            raise InputError(f"The mode is {' or '.join(MODES)}, not {mode!r}.")
        if mode == "minimal":
            return self.corrector.minimal(readings)
        config = self.processor.config
        rewriters = {RIGHT_TO_LEFT: self._reversed_rewriter} if config.round_way else {}
        rewriters[LEFT_TO_RIGHT] = self.rewriter
        return fluent(self.corrector, readings, rewriters, fluency_scorer(config.language_model, self.device), config)

    def _predict(self, readings: Sequence[Reading], mode: str = MODES[0]) -> list[Corrected]:
        results = []
        taggers = [reader for reader in self.corrector.readers if isinstance(reader, TagProposer)]
        for reading, found in zip(readings, self.corrections(readings, mode), strict=True):
            edits = explain_edits(reading.parsed, found.edits) if found.edits else []
            edits = linked(reading.text, edits, found.sentences, taggers)
            # Explaining can widen an edit over a flagged word.
            flags = [f for f in found.flags if not any(e.start < f.end and f.start < e.end for e in edits)]
            results.append(Corrected(apply_edits(reading.text, edits), edits, flags, found.rounds, found.sentences))
        return results
