"""Fits correction's combiner and sets its thresholds and inference options, on held-out sentences.

Every choice is made by `Corrector.decide`, just as it is when an essay is marked.
"""

import logging
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.neural_network import MLPClassifier

from hubmodels.correction.candidates import Evidence, gather
from hubmodels.correction.combiner import BIAS
from hubmodels.correction.corrector import Corrector
from hubmodels.correction.decision import Decision
from hubmodels.correction.flags import open_places
from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.correction.proposals import Sentence
from hubmodels.metrics.gleu import gleu, gleu_statistics
from hubmodels.models.predictor import Reading
from hubmodels.training.correcting.marking import Marking
from hubmodels.training.data.correction_sets import Benchmark, load_held_out, load_jfleg, load_m2

log = logging.getLogger(__name__)
Case = tuple[Evidence, bool]

_THRESHOLDS = [step / 100 for step in range(36, 81, 2)]
# Of 27 flags under 0.35 on dev essays, a reader (a model) took five for errors.
_FLAG_THRESHOLDS = [step / 100 for step in range(35, 81)]
_SENTENCE_THRESHOLDS = [step / 100 for step in range(40, 96)]
# Precision is agreement with one annotator, who would not have made many an edit that is right.
_MIN_PRECISION = 0.7
_MIN_FLAG_PRECISION = 0.66
_MIN_SENTENCE_PRECISION = 0.8
# The combiner has seen the clean sentences, so new ones raise a few more.
_MAX_FALSE_ALARMS = 0.043
_CLEAN_REPEATS = 2
_USUAL_THRESHOLD = 0.46
_SAMPLE = 1400
_HIDDEN_UNITS = {"edits": 6, "read_edits": 2, "places": 3, "sentences": 2}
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

    def markings(self) -> list[Marking]:
        return [Marking(self.benchmark, row, sentence) for row, line in enumerate(self.lines) for sentence in line]

    def decided(self, corrector: Corrector) -> list[tuple[Marking, Decision]]:
        markings = self.markings()
        return list(zip(markings, corrector.decide([marking.sentence for marking in markings]), strict=True))


def tune_minimal(corrector: Corrector, data: Path, steps: Sequence[str]) -> None:
    """Fit the combiner and choose its thresholds, whichever `steps` names."""
    clean = Read.by(corrector, load_m2(data, "cweb-g", only_clean=True).sample(_SAMPLE))
    if "confidence" in steps:
        fit_combiner(corrector, Read.by(corrector, load_held_out(data, "calibration")), clean)
    if "minimal" in steps:
        choose_thresholds(corrector, Read.by(corrector, load_held_out(data, "dev").sample(_SAMPLE)), clean)


def fit_combiner(corrector: Corrector, marked: Read, clean: Read) -> None:
    """Fit each network to the cases that the ones before it leave."""
    weights: dict[str, Any] = {}
    least = corrector.min_confidence
    corrector.weights = weights

    def fit(network: str, of_marked: list[Case], of_clean: list[Case]) -> None:
        weights[network] = fitted(of_marked + of_clean * _CLEAN_REPEATS, _HIDDEN_UNITS[network])

    fit("edits", list(_first_sights(marked)), list(_first_sights(clean)))
    # This network decides what is read a second time, so it is first fitted with no edit withdrawn.
    for corrector.min_confidence in (0.0, _USUAL_THRESHOLD):
        fit("read_edits", list(_trials(marked.decided(corrector))), list(_trials(clean.decided(corrector))))
    on_marked = marked.decided(corrector)
    weights["places"] = fitted(list(_places(on_marked + clean.decided(corrector))), _HIDDEN_UNITS["places"])
    outcomes = [(decision.sentence_evidence(), marking.is_right(decision.proposals)) for marking, decision in on_marked]
    fit("sentences", outcomes, [])
    corrector.min_confidence = least


def _first_sights(read: Read) -> Iterator[Case]:
    for marking in read.markings():
        for candidate in gather(marking.sentence):
            yield candidate.evidence, marking.makes(candidate.proposal)


def _trials(decided: Sequence[tuple[Marking, Decision]]) -> Iterator[Case]:
    for marking, decision in decided:
        for trial in decision.trials:
            yield trial.evidence, marking.accepts(trial.proposal, trial.read_back.made)


def _places(decided: Sequence[tuple[Marking, Decision]]) -> Iterator[Case]:
    for marking, decision in decided:
        for place, evidence in open_places(decision).items():
            token = decision.sentence.segment.tokens[place]
            yield evidence, marking.finds_wrong(token.start, token.end)


def fitted(judged: Sequence[Case], units: int, penalty: float = 6.0) -> dict[str, Any]:
    """Weights for `combine`: the mean of several networks, which is itself one wider network."""
    columns = DictVectorizer(sparse=False)
    labels = [is_right for _, is_right in judged]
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


def choose_thresholds(corrector: Corrector, marked: Read, clean: Read) -> None:
    """Set each threshold to the lowest at which what it lets through is right often enough."""

    def edits_are_precise(least: float) -> bool:
        corrector.min_confidence = least
        decided = marked.decided(corrector)
        precision = _share([marking.accepts(edit, d.proposals) for marking, d in decided for edit in d.proposals])
        alarms = len({marking.row for marking, d in clean.decided(corrector) if d.made}) / len(clean.lines)
        log.info("at %.2f: precision %.3f, clean text changed %.3f", least, precision, alarms)
        return precision >= _MIN_PRECISION and alarms <= _MAX_FALSE_ALARMS

    corrector.min_confidence = _lowest(_THRESHOLDS, edits_are_precise)
    decided = marked.decided(corrector)

    def marks_are_precise(least: float) -> bool:
        corrector.min_flag_confidence = least
        found = []
        for marking, decision in decided:
            correction = corrector.correction([decision])
            found += marking.verdicts_on_words([*correction.edits, *correction.flags])
        return _share(found) >= _MIN_FLAG_PRECISION

    corrector.min_flag_confidence = _lowest(_FLAG_THRESHOLDS, marks_are_precise)

    def states_are_precise(least: float) -> bool:
        corrector.min_sentence_confidence = least
        finished = [(m, d) for m, d in decided if corrector.correction([d]).sentences[0].state != "unfinished"]
        return _share([marking.is_right(d.proposals) for marking, d in finished]) >= _MIN_SENTENCE_PRECISION

    corrector.min_sentence_confidence = _lowest(_SENTENCE_THRESHOLDS, states_are_precise)


def _lowest(thresholds: Sequence[float], is_enough: Callable[[float], bool]) -> float:
    """By bisection, since precision rises with the threshold. The highest, if none is enough."""
    return thresholds[bisect_left(thresholds[:-1], True, key=is_enough)]


def _share(verdicts: Sequence[bool]) -> float:
    return fmean(verdicts) if verdicts else 1.0


def fluent_gleu(predictor: CorrectorPredictor, jfleg: Benchmark) -> np.ndarray:
    corrections = predictor.corrections([Reading(text) for text in jfleg.texts], "fluent")
    return gleu_statistics(jfleg.sources, jfleg.tokenised([found.edits for found in corrections]), jfleg.references)


def tune_fluent(predictor: CorrectorPredictor, data: Path, trials: Sequence[tuple[str, Any]]) -> None:
    """Try each setting in turn on JFLEG dev, and keep those that pay."""
    jfleg = load_jfleg(data, "dev")
    config = predictor.processor.config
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
