"""Measure the grades that are suggested from a few marks, and write the figures in docs/results.md."""

from argparse import Namespace
from pathlib import Path

import numpy as np

from hubmodels.assessment.records import Assessment
from hubmodels.metrics.figures import table, with_interval, write_section
from hubmodels.models.encoder.processing_encoder import is_rounded
from hubmodels.models.predictor import Predictors, Reading
from hubmodels.rubric.standing import Figures, figures_of
from hubmodels.text import screening
from hubmodels.training.running.cache import FeatureCache
from hubmodels.training.running.options import data_parser
from research.grades.classes import mean_qwk, ours, outcomes, resampled, share_inside, stretched
from research.grades.pools import pools

_RESULTS = Path(__file__).parents[2] / "docs/results.md"
# Each row's method, its number of marks, and whether they go to the essays that are offered first.
_SYSTEMS = {
    "Length alone, 8 marks": (stretched(1), 8, True),
    "Language alone, 8 marks": (stretched(0), 8, True),
    "Both in equal parts, 8 marks": (stretched(0.5), 8, True),
    "Suggestions from 8 essays taken at random": (ours, 8, False),
    "Suggestions from 5 marks": (ours, 5, True),
    "**Suggestions from 8 marks**": (ours, 8, True),
    "Suggestions from 16 marks": (ours, 16, True),
}


def essay_figures(text: str, models: Predictors, cache: FeatureCache) -> Figures:
    """As the assessor would give them, but from the cache of encoder states."""
    if screening.refusal(text):
        return figures_of(Assessment("", text), is_corrected=False)
    cefr = models["cefr"]
    states = cache.encoder_states(cefr.model, [text])
    key = cefr.model.config.encoder_identity, is_rounded(cefr.model), cefr.processor.readable(text)
    reading = Reading(text, {key: lambda: states})
    record = Assessment("", text, cefr.predict([reading])[0], models["scorer"].predict([reading])[0].scores)
    return figures_of(record, is_corrected=False)._replace(is_usual=not screening.cautions(text))


def results(options: Namespace) -> str:
    models = Predictors()
    cache = FeatureCache(options.cache)
    found: dict[str, dict[str, list[np.ndarray]]] = {}
    essays: dict[str, int] = {}
    for seed, pool in enumerate(pools(options.data, options.part)):
        figures = [essay_figures(text, models, cache) for text in pool.texts]
        marks = np.array(pool.marks)
        counts = resampled(len(marks), seed)
        essays[pool.corpus] = essays.get(pool.corpus, 0) + len(marks)
        measures = {}
        inside = {}
        for name, (method, marked, is_ordered) in _SYSTEMS.items():
            suggested = outcomes(pool, figures, method, marked, options.draws, is_ordered=is_ordered)
            measures[name] = mean_qwk(suggested, marks, counts)
            if method is ours and is_ordered:
                inside[f"Share inside the range, {marked} marks"] = share_inside(suggested, marks, counts)
        measures["Gain from 8 marks to 16"] = (
            measures["Suggestions from 16 marks"] - measures["**Suggestions from 8 marks**"]
        )
        for name, values in (measures | inside).items():
            found.setdefault(name, {}).setdefault(pool.corpus, []).append(values)
    header = ["Mean QWK", *(f"{corpus} ({count} essays)" for corpus, count in essays.items())]
    return table(header, [[name, *map(_estimate, by_corpus.values())] for name, by_corpus in found.items()])


def _estimate(by_pool: list[np.ndarray]) -> str:
    value, *resamples = np.mean(by_pool, 0)
    return with_interval([value, *np.percentile(resamples, [2.5, 97.5])])


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--part", choices=["test", "dev"], default="test", help="dev's figures are only printed")
    parser.add_argument("--draws", type=int, default=200, help="classes from each pool")
    options = parser.parse_args()
    figures = results(options)
    print(figures)
    if options.part == "test":
        write_section(_RESULTS, "grades", figures)
