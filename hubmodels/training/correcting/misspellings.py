"""Misspellings in context, and the training of word repair's ranker on them."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import torch
from accelerate import Accelerator
from rapidfuzz.distance import Levenshtein

from hubmodels.core.errors import InputError
from hubmodels.models.word_repair.candidates import candidates
from hubmodels.models.word_repair.modeling_word_repair import SpellingRanker, WordRepairModel
from hubmodels.models.word_repair.processing_word_repair import WordRepairProcessor, words_used
from hubmodels.text.lexicon import is_word
from hubmodels.text.normalise import plain
from hubmodels.text.unknown_words import Gap, word_gaps
from hubmodels.training.data.odd_words import foreign_words, invented_words
from hubmodels.training.running.loop import Settings
from hubmodels.training.running.tables import Table, fit_table

# ERRANT's bound between a misspelling and another word.
_LEAST_SIMILARITY = 0.55
_ODD_WORD_SHARE = 0.4
_EPOCHS = 12
_BATCH_SIZE = 64


class Marked(NamedTuple):
    """The gaps of one text, each with the word that was meant, or "" where it is no misspelling."""

    text: str
    gaps: list[Gap]
    meant: list[str]


def misspellings(essays: Iterable[Mapping[str, Any]]) -> Iterator[Marked]:
    """The unknown words that an annotator replaced with something spelt much the same."""
    for essay in essays:
        fixes = {(edit["start"], edit["end"]): plain(edit["replacement"]).lower() for edit in essay["edits"]}
        found = [(gap, fixes.get((gap.token.start, gap.token.end), "")) for gap in word_gaps(essay["text"])]
        found = [(gap, meant) for gap, meant in found if _is_respelling(gap.token.form.lower(), meant)]
        yield Marked(essay["text"], [gap for gap, _ in found], [meant for _, meant in found])


def _is_respelling(written: str, meant: str) -> bool:
    """An annotator's edit can also add a word or a comma, which no speller could know."""
    is_one_word = meant.replace("'", "").isalpha() or meant.replace(" ", "") == written
    return is_one_word and _LEAST_SIMILARITY < Levenshtein.normalized_similarity(written, meant) < 1


def with_odd_words(marked: Iterable[Marked], seed: int) -> Iterator[Marked]:
    """Adds invented and foreign words, so that the ranker learns to say "none of these"."""
    rng = random.Random(seed)
    for text, gaps, meant in marked:
        places = list(word_gaps(text, only_unknown=False)) if rng.random() < _ODD_WORD_SHARE else []
        word = rng.choice([invented_words, foreign_words])(1, rng)[0][: rng.randint(5, 14)]
        if places and not is_word(word):
            gap = rng.choice(places)
            gaps, meant = [*gaps, replace(gap, token=gap.token._replace(form=word))], [*meant, ""]
        yield Marked(text, gaps, meant)


@torch.no_grad()
def ranker_table(model: WordRepairModel, processor: WordRepairProcessor, marked: Iterable[Marked]) -> Table:
    parts = []
    for text, gaps, meant in (found for found in marked if found.gaps):
        inputs = processor.spellings(gaps, words_used(text))
        contexts = {name: ids.to(model.device) for name, ids in processor.contexts(gaps).items()}
        fit = model.fit(model.eval()(**contexts).log_probabilities, inputs.pop("candidate_ids").to(model.device))
        labels = [_label(gap, word) for gap, word in zip(gaps, meant, strict=True)]
        parts.append(inputs | {"fit": fit.cpu(), "labels": torch.tensor(labels)})
    return {name: torch.cat([part[name] for part in parts]) for name in parts[0]} if parts else {}


def _label(gap: Gap, meant: str) -> int:
    words: Sequence[str] = [candidate.word for candidate in candidates(gap.token.form.lower())]
    return words.index(meant) + 1 if meant in words else 0


def train_ranker(
    accelerator: Accelerator, ranker: SpellingRanker, tables: Sequence[Table], seed: int, checkpoint: Path | None = None
) -> None:
    train, dev = tables
    if not train:
        raise InputError("The training essays hold no marked misspelling.")
    settings = Settings(1e-2, weight_decay=0.1, seed=seed)
    fit_table(accelerator, ranker, train, dev, settings, epochs=_EPOCHS, batch_size=_BATCH_SIZE, checkpoint=checkpoint)
