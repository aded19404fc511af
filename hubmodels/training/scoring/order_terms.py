"""Learns which words belong to which part of a text."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from hubmodels.text.order import PLACES, outline, terms

_TERMS = 600


def fit_order_terms(texts: Sequence[str]) -> dict[str, list[float]] | None:
    """The weights for `order_measures`, or None if no text is long enough to have every place."""
    outlines = [found for found in map(outline, texts) if len(found.sentences) >= PLACES]
    if not outlines:
        return None
    counter = CountVectorizer(analyzer=terms, max_features=_TERMS)
    counts = counter.fit_transform([words for found in outlines for words in found.sentences])
    columns = [
        LogisticRegression(C=0.1, max_iter=200).fit(counts, np.concatenate(labels)).coef_
        for labels in ([found.places for found in outlines], [found.opens_paragraph for found in outlines])
    ]
    return dict(zip(counter.get_feature_names_out().tolist(), np.vstack(columns).T.round(2).tolist(), strict=True))
