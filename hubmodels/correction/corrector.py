"""Whole texts in; edits, flags and each sentence's state out, from any number of proposers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import fmean
from typing import Any

from hubmodels.correction.candidates import Candidate, Evidence, gather
from hubmodels.correction.combiner import combine
from hubmodels.correction.decision import Decision, Trial
from hubmodels.correction.flags import flags_at, is_non_word, open_places
from hubmodels.correction.proposals import Proposer, Sentence
from hubmodels.correction.reading_back import ReadBack
from hubmodels.correction.resolver import edits_of, resolve
from hubmodels.correction.segments import segment_text
from hubmodels.models.engine.workers import assistant, foreman
from hubmodels.models.predictor import Reading
from hubmodels.text.edits import LIKELY, Edit, Flag, Round, SentenceState, State

# An edit that is less likely than this at first sight is not worth reading back.
_LEAST_TO_TRY = 0.3
# How often annotators agree with a certain rule. The corpus has too few cases that only a rule finds to learn it from,
# so such an edit starts from here, and reading back may still withdraw it.
_CERTAIN = 0.85
# An edit that no rule explains must be this much surer. Where it is not the annotator's, it is often wrong.
_UNEXPLAINED_MARGIN = 0.14


@dataclass(frozen=True)
class Correction:
    """The edits have no type, explanation or group yet. Only fluent mode has `rounds`."""

    edits: list[Edit]
    flags: list[Flag] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    sentences: list[SentenceState] = field(default_factory=list)


@dataclass
class Corrector:
    """The `quick` proposers read everything, and the `slow` ones a sentence only if those leave doubt in it.

    The `readers` read a sentence back once it is changed. `weights` holds the combiner's networks: "edits" rates
    an edit at first sight, "read_edits" once it is read back, "places" a word that no edit mends, and "sentences"
    the outcome. Without them, an edit's confidence is the mean of its offers, and only non-words are flagged.
    """

    quick: Sequence[Proposer]
    slow: Sequence[Proposer] = ()
    readers: Sequence[Proposer] = ()
    weights: Mapping[str, Any] = field(default_factory=dict)
    min_confidence: float = 0.5
    min_flag_confidence: float = 0.5
    min_sentence_confidence: float = 0.5
    min_doubt: float = 0.0
    can_read: Callable[[str], bool] = bool

    def minimal(self, readings: Sequence[Reading]) -> list[Correction]:
        return self.corrections(self.read(readings))

    def corrections(self, texts: Sequence[Sequence[Sentence]]) -> list[Correction]:
        """For texts that have been `read`."""
        decisions = iter(self.decide([sentence for text in texts for sentence in text]))
        return [self.correction([next(decisions) for _ in text]) for text in texts]

    def start(self, readings: Sequence[Reading]) -> None:
        """Consult the quick proposers, and leave the slow ones at work. `read` gives the outcome."""
        new = [reading for reading in readings if id(self) not in reading.started]
        texts = [[Sentence(r, segment) for segment in segment_text(r.text, self.can_read)] for r in new]
        consult(self.quick, texts)
        doubted = [[sentence for sentence in text if _doubt(sentence) >= self.min_doubt] for text in texts]
        slow = foreman().submit(consult, self.slow, doubted)
        for reading, text in zip(new, texts, strict=True):
            reading.started[id(self)] = partial(_once_done, slow, text)

    def read(self, readings: Sequence[Reading]) -> list[list[Sentence]]:
        """Each text's sentences, with the proposers' opinions."""
        self.start(readings)
        return [reading.started.pop(id(self))() for reading in readings]

    def decide(self, sentences: Sequence[Sentence]) -> list[Decision]:
        """Choose each sentence's edits. Every one that stands was rated in the very sentence that results.

        The likely edits are tried, and the sentence is read back. That may complete an edit, once. From then on
        edits are only withdrawn, and the sentence is read again, until all that are left are sure.
        """
        decisions = [self.draft(sentence, _LEAST_TO_TRY) for sentence in sentences]
        may_complete = True
        while unread := [decision for decision in decisions if not decision.is_read]:
            self.read_back(unread)
            for decision in unread:
                self._revise(decision, decision.follow_ups() if may_complete else [])
            may_complete = False
        return decisions

    def draft(self, sentence: Sentence, least: float) -> Decision:
        """A first choice, not yet read back: the edits that are at `least` this likely at first sight."""
        candidates = gather(sentence)
        self.rate_at_first_sight(candidates)
        likely = sorted((c for c in candidates if c.confidence >= least), key=lambda c: -c.confidence)
        return Decision(sentence, candidates, resolve(sentence, likely), self._as_written(sentence))

    def rate_at_first_sight(self, candidates: Sequence[Candidate]) -> None:
        means = [round(fmean(candidate.offers.values() or [candidate.follow_up]), 3) for candidate in candidates]
        confidences = self._rated("edits", [candidate.evidence for candidate in candidates]) or means
        for candidate, confidence in zip(candidates, confidences, strict=True):
            candidate.first_confidence = max(confidence, _CERTAIN) if candidate.is_certain else confidence
            candidate.confidence = candidate.first_confidence

    def read_back(self, decisions: Sequence[Decision]) -> None:
        """Have the readers read each sentence as it now stands, and rate its edits again."""
        for decision in decisions:
            made = [candidate.proposal for candidate in decision.made]
            decision.read_back = ReadBack.of(decision.sentence, made) if made else self._as_written(decision.sentence)
        corrected = [decision.read_back.corrected for decision in decisions]
        consult(self.readers, [[sentence] for sentence in corrected if not sentence.opinions])
        for decision in decisions:
            evidence = list(map(decision.edit_evidence, decision.made))
            confidences = self._rated("read_edits", evidence) or [edit.confidence for edit in decision.made]
            for edit, found, confidence in zip(decision.made, evidence, confidences, strict=True):
                edit.confidence = confidence
                edit.is_explained = "rule_fits" in found
                decision.trials.append(Trial(decision.read_back, edit.proposal, found))

    def correction(self, decisions: Iterable[Decision]) -> Correction:
        """For the sentences of one text."""
        correction = Correction([])
        for decision in decisions:
            edits = edits_of(decision.sentence, decision.proposals)
            flags = self.flags(decision)
            state = self._state(decision, edits, flags)
            if decision.sentence.segment.is_cut_at_start and correction.sentences:
                state = _joined(correction.sentences.pop(), state)
            correction.edits.extend(edits)
            correction.flags.extend(flags)
            correction.sentences.append(state)
        return correction

    def is_unfinished(self, decision: Decision) -> bool:
        return self.correction([decision]).sentences[0].state == "unfinished"

    def may_rewrite(self, sentence: Sentence) -> bool:
        """Whether fluent mode hands it to the rewriters."""
        return True

    def flags(self, decision: Decision) -> list[Flag]:
        places = open_places(decision)
        confidences = self._rated("places", list(places.values())) or [0.0] * len(places)
        sure = {
            place: confidence or None
            for (place, evidence), confidence in zip(places.items(), confidences, strict=True)
            if is_non_word(decision.sentence, place) or confidence >= self._least_for_flag(evidence)
        }
        return flags_at(decision.sentence, sure)

    def _least_for_flag(self, evidence: Evidence) -> float:
        """A mere hint near an edit would only cast doubt on the edit."""
        return max(self.min_flag_confidence, LIKELY) if evidence["near_edit"] else self.min_flag_confidence

    def _revise(self, decision: Decision, follow_ups: Sequence[Candidate]) -> None:
        """Withdraw the edits that are not sure, but for those that a follow-up may complete."""
        self.rate_at_first_sight(follow_ups)
        sure = [edit for edit in decision.made if self._is_sure(edit)]
        unsure = [edit for edit in decision.made if edit not in sure]
        certain = [candidate for candidate in follow_ups if candidate.is_certain]
        likely = [candidate for candidate in follow_ups if not candidate.is_certain]
        hopeful = [edit for edit in unsure if any(edit.proposal.is_close_to(c.proposal) for c in follow_ups)]
        decision.made = resolve(decision.sentence, [*certain, *sure, *likely, *hopeful])

    def _is_sure(self, edit: Candidate) -> bool:
        margin = 0.0 if edit.is_explained else _UNEXPLAINED_MARGIN
        return edit.confidence >= self.min_confidence + margin

    def _as_written(self, sentence: Sentence) -> ReadBack:
        """An unchanged sentence needs no second reading."""
        opinions = {reader.name: sentence.opinions[reader.name] for reader in self.readers}
        return ReadBack(sentence, [], replace(sentence, opinions=opinions))

    def _state(self, decision: Decision, edits: Sequence[Edit], flags: Sequence[Flag]) -> SentenceState:
        confidence = next(iter(self._rated("sentences", [decision.sentence_evidence()])), None)
        is_doubted = confidence is not None and confidence < self.min_sentence_confidence
        state: State = "mended" if edits else "clean"
        if is_doubted or flags or decision.read_back.objections:
            state = "unfinished"
        return SentenceState(*decision.sentence.span, state, confidence)

    def _rated(self, network: str, evidence: Sequence[Evidence]) -> list[float]:
        """Empty if the combiner lacks that network."""
        return combine(self.weights[network], evidence) if network in self.weights and evidence else []


def consult(proposers: Sequence[Proposer], texts: Sequence[Sequence[Sentence]]) -> None:
    """Add each proposer's opinion to each sentence."""
    texts = [text for text in texts if text]
    if not (texts and proposers):
        return
    first, *others = proposers
    # The first is a network, which leaves Python free for the others meanwhile.
    from_first = assistant().submit(first.read, texts).result if others else partial(first.read, texts)
    from_others = [proposer.read(texts) for proposer in others]
    for proposer, opinions in zip(proposers, [from_first(), *from_others], strict=True):
        for sentence, opinion in zip((s for text in texts for s in text), opinions, strict=True):
            sentence.opinions[proposer.name] = opinion


def _joined(first: SentenceState, second: SentenceState) -> SentenceState:
    """A run-on is read in parts, and is only as right as the worst of them."""
    state = max(first.state, second.state, key=["clean", "mended", "unfinished"].index)
    confidence = first.confidence and second.confidence and min(first.confidence, second.confidence)
    return SentenceState(first.start, second.end, state, confidence)


def _once_done(work: Future[None], sentences: list[Sentence]) -> list[Sentence]:
    work.result()
    return sentences


def _doubt(sentence: Sentence) -> float:
    return max((doubt for opinion in sentence.opinions.values() for doubt in opinion.doubts), default=1.0)
