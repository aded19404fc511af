"""Figures for word repair."""

import random
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from accelerate import Accelerator
from lemminflect import getAllLemmas
from spacy.lang.en.stop_words import STOP_WORDS
from wordfreq import zipf_frequency

from hubmodels.documents.dictionaries.formats import read_senses
from hubmodels.documents.dictionaries.wordnet import wordnet_folder
from hubmodels.metrics.figures import share, table
from hubmodels.models import WordRepairModel, WordRepairProcessor
from hubmodels.models.word_repair.modeling_word_repair import SpellingRanker
from hubmodels.models.word_repair.repairing import WordRepairer
from hubmodels.text.edits import apply_edits
from hubmodels.text.lexicon import is_ordinary_word, is_word, suggest, zipf
from hubmodels.text.parsing import english, entity_recogniser, parse
from hubmodels.text.unknown_words import Gap, word_gaps
from hubmodels.training.correcting.misspellings import train_ranker
from hubmodels.training.data.corpora import find_files, load_write_and_improve
from hubmodels.training.data.correction_sets import load_m2
from hubmodels.training.data.odd_words import foreign_words, invented_words
from hubmodels.training.recipes.word_repair import ranker_tables

_DICTIONARIES = {"Spanish": ("es", "freedict-eng-spa.index"), "French": ("fr", "eng-fra.tei")}
_BACK_TO_ENGLISH = {"es": "spa-eng.tei", "fr": "fra-eng.tei"}
_COMMON_ZIPF = 4.0
_GAPS_PER_ESSAY = 2
_FUNCTION_WORD_ZIPF = 6.0
_KINDS = ("misspelt", "foreign", "invented", "name")
_PAPER_EXAMPLES = {
    "u are not cool. You destoryh precious things.": "you; break",
    "You are not cool. You destroy cawul objects.": "not given",
    "I like to eat rejkhaivk.": "food (a hope)",
    "The film was very bueno.": "good (a hope)",
    "My class is interesante.": "not given",
}


class Case(NamedTuple):
    text: str
    start: int
    written: str
    meant: str


def _repairer(folder: Path, method: str = "ranked", **settings: str) -> WordRepairer:
    model = WordRepairModel.from_pretrained(folder, method=method, **settings)
    return WordRepairer(model, WordRepairProcessor.from_pretrained(folder))


def _test_misspellings(data: Path) -> Iterator[Case]:
    """Every one-word edit that the corpus types as spelling, in its uncorrected sentence."""
    for benchmark in (load_m2(data, f"wi-{level}") for level in "ABC"):
        for sentence, annotated in zip(benchmark.sentences, benchmark.annotations, strict=True):
            for start, end, corrections, kind in annotated.annotators[0]:
                if kind == "R:SPELL" and end == start + 1:
                    yield Case(sentence.text, sentence.starts[start], sentence.tokens[start], corrections[0])


def _guess(repairer: WordRepairer) -> Callable[[Case], str]:
    return lambda case: next((r.replacement for r in repairer(case.text) if r.start == case.start), case.written)


def _kind(repairer: WordRepairer, case: Case) -> str:
    repairs = (found.repair for found in repairer.spellings(case.text))
    return next((repair.kind for repair in repairs if repair.start <= case.start < repair.end), "")


def _without_context(accelerator: Accelerator, full: WordRepairer, options: Namespace) -> WordRepairer:
    """The same ranker, trained again with the LSTMs silenced."""
    model = deepcopy(full.model)
    for weight in model.projections.parameters():
        weight.data.zero_()
    model.ranker = SpellingRanker(model.config).apply(model._init_weights)
    train_ranker(
        accelerator, model.ranker, ranker_tables(model, full.processor, options.data, options.seed), options.seed
    )
    return WordRepairer(model, full.processor)


def results(accelerator: Accelerator, options: Namespace) -> str:
    cases, full = list(_test_misspellings(options.data)), _repairer(options.model)
    systems: dict[str, Callable[[Case], str]] = {
        "The source's method": _guess(_repairer(options.model, "published")),
        "A plain spell checker": lambda c: c.written if is_word(c.written) else suggest(c.written.lower()) or "",
        "This model without the LSTMs": _guess(_without_context(accelerator, full, options)),
        "**This model**": _guess(full),
    }
    right = {
        name: np.array([guess(c).lower() == c.meant.lower() for c in cases], int) for name, guess in systems.items()
    }
    ours = right["**This model**"]
    rows = [[name, share(found), "" if found is ours else share(ours - found)] for name, found in right.items()]
    return table([f"Write & Improve test ({len(cases)} misspellings)", "Top-1, %", "This model's gain"], rows)


def _swapped(
    options: Namespace, swap: Callable[[str, random.Random], str], can_swap: Callable[[str], bool] = bool
) -> Iterator[Case]:
    """Sentences of the corrected essays, each with one ordinary word replaced by what `swap` gives for it."""
    rng = random.Random(options.seed)
    for essay in load_write_and_improve(options.data)[options.part]:
        text = essay["text"]
        for edit in reversed(essay["edits"]):
            text = text[: edit["start"]] + edit["replacement"] + text[edit["end"] :]
        gaps = [gap for gap in word_gaps(text, only_unknown=False) if _is_plain(gap) and can_swap(gap.token.form)]
        for gap in rng.sample(gaps, min(_GAPS_PER_ESSAY, len(gaps))):
            before = text[gap.before[0].start : gap.token.start]
            after = text[gap.token.end : gap.after[-1].end]
            written = swap(gap.token.form, rng)
            yield Case(before + written + after, len(before), written, gap.token.form)


def _nonsense(options: Namespace, make: Callable[[int, random.Random], list[str]]) -> Iterator[Case]:
    return _swapped(options, lambda word, rng: make(1, rng)[0])


