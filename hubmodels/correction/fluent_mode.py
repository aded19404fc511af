"""Fluent mode: the multi-round and round-way inference of Ge, Wei and Zhou (2018)."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from statistics import fmean
from typing import Protocol

from hubmodels.correction.alignment import align
from hubmodels.correction.corrector import Correction, Corrector
from hubmodels.correction.faithfulness import keeping_words
from hubmodels.correction.guards import safe_edits
from hubmodels.correction.proposals import Proposal, Sentence
from hubmodels.correction.proposers.rewriting import Rewriter, as_proposal
from hubmodels.correction.typography import with_typography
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
    views = [sentence.segment.view for sentence in sentences]
    drafts = [corrector.draft(sentence, config.min_fluent_confidence) for sentence in sentences]
    inputs = [draft.sentence.rewritten(draft.proposals if config.spelling_first else []) for draft in drafts]
    finished = {index for index, sentence in enumerate(sentences) if not corrector.may_rewrite(sentence)}
    history = boost(inputs, rewriters, fluency, config, views, finished)
    before = fluency(views)
    # The rewrites stand whatever the readers say, which only decides the flags and the states.
    for draft, step in zip(drafts, history[-1], strict=True):
        draft.impose(_proposals(draft.sentence, step))
        corrector.rate_at_first_sight(draft.made)
    corrector.read_back(drafts)

    corrections = []
    stop = 0
    for reading, group in zip(readings, texts, strict=True):
        start = stop
        stop += len(group)
        edits: list[Edit] = []
        rounds = [Round("original", reading.text, round(fmean(before[start:stop]), 4))] if group else []
        for steps in (whole[start:stop] for whole in history if group):
            edits = [edit for sentence, step in zip(group, steps, strict=True) for edit in _edits(sentence, step)]
            if (rewritten := apply_edits(reading.text, edits)) != rounds[-1].text:
                rounds.append(Round(steps[0].stage, rewritten, round(fmean(step.fluency for step in steps), 4)))
        corrections.append(replace(corrector.correction(drafts[start:stop]), edits=edits, rounds=rounds))
    return corrections


def _proposals(sentence: Sentence, step: Step) -> list[Proposal]:
    alignment = align(sentence.reading.text, sentence.segment, step.sentence)
    changes = [change for change, _ in safe_edits(alignment) if change.old or change.new]
    return [as_proposal(alignment, step.sentence, change, 1.0) for change in changes]


def _edits(sentence: Sentence, step: Step) -> list[Edit]:
    text = sentence.reading.text
    edits = [edit for _, edit in safe_edits(align(text, sentence.segment, step.sentence))]
    return with_typography(text, sentence.segment, edits)


def boost(
    sentences: Sequence[str],
    rewriters: Mapping[str, Rewriter],
    fluency: Fluency,
    config: Settings,
    originals: Sequence[str] = (),
    finished: Container[int] = (),
) -> list[list[Step]]:
    """One list of steps per round. The rewriters take turns, each up to `max_rounds` times.

    The last rewriter's first pass is the plain correction and stands, unless the sentence differs from its `originals`
    entry and so has had one. Any other stands only if it raises the sentence's fluency, and a sentence is finished
    when no rewriter can raise it. Those whose places are in `finished` are so from the start.
    """
    current = list(zip(sentences, fluency(sentences), strict=True))
    tried: list[set[str]] = [set(rewriters) if index in finished else set() for index in range(len(sentences))]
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
                current[index] = (rewrite, score)
                tried[index] = set()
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
