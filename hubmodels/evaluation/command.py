"""Measure a model, print its figures and, with --write, put them in its card."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from accelerate import Accelerator

from hubmodels.evaluation import (
    asap,
    cefr,
    corrector,
    dictionary,
    metric_check,
    scorer,
    screening,
    vocabulary,
    word_repair,
)
from hubmodels.evaluation.figures import write_section
from hubmodels.models import BUNDLED
from hubmodels.training.options import data_parser, run

_SECTIONS = {
    "vocabulary": vocabulary.results,
    "vocabulary-published": vocabulary.published,
    "cefr": cefr.results,
    "cefr-published": cefr.published,
    "scorer": scorer.results,
    "scorer-blocks": scorer.blocks,
    "scorer-errors": scorer.added_errors,
    "scorer-audit": scorer.audit,
    "scorer-asap": asap.essays,
    "scorer-asap-blocks": asap.blocks,
    "scorer-asap-encoders": asap.encoders,
    "scorer-asap-answers": asap.answers,
    "scorer-fit": asap.learning_curve,
    "corrector-fluency": corrector.fluency,
    "corrector-precision": corrector.precision,
    "corrector-types": corrector.error_types,
    "word_repair": word_repair.results,
    "word_repair-kinds": word_repair.kinds,
    "word_repair-nonsense": word_repair.nonsense,
    "word_repair-examples": word_repair.examples,
    "dictionary": dictionary.results,
    "dictionary-languages": dictionary.languages,
    "dictionary-bias": dictionary.bias,
    "dictionary-pairs": dictionary.paper_pairs,
    "warnings": screening.warnings,
    "warnings-prompts": screening.prompts,
    "warnings-stuffing": screening.stuffing,
    "metrics": metric_check.results,
}


def evaluate(accelerator: Accelerator, options: Namespace) -> None:
    options.model = options.model or BUNDLED / options.section.partition("-")[0]
    figures = _SECTIONS[options.section](accelerator, options)
    print(figures)
    if options.write:
        write_section(options.write, options.section, figures)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = data_parser(__doc__)
    parser.add_argument("section", choices=_SECTIONS)
    parser.add_argument("--model", type=Path, help="default: the bundled checkpoint")
    parser.add_argument("--write", type=Path, metavar="CARD", help="a Markdown file with this section's markers")
    parser.add_argument("--augmenter", default="openai-community/gpt2", help="for cefr-published")
    parser.add_argument("--part", choices=["test", "dev"], default="test", help="for the sections on ASAP and warnings")
    parser.add_argument("--int8", action="store_true", help="for the sections on ASAP: encode faster, with some noise")
    run(parser, evaluate, arguments)
