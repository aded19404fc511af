"""Fluent mode: the multi-round and round-way inference of Ge, Wei and Zhou (2018)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import fmean
from typing import Protocol

from hubmodels.correction.alignment import Change, align
from hubmodels.correction.corrector import Correction, Corrector
from hubmodels.correction.faithfulness import keeping_words
from hubmodels.correction.guards import safe_edits
from hubmodels.correction.minimal_mode import choose
from hubmodels.correction.proposals import Proposal, Sentence
from hubmodels.correction.proposers.rewriting import Rewriter
from hubmodels.models.predictor import Reading
from hubmodels.text.edits import Edit, Round, apply_edits

Fluency = Callable[[Sequence[str]], list[float]]
# How many nats of the corrector's log-probability one unit of cross-entropy is worth in reranking.
_RERANK_WEIGHT = 4.0
# A choice that is this many nats worse seldom wins the reranking, and is not worth decoding.
_MAX_REGRET = 2.0


class Settings(Protocol):
    """docs/correction.md describes them."""

    spelling_first: bool
    min_fluent_confidence: float
    max_rounds: int
    keeps_words: bool
    boldness: float
    n_best: int


@dataclass(frozen=True)
class Step:
    """A sentence after one round. `stage` names what rewrote it."""

    stage: str
    sentence: str
    fluency: float


def fluent(
    corrector: Corrector,
    readings: Sequence[Reading],
    rewriters: Mapping[str, Rewriter],
    fluency: Fluency,
    config: Settings,
) -> list[Correction]:
    texts = corrector.read(readings)
    sentences = [sentence for text in texts for sentence in text]
    least = config.min_fluent_confidence
    inputs = [s.rewritten(choose(s, corrector.rated(s), least) if config.spelling_first else []) for s in sentences]
    views = [sentence.segment.view for sentence in sentences]
    history, before = boost(inputs, rewriters, fluency, config, views), fluency(views)

    corrections, stop = [], 0
    for reading, group in zip(readings, texts, strict=True):
        start, stop, text = stop, stop + len(group), reading.text
        edits, flags, rounds = [], [], [Round("original", text, round(fmean(before[start:stop]), 4))] if group else []
        for steps in (whole[start:stop] for whole in history if group):
            changes = [_changes(sentence, step) for sentence, step in zip(group, steps, strict=True)]
            edits = [edit for found in changes for _, edit in found]
            if (rewritten := apply_edits(text, edits)) != rounds[-1].text:
                rounds.append(Round(steps[0].stage, rewritten, round(fmean(step.fluency for step in steps), 4)))
        for sentence, found in zip(group, changes if group else [], strict=True):
            flags += corrector.flags(sentence, [], [Proposal(change.old, "", 1.0) for change, _ in found])
        corrections.append(Correction(edits, flags, rounds))
    return corrections


def _changes(sentence: Sentence, step: Step) -> list[tuple[Change, Edit]]:
    return list(safe_edits(align(sentence.reading.text, sentence.segment, step.sentence)))


def boost(
    sentences: Sequence[str],
    rewriters: Mapping[str, Rewriter],
    fluency: Fluency,
    config: Settings,
    originals: Sequence[str] = (),
) -> list[list[Step]]:
    """One list of steps per round. The rewriters take turns, each up to `max_rounds` times.

    The last rewriter's first pass is the plain correction and stands, unless the sentence differs from its `originals`
    entry and so has had one. Any other stands only if it raises the sentence's fluency, and a sentence is finished
    when no rewriter can raise it.
    """
    current = list(zip(sentences, fluency(sentences), strict=True))
    tried: list[set[str]] = [set() for _ in sentences]
    rounds = []
    turns = islice(cycle(rewriters.items()), config.max_rounds * len(rewriters))
    for turn, (stage, rewriter) in enumerate(turns, 1):
        live = [index for index, stages in enumerate(tried) if stage not in stages]
        rewrites = _rewrite(rewriter, [current[index][0] for index in live], fluency, config)
        if config.keeps_words:
            rewrites = [keeping_words(current[i][0], rewrite) for i, rewrite in zip(live, rewrites, strict=True)]
        for index, rewrite, score in zip(live, rewrites, fluency(rewrites), strict=True):
            is_first = turn == len(rewriters) and sentences[index] == (originals or sentences)[index]
            if rewrite != current[index][0] and (is_first or score > current[index][1]):
                current[index], tried[index] = (rewrite, score), set()
            else:
                tried[index].add(stage)
        rounds.append([Step(stage, *pair) for pair in current])
    return rounds


def _rewrite(rewriter: Rewriter, sentences: list[str], fluency: Fluency, config: Settings) -> list[str]:
    if config.n_best == 1:
        return [rewrite.text for rewrite in rewriter.greedy(sentences, config.boldness)]
    best = []
    for sentence, found in zip(sentences, rewriter.n_best(sentences, config.n_best, _MAX_REGRET), strict=True):
        scores = zip(found, fluency([text for text, _ in found]), strict=True)
        ranked = [(log_probability - _RERANK_WEIGHT / f, text) for (text, log_probability), f in scores]
        best.append(max(ranked)[1] if ranked else sentence)
    return best
