"""Proposals from anything that finds edits in a whole text, as the rules that need no model do."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Postfix, Prefix

from hubmodels.correction.proposals import Opinion, Proposal, Sentence
from hubmodels.models.predictor import Reading
from hubmodels.text.edits import Edit
from hubmodels.text.normalise import plain
from hubmodels.text.tokens import tokenise

# Annotators mark about nine in ten of the places that a rule finds.
_RULE_CONFIDENCE = 0.9


@dataclass
class EditProposer:
    """An edit that spans two sentences is left out."""

    name: str
    find: Callable[[Reading], Iterable[Edit]]
    is_certain: bool = False

    def read(self, texts: Sequence[Sequence[Sentence]]) -> list[Opinion]:
        opinions = []
        for text in texts:
            edits = sorted(self.find(text[0].reading), key=lambda edit: edit.start)
            starts = [edit.start for edit in edits]
            for sentence in text:
                start, end = sentence.span
                inside = [e for e in edits[bisect_left(starts, start) : bisect_right(starts, end)] if e.end <= end]
                proposals = [_proposal(sentence, edit, self.is_certain) for edit in inside]
                opinions.append(Opinion(proposals, is_one_rewrite=True))
        return opinions


def _proposal(sentence: Sentence, edit: Edit, is_certain: bool) -> Proposal:
    text = sentence.reading.text
    tokens = sentence.segment.tokens
    after = plain(text[tokens[0].start : edit.start] + edit.replacement + text[edit.end : tokens[-1].end])
    old = [token.form for token in tokens]
    new = tokenise(after)
    head = Prefix.similarity(old, [token.form for token in new])
    if not edit.replacement:  # Of two like words, the one that was meant is dropped.
        head = min(head, sum(token.end <= edit.start for token in tokens))
    tail = Postfix.similarity(old[head:], [token.form for token in new[head:]])
    new = new[head : len(new) - tail]
    words = after[new[0].start : new[-1].end] if new else ""
    probability = _RULE_CONFIDENCE if edit.confidence is None else edit.confidence
    words = words.lower() if sentence.segment.is_upper_case else words
    return Proposal(range(head, len(old) - tail), words, probability, is_certain)
