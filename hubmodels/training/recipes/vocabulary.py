"""Train the vocabulary scorer on ELLIPSE."""

import math
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import torch
from accelerate import Accelerator
from datasets import Dataset
from wordfreq import get_frequency_dict

from hubmodels.core.sharding import in_shards
from hubmodels.models import VocabularyConfig, VocabularyModel, VocabularyProcessor
from hubmodels.models.predictor import Predictors
from hubmodels.models.vocabulary.processing_vocabulary import count_terms, read_as
from hubmodels.training.data.own_data import load_scored
from hubmodels.training.data.word_lists import load_pair_counts, load_word_lists
from hubmodels.training.running.loop import Settings
from hubmodels.training.running.options import checkpoint_file, run, training_parser
from hubmodels.training.running.tables import Table, fit_table, save_in_half_precision

# The source used Keras's Adam and batch size as they come.
PUBLISHED_SETTINGS = Settings(learning_rate=1e-3, warmup_share=0.0, linear_decay=False, max_gradient_norm=None)
BATCH_SIZE = 32


def inverse_frequencies(config: VocabularyConfig, texts: Sequence[str]) -> dict[str, float]:
    """The commonest `num_terms` terms with their IDF, from `texts` or from general English."""
    if config.weighting == "general":
        # wordfreq gives shares, not counts, so the source's added 1 (in billions) is left out.
        words = {word: share for word, share in get_frequency_dict("en").items() if word.isalpha()}
        commonest = sorted(words, key=lambda word: -words[word])[: config.num_terms]
        return {word: math.log(words[commonest[0]] / words[word]) for word in commonest}
    essays_with: Counter[str] = Counter()
    for text in texts:
        essays_with.update(count_terms(text, config).keys())
    # scikit-learn's formula, which the source used.
    return {term: 1 + math.log((1 + len(texts)) / (1 + n)) for term, n in essays_with.most_common(config.num_terms)}


def with_reading(essays: Dataset, config: VocabularyConfig) -> Dataset:
    """Adds `as_read`, the text that the model scores."""
    models = Predictors()
    texts = in_shards(lambda share: [read_as(text, config, models) for text in share], list(essays["text"]))
    return essays.add_column("as_read", texts)


def untrained(config: VocabularyConfig, train: Dataset) -> tuple[VocabularyModel, VocabularyProcessor]:
    idf = inverse_frequencies(config, list(train["as_read"]))
    config.num_terms = len(idf)
    model = VocabularyModel(config)
    model.idf.copy_(torch.tensor(list(idf.values())))
    # Starting at the mean keeps the final ReLU alive.
    bias = model.get_parameter(f"layers.{len(model.layers) - 1}.bias" if model.layers else "terms_bias")
    if not model.layers:  # A linear model has no symmetry to break, and rare terms would keep their noise.
        for weight in model.parameters():
            torch.nn.init.zeros_(weight)
    torch.nn.init.constant_(bias, fmean(train["vocabulary"]))
    return model, VocabularyProcessor(config, list(idf))


def vocabulary_table(processor: VocabularyProcessor, essays: Dataset) -> Table:
    return {
        **processor(list(essays["text"]), list(essays["as_read"])),
        "labels": torch.tensor(list(essays["vocabulary"])),
    }


def trained(
    accelerator: Accelerator, config: VocabularyConfig, options: Namespace
) -> tuple[VocabularyModel, VocabularyProcessor]:
    corpus = load_scored(options.data, ["vocabulary"])
    essays = [with_reading(corpus[part], config) for part in ("train", "dev")]
    if options.start_from:
        model = VocabularyModel.from_pretrained(options.start_from)
        processor = VocabularyProcessor.from_pretrained(options.start_from)
    else:
        model, processor = untrained(config, essays[0])
        if (options.data / "cefr/cefrj").is_dir():
            processor.word_lists = load_word_lists(options.data)
            processor.pair_counts = load_pair_counts(options.data)
    training, dev = (vocabulary_table(processor, part) for part in essays)
    if model.config.statistics and not options.start_from:
        model.standardiser.fit(training["features"])
    settings = Settings(options.learning_rate, weight_decay=0.1, evaluate_every=100)
    settings = replace(PUBLISHED_SETTINGS if options.published else settings, seed=options.seed)
    saved = checkpoint_file(options, "vocabulary")
    fit_table(
        accelerator, model, training, dev, settings, epochs=options.epochs, batch_size=BATCH_SIZE, checkpoint=saved
    )
    return model, processor


def train(accelerator: Accelerator, options: Namespace) -> None:
    config = VocabularyConfig.published(options.published) if options.published else VocabularyConfig()
    config = VocabularyConfig.from_pretrained(options.start_from) if options.start_from else config
    model, processor = trained(accelerator, config, options)
    save_in_half_precision(accelerator, model, processor, options.out)


def vocabulary_parser() -> ArgumentParser:
    parser = training_parser(__doc__, epochs=8, learning_rate=3e-3)
    parser.add_argument("--published", choices=["corpus", "general"], help="the source's approach A or B, full size")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    run(vocabulary_parser(), train, arguments)
