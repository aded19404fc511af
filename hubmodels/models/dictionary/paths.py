"""The chains of translations that join two headwords."""

from typing import NamedTuple

from hubmodels.models.dictionary.lookup import Dictionary


class Step(NamedTuple):
    word: str
    is_headword: bool


Route = tuple[float, list[Step]]


def joining_paths(dictionary: Dictionary, first: str, second: str, count: int = 8) -> list[list[Step]]:
    """The strongest paths, each through a different term that both words reach within two layers."""
    left, right = (_routes(dictionary, dictionary.processor.headword_id(word)) for word in (first, second))
    shared = sorted(left.keys() & right.keys(), key=lambda term: (-left[term][0] * right[term][0], term))
    paths = [left[term][1] + right[term][1][-2::-1] for term in shared]
    return [list(path) for path in dict.fromkeys(map(tuple, paths)) if len(set(path)) == len(path)][:count]


def _routes(dictionary: Dictionary, word: int) -> dict[int, Route]:
    """The best way from a headword to each term."""
    model, processor = dictionary.model, dictionary.processor

    def entry(headword: int) -> dict[int, float]:
        edges = slice(*model.word_starts[headword : headword + 2].tolist())
        return dict(zip(model.edge_terms[edges].tolist(), model.weights[edges].tolist(), strict=True))

    def back(term: int) -> dict[int, float]:
        if model.config.is_monolingual:
            return {term: 1.0}
        edges = model.by_term[slice(*model.term_starts[term : term + 2].tolist())]
        shares = model.weights[edges] / model.weights[edges].sum()
        return dict(zip(model.edge_words[edges].tolist(), shares.tolist(), strict=True))

    def to_term(steps: list[Step], term: int) -> list[Step]:
        step = Step(processor.terms[term], model.config.is_monolingual)
        return steps if step == steps[-1] else [*steps, step]

    start = [Step(processor.headwords[word], True)]
    direct = {term: (weight, to_term(start, term)) for term, weight in entry(word).items()}
    routes: dict[int, Route] = {}
    for term, (weight, steps) in direct.items():
        for other, share in back(term).items():
            onward = steps if model.config.is_monolingual else [*steps, Step(processor.headwords[other], True)]
            for reached, last in entry(other).items():
                if weight * share * last > routes.get(reached, (0.0,))[0]:
                    routes[reached] = weight * share * last, to_term(onward, reached)
    return routes | direct
