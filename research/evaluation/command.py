"""Measure the bundled models, and regenerate the results page and the cards' figures. All sections take hours."""

from argparse import ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path

from accelerate import Accelerator
from accelerate.utils import set_seed

from hubmodels.metrics.figures import write_section
from hubmodels.models import BUNDLED
from hubmodels.training.running.options import data_parser, run
from research.evaluation import (
    asap,
    cefr,
    cefr_checks,
    corrector,
    dictionary,
    metric_check,
    scorer,
    screening,
    vocabulary,
    word_repair,
)
from research.evaluation.headlines import update_cards

_RESULTS = Path(__file__).parents[2] / "docs/results.md"
_SECTIONS = {
    "vocabulary": vocabulary.results,
    "vocabulary-stuffing": vocabulary.stuffing,
    "vocabulary-published": vocabulary.published,
    "cefr": cefr.results,
    "cefr-checks": cefr_checks.results,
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
    "corrector-textbook": corrector.textbook,
    "corrector-types": corrector.error_types,
    "careful": corrector.careful,
    "tagger": corrector.detection,
    "word_repair": word_repair.results,
    "word_repair-kinds": word_repair.kinds,
    "word_repair-nonsense": word_repair.nonsense,
    "word_repair-translations": word_repair.translations,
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
    is_published = not options.model and options.part == "test" and options.seed == 0 and _RESULTS.exists()
    page = options.write or (_RESULTS if is_published else None)
    for section in options.sections or _SECTIONS:
        model = options.model or BUNDLED / section.partition("-")[0]
        set_seed(options.seed)
        figures = _SECTIONS[section](accelerator, Namespace(**vars(options) | {"model": model, "write": page}))
        print(f"{section}\n\n{figures}\n", flush=True)
        if page and accelerator.is_main_process:
            write_section(page, section, figures)
            if page == _RESULTS:
                update_cards(page, _RESULTS.parents[1] / "model_cards", section)


def _section_name(name: str) -> str:
    if name not in _SECTIONS:
        raise ArgumentTypeError(f"choose from {', '.join(_SECTIONS)}")
    return name


def main(arguments: Sequence[str] | None = None) -> None:
    parser = data_parser(__doc__)
    parser.add_argument("sections", nargs="*", type=_section_name, help=f"default: all of {', '.join(_SECTIONS)}")
    parser.add_argument("--model", type=Path, help="another checkpoint, whose figures are only printed")
    parser.add_argument("--write", type=Path, metavar="FILE", help="another Markdown file with the sections' markers")
    parser.add_argument("--augmenter", default="openai-community/gpt2", help="for cefr-published")
    parser.add_argument("--part", choices=["test", "dev"], default="test", help="for the sections on ASAP and warnings")
    parser.add_argument("--int8", action="store_true", help="for the sections on ASAP: encode faster, with some noise")
    run(parser, evaluate, arguments)
