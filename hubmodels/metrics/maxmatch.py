"""MaxMatch (Dahlmeier and Ng, 2012): the reading of a system's output that best fits the gold edits."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import datasets
import evaluate

from hubmodels.metrics.m2 import Annotated, Counts, GoldEdit, choose_annotators, parse_block, summary

Node = tuple[int, int]
Lattice = dict[Node, set[Node]]
# Fewest unmatched gold edits first, then fewest steps, then fewest edits.
Cost = tuple[int, int, int]
_MAX_UNCHANGED = 2
_CLOSED = -1


def _lattice(source: Sequence[str], output: Sequence[str]) -> Lattice:
    """Every cheapest alignment, with a substitution costing one step and costing two."""
    lattice: Lattice = defaultdict(set)
    for substitution in (1, 2):
        rows = [list(range(len(output) + 1))]
        for i, old in enumerate(source, 1):
            above, row = rows[-1], [i]
            for j, new in enumerate(output):
                row.append(min(above[j] + substitution * (old != new), above[j + 1] + 1, row[j] + 1))
            rows.append(row)
        pending, seen = [(len(source), len(output))], set()
        while pending:
            i, j = node = pending.pop()
            diagonal = substitution * (source[i - 1] != output[j - 1]) if i and j else 0
            for earlier, cost in (((i - 1, j - 1), diagonal), ((i - 1, j), 1), ((i, j - 1), 1)):
                if min(earlier) >= 0 and rows[earlier[0]][earlier[1]] + cost == rows[i][j]:
                    lattice[earlier].add(node)
                    if earlier not in seen:
                        seen.add(earlier)
                        pending.append(earlier)
    return lattice


class _Reading:
    def __init__(self, source: Sequence[str], output: Sequence[str]) -> None:
        self.source, self.output = list(source), list(output)
        self.lattice = _lattice(source, output)
        self.nodes = sorted({*self.lattice, (len(source), len(output))})

    def counts(self, gold: Sequence[GoldEdit]) -> Counts:
        """A shortest path, whose state is how many unchanged tokens the open edit holds."""
        best: dict[Node, dict[int, tuple[Cost, frozenset[int]]]] = defaultdict(dict)
        best[0, 0][_CLOSED] = ((0, 0, 0), frozenset())

        def offer(node: Node, state: int, cost: Cost, matched: frozenset[int]) -> None:
            if state not in best[node] or cost < best[node][state][0]:
                best[node][state] = (cost, matched)

        for node in self.nodes:
            offer(node, _CLOSED, *min(best[node].values(), key=lambda path: path[0]))
            for state, ((missed, steps, edits), matched) in best[node].items():
                for following in self.lattice[node]:
                    if not self._is_copy(node, following):
                        offer(following, max(state, 0), (missed, steps + 1, edits + (state == _CLOSED)), matched)
                    elif state < _MAX_UNCHANGED:
                        offer(following, state + (state != _CLOSED), (missed, steps + 1, edits), matched)
            (missed, steps, edits), matched = best[node][_CLOSED]
            for index, edit in enumerate(gold):
                for following in self._ends(node, edit) if index not in matched else ():
                    offer(following, _CLOSED, (missed - 1, steps, edits + 1), matched | {index})
        (_, _, edits), matched = best[self.nodes[-1]][_CLOSED]
        return Counts(len(matched), edits, len(gold))

    def _is_copy(self, node: Node, following: Node) -> bool:
        i, j = node
        return following == (i + 1, j + 1) and self.source[i] == self.output[j]

    def _ends(self, node: Node, edit: GoldEdit) -> list[Node]:
        """Where the path stands after making `edit` at `node`, if the output makes it there."""
        if edit.start != node[0]:
            return []
        old = self.source[edit.start : edit.end]
        options = [words for words in map(str.split, edit.corrections) if words != old]
        ends = [(edit.end, node[1] + len(w)) for w in options if self.output[node[1] : node[1] + len(w)] == w]
        return [end for end in ends if self._reaches(node, end)]

    def _reaches(self, start: Node, end: Node) -> bool:
        front = {(start, 0)}
        while front and all(node != end for node, _ in front):
            steps = ((to, copies + self._is_copy(node, to)) for node, copies in front for to in self.lattice[node])
            front = {(to, n) for to, n in steps if n <= _MAX_UNCHANGED and to[0] <= end[0] and to[1] <= end[1]}
        return bool(front)


def maxmatch_counts(predictions: Sequence[str], references: Sequence[Annotated], beta: float = 0.5) -> list[Counts]:
    """Each sentence's counts against its chosen annotator."""
    options = []
    for prediction, reference in zip(predictions, references, strict=True):
        reading = _Reading(reference.tokens, prediction.split())
        options.append([reading.counts(edits) for edits in reference.annotators])
    return [counts[index] for counts, index in zip(options, choose_annotators(options, beta), strict=True)]


class MaxMatch(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description=__doc__,
            citation="Dahlmeier and Ng (2012). Better Evaluation for Grammatical Error Correction. NAACL.",
            inputs_description="predictions: tokenised sentences. references: one M2 block each. beta: default 0.5.",
            features=datasets.Features(predictions=datasets.Value("string"), references=datasets.Value("string")),
        )

    def _compute(self, predictions: list[str], references: list[str], beta: float = 0.5) -> dict[str, Any]:
        return summary(maxmatch_counts(predictions, list(map(parse_block, references)), beta), beta)
