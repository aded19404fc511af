"""Train word repair: the language models on native text, then the ranker on learners' misspellings."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from accelerate import Accelerator

from hubmodels.models import BUNDLED, WordRepairConfig, WordRepairModel, WordRepairProcessor
from hubmodels.text.sentences import sentence_spans
from hubmodels.training.correcting.language_models import train_language_models, untrained
from hubmodels.training.correcting.misspellings import misspellings, ranker_table, train_ranker, with_odd_words
from hubmodels.training.data import own_data
from hubmodels.training.data.corpora import load_fce, load_write_and_improve
from hubmodels.training.data.native import load_native
from hubmodels.training.running.loop import Settings
from hubmodels.training.running.options import checkpoint_file, run, training_parser
from hubmodels.training.running.tables import Table, save_in_half_precision


def ranker_tables(model: WordRepairModel, processor: WordRepairProcessor, data: Path, seed: int) -> list[Table]:
    """For train and for dev."""
    corpora = load_write_and_improve(data), load_fce(data)
    parts = ([essay for corpus in corpora for essay in corpus[part]] for part in ("train", "dev"))
    return [ranker_table(model, processor, with_odd_words(misspellings(essays), seed)) for essays in parts]


def _sentences(data: Path) -> dict[str, list[str]]:
    if data.is_dir():
        return load_native(data)
    parts = own_data.load_own(data, {"text": own_data.words})
    return {part: [t[a:b] for t in parts[part]["text"] for a, b in sentence_spans(t)] for part in ("train", "dev")}


def train(accelerator: Accelerator, options: Namespace) -> None:
    sentences = _sentences(options.data)
    if options.start_from:
        model = WordRepairModel.from_pretrained(options.start_from)
        processor = WordRepairProcessor.from_pretrained(options.start_from)
    else:
        model, processor = untrained(WordRepairConfig(hidden_size=options.hidden_size), sentences["train"])
    if options.epochs:
        settings = Settings(options.learning_rate, weight_decay=0.01, seed=options.seed)
        checkpoint = checkpoint_file(options, "language-models")
        train_language_models(accelerator, model, processor, sentences, settings, options.epochs, checkpoint)
    if options.data.is_dir():
        tables = ranker_tables(model.to(accelerator.device), processor, options.data, options.seed)  # type: ignore[arg-type]
        train_ranker(accelerator, model.ranker, tables, options.seed, checkpoint_file(options, "ranker"))
    elif not options.start_from:  # Plain text has no misspellings to learn from.
        model.ranker.load_state_dict(WordRepairModel.from_pretrained(BUNDLED / "word_repair").ranker.state_dict())
    save_in_half_precision(accelerator, model, processor, options.out)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = training_parser(__doc__, epochs=2, learning_rate=5e-3)
    parser.add_argument("--hidden-size", type=int, default=256, help="of the word vectors and the LSTMs")
    run(parser, train, arguments)
