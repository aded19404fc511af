"""Each card's main figure, copied from the results page into its text and its Hub metadata."""

import re
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import EvalResult, ModelCard

from hubmodels.metrics.figures import read_section, table, write_section

_NGRAMS = "Ridge on n-grams and length"


class Headline(NamedTuple):
    """The first figure in two rows of a section."""

    section: str
    task: str
    dataset: str
    metric: str
    baseline: str
    row: str = "This model"


HEADLINES = {
    "cefr": Headline("cefr", "text-classification", "Write & Improve", "QWK", _NGRAMS),
    "scorer": Headline("scorer", "text-classification", "ELLIPSE", "MCRMSE", _NGRAMS),
    "vocabulary": Headline("vocabulary", "text-classification", "ELLIPSE", "MSE", _NGRAMS),
    "corrector": Headline("corrector-fluency", "text-generation", "JFLEG", "GLEU", "No correction", "Fluent mode"),
    "careful": Headline("careful", "text-generation", "JFLEG", "GLEU", "No correction", "Fluent mode"),
    "tagger": Headline("tagger", "token-classification", "Write & Improve", "F0.5", "A spell checker"),
    "word_repair": Headline("word_repair", "fill-mask", "Write & Improve", "Accuracy", "A plain spell checker"),
    "dictionary": Headline(
        "dictionary", "sentence-similarity", "SimLex-999 nouns", "Spearman", "MiniLM", "Weighted, on WordNet"
    ),
}


def update_cards(results: Path, cards: Path, section: str) -> None:
    """Those whose headline is in that `section`."""
    for name, headline in HEADLINES.items():
        if headline.section != section:
            continue
        rows = [line.replace("*", "").strip("| ").split(" | ") for line in read_section(results, headline.section)]
        baseline, own = (next(r[:2] for r in rows if r[0] == label) for label in (headline.baseline, headline.row))
        path, slug = cards / f"{name}.md", re.sub(r"\W+", "-", headline.dataset.lower())
        card, value = ModelCard.load(path), float(own[1].split()[0])
        card.data.model_name = f"hubmodels-{name.replace('_', '-')}"
        card.data.eval_results = [
            EvalResult(headline.task, slug, headline.dataset, headline.metric.lower(), value, dataset_split="test")
        ]
        card.save(path)
        write_section(path, "headline", table([f"{headline.dataset} (95% interval)", headline.metric], [baseline, own]))
