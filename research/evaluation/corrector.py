"""Figures for correction in its two modes, and for the finding of errors."""

import re
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator

from hubmodels.core.downloads import BUNDLED
from hubmodels.correction.careful import CarefulPredictor
from hubmodels.correction.corrector import Correction
from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.metrics.errant_score import errant_counts
from hubmodels.metrics.figures import percent, share, table
from hubmodels.metrics.gleu import gleu, gleu_statistics
from hubmodels.metrics.m2 import Counts, summary
from hubmodels.metrics.maxmatch import maxmatch_counts
from hubmodels.models.predictor import Reading
from hubmodels.training.correcting.output_cache import cache_outputs
from hubmodels.training.correcting.tuning import Read, fluent_gleu
from hubmodels.training.data.corpora import read_json_lines
from hubmodels.training.data.correction_sets import Benchmark, load_jfleg, load_m2

_SCORES = ("Precision", "Recall", "F0.5")
_MIN_EDITS_OF_A_TYPE = 40
_TEXTBOOK_SETS = {
    "Dev, which the rules were written against": Path(__file__).parents[1] / "textbook_errors_dev.jsonl",
    "**Held out**": Path(__file__).parents[1] / "textbook_errors.jsonl",
}


@cache
def _predictor(model: Path, device: torch.device, tagger: Path, outputs: Path) -> CorrectorPredictor:
    return cache_outputs(CorrectorPredictor([model], device, tagger=tagger), outputs)


@cache
def _corrected(predictor: CorrectorPredictor, data: Path, name: str) -> tuple[Read, list[Correction]]:
    read = Read.by(predictor.corrector, load_m2(data, name, only_clean=name.startswith("cweb")))
    return read, predictor.corrector.corrections(read.lines)


def _outputs(benchmark: Benchmark, corrections: Sequence[Correction]) -> list[str]:
    return benchmark.tokenised([correction.edits for correction in corrections])


def _edit_scores(counts: Sequence[Counts]) -> list[str]:
    return [percent(lambda rows, key=key: summary(rows)[key], counts) for key in ("precision", "recall", "f_score")]


def fluency(accelerator: Accelerator, options: Namespace) -> str:
    predictor = _predictor(options.model, accelerator.device, BUNDLED / "tagger", options.cache)
    jfleg = load_jfleg(options.data, "test")
    minimal = _outputs(jfleg, predictor.corrections([Reading(text) for text in jfleg.texts]))
    systems = {"No correction": jfleg.sources, "Minimal mode": minimal}
    rows = [[name, percent(gleu, gleu_statistics(jfleg.sources, s, jfleg.references))] for name, s in systems.items()]
    rows.append(["**Fluent mode**", percent(gleu, fluent_gleu(predictor, jfleg))])
    return table([f"JFLEG test ({len(jfleg.sentences)} sentences)", "GLEU"], rows)


def precision(accelerator: Accelerator, options: Namespace) -> str:
    predictor = _predictor(options.model, accelerator.device, BUNDLED / "tagger", options.cache)
    conll, on_conll = _corrected(predictor, options.data, "conll2014")
    _, on_clean = _corrected(predictor, options.data, "cweb-s")
    references = {"2": conll.benchmark.annotations, "10": load_m2(options.data, "conll2014-10").annotations}
    outputs = _outputs(conll.benchmark, on_conll)
    scores = [[f"{n} annotators", *_edit_scores(maxmatch_counts(outputs, gold))] for n, gold in references.items()]
    alarms = [
        ["**Changed**", share([bool(found.edits) for found in on_clean])],
        ["Changed or flagged", share([bool(found.edits or found.flags) for found in on_clean])],
    ]
    title = f"CWEB-S, {len(on_clean):,} sentences that both annotators left alone"
    return table(["CoNLL-2014, minimal mode, MaxMatch", *_SCORES], scores) + "\n\n" + table([title, "%"], alarms)


def textbook(accelerator: Accelerator, options: Namespace) -> str:
    predictor = _predictor(options.model, accelerator.device, BUNDLED / "tagger", options.cache)
    rows = []
    for name, path in _TEXTBOOK_SETS.items():
        cases = read_json_lines([path])
        outputs = list(zip(cases, predictor.correct([case["input"] for case in cases]), strict=True))
        fixed = [bool(re.search(case["fixed"], text)) for case, text in outputs if "fixed" in case]
        kept = [text == case["input"] for case, text in outputs if "fixed" not in case]
        rows.append([f"{name} ({len(fixed)} wrong, {len(kept)} right)", share(fixed), share(kept)])
    return table(["Textbook errors", "Fixed, %", "Right sentences left alone, %"], rows)


