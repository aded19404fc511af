"""ERRANT's span-based correction score (Bryant, Felice and Briscoe, 2017), overall and by error type."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import datasets
import errant
import evaluate

from hubmodels.metrics.m2 import Annotated, Counts, choose_annotators, parse_block, summary
from hubmodels.text.parsing import english

# Each edit's type, under its start, end and correction.
Edits = dict[tuple[int, int, str], str]


def errant_counts(
    predictions: Sequence[str], references: Sequence[Annotated]
) -> tuple[list[Counts], dict[str, Counts]]:
    """Counts for each sentence and for each category. A correct edit has the annotator's type."""
    annotator = errant.load("en", english())
    found: list[Edits] = []
    for prediction, reference in zip(predictions, references, strict=True):
        source = " ".join(reference.tokens)
        is_changed = prediction.split() != reference.tokens
        edits = annotator.annotate(annotator.parse(source), annotator.parse(prediction)) if is_changed else []
        found.append({(edit.o_start, edit.o_end, edit.c_str): edit.type for edit in edits})
    gold: list[list[Edits]] = [
        [{(e.start, e.end, e.corrections[0]): e.type for e in edits if e.type != "UNK"} for edits in r.annotators]
        for r in references
    ]
    options = [
        [Counts(len(mine.keys() & theirs), len(mine), len(theirs)) for theirs in annotators]
        for mine, annotators in zip(found, gold, strict=True)
    ]
    chosen = choose_annotators(options)
    correct, proposed, wanted = Counter[str](), Counter[str](), Counter[str]()
    for mine, annotators, index in zip(found, gold, chosen, strict=True):
        theirs = annotators[index]
        correct.update(_category(theirs[edit]) for edit in mine if edit in theirs)
        proposed.update(_category(theirs.get(edit, error_type)) for edit, error_type in mine.items())
        wanted.update(map(_category, theirs.values()))
    by_type = {name: Counts(correct[name], proposed[name], wanted[name]) for name in sorted(proposed + wanted)}
    return [counts[index] for counts, index in zip(options, chosen, strict=True)], by_type


def _category(error_type: str) -> str:
    return error_type[2:] if error_type[:2] in ("M:", "R:", "U:") else error_type


class ErrantScore(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description=__doc__,
            citation="Bryant, Felice and Briscoe (2017). Automatic Annotation and Evaluation of Error Types. ACL.",
            inputs_description="predictions: tokenised sentences. references: one M2 block each, made by ERRANT.",
            features=datasets.Features(predictions=datasets.Value("string"), references=datasets.Value("string")),
        )

    def _compute(self, predictions: list[str], references: list[str]) -> dict[str, Any]:
        sentences, by_type = errant_counts(predictions, list(map(parse_block, references)))
        return {**summary(sentences), "by_type": {name: summary([counts]) for name, counts in by_type.items()}}
