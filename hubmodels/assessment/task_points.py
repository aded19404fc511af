"""For each thing that a task asks for: the sentence that best answers it, and whether the text answers it at all."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit
from spacy.lang.en.stop_words import STOP_WORDS

from hubmodels.assessment.answering import AnsweringModel
from hubmodels.assessment.general_points import wording_for
from hubmodels.assessment.records import TaskPoint
from hubmodels.assessment.task_wording import question_for
from hubmodels.assessment.topic import TopicModel
from hubmodels.text.sentences import sentence_spans

_EMPTY_WORDS = STOP_WORDS.union("say tell ask explain describe mention write talk complain discuss include".split())
_STEM_LETTERS = 5
_FEWEST_WORDS = 4
# A sentence's nearness is the cosine, plus this much if it has all of the point's own words.
_WORDS_WEIGHT = 0.3
# It gains this much if it is worded as an answer to a general point.
_WORDING_WEIGHT = 0.8
# Flan-T5 reads this many of the nearest sentences. The whole text did no better, and takes longer.
_SENTENCES_READ = 4
_MOST_WORDS_READ = 60
# Set on the tuning tasks of research/task. "lead" is how far the nearest sentence stands out from the text's others.
_WEIGHTS = {"nearness": 2.0, "lead": 3.0, "answer": 0.6}
_CLASS_WEIGHT = 0.6
_THRESHOLD = 2.2
# Flan-T5 leans to "yes" on some questions anyway, so its answer is also measured from the class's better ones.
_CLASS_PERCENTILE = 75
_USUAL_ANSWER = 1.0
_USUAL_ANSWER_ESSAYS = 3


class PointFinder:
    def __init__(self, topic: TopicModel, answering: AnsweringModel) -> None:
        self._topic = topic
        self._answering = answering

    def find(self, points: Sequence[str], text: str) -> list[TaskPoint]:
        """Each point's evidence and sentence. `weighed` gives the verdict."""
        spans = sentence_spans(text)
        spans = [(start, end) for start, end in spans if len(text[start:end].split()) >= _FEWEST_WORDS] or spans
        sentences = [text[start:end] for start, end in spans]
        nearness = self._nearness(points, sentences)
        questions = [_question(point, sentences, near) for point, near in zip(points, nearness, strict=True)]
        found = []
        for point, near, answer in zip(points, nearness, self._answering.leanings(questions), strict=True):
            evidence = {"nearness": float(near.max()), "lead": float(near.max() - np.median(near)), "answer": answer}
            start, end = spans[near.argmax()]
            found.append(TaskPoint(point, "missing", start, end, evidence))
        return found

    def _nearness(self, points: Sequence[str], sentences: Sequence[str]) -> np.ndarray:
        """A row for each point, and a column for each sentence."""
        asked = np.stack([self._topic.embed(point).numpy() for point in points])
        written = np.stack([self._topic.embed(sentence).numpy() for sentence in sentences])
        used = list(map(_stems, sentences))
        shared = [[len(own & wanted) / max(1, len(wanted)) for own in used] for wanted in map(_stems, points)]
        wordings = map(wording_for, points)
        is_worded = [[bool(found and found.search(sentence)) for sentence in sentences] for found in wordings]
        return asked @ written.T + _WORDS_WEIGHT * np.array(shared) + _WORDING_WEIGHT * np.array(is_worded)


def _question(point: str, sentences: Sequence[str], nearness: np.ndarray) -> str:
    nearest = sorted(np.argsort(-nearness)[:_SENTENCES_READ])
    passage = " ".join(word for place in nearest for word in sentences[place].split()[:_MOST_WORDS_READ])
    return f"Text: {passage}\n\nAnswer yes or no. {question_for(point)}"


def weighed(ticks: Sequence[TaskPoint]) -> list[TaskPoint]:
    """Decides one point for a whole class, or for one essay."""
    answers = np.array([tick.evidence["answer"] for tick in ticks])
    of_class = np.percentile(answers, _CLASS_PERCENTILE)
    standard = np.average([of_class, _USUAL_ANSWER], weights=[len(ticks), _USUAL_ANSWER_ESSAYS])
    own = np.array([sum(weight * tick.evidence[name] for name, weight in _WEIGHTS.items()) for tick in ticks])
    chances = expit(own + _CLASS_WEIGHT * (answers - standard) - _THRESHOLD)
    return [
        replace(tick, verdict="answered" if chance >= 0.5 else "missing", chance=round(chance, 3))
        for tick, chance in zip(ticks, chances.tolist(), strict=True)
    ]


def _stems(text: str) -> set[str]:
    words = (word for word in re.findall(r"[^\W\d_]+", text.lower()) if len(word) > 2)
    return {word.removesuffix("s")[:_STEM_LETTERS] for word in words if word not in _EMPTY_WORDS}
