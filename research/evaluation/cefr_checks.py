"""Whether the level follows the language, and not a text's length or its proofreading."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from accelerate import Accelerator

from hubmodels.core.scales import CEFR_LEVELS
from hubmodels.metrics.figures import estimate, share, table
from hubmodels.models import CefrModel
from hubmodels.training.data import reshaped
from hubmodels.training.data.corpora import find_files, load_write_and_improve, read_json_lines
from hubmodels.training.data.reshaped import Reshaped
from hubmodels.training.recipes.cefr import cefr_table
from hubmodels.training.running.cache import FeatureCache
from hubmodels.training.running.tables import predict
from research.evaluation.baselines import baseline_predictions

_PLAIN_TEXTS = Path(__file__).parents[1] / "plain_texts.jsonl"
_CUT_WORDS = 80
_B1, _B2 = map(CEFR_LEVELS.index, ("B1", "B2"))


def _correlation(first: np.ndarray, second: np.ndarray) -> float:
    return float(np.corrcoef(first, second)[0, 1])


def _spread(chances: np.ndarray) -> float:
    """The mean standard deviation of the stated chances, in levels."""
    levels = np.arange(len(CEFR_LEVELS))
    return float(np.sqrt(chances @ levels**2 - (chances @ levels) ** 2).mean())


def results(accelerator: Accelerator, options: Namespace) -> str:
    corpus, cache = load_write_and_improve(options.data), FeatureCache(options.cache)
    model = CefrModel.from_pretrained(options.model).to(accelerator.device)  # type: ignore[arg-type]
    essays = list(corpus["dev"])
    texts = [essay["text"] for essay in essays]
    strong = [place for place, essay in enumerate(essays) if essay["level"] >= _B2]
    changes: dict[str, Iterable[Reshaped]] = {
        "An essay is corrected": reshaped.corrected(essays),
        "Three essays of one level are joined": reshaped.joins(essays, 0),
        f"A B2 or C essay is cut to {_CUT_WORDS} words": (
            Reshaped(" ".join(texts[place].split()[:_CUT_WORDS]), (place,)) for place in strong
        ),
    }
    made = {name: list(found) for name, found in changes.items()}
    plain = [row["text"] for row in read_json_lines([_PLAIN_TEXTS])]
    scripts = read_json_lines(find_files(options.data / "gec/fce", "fce[.-]dev.json"))
    groups = [texts, plain, [row["text"] for row in scripts], *([one.text for one in found] for found in made.values())]
    everything, ends = [text for group in groups for text in group], np.cumsum([len(group) for group in groups])[:-1]

    rows = [{"text": text, "level": 0} for text in everything]
    chances = predict(model, cefr_table(model, rows, cache), "logits").exp().numpy()
    baselines = baseline_predictions(list(corpus["train"]["text"]), np.array(corpus["train"]["level"]), everything)
    systems = {name: baselines[name].round().clip(0, 5) for name in ("Length alone", "Ridge on n-grams and length")}
    columns = []
    for levels in (*systems.values(), chances.argmax(1)):
        whole, on_plain, on_scripts, *changed = np.split(levels, ends)
        shifts = (
            after - [whole[list(one.sources)].mean() for one in found]
            for after, found in zip(changed, made.values(), strict=True)
        )
        marks = np.array([float(row["script-s"]) for row in scripts])
        before = whole[[one.sources[0] for one in made["An essay is corrected"]]]
        columns.append([
            *(estimate(np.mean, shift) for shift in shifts),
            share(changed[0] < before),
            share(on_plain > _B1),
            estimate(_correlation, on_scripts, marks),
        ])  # fmt: skip
    names = [
        *(f"{name} ({len(found)}): change in level" for name, found in made.items()),
        "Essays whose level falls when they are corrected, %",
        f"Plain, correct A2 texts placed above B1 ({len(plain)}), %",
        f"FCE dev, an unseen corpus ({len(scripts)}): correlation with the script's mark",
    ]
    parts = np.split(chances, ends)
    return (
        table(["Write & Improve dev", *systems, "**This model**"], list(zip(names, *columns, strict=True)))
        + f"\n\nWhen they are cut, the spread of the stated chances goes from {_spread(parts[0][strong]):.2f} "
        f"to {_spread(parts[-1]):.2f} levels."
    )