def error_types(accelerator: Accelerator, options: Namespace) -> str:
    predictor = _predictor(options.model, accelerator.device, BUNDLED / "tagger", options.cache)
    levels = []
    everything = []
    types: dict[str, np.ndarray] = {}
    for level in "ABC":
        read, corrections = _corrected(predictor, options.data, f"wi-{level}")
        outputs = _outputs(read.benchmark, corrections)
        counts, by_type = errant_counts(outputs, read.benchmark.annotations)
        levels.append([f"Level {level}", *_edit_scores(counts)])
        everything += counts
        for name, found in by_type.items():
            types[name] = types.get(name, np.zeros(3, int)) + found
    rows = [
        [name, gold, *_edit_scores(_single_edits(correct, proposed, gold))]
        for name, (correct, proposed, gold) in sorted(types.items(), key=lambda item: -item[1][2])
        if gold >= _MIN_EDITS_OF_A_TYPE
    ]
    by_level = table(["Write & Improve test, ERRANT", *_SCORES], [*levels, ["All", *_edit_scores(everything)]])
    return by_level + "\n\n" + table(["Type", "Errors", *_SCORES], rows)


def careful(accelerator: Accelerator, options: Namespace) -> str:
    predictor = cache_outputs(CarefulPredictor([options.model], accelerator.device), options.cache)
    jfleg = load_jfleg(options.data, "test")
    fluency = [
        ["No correction", percent(gleu, gleu_statistics(jfleg.sources, jfleg.sources, jfleg.references))],
        ["**Fluent mode**", percent(gleu, fluent_gleu(predictor, jfleg))],
    ]
    conll, on_conll = _corrected(predictor, options.data, "conll2014")
    students = maxmatch_counts(_outputs(conll.benchmark, on_conll), conll.benchmark.annotations)
    learners = []
    for read, corrections in (_corrected(predictor, options.data, f"wi-{level}") for level in "ABC"):
        learners += errant_counts(_outputs(read.benchmark, corrections), read.benchmark.annotations)[0]
    scores = [["CoNLL-2014, 2 annotators", *_edit_scores(students)], ["Write & Improve test", *_edit_scores(learners)]]
    _, on_clean = _corrected(predictor, options.data, "cweb-s")
    tables = [
        table(["JFLEG test", "GLEU"], fluency),
        table(["Minimal mode", *_SCORES], scores),
        table(["CWEB-S", "%"], [["Changed", share([bool(found.edits) for found in on_clean])]]),
    ]
    return "\n\n".join(tables)


def _single_edits(correct: int, proposed: int, gold: int) -> list[Counts]:
    """One row per edit, to resample."""
    return [Counts(1, 1, 1)] * correct + [Counts(0, 1, 0)] * (proposed - correct) + [Counts(0, 0, 1)] * (gold - correct)


def found_words(benchmark: Benchmark, spans: Sequence[Sequence[tuple[int, int]]]) -> list[Counts]:
    counts = []
    for row, (sentence, marked) in enumerate(zip(benchmark.sentences, spans, strict=True)):
        found = {place for span in marked for place in sentence.tokens_at(*span)}
        wrong = benchmark.wrong_tokens(row)
        counts.append(Counts(len(found & wrong), len(found), len(wrong)))
    return counts


def marked_spans(text: str, correction: Correction) -> list[tuple[int, int]]:
    """Spacing is left out, since the benchmarks are tokenised."""
    edits = [edit for edit in correction.edits if (text[edit.start : edit.end] + edit.replacement).strip()]
    return [(edit.start, edit.end) for edit in edits] + [(flag.start, flag.end) for flag in correction.flags]


def detection(accelerator: Accelerator, options: Namespace) -> str:
    predictor = _predictor(BUNDLED / "corrector", accelerator.device, options.model, options.cache)
    counts: dict[str, list[Counts]] = {}
    for level in "ABC":
        read, corrections = _corrected(predictor, options.data, f"wi-{level}")
        pairs = list(zip(read.benchmark.texts, corrections, strict=True))
        systems = {
            "A spell checker": _doubted(read, "speller"),
            "**This model**": _doubted(read, "tagger"),
            "Minimal mode's edits": [marked_spans(text, replace(found, flags=[])) for text, found in pairs],
            "Its edits and flags": [marked_spans(text, found) for text, found in pairs],
        }
        for name, spans in systems.items():
            counts.setdefault(name, []).extend(found_words(read.benchmark, spans))
    rows = [[name, *reversed(_edit_scores(found))] for name, found in counts.items()]
    return table(["Write & Improve test, wrong words found", *reversed(_SCORES)], rows)


def _doubted(read: Read, proposer: str) -> list[list[tuple[int, int]]]:
    """The tokens that one proposer thinks likelier wrong than right."""
    return [
        [
            (token.start, token.end)
            for sentence in line
            for token, doubt in zip(sentence.segment.tokens, sentence.opinions[proposer].doubts, strict=False)
            if doubt > 0.5
        ]
        for line in read.lines
    ]
