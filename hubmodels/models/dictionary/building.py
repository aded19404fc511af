"""Makes the graph from a dictionary's senses."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache

import regex
import torch
from spacy.lang.en.stop_words import STOP_WORDS

from hubmodels.documents.dictionaries.senses import Sense
from hubmodels.models.dictionary.configuration_dictionary import DictionaryConfig
from hubmodels.models.dictionary.modeling_dictionary import DictionaryModel, Meaning
from hubmodels.models.dictionary.processing_dictionary import DictionaryProcessor

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]{2,}(?:'\p{L}{2,})*")
_PLURALS = (("ies", "y"), ("s", ""), ("es", ""))
_VERB_ENDINGS = (("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))
_CONCEPTS_A_TERM = 48
Weights = dict[str, float]
Built = tuple[DictionaryModel, DictionaryProcessor]


def build_dictionary(senses: Sequence[Sense], config: DictionaryConfig) -> Built:
    entries, nouns = _entries(senses, config)
    words = sorted(entries)
    terms = words if config.is_monolingual else sorted({term for entry in entries.values() for term in entry})
    term_ids = {term: index for index, term in enumerate(terms)}
    config.num_words = len(words)
    config.num_terms = len(terms)
    config.num_edges = sum(map(len, entries.values()))
    model = DictionaryModel(config).eval()
    counts = torch.tensor([len(entries[word]) for word in words])
    model.edge_words.copy_(torch.repeat_interleave(counts))
    model.edge_terms.copy_(torch.tensor([term_ids[term] for word in words for term in entries[word]]))
    model.is_noun.copy_(torch.tensor([term in nouns[word] for word in words for term in entries[word]]))
    model.weights.copy_(torch.tensor([weight for word in words for weight in _scaled(entries[word]).values()]))
    model.word_starts[1:] = counts.cumsum(0)
    model.term_starts[1:] = model.edge_terms.bincount(minlength=len(terms)).cumsum(0)
    model.by_term.copy_(model.edge_terms.argsort(stable=True))
    return model, DictionaryProcessor(config, words if config.is_monolingual else words + terms)


@torch.no_grad()
def with_concepts(built: Built, english: Built) -> Built:
    """A bilingual dictionary whose terms lead on into an English one. Short glosses seldom share a word."""
    model, processor = built
    english_model, english_processor = english
    ids = []
    weights = []
    for found in map(english_processor.find, processor.terms):
        meaning = english_model.meaning(found) if found is not None else Meaning(torch.zeros(0).long(), torch.zeros(0))
        concepts, places = meaning.terms.unique(return_inverse=True)
        summed = torch.zeros(len(concepts)).index_add_(0, places, meaning.weights)
        strongest = summed.topk(min(_CONCEPTS_A_TERM, len(concepts)))
        ids.append(concepts[strongest.indices])
        weights.append(strongest.values)
    used, concept_ids = torch.cat(ids).unique(return_inverse=True)
    if not len(used):
        return built
    config = model.config
    config.num_concepts = len(used)
    config.num_concept_edges = len(concept_ids)
    added = {
        "concept_starts": torch.tensor([0, *map(len, ids)]).cumsum(0),
        "concept_ids": concept_ids,
        "concept_weights": torch.cat(weights),
    }
    joined = DictionaryModel(config).eval()
    joined.load_state_dict(model.state_dict() | added)
    return joined, DictionaryProcessor(config, processor.words + [english_processor.terms[i] for i in used.tolist()])


def _entries(senses: Sequence[Sense], config: DictionaryConfig) -> tuple[dict[str, Weights], dict[str, set[str]]]:
    """For each headword, the weight of each term in its entry, and which of those are nouns."""
    senses = list(dict.fromkeys(senses))
    listed = {term for sense in senses for term in sense.equivalents}
    # No tagger is needed: a dictionary shows its other word classes by giving them only for such senses.
    not_nouns = listed - {term for sense in senses if sense.is_noun for term in sense.equivalents}

    @cache
    def described(description: str) -> list[str]:
        found = (_listed_form(word, listed) for word in _WORD.findall(description) if word not in STOP_WORDS)
        return [word for word in dict.fromkeys(found) if word in listed or not config.is_monolingual]

    distinct = {(sense.equivalents, sense.description) for sense in senses}
    uses = Counter(term for equivalents, description in distinct for term in {*equivalents, *described(description)})

    @cache
    def weighted(equivalents: tuple[str, ...], description: str, broader: tuple[str, ...]) -> Weights:
        rarities = {t: math.log(1 + len(distinct) / uses[t]) ** config.rarity_power for t in described(description)}
        parts = [
            (1.0, {t: rarity / (1 + at) ** config.position_decay for at, (t, rarity) in enumerate(rarities.items())}),
            (config.equivalent_weight, {term: 1 / (1 + at) for at, term in enumerate(dict.fromkeys(equivalents))}),
            (config.broader_weight, {term: 1 / (1 + at) for at, term in enumerate(dict.fromkeys(broader))}),
        ]
        return _sum((share, _scaled(weights)) for share, weights in parts)

    parts: dict[str, list[tuple[float, Weights]]] = {}
    nouns: dict[str, set[str]] = {}
    seen: Counter[tuple[str, bool]] = Counter()
    for word, is_noun, *content in senses:
        seen[word, is_noun] += 1
        share = (1.0 if is_noun else config.other_class_weight) / seen[word, is_noun] ** config.sense_decay
        parts.setdefault(word, []).append((share, weights := weighted(*content)))
        nouns.setdefault(word, set()).update(term for term in weights if is_noun and term not in not_nouns)
    return {word: _sum(found) for word, found in parts.items()}, nouns


def _listed_form(word: str, listed: Collection[str]) -> str:
    """An English plural or verb form as the dictionary lists it."""

    def without(endings: Iterable[tuple[str, str]]) -> list[str]:
        return [word.removesuffix(ending) + base for ending, base in endings if word.endswith(ending)]

    singulars = [] if word.endswith("ss") else without(_PLURALS)
    verbs = without(_VERB_ENDINGS)
    return next((form for form in (*singulars, word, *verbs) if form in listed and len(form) > 2), word)


def _scaled(weights: Weights) -> Weights:
    total = sum(weights.values())
    return {term: weight / total for term, weight in weights.items()}


def _sum(parts: Iterable[tuple[float, Weights]]) -> Weights:
    total: Weights = {}
    for share, weights in parts:
        for term, weight in weights.items() if share else ():
            total[term] = total.get(term, 0.0) + share * weight
    return total
