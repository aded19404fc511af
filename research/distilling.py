"""Have the careful T5 correct ELLIPSE's training essays, and see on dev what the quick T5 and the tagger learn from it.

The corrections are model-made. Annotators' pairs are mixed in, so that the models keep what they had learnt.
Steps that are finished in --out are not done again.
"""

import json
import random
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from hubmodels.core.devices import best_device
from hubmodels.core.downloads import BUNDLED
from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.correction.proposals import Proposal, Sentence
from hubmodels.correction.resolver import edits_of
from hubmodels.correction.segments import segment_text
from hubmodels.metrics.errant_score import errant_counts
from hubmodels.metrics.figures import percent, table, write_section
from hubmodels.metrics.m2 import summary
from hubmodels.models.corrector.decoding import Rewriter
from hubmodels.text.edits import Edit
from hubmodels.training.correcting.output_cache import OutputCache, cache_outputs, cached_greedy
from hubmodels.training.correcting.tuning import Read
from hubmodels.training.data.corpora import load_ellipse, load_write_and_improve
from hubmodels.training.data.correction_sets import Benchmark, load_held_out
from hubmodels.training.data.pairs import Pair, essay_pairs, sentence_pairs
from hubmodels.training.recipes import corrector, tagger
from hubmodels.training.running.options import data_parser

_RESULTS = Path(__file__).parents[1] / "docs/results.md"
_DEV_SENTENCES = 1400
_PROPOSERS = {"rewriter": "T5", "tagger": "Tagger"}
_LIKELY = 0.5
_LEARNING_RATE = "1.5e-4"


def _taught(essays: Iterable[str], cache: Path) -> list[list[Pair]]:
    """Each essay's sentences, with the careful T5's rewrites."""
    teacher = Rewriter.load([BUNDLED / "careful"], best_device())
    rewrite = cached_greedy(teacher.greedy, OutputCache(cache, [BUNDLED / "careful"]))
    views = [[segment.view for segment in segment_text(essay, teacher.processor.can_read)] for essay in essays]
    rewrites = iter(rewrite([view for of_essay in views for view in of_essay]))
    return [[Pair(view, next(rewrites).text) for view in of_essay] for of_essay in views]


def _write_tables(options: Namespace) -> None:
    """The corrector learns from sentences, and the tagger from whole essays."""
    rng = random.Random(options.seed)
    taught = _taught(rng.sample(list(load_ellipse(options.data)["train"]["text"]), options.essays), options.cache)
    annotated = rng.sample(list(load_write_and_improve(options.data)["train"]), options.essays)
    whole = [Pair(*map(" ".join, zip(*pairs, strict=True))) for pairs in taught]
    tables = {
        "corrector": [pair for pairs in taught for pair in pairs] + sentence_pairs(annotated),
        "tagger": whole + essay_pairs(annotated),
    }
    options.out.mkdir(parents=True, exist_ok=True)
    for name, pairs in tables.items():
        (options.out / f"{name}.jsonl").write_text("".join(json.dumps(pair._asdict()) + "\n" for pair in pairs))


def _continuing(name: str, options: Namespace, out: Path) -> list[str]:
    places = ["--data", options.out / f"{name}.jsonl", "--start-from", BUNDLED / name, "--out", out]
    return [*map(str, places), "--learning-rate", _LEARNING_RATE]


def _train(options: Namespace) -> None:
    new_tagger = options.out / "tagger"
    if not new_tagger.exists():
        unfinished = new_tagger.with_suffix(".partial")
        tagger.main(_continuing("tagger", options, unfinished))
        unfinished.rename(new_tagger)
    new_corrector = options.out / "corrector"
    if not new_corrector.exists():
        unfinished = new_corrector.with_suffix(".partial")
        corrector.main([*_continuing("corrector", options, unfinished), "--shortlist", "3000"])
        sources = ["--data", options.data, "--cache", options.cache, "--tagger", new_tagger]
        in_place = ["--start-from", unfinished, "--out", unfinished]
        corrector.main([*map(str, sources + in_place), "--epochs", "0", "--tune", "confidence"])
        unfinished.rename(new_corrector)


def _likely(sentence: Sentence, proposer: str) -> list[Edit]:
    proposals = sentence.opinions[proposer].proposals if proposer in sentence.opinions else []
    made: list[Proposal] = []
    for proposal in proposals:
        if proposal.probability > _LIKELY and not any(map(proposal.touches, made)):
            made.append(proposal)
    return edits_of(sentence, made)


def _counts(folder: Path, dev: Benchmark, cache: Path) -> dict[str, np.ndarray]:
    """For the models in `folder`: each one's likely edits alone, and then minimal mode."""
    predictor = CorrectorPredictor([folder / "corrector"], best_device(), tagger=folder / "tagger")
    read = Read.by(cache_outputs(predictor, cache).corrector, dev)
    edits = {
        f"{name} alone": [[edit for sentence in line for edit in _likely(sentence, proposer)] for line in read.lines]
        for proposer, name in _PROPOSERS.items()
    }
    edits["Minimal mode"] = [correction.edits for correction in predictor.corrector.corrections(read.lines)]
    return {name: np.array(errant_counts(dev.tokenised(found), dev.annotations)[0]) for name, found in edits.items()}


def _f_score(counts: np.ndarray) -> float:
    return summary(counts)["f_score"]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--out", type=Path, required=True, help="folder for the tables and the trained models")
    parser.add_argument("--essays", type=int, default=150, help="how many the careful T5 corrects")
    options = parser.parse_args()
    _write_tables(options)
    _train(options)
    dev = load_held_out(options.data, "dev").sample(_DEV_SENTENCES)
    bundled, distilled = (_counts(folder, dev, options.cache) for folder in (BUNDLED, options.out))
    rows = []
    for name, before in bundled.items():
        gain = percent(lambda new, old: _f_score(new) - _f_score(old), distilled[name], before)
        rows.append([name, percent(_f_score, before), percent(_f_score, distilled[name]), gain])
    figures = table([f"F0.5 on {_DEV_SENTENCES:,} dev sentences", "Bundled", "Distilled", "Gain"], rows)
    print(figures)
    write_section(_RESULTS, "distilling", figures)


if __name__ == "__main__":
    main()
