"""Figures for the CEFR classifier, and the source's four classifiers on the same data."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from accelerate import Accelerator
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from hubmodels.core.scales import CEFR_LEVELS, TRAITS
from hubmodels.metrics.figures import estimate, percent, share, table
from hubmodels.metrics.qwk import agreement, qwk
from hubmodels.models import CefrConfig, CefrModel
from hubmodels.models.encoder.head import EssayHead
from hubmodels.training.data import levelled
from hubmodels.training.data.corpora import load_ellipse
from hubmodels.training.data.levelled import Essay
from hubmodels.training.recipes.cefr import cefr_table, fit_cefr, load_levelled
from hubmodels.training.running.cache import FeatureCache
from hubmodels.training.running.tables import predict
from research.evaluation.baselines import baseline_predictions

_CORPORA = {"Write & Improve test": "wi:", "ASAG, held-out questions": "asag:"}
_OPENING_WORDS = 60
_B1 = CEFR_LEVELS.index("B1")
_ELLIPSE_ESSAYS = 400


def _agreement_table(
    title: str, systems: Mapping[str, np.ndarray], labels: np.ndarray, *, with_lowest: bool = False
) -> str:
    rows = [
        [
            name,
            estimate(qwk, p, labels),
            percent(agreement, p, labels),
            percent(partial(agreement, within=1), p, labels),
        ]
        for name, p in systems.items()
    ]
    header = [f"{title} ({len(labels)} texts)", "QWK", "Exact, %", "Within one level, %"]
    if with_lowest:
        header += ["A1 called A1, %", "B1 and over called A1, %"]
        for row, levels in zip(rows, systems.values(), strict=True):
            row += [share(levels[labels == 0] == 0), share(levels[labels >= _B1] == 0)]
    return table(header, rows)


def _of(essays: Sequence[Essay], prefix: str) -> np.ndarray:
    return np.array([essay["group"].startswith(prefix) for essay in essays])


def results(accelerator: Accelerator, options: Namespace) -> str:
    essays, cache = load_levelled(options.data), FeatureCache(options.cache)
    model, train, test = CefrModel.from_pretrained(options.model), essays["train"], essays["test"]
    model.to(accelerator.device)  # type: ignore[arg-type]
    probabilities = predict(model, cefr_table(model, test, cache), "logits").softmax(-1).numpy()
    openings = [essay | {"text": " ".join(essay["text"].split()[:_OPENING_WORDS])} for essay in test]
    labels, chosen = np.array([essay["level"] for essay in test]), probabilities.argmax(1)
    systems = {name: values.round().clip(0, len(CEFR_LEVELS) - 1) for name, values in _baselines(train, test).items()}
    systems["**This model**"] = chosen
    systems[f"This model, first {_OPENING_WORDS} words only"] = (
        predict(model, cefr_table(model, openings, cache), "logits").argmax(1).numpy()
    )
    parts = [
        _agreement_table(
            title, {name: values[rows] for name, values in systems.items()}, labels[rows], with_lowest=prefix == "wi:"
        )
        for title, prefix in _CORPORA.items()
        if (rows := _of(test, prefix)).any()
    ]
    rows = _of(test, "wi:")
    confusion = confusion_matrix(labels[rows], chosen[rows], labels=range(len(CEFR_LEVELS)))
    parts.append(
        table(["Examiner \\ model", *CEFR_LEVELS], [[n, *r] for n, r in zip(CEFR_LEVELS, confusion, strict=True)])
    )
    parts.append(
        f"On Write & Improve the model gives its level a mean probability of {probabilities[rows].max(1).mean():.1%}, "
        f"and is right for {share((chosen == labels)[rows])}% of the essays."
    )
    return "\n\n".join([*parts, _on_ellipse(model, train, options)])


def _on_ellipse(model: CefrModel, train: Sequence[Essay], options: Namespace) -> str:
    """ELLIPSE has no CEFR levels, but a sound level should rise with its raters' scores."""
    essays = [essay | {"level": 0} for essay in load_ellipse(options.data)["test"]][:_ELLIPSE_ESSAYS]
    probabilities = predict(model, cefr_table(model, essays, FeatureCache(options.cache)), "logits").softmax(-1)
    systems = _baselines(train, essays) | {"**This model**": probabilities.numpy() @ np.arange(len(CEFR_LEVELS))}
    del systems["Training mean"]
    marks = [np.mean([essay[trait] for trait in TRAITS]) for essay in essays]
    rows = [[name, estimate(lambda a, b: np.corrcoef(a, b)[0, 1], levels, marks)] for name, levels in systems.items()]
    return table([f"ELLIPSE test ({len(essays):,} essays)", "Correlation with mean score"], rows)


def _baselines(train: Sequence[Essay], test: Sequence[Essay]) -> dict[str, np.ndarray]:
    levels = np.array([essay["level"] for essay in train])
    return baseline_predictions([essay["text"] for essay in train], levels, [essay["text"] for essay in test])


def published(accelerator: Accelerator, options: Namespace) -> str:
    essays, cache = load_levelled(options.data), FeatureCache(options.cache)
    test = [essay for essay in essays["test"] if essay["group"].startswith("wi:")]
    cleaned = levelled.clean(essays["train"])
    augmented = levelled.augment(cleaned, options.augmenter, options.seed)
    trainings = {
        "MLP": essays["train"],
        "MLP, cleaned": cleaned,
        "MLP, cleaned and augmented": augmented,
        "MLP, then balanced longest first (the source's recipe)": levelled.balance(augmented, "longest", options.seed),
        "MLP, then balanced at random": levelled.balance(augmented, "random", options.seed),
    }
    systems = {}
    for name, chosen in trainings.items():
        model = CefrModel(CefrConfig.published())
        train, dev, held_out = (cefr_table(model, part, cache) for part in (chosen, essays["dev"], test))
        assert isinstance(model.head, EssayHead)
        model.head.fit_inputs(None, train["features"])
        fit_cefr(accelerator, model, train, dev, Namespace(learning_rate=1e-3, epochs=30, seed=options.seed))
        systems[name] = predict(model, held_out, "logits").argmax(1).numpy()
    train = cefr_table(model, essays["train"], cache)
    for name, classifier in {
        "Logistic regression": LogisticRegression(max_iter=2000),
        "Linear SVC": LinearSVC(),
        "Random forest": RandomForestClassifier(random_state=options.seed),
    }.items():
        fitted = make_pipeline(StandardScaler(), classifier).fit(train["features"].numpy(), train["labels"].numpy())
        systems[name] = fitted.predict(held_out["features"].numpy())
    return _agreement_table("Write & Improve test", systems, held_out["labels"].numpy())
