"""Learn to tell a text from its sentences in random order, for the warning about shuffled text."""

import json
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from accelerate import Accelerator
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from hubmodels.text.order import DETECTOR_FILE, JUDGED_SENTENCES, ShuffleDetector, outline, shuffle_evidence, terms
from hubmodels.training.data.corpora import load_ellipse, load_fce, load_write_and_improve
from hubmodels.training.data.reshaped import shuffled
from hubmodels.training.running.options import data_parser, run

_TERMS = 2000
_FALSE_ALARMS = 0.01


def fit_order_terms(texts: Sequence[str]) -> dict[str, list[float]]:
    """Which words belong to which part of a text: the weights for `order_measures`."""
    outlines = [found for found in map(outline, texts) if len(found.sentences) >= JUDGED_SENTENCES]
    counter = CountVectorizer(analyzer=terms, max_features=_TERMS)
    counts = counter.fit_transform([words for found in outlines for words in found.sentences])
    columns = [
        LogisticRegression(C=0.1, max_iter=200).fit(counts, np.concatenate(labels)).coef_
        for labels in ([found.places for found in outlines], [found.opens_paragraph for found in outlines])
    ]
    return dict(zip(counter.get_feature_names_out().tolist(), np.vstack(columns).T.round(2).tolist(), strict=True))


def fit_detector(train: Sequence[str], held_out: Sequence[str], seed: int) -> ShuffleDetector:
    """The terms come from `train`. They are weighed on `held_out`, which also sets the rate of false alarms."""
    weights = fit_order_terms(train)
    texts = [text for text in held_out if len(outline(text).sentences) >= JUDGED_SENTENCES]
    written = [shuffle_evidence(text, weights) for text in texts]
    mixed = [shuffle_evidence(one.text, weights) for one in shuffled(texts, seed)]
    labels = [False] * len(written) + [True] * len(mixed)
    slopes = LogisticRegression().fit(written + mixed, labels).coef_[0].round(3)
    threshold = np.quantile(np.array(written) @ slopes, 1 - _FALSE_ALARMS)
    return ShuffleDetector(weights, slopes.tolist(), round(float(threshold), 3))


def train(accelerator: Accelerator, options: Namespace) -> None:
    corpora = [load(options.data) for load in (load_ellipse, load_write_and_improve, load_fce)]

    def texts(*parts: str) -> list[str]:
        return [essay["text"] for corpus in corpora for part in parts for essay in corpus[part]]

    detector = fit_detector(texts("train"), texts("dev", "calibration"), options.seed)
    if accelerator.is_main_process:
        options.out.mkdir(parents=True, exist_ok=True)
        (options.out / DETECTOR_FILE.name).write_text(json.dumps(asdict(detector), separators=(",", ":")), "utf-8")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--out", type=Path, required=True, help="folder for the detector")
    run(parser, train, arguments)
