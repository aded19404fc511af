"""Train the tagger: an adapter on RoBERTa with two heads, on one stage of data after another."""

import logging
import random
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from peft import LoraConfig, PeftModel, get_peft_model
from safetensors.torch import load_file, save_file
from torch.nn.utils.rnn import pad_sequence
from transformers import RobertaConfig

from hubmodels.core.downloads import model_folder
from hubmodels.models.tagger.configuration_tagger import ADAPTER, TaggerConfig
from hubmodels.models.tagger.modeling_tagger import HEAD_GAIN, IGNORED, TaggerModel
from hubmodels.models.tagger.processing_tagger import TaggerProcessor, Window
from hubmodels.models.tagger.tags import KEEP, nearest_tag
from hubmodels.training.correcting.adapter import save_adapter
from hubmodels.training.data import own_data
from hubmodels.training.data.broken_text import broken_pairs, learners_rates
from hubmodels.training.data.corpora import load_fce, load_write_and_improve
from hubmodels.training.data.native import load_native
from hubmodels.training.data.pairs import Pair, essay_pairs
from hubmodels.training.data.tagged import Tagged, commonest_tags, tagged_windows
from hubmodels.training.running.frozen_int8 import freeze_in_int8
from hubmodels.training.running.int8 import has_fast_int8
from hubmodels.training.running.loop import Settings, fit
from hubmodels.training.running.options import checkpoint_file, run, training_parser

log = logging.getLogger(__name__)
# Each word's pieces, then the labels of the words and of the gaps.
Example = tuple[list[list[int]], list[int], list[int]]
_DEV_TEXTS = 60
_PAGE_LINES = 20
_EVALUATE_EVERY = 400
_HEADS = ("word_head", "gap_head")


