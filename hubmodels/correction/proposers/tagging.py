"""Proposals from the tagger, and its word on everyone else's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import prod

import numpy as np

from hubmodels.correction.proposals import Opinion, Proposal, Sentence
from hubmodels.correction.proposers.tag_codes import code_of_tag, hint_for
from hubmodels.models.tagger.predictor import TaggerPredictor, Verdict
from hubmodels.models.tagger.tags import DELETE, JOIN, STOPS, SWAP, changed, nearest_tag, tags_between
from hubmodels.text.lexicon import is_ordinary_word

_LEAST_PROBABILITY = 0.06
# Neighbouring edits this likely are also offered as one.
_JOINT_PROBABILITY = 0.2
_TAGS_CONSIDERED = 6


class TagProposer:
    name = "tagger"

    def __init__(self, predictor: TaggerPredictor) -> None:
        self.predictor = predictor
        config = predictor.processor.config
        self.columns = [{tag: i for i, tag in enumerate(tags, 1)} for tags in (config.word_tags, config.gap_tags)]

    def read(self, texts: Sequence[Sequence[Sentence]]) -> list[Opinion]:
        verdicts = self.predictor.verdicts([(text[0].reading.text, [s.segment for s in text]) for text in texts])
        sentences = (sentence for text in texts for sentence in text)
        views = [_View(s, verdict, *self.columns) for s, verdict in zip(sentences, verdicts, strict=True)]
        return [Opinion(view.proposals(), view.verdict.doubts.tolist(), view.support, view.hint) for view in views]


@dataclass
class _View:
    """The tagger's verdict on one sentence."""

    sentence: Sentence
    verdict: Verdict
    word_columns: dict[str, int]
    gap_columns: dict[str, int]

    def proposals(self) -> list[Proposal]:
        shares: dict[tuple[range, str], float] = defaultdict(float)
        for old, new, probability in self._edits():
            shares[old, new] += probability  # Two tags can give one word.
        found = [Proposal(*edit, share) for edit, share in shares.items() if share >= _LEAST_PROBABILITY]
        likely = sorted(
            (p for p in found if p.probability >= _JOINT_PROBABILITY), key=lambda p: (p.old.start, p.old.stop)
        )
        found += [
            Proposal(range(a.old.start, b.old.stop), f"{a.new} {b.new}".strip(), min(a.probability, b.probability))
            for a, b in pairwise(likely)
            if a.old.stop == b.old.start and not a.touches(b)
        ]
        return [cased for proposal in found if (cased := self._with_capitals(proposal))]

    def _edits(self) -> Iterator[tuple[range, str, float]]:
        forms = self.sentence.segment.forms
        for place, tag, probability in _likely_tags(self.verdict.gaps, list(self.gap_columns)):
            # The gap after the last token is also the next sentence's first.
            if not tag.startswith("$") and not (place == len(forms) and (tag[0].isalnum() or forms[-1] in STOPS)):
                yield range(place, place), _spelt(tag), probability
        for place, tag, probability in _likely_tags(self.verdict.words, list(self.word_columns)):
            word = forms[place]
            pair = forms[place : place + 2]
            if tag == DELETE:
                yield range(place, place + 1), "", probability
            elif tag == JOIN and len(pair) == 2:
                yield range(place, place + 2), "".join(pair), probability
            elif tag == SWAP and len(pair) == 2:
                stop = place + 2
                while forms[stop : stop + 1] == ["/"] and stop + 1 < len(forms):  # "he/she" moves as one word.
                    stop += 2
                moved = _lowered(word) if place == 0 else word
                yield range(place, stop), f"{''.join(forms[place + 1 : stop])} {moved}", probability
            elif (new := changed(word, tag)) and new != word:
                yield range(place, place + 1), _spelt(new), probability

    def _with_capitals(self, proposal: Proposal) -> Proposal | None:
        """With the capital that it moves or makes. None if it would join two sentences."""
        forms = self.sentence.segment.forms
        old = proposal.old
        new = proposal.new
        following = forms[old.stop] if old.stop < len(forms) else ""
        if old and forms[old[-1]] in STOPS and new[-1:] not in STOPS:
            return None
        opens = old.start == 0 and forms[0][0].isupper() and new.lower() != forms[0].lower()
        if opens and new:
            new = new[0].upper() + new[1:]
        if following and (new[-1:] in STOPS or (opens and not new)):
            old = range(old.start, old.stop + 1)
            new = f"{new} {following[0].upper()}{following[1:]}".strip()
        elif opens and not old:
            old = range(1)
            new = f"{new} {_lowered(following)}"
        return Proposal(old, new, proposal.probability)

    def support(self, proposal: Proposal) -> float:
        forms = self.sentence.segment.forms
        tags = tags_between(forms, self.sentence.words_after(proposal))
        shares = [
            rows[place, columns[nearest_tag(tag, word, columns)]]
            for rows, columns, found, words in (
                (self.verdict.words, self.word_columns, tags.words, forms),
                (self.verdict.gaps, self.gap_columns, tags.gaps, [""] * len(tags.gaps)),
            )
            for place, (tag, word) in enumerate(zip(found, words, strict=True))
            if tag
        ]
        return float(prod(shares) ** (1 / len(shares))) if shares else 0.0

    def hint(self, place: int) -> tuple[str, str]:
        """The code that holds most of the probability, if one does."""
        forms = self.sentence.segment.forms
        verdict = self.verdict
        is_gap = place == len(forms) or verdict.gaps[place, 0] > verdict.words[place, 0]
        row = verdict.gaps[place] if is_gap else verdict.words[place]
        columns = self.gap_columns if is_gap else self.word_columns
        word = forms[min(place, len(forms) - 1)]
        shares: dict[str, float] = defaultdict(float)
        for tag, column in columns.items():
            shares[code_of_tag(tag, "" if is_gap else word)] += row[column] / row[0]
        code = max(shares, key=shares.__getitem__)
        return hint_for(code, shares[code], word, is_missing=is_gap, is_at_end=place == len(forms))


def _likely_tags(rows: np.ndarray, tags: Sequence[str]) -> Iterator[tuple[int, str, float]]:
    for place in np.flatnonzero(rows[:, 0] >= _LEAST_PROBABILITY):
        for column in np.argsort(-rows[place, 1:])[:_TAGS_CONSIDERED]:
            yield int(place), tags[column], float(rows[place, column + 1])


def _spelt(words: str) -> str:
    """Tags are in lower case, with a space between their tokens."""
    return " ".join(w.capitalize() if w.partition("'")[0] == "i" else w for w in words.split()).replace(" - ", "-")


def _lowered(word: str) -> str:
    return word.lower() if is_ordinary_word(word) and word.partition("'")[0] != "I" and word.istitle() else word
