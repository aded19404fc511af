"""Word repair's two LSTM language models, trained on running text."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from accelerate import Accelerator
from torch import nn

from hubmodels.models.scorer.word_vectors import spacy_vectors
from hubmodels.models.word_repair.configuration_word_repair import WordRepairConfig
from hubmodels.models.word_repair.modeling_word_repair import BOUNDARY, WordRepairModel
from hubmodels.models.word_repair.processing_word_repair import SPECIAL_WORDS, WordRepairProcessor, table_form
from hubmodels.text.tokens import tokenise
from hubmodels.training.running.loop import Settings, fit, shuffled_batches

_ROW_WORDS = 41
_BATCH_ROWS = 48
_DEV_ROWS = 240
_VECTOR_SCALE = 0.1


def untrained(config: WordRepairConfig, sentences: Sequence[str]) -> tuple[WordRepairModel, WordRepairProcessor]:
    """The table holds the commonest words, and starts from spaCy's vectors."""
    counts = Counter(table_form(token) for sentence in sentences for token in tokenise(sentence))
    common = dict(counts.most_common(config.vocab_size - len(SPECIAL_WORDS)))
    processor = WordRepairProcessor(config, [*SPECIAL_WORDS, *common])
    config.vocab_size = len(processor.words)
    model = WordRepairModel(config)
    frequencies = torch.tensor([0, len(sentences), counts.total() - sum(common.values()), *common.values()]) + 0.1
    model.log_frequencies.copy_((frequencies / frequencies.sum()).log())
    vectors = spacy_vectors().known(processor.words)[:, : config.hidden_size]
    # spaCy gives many words one vector, so some noise stays to tell them apart.
    table = model.words.weight.data.mul_(0.3)
    table[:, : vectors.shape[1]] += (vectors - vectors.mean(0)) / vectors.std() * _VECTOR_SCALE
    return model, processor


def train_language_models(
    accelerator: Accelerator,
    model: WordRepairModel,
    processor: WordRepairProcessor,
    sentences: Mapping[str, Sequence[str]],
    settings: Settings,
    epochs: int,
    checkpoint: Path,
) -> None:
    train, dev = (_rows(processor, sentences[part], settings.seed) for part in ("train", "dev"))

    def summed_loss(module: nn.Module, rows: Sequence[int]) -> torch.Tensor:
        return module((train if module.training else dev)[list(rows)].to(accelerator.device)).loss * len(rows)

    batches = shuffled_batches([1.0] * len(train), _BATCH_ROWS, epochs, settings.seed)
    dev_batches = [rows.tolist() for rows in torch.arange(min(len(dev), _DEV_ROWS)).split(_BATCH_ROWS)]
    model.ranker.requires_grad_(False)
    fit(
        accelerator,
        model,
        batches,
        summed_loss,
        settings,
        dev_batches=dev_batches,
        checkpoint=checkpoint,
        data=processor.words,
    )
    model.ranker.requires_grad_(True)


def _rows(processor: WordRepairProcessor, sentences: Sequence[str], seed: int) -> torch.Tensor:
    """Shuffled sentences end to end, cut into rows of one length."""
    stream = []
    for sentence in random.Random(seed).sample(sentences, len(sentences)):
        stream += [BOUNDARY, *processor.ids(tokenise(sentence))]
    stream += [BOUNDARY] * (-len(stream) % _ROW_WORDS)
    return torch.tensor(stream).view(-1, _ROW_WORDS)
