"""Fits correction's combiner and sets its thresholds and inference options, on held-out sentences."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.neural_network import MLPClassifier

from hubmodels.correction.candidates import Candidate, Evidence, gather
from hubmodels.correction.combiner import BIAS, combine
from hubmodels.correction.corrector import Corrector
from hubmodels.correction.flags import is_flagged, open_places, places_of
from hubmodels.correction.minimal_mode import choose, edits_of
from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.correction.proposals import Sentence
from hubmodels.metrics.gleu import gleu, gleu_statistics
from hubmodels.metrics.m2 import Annotated
from hubmodels.models.predictor import Reading
from hubmodels.training.data.correction_sets import Benchmark, load_held_out, load_jfleg, load_m2

log = logging.getLogger(__name__)
_THRESHOLDS = [step / 100 for step in range(36, 81, 2)]
# Of 27 flags under 0.35 on dev essays, a reader (a model) took five for errors.
_FLAG_THRESHOLDS = [step / 100 for step in range(35, 81)]
_MIN_PRECISION, _MIN_FLAG_PRECISION = 0.64, 0.66
# The combiner has seen the clean sentences, so new ones raise a few more.
_MAX_FALSE_ALARMS = 0.043
_CLEAN_REPEATS = 2
_SAMPLE = 1400
_HIDDEN_UNITS = {"edits": 6, "flags": 3}
_NETWORKS = 4
# Less than this is noise, and not worth the time that an option costs.
_WORTHWHILE_GLEU = 0.001


@dataclass
class Read:
    """A benchmark, with the proposers' opinions on each of its lines."""

    benchmark: Benchmark
    lines: list[list[Sentence]]

    @classmethod
    def by(cls, corrector: Corrector, benchmark: Benchmark) -> "Read":
        return cls(benchmark, corrector.read([Reading(text) for text in benchmark.texts]))

    def sentences(self) -> Iterator[tuple[int, Sentence]]:
        return ((row, sentence) for row, line in enumerate(self.lines) for sentence in line)

    def is_marked(self, row: int, sentence: Sentence, candidate: Candidate) -> bool:
        """True if an annotator made just this edit."""
        output = self.benchmark.sentences[row].tokenised(edits_of(sentence, [candidate.proposal]))
        return output in _single_edits(self.benchmark.annotations[row])

    def judged_edits(self) -> list[tuple[Evidence, bool]]:
        return [
            (candidate.evidence, self.is_marked(row, sentence, candidate))
            for row, sentence in self.sentences()
            for candidate in gather(sentence)
        ]

    def judged_places(self, corrector: Corrector) -> tuple[list[bool], list[tuple[Evidence, bool]]]:
        """Whether an annotator marked each word that is edited, and each that could be flagged."""
        edited, still_open = [], []
        for row, sentence in self.sentences():
            candidates, line = corrector.rated(sentence), self.benchmark.sentences[row]
            wrong, chosen = self.benchmark.wrong_tokens(row), choose(sentence, candidates, corrector.min_confidence)
            is_wrong = [not wrong.isdisjoint(line.tokens_at(t.start, t.end)) for t in sentence.segment.tokens]
            edited += [is_wrong[min(place, len(is_wrong) - 1)] for edit in chosen for place in places_of(edit)]
            still_open += [(e, is_wrong[place]) for place, e in open_places(sentence, candidates, chosen).items()]
        return edited, still_open


def _single_edits(annotated: Annotated) -> set[str]:
    tokens = annotated.tokens
    return {
        " ".join([*tokens[: edit.start], *correction.split(), *tokens[edit.end :]])
        for edits in annotated.annotators
        for edit in edits
        for correction in edit.corrections
    }


def tune_minimal(corrector: Corrector, data: Path, steps: Sequence[str]) -> None:
    """Fit the combiner and choose its thresholds, whichever `steps` names."""
    clean = Read.by(corrector, load_m2(data, "cweb-g", only_clean=True).sample(_SAMPLE))
    if "confidence" in steps:
        fit_combiner(corrector, Read.by(corrector, load_held_out(data, "calibration")), clean)
    if "minimal" in steps:
        dev = Read.by(corrector, load_held_out(data, "dev").sample(_SAMPLE))
        choose_threshold(corrector, dev, clean)
        choose_flag_threshold(corrector, dev)


