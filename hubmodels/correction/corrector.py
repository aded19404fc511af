"""Whole texts in, edits and flags out, from any number of proposers."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean
from typing import Any

from hubmodels.correction.candidates import Candidate, gather
from hubmodels.correction.combiner import combine
from hubmodels.correction.flags import flags_at, is_flagged, open_places
from hubmodels.correction.minimal_mode import choose, edits_of
from hubmodels.correction.proposals import Proposal, Proposer, Sentence
from hubmodels.correction.second_look import proven
from hubmodels.correction.segments import segment_text
from hubmodels.models.engine.sessions import foreman
from hubmodels.models.predictor import Reading
from hubmodels.text.edits import Edit, Flag, Round, SentenceState, State


@dataclass(frozen=True)
class Correction:
    """The edits have no type or explanation yet. Only fluent mode has `rounds`."""

    edits: list[Edit]
    flags: list[Flag] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    sentences: list[SentenceState] = field(default_factory=list)


@dataclass
class Corrector:
    """The `quick` proposers read everything. The `slow` ones read a sentence only if those leave doubt in it.

    `weights` holds the combiner's, for "edits" and "flags". Without them, an edit's confidence is the mean
    of its offers, and only the speller's doubts are flagged. `finish` mends what the edits leave half done.
    """

    quick: Sequence[Proposer]
    slow: Sequence[Proposer] = ()
    weights: Mapping[str, Any] | None = None
    min_confidence: float = 0.5
    min_flag_confidence: float = 0.5
    min_doubt: float = 0.0
    can_read: Callable[[str], bool] = bool
    finish: Callable[[str], str] = str

    def minimal(self, readings: Sequence[Reading]) -> list[Correction]:
        return list(map(self.correction, self.read(readings)))

    def correction(self, sentences: Sequence[Sentence]) -> Correction:
        correction = Correction([])
        for sentence in sentences:
            candidates = self.rated(sentence)
            chosen = self.chosen(sentence, candidates)
            edits = edits_of(sentence, chosen, self.finish)
            flags = self.flags(sentence, candidates, chosen)
            tokens = sentence.segment.tokens
            state: State = "unfinished" if flags else "mended" if edits else "clean"
            correction.edits.extend(edits)
            correction.flags.extend(flags)
            correction.sentences.append(SentenceState(tokens[0].start, tokens[-1].end, state))
        return correction

    def start(self, readings: Sequence[Reading]) -> None:
        """Consult the quick proposers, and leave the slow ones at work. `read` gives the outcome."""
        new = [reading for reading in readings if id(self) not in reading.started]
        texts = [[Sentence(r, segment) for segment in segment_text(r.text, self.can_read)] for r in new]
        _consult(self.quick, texts)
        doubted = [[sentence for sentence in text if _doubt(sentence) >= self.min_doubt] for text in texts]
        slow = foreman().submit(_consult, self.slow, doubted)
        for reading, text in zip(new, texts, strict=True):
            reading.started[id(self)] = partial(_once_done, slow, text)

    def read(self, readings: Sequence[Reading]) -> list[list[Sentence]]:
        """Each text's sentences, with the proposers' opinions."""
        self.start(readings)
        return [reading.started.pop(id(self))() for reading in readings]

    def rated(self, sentence: Sentence) -> list[Candidate]:
        candidates = gather(sentence)
        if self.weights:
            confidences = combine(self.weights["edits"], [candidate.evidence for candidate in candidates])
        else:
            confidences = [round(fmean(candidate.offers.values()), 3) for candidate in candidates]
        for candidate, confidence in zip(candidates, confidences, strict=True):
            floors = (share for name, share in candidate.offers.items() if sentence.opinions[name].is_certain)
            candidate.confidence = max([confidence, *floors])
        return candidates

    def chosen(self, sentence: Sentence, candidates: Sequence[Candidate]) -> list[Proposal]:
        return choose(sentence, candidates, self.min_confidence) or proven(sentence, candidates, self.min_confidence)

    def flags(self, sentence: Sentence, candidates: Sequence[Candidate], chosen: Sequence[Proposal]) -> list[Flag]:
        places = open_places(sentence, candidates, chosen)
        confidences = combine(self.weights["flags"], list(places.values())) if self.weights else [0.0] * len(places)
        sure = {
            place: confidence or None
            for (place, evidence), confidence in zip(places.items(), confidences, strict=True)
            if is_flagged(evidence, confidence, self.min_flag_confidence)
        }
        return flags_at(sentence, sure)


def _once_done(work: Future[None], sentences: list[Sentence]) -> list[Sentence]:
    work.result()
    return sentences


def _doubt(sentence: Sentence) -> float:
    return max((doubt for opinion in sentence.opinions.values() for doubt in opinion.doubts), default=1.0)


def _consult(proposers: Sequence[Proposer], texts: Sequence[Sequence[Sentence]]) -> None:
    texts = [text for text in texts if text]
    # The first is the largest. Asked last, it leaves the others to work while the engine is busy with earlier texts.
    given = {proposer.name: proposer.read(texts) for proposer in reversed(proposers) if texts}
    for name, opinions in reversed(given.items()):
        for sentence, opinion in zip((s for text in texts for s in text), opinions, strict=True):
            sentence.opinions[name] = opinion