def _is_plain(gap: Gap) -> bool:
    word = gap.token.form
    return bool(gap.before and gap.after) and word.isalpha() and word.islower() and is_ordinary_word(word)


def nonsense(accelerator: Accelerator, options: Namespace) -> str:
    cases = list(_nonsense(options, invented_words))
    systems: dict[str, Callable[[Case], str]] = {
        "Always “the”": lambda case: "the",
        "The source's method": _guess(_repairer(options.model, "published")),
        "This model without RoBERTa": _guess(_repairer(options.model, masked_model="")),
        "**This model**": _guess(_repairer(options.model)),
    }
    is_content = np.array([zipf(case.meant) < _FUNCTION_WORD_ZIPF for case in cases])
    right = {name: np.array([guess(c).lower() == c.meant for c in cases]) for name, guess in systems.items()}
    header = ["Word recovered, %", f"All words ({len(cases)})", f"Content words ({is_content.sum()})"]
    return table(header, [[name, share(found), share(found[is_content])] for name, found in right.items()])


def _into(language: str, file: Path) -> dict[str, str]:
    """Common English content words, each with the commonest translation of its first sense, as a learner's would be."""
    found: dict[str, str] = {}
    for sense in read_senses(file):
        word = sense.headword
        others = [other for other in sense.equivalents if other.isalpha() and other != word]
        if others and zipf(word) >= _COMMON_ZIPF and word not in STOP_WORDS:
            found.setdefault(word, max(others, key=lambda other: zipf_frequency(other, language)))
    return found


def _translation_cases(options: Namespace, language: str, file: str) -> list[Case]:
    into = _into(language, find_files(options.data / "lexical", file)[0])
    return list(_swapped(options, lambda word, rng: into[word], into.__contains__))


def _are_mutual(cases: Sequence[Case], file: Path) -> list[bool]:
    """The dictionary's first sense is often a rare one: it gives "plaza" for "public", and "caja" for "money"."""
    first: dict[str, Sequence[str]] = {}
    for sense in read_senses(file):
        first.setdefault(sense.headword, sense.equivalents)
    return [case.meant in first.get(case.written, ()) for case in cases]


def _lemmas(word: str) -> set[str]:
    return {word, *(lemma for lemmas in getAllLemmas(word).values() for lemma in lemmas)}


def translations(accelerator: Accelerator, options: Namespace) -> str:
    synonyms: dict[str, set[str]] = {}
    for sense in read_senses(wordnet_folder()):
        synonyms.setdefault(sense.headword, set()).update(sense.equivalents)
    published = _guess(_repairer(options.model, "published"))
    ours = _guess(_repairer(options.model))
    rows = []
    for name, (language, file) in _DICTIONARIES.items():
        cases = _translation_cases(options, language, file)
        is_mutual = np.array(_are_mutual(cases, find_files(options.data / "lexical", _BACK_TO_ENGLISH[language])[0]))
        for system, guess in (("the source's method", published), ("**this model**", ours)):
            found = [(case, guess(case).lower()) for case in cases]
            is_same = [word == case.meant for case, word in found]
            is_right = [bool(_lemmas(word) & {case.meant, *synonyms.get(case.meant, ())}) for case, word in found]
            is_left = [word == case.written for case, word in found]
            of_mutual = f"{share(np.array(is_right)[is_mutual])} of {is_mutual.sum()}"
            rows.append([f"{name} ({len(cases)}), {system}", *map(share, (is_right, is_same, is_left)), of_mutual])
    header = ["Comes back, %", "The word or a synonym", "The very word", "Left as written"]
    return table([*header, "The word or a synonym, where it is the translation's first sense too"], rows)


def _names(data: Path) -> Iterator[Case]:
    """Unknown words that no annotator changed and that spaCy takes for part of a name, so model-labelled."""
    for essay in load_write_and_improve(data)["test"]:
        parsed, changed = parse(essay["text"]), {edit["start"] for edit in essay["edits"]}
        named = {
            parsed.starts[token.i] for token in entity_recogniser()(parsed.doc) if token.ent_type_ and token.is_title
        }
        for token in (gap.token for gap in word_gaps(essay["text"]) if gap.token.start in named - changed):
            yield Case(essay["text"], token.start, token.form, token.form)


def kinds(accelerator: Accelerator, options: Namespace) -> str:
    repairer, rows = _repairer(options.model), []
    groups: dict[str, Sequence[Case]] = {
        "Real misspellings": list(_test_misspellings(options.data)),
        "Foreign words, put in": list(_nonsense(options, foreign_words)),
        "Invented words, put in": list(_nonsense(options, invented_words)),
        "Unlisted names, by spaCy's tagger": list(_names(options.data)),
    }
    for name, cases in groups.items():
        found = np.array([_kind(repairer, case) for case in cases])
        flagged = share([not english().vocab.has_vector(case.written) for case in cases])
        rows.append([f"{name} ({len(cases)})", *(share(found == kind) for kind in (*_KINDS, "")), flagged])
    return table(["Called, %", *_KINDS, "English", "Out of vocabulary to spaCy, %"], rows)


def examples(accelerator: Accelerator, options: Namespace) -> str:
    repairers, rows = [_repairer(options.model, method) for method in ("published", "ranked")], []
    for text, reported in _PAPER_EXAMPLES.items():
        shown = [
            [replace(r, replacement=f"**{r.replacement}** ({r.kind})") for r in repair(text)] for repair in repairers
        ]
        rows.append([text, reported, *(apply_edits(text, repairs) for repairs in shown)])
    return table(["Text", "The source reports", "Its method, with our LSTMs", "This model"], rows)
