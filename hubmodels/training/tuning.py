"""Sets a trained corrector's confidence model and inference options from held-out data."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from hubmodels.metrics.gleu import gleu, gleu_statistics
from hubmodels.metrics.m2 import summary
from hubmodels.metrics.maxmatch import maxmatch_counts
from hubmodels.models.corrector.correcting import Corrector
from hubmodels.models.corrector.minimal import confident_edits, propose
from hubmodels.text.alignment import align
from hubmodels.training.benchmarks import Benchmark, load_jfleg, load_m2
from hubmodels.training.pairs import Pair

log = logging.getLogger(__name__)
_THRESHOLDS = [step / 100 for step in range(30, 81, 2)]
# A point under the 8% that is promised, for sampling error.
_MAX_FALSE_ALARMS = 0.07
_CLEAN_SENTENCES = 1500
# Less than this is noise, and not worth the time that an option costs.
_WORTHWHILE_GLEU = 0.001


def fit_confidence(corrector: Corrector, pairs: Sequence[Pair]) -> None:
    """Logistic regression from an edit's evidence to whether the annotator made the same edit."""
    pairs = [pair for pair in pairs if len(corrector.processor.segments(pair.source)) == 1]
    evidence, labels = [], []
    for pair, proposals in zip(pairs, propose(corrector.left_to_right, [p.source for p in pairs]), strict=True):
        gold = align(pair.source, corrector.processor.segments(pair.source)[0], pair.target)
        made = set(map(gold.edit, gold.changes))
        for proposal in proposals:
            if not proposal.evidence.get("spacing"):  # Annotators seldom mark it.
                evidence.append(proposal.evidence)
                labels.append(proposal.edit in made)
    if len(set(labels)) < 2:
        log.warning("too few edits on the calibration essays to fit a confidence model")
        return
    columns = DictVectorizer()
    fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(columns.fit_transform(evidence), labels)
    weights = fitted.coef_[0].round(4).tolist()
    corrector.config.confidence_weights = dict(zip(columns.feature_names_, weights, strict=True))
    log.info("confidence from %d edits, %.0f%% of them the annotator's", len(labels), 100 * np.mean(labels))


def tune_minimal(corrector: Corrector, data: Path) -> None:
    """The threshold with the best F0.5 on CoNLL-2013, of those that leave clean CWEB-G text alone."""
    learner, web = load_m2(data, "conll2013"), load_m2(data, "cweb-g", only_clean=True)
    clean = Benchmark(random.Random(0).sample(web.sentences, min(_CLEAN_SENTENCES, len(web.sentences))))
    on_learner, on_clean = (propose(corrector.left_to_right, benchmark.texts) for benchmark in (learner, clean))
    merits, weights = {}, corrector.config.confidence_weights
    for threshold in _THRESHOLDS:
        outputs = learner.tokenised([confident_edits(found, weights, threshold) for found in on_learner])
        scores = summary(maxmatch_counts(outputs, learner.annotations))
        changed = float(np.mean([bool(confident_edits(found, weights, threshold)) for found in on_clean]))
        log.info(
            "threshold %.2f: P %.3f, F0.5 %.3f, changed %.3f",
            threshold,
            scores["precision"],
            scores["f_score"],
            changed,
        )
        merits[threshold] = (-max(changed, _MAX_FALSE_ALARMS), scores["f_score"])
    corrector.config.min_confidence = max(merits, key=merits.__getitem__)


def fluent_gleu(corrector: Corrector, jfleg: Benchmark) -> np.ndarray:
    outputs = jfleg.tokenised([correction.edits for correction in corrector.fluent(jfleg.texts)])
    return gleu_statistics(jfleg.sources, outputs, jfleg.references)


def tune_fluent(corrector: Corrector, data: Path, trials: Sequence[tuple[str, Any]]) -> None:
    """Try each setting in turn on JFLEG dev, and keep those that pay."""
    jfleg = load_jfleg(data, "dev")
    best = gleu(fluent_gleu(corrector, jfleg))
    log.info("JFLEG dev GLEU %.4f", best)
    for name, value in trials:
        previous = getattr(corrector.config, name)
        setattr(corrector.config, name, value)
        score = gleu(fluent_gleu(corrector, jfleg))
        log.info("with %s = %s: %.4f", name, value, score)
        if score >= best + _WORTHWHILE_GLEU:
            best = score
        else:
            setattr(corrector.config, name, previous)
