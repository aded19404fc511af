"""What a benchmark's annotator did to a sentence, as the judge of what the corrector does to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.distance import Indel

from hubmodels.correction.proposals import Proposal, Sentence
from hubmodels.correction.resolver import edits_of
from hubmodels.metrics.m2 import GoldEdit
from hubmodels.text.edits import Edit, Flag
from hubmodels.training.data.correction_sets import Benchmark


@dataclass
class Marking:
    """`sentence` is the whole or a part of line `row` of an M2 benchmark."""

    benchmark: Benchmark
    row: int
    sentence: Sentence

    def makes(self, proposal: Proposal) -> bool:
        """Whether the annotator made just this edit."""
        return self._after([proposal]) in [self._with([edit]) for edit in self._edits]

    def accepts(self, proposal: Proposal, made: Sequence[Proposal]) -> bool:
        """Whether an edit is the annotator's, by itself or together with those of `made` that are next to it."""
        run = [other for other in made if other.distance_to(proposal.old) == 0]
        if self.makes(proposal) or len(run) == 1:
            return self.makes(proposal)
        source = self._with([])
        output = self._after(run)
        target = self._with(self._edits)
        return Indel.distance(source, output) + Indel.distance(output, target) == Indel.distance(source, target)

    def is_right(self, made: Sequence[Proposal]) -> bool:
        """Whether the sentence ends as the annotator left it, but for commas, on which markers seldom agree."""
        tokens = self.sentence.segment.tokens
        line = self.benchmark.sentences[self.row]
        own = line.tokens_at(tokens[0].start, tokens[-1].end)
        target = self._with(edit for edit in self._edits if own.start <= edit.start <= own.stop)
        return _without_commas(self._after(made)) == _without_commas(target)

    def finds_wrong(self, start: int, end: int) -> bool:
        """Whether the annotator marked a word in this span of the line."""
        return not self._wrong_tokens.isdisjoint(self.benchmark.sentences[self.row].tokens_at(start, end))

    def verdicts_on_words(self, marks: Iterable[Edit | Flag]) -> list[bool]:
        """For each word that the marks cover, whether the annotator marked it too."""
        line = self.benchmark.sentences[self.row]
        places = {place for mark in marks for place in line.tokens_at(mark.start, mark.end)}
        return [place in self._wrong_tokens for place in places]

    @cached_property
    def _wrong_tokens(self) -> set[int]:
        return self.benchmark.wrong_tokens(self.row)

    @property
    def _edits(self) -> list[GoldEdit]:
        return [edit for edits in self.benchmark.annotations[self.row].annotators[:1] for edit in edits]

    def _after(self, made: Sequence[Proposal]) -> list[str]:
        return self.benchmark.sentences[self.row].tokenised(edits_of(self.sentence, made)).split()

    def _with(self, edits: Iterable[GoldEdit]) -> list[str]:
        tokens = list(self.benchmark.annotations[self.row].tokens)
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end), reverse=True):
            tokens[edit.start : edit.end] = edit.corrections[0].split()
        return tokens


def _without_commas(tokens: Sequence[str]) -> list[str]:
    return [token for token in tokens if token != ","]
