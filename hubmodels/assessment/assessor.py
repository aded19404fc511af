"""Runs the models over texts: each text is parsed once and encoded once."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from hubmodels.assessment.checkpoints import Checkpoints, LoadedModels
from hubmodels.assessment.comparisons import with_comparisons
from hubmodels.assessment.records import Assessment
from hubmodels.assessment.templates import leave_template_alone
from hubmodels.core.errors import InputError
from hubmodels.core.memory import settle, tidy_after_batch
from hubmodels.core.registry import KINDS
from hubmodels.core.scales import EFFORTS, MODES, OUTPUTS, Scale, weak_notice
from hubmodels.correction.predictor import Corrected
from hubmodels.documents import Document
from hubmodels.models.predictor import Reading
from hubmodels.rules.praise import structures_in
from hubmodels.text import screening
from hubmodels.text.edits import Repair
from hubmodels.text.parsing import ParsedText
from hubmodels.text.profile import Profile

# Enough sentences to fill the corrector's batches, and few enough to show progress.
_BATCH_CHARACTERS = 12_000
# The corrector goes last: it waits for its tagger, and the essays are encoded meanwhile.
_MODELS = {"cefr": "cefr", "scores": "scorer", "edits": "corrector"}
_FIRST_ESSAY = "Last summer my sister and I goes to the sea. We swam every day, and it was wonderfull."


class Limits(NamedTuple):
    """Tighter than the usual ones, for a server that many people share."""

    characters: int
    essays: int


class _Started(NamedTuple):
    documents: list[Document]
    refusals: list[str | None]
    readings: list[Reading]


class Assessor:
    def __init__(self, checkpoints: Checkpoints, limits: Limits | None = None) -> None:
        self.models = LoadedModels(checkpoints)
        self.limits = limits

    def with_scorer(self, scorer: str | Path) -> "Assessor":
        other = Assessor(self.models.checkpoints, self.limits)
        other.models = self.models.with_scorer(scorer)
        return other

    @property
    def scales(self) -> dict[str, Scale]:
        return self.models["scorer"].scales

    @property
    def is_fitted(self) -> bool:
        """Whether the scores are marks on a teacher's own scales."""
        return self.models["scorer"].is_fitted

    def prepare(self, effort: str = "quick") -> None:
        """Fetch, convert and load what marking a class needs, and no more."""
        list(self.assess(self.compared([Document("", _FIRST_ESSAY)], "Describe a holiday."), effort=effort))

    def compared(self, documents: Sequence[Document], prompt: str | None) -> list[Document]:
        """The documents, with notes on copies of the prompt or of each other, and on straying from the prompt."""
        if self.limits and len(documents) > self.limits.essays:
            raise InputError(f"There are {len(documents):,} essays. The limit here is {self.limits.essays:,}.")
        documents = [replace(d, problem=d.problem or self._size_refusal(d.text)) for d in documents]
        return with_comparisons(documents, prompt, lambda: self.models.topic)

    def refusal(self, text: str) -> str | None:
        """Why a text cannot be assessed, if it cannot."""
        return self._size_refusal(text) or screening.refusal(text)

    def _size_refusal(self, text: str) -> str | None:
        if self.limits and len(text) > self.limits.characters:
            return f"The text has {len(text):,} characters. The limit here is {self.limits.characters:,}."
        return None

    def assess(
        self,
        documents: Iterable[Document],
        only: Collection[str] = OUTPUTS,
        mode: str = "minimal",
        effort: str = "quick",
    ) -> Iterator[Assessment]:
        """One record per document, in order, as they are finished."""
        for records in self.assess_batches(batches(documents), only, mode, effort):
            yield from records

    def assess_batches(
        self, documents: Iterable[list[Document]], only: Collection[str], mode: str, effort: str
    ) -> Iterator[list[Assessment]]:
        """The networks read the next batch while this one is explained and written out."""
        self._check(only, mode, effort)
        settle()
        started = (self._start(batch, only) for batch in documents)
        for batch, _ in pairwise(chain(started, [_Started([], [], [])])):
            records = list(self._finish(batch, only, mode, effort))
            tidy_after_batch()
            yield records

    def correct(self, texts: Iterable[str], mode: str = "minimal", effort: str = "quick") -> Iterator[str]:
        """Only the corrected texts, with no explanations. One that cannot be assessed comes back as it is."""
        self._check(["edits"], mode, effort)
        settle()
        for batch in batches(Document("", text) for text in texts):
            usable = [document.text for document in batch if not self.refusal(document.text)]
            found = self.models[EFFORTS[effort]].correct(usable, mode) if usable else []
            corrected = dict(zip(usable, found, strict=True))
            yield from (corrected.get(document.text, document.text) for document in batch)
            tidy_after_batch()

    def predict(self, name: str, text: str) -> dict[str, Any]:
        """What one model makes of a text, as its pipeline gives it."""
        return self.models[name].as_data(self._result(name, text))

    def vocabulary_score(self, text: str) -> float:
        """The score of the stand-alone vocabulary model, which needs no encoder."""
        return self._result("vocabulary", text).score

    def repairs(self, text: str) -> list[Repair]:
        return self._result("word_repair", text).repairs

    def profile(self, text: ParsedText) -> Profile:
        return self.models["vocabulary"].profile(text)

    def _check(self, only: Collection[str], mode: str, effort: str) -> None:
        check_options(only, mode, effort)
        if self.limits and effort == "careful":
            raise InputError("Careful correction is too slow for a shared server. Install hubmodels to use it.")

    def _result(self, name: str, text: str) -> Any:
        needs_english = KINDS[name].predictor_class.needs_english
        if reason := self._size_refusal(text) or screening.refusal(text, needs_english=needs_english):
            raise InputError(reason)
        return self.models[name].predict([text])[0]

    def _start(self, batch: list[Document], only: Collection[str]) -> _Started:
        refusals = [document.problem or self.refusal(document.own_text) for document in batch]
        readings = [Reading(d.own_text) for d, refusal in zip(batch, refusals, strict=True) if not refusal]
        for name in (name for output, name in _MODELS.items() if output in only and readings):
            self.models[name].start(readings)
        return _Started(batch, refusals, readings)

    def _finish(self, batch: _Started, only: Collection[str], mode: str, effort: str) -> Iterator[Assessment]:
        unread = iter(batch.readings)
        corrections = iter(self._corrections(batch.readings, mode, effort) if "edits" in only else [])
        for document, refusal in zip(batch.documents, batch.refusals, strict=True):
            record = Assessment(document.id, document.text, corrected=document.text, name=document.name)
            record.set_aside = list(document.set_aside)
            record.effort = effort
            if refusal:
                record.warnings.append(refusal)
            else:
                self._fill(record, next(unread), only, next(corrections, None))
            record.warnings += document.notes
            yield record

    def _corrections(self, readings: Sequence[Reading], mode: str, effort: str) -> list[Corrected]:
        return self.models[EFFORTS[effort]].predict(readings, mode=mode) if readings else []

    def _fill(self, record: Assessment, reading: Reading, only: Collection[str], found: Corrected | None) -> None:
        if "cefr" in only:
            (record.cefr,) = self.models["cefr"].predict([reading])
        if "scores" in only:
            record.scores = self.models["scorer"].predict([reading])[0].scores
            record.key_phrases = self.models["scorer"].phrase_matches(reading.text)
            record.vocabulary = self.profile(reading.parsed)
            record.warnings += filter(None, [weak_notice(self.scales)])
        if record.cefr or record.scores:
            record.warnings += screening.cautions(reading.text)
        if found is not None:
            record.corrected = found.corrected
            record.edits = found.edits
            record.flags = found.flags
            record.rounds = found.rounds
            record.sentences = found.sentences
            record.structures = structures_in(reading.parsed)
            leave_template_alone(record)


def check_options(only: Collection[str], mode: str, effort: str = "quick") -> None:
    if not only or set(only) - set(OUTPUTS):
        raise InputError(f"'only' takes one or more of {', '.join(OUTPUTS)}, not {list(only)}.")
    if mode not in MODES:
        raise InputError(f"The mode is {' or '.join(MODES)}, not {mode!r}.")
    if effort not in EFFORTS:
        raise InputError(f"The effort is {' or '.join(EFFORTS)}, not {effort!r}.")


def batches(documents: Iterable[Document], size: int | None = None) -> Iterator[list[Document]]:
    batch = []
    characters = 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if characters >= (size or _BATCH_CHARACTERS):
            yield batch
            batch = []
            characters = 0
    if batch:
        yield batch
