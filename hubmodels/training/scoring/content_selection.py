"""Chooses block B's n-grams and entity families from the training essays."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.feature_selection import RFE
from sklearn.svm import LinearSVC

from hubmodels.models.scorer.variants.content import Content, lexicon_presence, normal_entity_counts

_TOP_NGRAMS = 30
_LONGEST_NGRAM = 3
_QUANTILES = np.linspace(0, 1, 51)
_KEPT_SHARE = 0.5
_BANDS = 4
# Rarer than this, an n-gram could be one student's own words.
_MIN_ESSAYS = 3


def select_content(contents: Sequence[Content], marks: np.ndarray) -> tuple[list[str], dict[str, list[float]]]:
    """The `lexicon` and `entity_quantiles` of a scorer's config."""
    lexicon, quantiles = _top_ngrams(contents), {}
    for family in sorted({family for content in contents for family in content.entities}):
        counts = [content.entities.get(family, 0) for content in contents]
        quantiles[family] = np.quantile(counts, _QUANTILES, method="nearest").tolist()
    features = np.hstack([lexicon_presence(contents, lexicon), normal_entity_counts(contents, quantiles)])
    edges = np.quantile(marks, np.arange(1, _BANDS) / _BANDS)
    bands = np.digitize(marks, edges) + np.digitize(marks, edges, right=True)
    if features.shape[1] < 2 or len(set(bands)) < 2:
        return lexicon, quantiles
    kept = RFE(LinearSVC(C=0.1, dual=False), n_features_to_select=_KEPT_SHARE, step=4).fit(features, bands).support_
    families = zip(quantiles.items(), kept[len(lexicon) :], strict=True)
    return [n for n, keep in zip(lexicon, kept, strict=False) if keep], dict(item for item, keep in families if keep)


def _ngrams(content: Content) -> list[str]:
    lemmas = content.lemmas
    can_end = [lemma.isalpha() and lemma not in ENGLISH_STOP_WORDS for lemma in lemmas]
    return [
        " ".join(lemmas[start : last + 1])
        for start in np.flatnonzero(can_end).tolist()
        for last in range(start, min(len(lemmas), start + _LONGEST_NGRAM))
        if can_end[last] and lemmas[(start + last) // 2].isalpha()
    ]


def _top_ngrams(contents: Sequence[Content]) -> list[str]:
    vectoriser = TfidfVectorizer(analyzer=_ngrams, min_df=_MIN_ESSAYS, sublinear_tf=True)
    try:
        totals = np.asarray(vectoriser.fit_transform(contents).sum(0))[0]
    except ValueError:  # No n-gram is common enough.
        return []
    return vectoriser.get_feature_names_out()[np.argsort(-totals, kind="stable")[:_TOP_NGRAMS]].tolist()
