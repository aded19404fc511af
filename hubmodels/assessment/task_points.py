"""For each thing that a task asks for, the sentence that best answers it. It finds the subject, and cannot judge."""

import hashlib
import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from spacy.lang.en.stop_words import STOP_WORDS

from hubmodels.assessment.records import TaskPoint
from hubmodels.assessment.topic import TOPIC_MODEL, sentence_encoder
from hubmodels.text.sentences import sentence_spans

_EMPTY_WORDS = STOP_WORDS.union("say tell ask explain describe mention write talk complain discuss include".split())
_STEM_LETTERS = 5
_FEWEST_WORDS = 4
# A score is the cosine, plus this much if the sentence has all of the point's own words.
_WORDS_WEIGHT = 0.3
_ANSWERED_SCORE = 0.55
_CLEAR_LEAD = 0.18
_MISSING_SCORE = 0.32
# The app draws a class's report again after every change. The keys are digests, so no essay stays in memory.
_FOUND: dict[bytes, list[TaskPoint]] = {}
_MOST_REMEMBERED = 2_000


def task_points(points: Sequence[str], text: str) -> list[TaskPoint]:
    """Says "answered" only where one sentence stands out, and is nearer to this point than to any other."""
    if not points:
        return []
    digest = hashlib.sha256(ascii((tuple(points), text)).encode()).digest()
    if len(_FOUND) > _MOST_REMEMBERED:
        _FOUND.clear()
    found = _FOUND[digest] = _FOUND.get(digest) or _find(tuple(points), text)
    return found


def _find(points: tuple[str, ...], text: str) -> list[TaskPoint]:
    spans = sentence_spans(text)
    spans = [(start, end) for start, end in spans if len(text[start:end].split()) >= _FEWEST_WORDS] or spans
    if not spans:
        return []
    sentences, wanted = [text[start:end] for start, end in spans], list(map(_stems, points))
    shared = [[len(own & stems) / max(1, len(stems)) for stems in wanted] for own in map(_stems, sentences)]
    scores = _meanings(sentences) @ _asked(points).T + _WORDS_WEIGHT * np.array(shared)
    return [_verdict(point, column, scores, spans) for column, point in enumerate(points)]


def _meanings(texts: Sequence[str]) -> np.ndarray:
    return torch.stack([sentence_encoder(TOPIC_MODEL).embed(text) for text in texts]).numpy()


_asked = lru_cache(1)(_meanings)


def _verdict(point: str, column: int, scores: np.ndarray, spans: Sequence[tuple[int, int]]) -> TaskPoint:
    row = int(scores[:, column].argmax())
    best, runner_up = scores[row, column], np.delete(scores[:, column], row).max(initial=0)
    if best < _MISSING_SCORE:
        return TaskPoint(point, "missing", 0, 0)
    is_clear = best >= _ANSWERED_SCORE and best - runner_up >= _CLEAR_LEAD and scores[row].argmax() == column
    return TaskPoint(point, "answered" if is_clear else "unsure", *spans[row])


def _stems(text: str) -> set[str]:
    words = (word for word in re.findall(r"[^\W\d_]+", text.lower()) if len(word) > 2)
    return {word.removesuffix("s")[:_STEM_LETTERS] for word in words if word not in _EMPTY_WORDS}
