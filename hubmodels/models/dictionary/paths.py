"""The chains of translations that join two headwords."""

from typing import NamedTuple

from hubmodels.models.dictionary.lookup import Dictionary


class Step(NamedTuple):
    word: str
    is_headword: bool


Route = tuple[float, list[Step]]


def joining_paths(dictionary: Dictionary, first: str, second: str, count: int = 3) -> list[list[Step]]:
    """The strongest paths, each through a different word that both reach, in the dictionary or on through WordNet."""
    left, right = (_routes(dictionary, dictionary.processor.headword_id(word)) for word in (first, second))
    shared = sorted(left.keys() & right.keys(), key=lambda term: (-left[term][0] * right[term][0], term))
    paths = [left[term][1] + right[term][1][-2::-1] for term in shared]
    return [list(path) for path in dict.fromkeys(map(tuple, paths)) if len(set(path)) == len(path)][:count]


def _routes(dictionary: Dictionary, word: int) -> dict[str, Route]:
    """The best way from a headword to each term and concept."""
    model = dictionary.model
    processor = dictionary.processor

    def entry(headword: int) -> dict[int, float]:
        terms, weights = model.entry(headword)
        return dict(zip(terms.tolist(), weights.tolist(), strict=True))

    def concepts(term: int) -> dict[int, float]:
        if not model.config.num_concepts:
            return {}
        edges = slice(*model.concept_starts[term : term + 2].tolist())
        return dict(zip(model.concept_ids[edges].tolist(), model.concept_weights[edges].tolist(), strict=True))

    def back(term: int) -> dict[int, float]:
        if model.config.is_monolingual:
            return {term: 1.0}
        edges = model.by_term[slice(*model.term_starts[term : term + 2].tolist())]
        shares = model.weights[edges] / model.weights[edges].sum()
        return dict(zip(model.edge_words[edges].tolist(), shares.tolist(), strict=True))

    def extended(steps: list[Step], term: str) -> list[Step]:
        step = Step(term, model.config.is_monolingual)
        return steps if step == steps[-1] else [*steps, step]

    def offer(weight: float, steps: list[Step], term: str) -> None:
        if weight > routes.get(term, (0.0,))[0]:
            routes[term] = weight, extended(steps, term)

    start = [Step(processor.headwords[word], True)]
    direct: dict[str, Route] = {}
    routes: dict[str, Route] = {}
    for term, weight in entry(word).items():
        steps = extended(start, processor.terms[term])
        direct[processor.terms[term]] = weight, steps
        for concept, share in concepts(term).items():
            offer(weight * share, steps, processor.concepts[concept])
        for other, share in back(term).items():
            onward = steps if model.config.is_monolingual else [*steps, Step(processor.headwords[other], True)]
            for reached, last in entry(other).items():
                offer(weight * share * last, onward, processor.terms[reached])
    return routes | direct
