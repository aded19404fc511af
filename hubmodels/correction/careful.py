"""The careful effort: a larger T5 reads the sentences that the quick pass leaves unfinished."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from hubmodels.core.devices import careful_device
from hubmodels.correction.corrector import Correction, Corrector, consult
from hubmodels.correction.decision import Decision
from hubmodels.correction.faithfulness import keeps_meaning
from hubmodels.correction.guards import allows
from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.correction.proposals import Sentence
from hubmodels.correction.proposers.rewriting import RewriteProposer
from hubmodels.correction.reading_back import ReadBack
from hubmodels.correction.resolver import edits_of
from hubmodels.models.predictor import Reading
from hubmodels.text.edits import apply_edits
from hubmodels.text.unknown_words import word_gaps

_NAME = "careful"
# A rewrite is printed as a model to follow, so none of its words may be doubted even this much.
_MOST_DOUBT = 0.07
# And T5 must think each change likelier than not. A guess is where it alters the meaning.
_LEAST_PROBABILITY = 0.5


@dataclass
class CarefulCorrector(Corrector):
    """Its `slow` proposers read what `first` leaves unfinished, and its own combiner then weighs every opinion."""

    first: Corrector = field(kw_only=True)

    def start(self, readings: Sequence[Reading]) -> None:
        self.first.start(readings)

    def read(self, readings: Sequence[Reading]) -> list[list[Sentence]]:
        texts = self.first.read(readings)
        decisions = self.first.decide([sentence for text in texts for sentence in text])
        consult(self.slow, [[decision.sentence for decision in decisions if self.first.is_unfinished(decision)]])
        return texts

    def may_rewrite(self, sentence: Sentence) -> bool:
        return _NAME in sentence.opinions

    def correction(self, decisions: Iterable[Decision]) -> Correction:
        by_span = {decision.sentence.span: decision for decision in decisions}
        correction = super().correction(by_span.values())
        for index, state in enumerate(correction.sentences):
            # A run-on that was read in parts has no one rewrite.
            decision = by_span.get((state.start, state.end))
            if decision and state.state == "unfinished" and self.may_rewrite(decision.sentence):
                correction.sentences[index] = replace(state, rewrite=self._whole_rewrite(decision))
        return correction

    def _whole_rewrite(self, decision: Decision) -> str | None:
        """All that the larger T5 would change, if it is sure, and that says the same and reads back clean."""
        sentence = decision.sentence
        proposals = sentence.opinions[_NAME].proposals
        is_new = sentence.words_after(*proposals) != sentence.words_after(*decision.proposals)
        if not (proposals and is_new and allows(sentence, proposals)):
            return None
        if min(proposal.probability for proposal in proposals) < _LEAST_PROBABILITY:
            return None
        rewrite = sentence.rewritten(proposals)
        if not keeps_meaning(sentence.rewritten(decision.proposals), rewrite):
            return None
        if any(not gap.is_name for gap in word_gaps(rewrite)):  # The readers do not check spelling.
            return None
        read_back = ReadBack.of(sentence, proposals)
        if not read_back.corrected.opinions:
            consult(self.readers, [[read_back.corrected]])
        if read_back.objections or max(read_back.doubts) >= _MOST_DOUBT:
            return None
        start, end = sentence.span
        return " ".join(apply_edits(sentence.reading.text[:end], edits_of(sentence, proposals))[start:].split())


class CarefulPredictor(CorrectorPredictor):
    """A second checkpoint of the corrector's kind, which works after the owner's own corrector."""

    default_device = staticmethod(careful_device)

    @cached_property
    def corrector(self) -> CarefulCorrector:
        settings = self.processor.config
        first = self.models["corrector"].corrector
        _ = self.rewriter.runtimes  # Now, or `download` would fetch nothing if no sentence were unfinished.
        return CarefulCorrector(
            quick=(),
            slow=[RewriteProposer(self.rewriter, follows_doubts=settings.min_doubt > 0, name=_NAME)],
            readers=first.readers,
            weights=(settings.follows_quick and settings.combiner) or first.weights,
            min_confidence=settings.min_confidence,
            min_flag_confidence=settings.min_flag_confidence,
            min_sentence_confidence=settings.min_sentence_confidence,
            first=first,
        )