def fit_combiner(corrector: Corrector, marked: Read, clean: Read) -> None:
    judged = marked.judged_edits() + clean.judged_edits() * _CLEAN_REPEATS
    corrector.weights = weights = {"edits": fitted(judged, _HIDDEN_UNITS["edits"])}
    weights["flags"] = fitted(
        marked.judged_places(corrector)[1] + clean.judged_places(corrector)[1], _HIDDEN_UNITS["flags"]
    )


def fitted(judged: Sequence[tuple[Evidence, bool]], units: int, penalty: float = 6.0) -> dict[str, Any]:
    """Weights for `combine`: the mean of several networks, which is itself one wider network."""
    columns, labels = DictVectorizer(sparse=False), [is_right for _, is_right in judged]
    log.info("fitting to %d cases, %.0f%% of them marked", len(labels), 100 * np.mean(labels))
    cases = columns.fit_transform([evidence for evidence, _ in judged])
    networks = [
        MLPClassifier((units,), "tanh", solver="lbfgs", alpha=penalty, max_iter=400, random_state=seed).fit(
            cases, labels
        )
        for seed in range(_NETWORKS)
    ]
    rows = np.hstack([np.vstack([network.coefs_[0], network.intercepts_[0]]) for network in networks])
    output = np.hstack([network.coefs_[1][:, 0] for network in networks]) / _NETWORKS
    return {
        "hidden": dict(zip([*columns.feature_names_, BIAS], rows.round(4).tolist(), strict=True)),
        "output": output.round(4).tolist(),
        BIAS: round(fmean(network.intercepts_[1].item() for network in networks), 4),
    }


def choose_threshold(corrector: Corrector, marked: Read, clean: Read) -> None:
    """The lowest that is precise enough on learners' text and leaves clean text alone."""
    on_marked, on_clean = ([(row, s, corrector.rated(s)) for row, s in read.sentences()] for read in (marked, clean))
    for least in _THRESHOLDS:
        chosen = [(row, s, Candidate(p)) for row, s, found in on_marked for p in choose(s, found, least)]
        precision = np.mean([marked.is_marked(*made) for made in chosen] or [True])
        alarms = len({row for row, s, found in on_clean if choose(s, found, least)}) / len(clean.lines)
        log.info("at %.2f: %d edits, precision %.3f, clean text changed %.3f", least, len(chosen), precision, alarms)
        corrector.min_confidence = least
        if precision >= _MIN_PRECISION and alarms <= _MAX_FALSE_ALARMS:
            return


def choose_flag_threshold(corrector: Corrector, marked: Read) -> None:
    """The lowest at which the words that are edited or flagged are wrong often enough."""
    if corrector.weights:
        edited, judged = marked.judged_places(corrector)
        confidences = combine(corrector.weights["flags"], [evidence for evidence, _ in judged])
        for least in _FLAG_THRESHOLDS:
            pairs = zip(judged, confidences, strict=True)
            found = edited + [is_wrong for (evidence, is_wrong), sure in pairs if is_flagged(evidence, sure, least)]
            corrector.min_flag_confidence = least
            if np.mean(found or [True]) >= _MIN_FLAG_PRECISION:
                return


def fluent_gleu(predictor: CorrectorPredictor, jfleg: Benchmark) -> np.ndarray:
    corrections = predictor.corrections([Reading(text) for text in jfleg.texts], "fluent")
    return gleu_statistics(jfleg.sources, jfleg.tokenised([found.edits for found in corrections]), jfleg.references)


def tune_fluent(predictor: CorrectorPredictor, data: Path, trials: Sequence[tuple[str, Any]]) -> None:
    """Try each setting in turn on JFLEG dev, and keep those that pay."""
    jfleg, config = load_jfleg(data, "dev"), predictor.processor.config
    best = gleu(fluent_gleu(predictor, jfleg))
    log.info("JFLEG dev GLEU %.4f", best)
    for name, value in trials:
        previous = getattr(config, name)
        setattr(config, name, value)
        score = gleu(fluent_gleu(predictor, jfleg))
        log.info("with %s = %s: %.4f", name, value, score)
        if score >= best + _WORTHWHILE_GLEU:
            best = score
        else:
            setattr(config, name, previous)