def _load_texts(options: Namespace) -> tuple[dict[str, list[Pair]], list[Pair]]:
    """The training pairs by the name of their source, and the dev pairs."""
    if not options.data.is_dir():
        own = own_data.load_own(options.data, dict.fromkeys(Pair._fields, own_data.words))
        pairs, dev = ([Pair(row["source"], row["target"]) for row in own[part]] for part in ("train", "dev"))
        return {"own": pairs}, dev
    learners = load_write_and_improve(options.data)
    sources = {"fce": essay_pairs(load_fce(options.data)["train"]), "wi": essay_pairs(learners["train"])}
    wanted, rng = set("+".join(options.stages).split("+")), random.Random(options.seed)
    pages = _pages(load_native(options.data)["train"], rng) if wanted & {"rules", "native"} else iter(())
    if "rules" in wanted:
        corrected = [pair.target for pairs in sources.values() for pair in pairs]
        rates = learners_rates(learners["train"], rng)
        kinds = rng.sample(corrected, len(corrected)), pages
        texts = [text for kind in kinds for text in _up_to(kind, options.broken_words // len(kinds))]
        sources["rules"] = list(broken_pairs(texts, rates, rng))
    sources["native"] = [Pair(page, page) for page in _up_to(pages, options.native_words)]
    return sources, essay_pairs(learners["dev"])


def _pages(lines: Sequence[str], rng: random.Random) -> Iterator[str]:
    lines = rng.sample(list(lines), len(lines))
    return ("\n\n".join(lines[start : start + _PAGE_LINES]) for start in range(0, len(lines), _PAGE_LINES))


def _up_to(texts: Iterable[str], words: int) -> Iterator[str]:
    for text in texts:
        if words <= 0:
            return
        words -= len(text.split())
        yield text


def _new_config(options: Namespace) -> TaggerConfig:
    settings = RobertaConfig.from_pretrained(model_folder(options.base_model)).to_dict()
    for name in ("model_type", "architectures", "_name_or_path"):
        settings.pop(name, None)
    settings["num_hidden_layers"] = min(options.layers, settings["num_hidden_layers"])
    settings["window_pieces"] = min(TaggerConfig.window_pieces, settings["max_position_embeddings"] - 4)
    settings |= {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    return TaggerConfig(**settings, base_model=options.base_model, includes_base=False)


def _examples(config: TaggerConfig, tagged: Sequence[Tagged]) -> list[Example]:
    words, gaps = ({tag: i for i, tag in enumerate([KEEP, *(t or ())])} for t in (config.word_tags, config.gap_tags))
    return [
        (
            window.pieces,
            [words[nearest_tag(tag, word, words)] for tag, word in zip(tags.words, window.words, strict=True)],
            [gaps[nearest_tag(tag, "", gaps)] for tag in tags.gaps],
        )
        for window, tags in tagged
    ]


def _fresh_heads(config: TaggerConfig, examples: Sequence[Example]) -> dict[str, torch.Tensor]:
    """Heads that give each label its frequency. Random ones make the encoder collapse to a constant."""
    heads = {}
    for column, (name, tags) in enumerate(zip(_HEADS, (config.word_tags, config.gap_tags), strict=True), 1):
        labels = torch.tensor([label for example in examples for label in example[column]])
        counts = labels.bincount(minlength=len(tags or ()) + 1) + 1.0
        wrong = counts[1:].sum()
        heads[f"{name}.bias"] = torch.cat([wrong / counts[:1], counts[1:] / wrong]).log() / HEAD_GAIN
        heads[f"{name}.weight"] = torch.zeros(len(counts), column * config.hidden_size)
    return heads


def _adapted(accelerator: Accelerator, options: Namespace, config: TaggerConfig, heads: dict[str, Any]) -> Any:
    # The fused kernel's backward pass is slow on a CPU for inputs this short.
    attention = "eager" if accelerator.device.type == "cpu" else "sdpa"
    base = TaggerModel.from_heads(config, heads, attn_implementation=attention)
    if has_fast_int8(accelerator.device):
        freeze_in_int8(base.roberta, base.dtype)
    if options.start_from:
        model = PeftModel.from_pretrained(base, options.start_from / ADAPTER, is_trainable=True)
    else:
        layers = list(range(config.num_hidden_layers))[-options.adapted_layers :]
        targets = ["query", "key", "value", "dense"]
        lora = LoraConfig(
            r=options.rank, lora_alpha=2 * options.rank, target_modules=targets, layers_to_transform=layers
        )
        model = get_peft_model(base, lora)
    for name in _HEADS:
        getattr(base, name).requires_grad_()
    return model


def _batches(examples: Sequence[Example], pieces: int, rng: random.Random) -> list[list[Example]]:
    """Windows of like length, about `pieces` to a batch, in random order."""
    batches: list[list[Example]] = []
    for size, _, example in sorted((sum(map(len, found[0])), rng.random(), found) for found in examples):
        if not batches or (len(batches[-1]) + 1) * size > pieces:
            batches.append([])
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches


def train(accelerator: Accelerator, options: Namespace) -> None:
    (sources, dev), rng, start = _load_texts(options), random.Random(options.seed), options.start_from
    config = TaggerConfig.from_pretrained(start) if start else _new_config(options)
    processor = TaggerProcessor(config)

    def windows(names: Sequence[str]) -> list[Tagged]:
        return list(tagged_windows(processor, (pair for name in names for pair in sources[name]), rng.getrandbits(32)))

    if start:
        heads = load_file(start / "model.safetensors")
    else:
        everything = windows(list(sources))
        config.word_tags, config.gap_tags = commonest_tags(everything)
        heads = _fresh_heads(config, _examples(config, everything))
    stages = [stage.split("+") for stage in options.stages] if options.data.is_dir() else [["own"]]
    stages += stages[-1:] * (options.epochs - 1)
    batches = [b for names in stages for b in _batches(_examples(config, windows(names)), options.batch_pieces, rng)]
    dev = random.Random(0).sample(dev, min(_DEV_TEXTS, len(dev)))
    dev_examples = _examples(config, list(tagged_windows(processor, dev, 0)))
    log.info("%d windows in %d steps", sum(map(len, batches)), len(batches))

    def summed_loss(model: torch.nn.Module, rows: Sequence[Example]) -> torch.Tensor:
        inputs = processor.tensors([Window(pieces=row[0]) for row in rows])
        for column, name in enumerate(("word_labels", "gap_labels"), 1):
            labels = [torch.tensor(row[column]) for row in rows]
            inputs[name] = pad_sequence(labels, batch_first=True, padding_value=IGNORED)
        with accelerator.autocast():
            return model(**inputs.to(accelerator.device)).loss

    model = _adapted(accelerator, options, config, heads)
    settings = Settings(
        options.learning_rate, linear_decay=not options.constant_rate, evaluate_every=_EVALUATE_EVERY, seed=options.seed
    )
    dev_batches, checkpoint = _batches(dev_examples, options.batch_pieces, rng), checkpoint_file(options, "tagger")
    fit(accelerator, model, batches, summed_loss, settings, dev_batches=dev_batches, checkpoint=checkpoint)
    if accelerator.is_main_process:
        _save(model, config, options.out)


def _save(model: Any, config: TaggerConfig, folder: Path) -> None:
    config.save_pretrained(folder)
    save_adapter(model, folder / ADAPTER)
    weights = model.get_base_model().state_dict()
    save_file({key: w.half() for key, w in weights.items() if key.startswith(_HEADS)}, folder / "model.safetensors")


def _stage(names: str) -> str:
    if not set(names.split("+")) <= {"rules", "native", "fce", "wi"}:
        raise ArgumentTypeError("join some of rules, native, fce and wi with +")
    return names


def tagger_parser() -> ArgumentParser:
    parser = training_parser(__doc__, epochs=1, learning_rate=3e-4)
    meaning = "in order, each some of rules, native, fce and wi joined by +; --epochs repeats the last"
    parser.add_argument("--stages", nargs="+", type=_stage, default=["rules+fce", "wi"], help=meaning)
    parser.add_argument("--broken-words", type=int, default=150_000, help="how much text the rules break")
    parser.add_argument("--native-words", type=int, default=50_000, help="how much edited text is shown unbroken")
    parser.add_argument("--base-model", default="FacebookAI/roberta-base", help="any RoBERTa")
    parser.add_argument("--layers", type=int, default=11, help="how many of its layers to keep")
    parser.add_argument("--adapted-layers", type=int, default=8, help="how many of the top ones to adapt")
    parser.add_argument("--rank", type=int, default=32, help="of the LoRA adapter")
    parser.add_argument("--batch-pieces", type=int, default=600, help="word pieces in a batch")
    parser.add_argument("--constant-rate", action="store_true", help="no decay, for a run that another will continue")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    run(tagger_parser(), train, arguments)
