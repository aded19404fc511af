"""Time the same corrector weights under three runtimes, then whole essays through `assess`."""

import os
import platform
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from transformers import T5Config

from hubmodels.assessment.api import assess
from hubmodels.assessment.checkpoints import BUNDLED, Checkpoints
from hubmodels.evaluation.figures import percent, table, write_section
from hubmodels.metrics.gleu import gleu, gleu_statistics
from hubmodels.models import CorrectorModel, CorrectorProcessor
from hubmodels.models.corrector.correcting import Corrector
from hubmodels.models.corrector.minimal import propose
from hubmodels.scales import OUTPUTS
from hubmodels.text.alignment import align
from hubmodels.text.edits import Edit
from hubmodels.text.guards import safe_edits
from hubmodels.training.benchmarks import load_jfleg
from hubmodels.training.corpora import load_ellipse
from hubmodels.training.options import data_parser, run

Rewrite = Callable[[Sequence[str]], list[str]]
_BATCH = 48
_MAX_NEW_TOKENS = 128
_ESSAY_WORDS = 400
_REPEATS = 3


def _generate(model: CorrectorModel, processor: CorrectorProcessor) -> Rewrite:
    def rewrite(sentences: Sequence[str]) -> list[str]:
        ordered, written = sorted(sentences, key=len), []
        for start in range(0, len(ordered), _BATCH):
            inputs = processor(ordered[start : start + _BATCH]).to(model.device)
            ids = model.generate(**inputs, max_new_tokens=_MAX_NEW_TOKENS)  # type: ignore[misc]
            written += processor.tokenizer.batch_decode(ids, skip_special_tokens=True)
        return list(map(dict(zip(ordered, written, strict=True)).__getitem__, sentences))

    return rewrite


def _ctranslate2(model: CorrectorModel, processor: CorrectorProcessor) -> Rewrite:
    import ctranslate2

    class Converter(ctranslate2.converters.TransformersConverter):
        def load_model(self, *args: Any, **kwargs: Any) -> CorrectorModel:
            return model

    tokenizer = processor.tokenizer
    with tempfile.TemporaryDirectory() as folder:
        # The converter knows T5 by its config's class, and reads this flag as "scale the outputs".
        T5Config().save_pretrained(folder)
        processor.save_pretrained(folder)
        model.config.tie_word_embeddings = model.config.scale_decoder_outputs
        converted = Converter(folder).convert(f"{folder}/int8", quantization="int8")
        translator = ctranslate2.Translator(converted, model.device.type, intra_threads=torch.get_num_threads())

    def rewrite(sentences: Sequence[str]) -> list[str]:
        pieces = map(tokenizer.convert_ids_to_tokens, processor.piece_ids(sentences, processor.config.prefix))
        results = translator.translate_batch(
            list(pieces), max_batch_size=_BATCH, beam_size=1, max_decoding_length=_MAX_NEW_TOKENS
        )
        return [tokenizer.convert_tokens_to_string(result.hypotheses[0]) for result in results]

    return rewrite


def _as_edits(rewrite: Rewrite, processor: CorrectorProcessor) -> Callable[[Sequence[str]], list[list[Edit]]]:
    """The same segments and guards for every runtime, so that only the decoding differs."""

    def edits(texts: Sequence[str]) -> list[list[Edit]]:
        groups = [processor.segments(text) for text in texts]
        written = iter(rewrite([segment.view for group in groups for segment in group]))
        return [
            [edit for segment in group for _, edit in safe_edits(align(text, segment, next(written)))]
            for text, group in zip(texts, groups, strict=True)
        ]

    return edits


def _timed(job: Callable[[Sequence[str]], Any], texts: Sequence[str]) -> tuple[float, Any]:
    job(texts[:1])  # Loads the models.
    started = time.perf_counter()
    result = job(texts)
    return time.perf_counter() - started, result


def runtimes(accelerator: Accelerator, options: Namespace) -> str:
    corrector, jfleg = Corrector([options.model], accelerator.device), load_jfleg(options.data, "dev")
    processor, count = corrector.processor, min(options.sentences, len(jfleg.sentences))
    model = CorrectorModel.from_pretrained(options.model, device_map=accelerator.device)
    systems = {
        f"`generate`, batches of {_BATCH} by length": _as_edits(_generate(model, processor), processor),
        "CTranslate2 int8": _as_edits(_ctranslate2(model, processor), processor),
        "**hubmodels**, with confidences": lambda texts: [
            [proposal.edit for proposal in found if not proposal.evidence.get("word_list")]
            for found in propose(corrector.left_to_right, texts)
        ],
    }
    rows, baseline = [], 0.0
    for name, job in systems.items():
        seconds, edits = _timed(job, jfleg.texts[:count])
        outputs = [sentence.tokenised(found) for sentence, found in zip(jfleg.sentences, edits, strict=False)]
        quality = percent(gleu, gleu_statistics(jfleg.sources[:count], outputs, jfleg.references[:count]))
        baseline = baseline or seconds
        rows.append([name, f"{count / seconds:.1f}", f"{baseline / seconds:.1f}×", quality])
    return table([f"{count} sentences of JFLEG dev", "Sentences a second", "Speed", "GLEU, every edit"], rows)


def essays(accelerator: Accelerator, options: Namespace) -> str:
    texts = sorted(load_ellipse(options.data)["dev"]["text"], key=lambda text: abs(len(text.split()) - _ESSAY_WORDS))
    checkpoints, rows = Checkpoints(corrector=options.model), []
    for name, only, mode in (
        ("Level and scores", OUTPUTS[:2], "minimal"),
        ("**Everything, minimal mode**", OUTPUTS, "minimal"),
        ("Everything, fluent mode", OUTPUTS, "fluent"),
    ):
        assess("He like it.", only=only, mode=mode, checkpoints=checkpoints)
        seconds = []
        for batch in np.array_split(texts[: options.essays], _REPEATS):
            started = time.perf_counter()
            assess(batch.tolist(), only=only, mode=mode, checkpoints=checkpoints)
            seconds.append((time.perf_counter() - started) / len(batch))
        rows.append([name, f"{np.mean(seconds):.2f} ({min(seconds):.2f}–{max(seconds):.2f})"])
    header = [
        f"{options.essays} ELLIPSE essays of about {_ESSAY_WORDS} words",
        f"Seconds each (range of {_REPEATS} batches)",
    ]
    return table(header, rows)


def _benchmark(accelerator: Accelerator, options: Namespace) -> None:
    hardware = (
        f"{platform.machine()}, {os.cpu_count()} cores, {torch.get_num_threads()} threads, "
        f"{torch.backends.cpu.get_cpu_capability()}, on the {accelerator.device.type.upper()}."
    )
    figures = "\n\n".join([hardware, runtimes(accelerator, options), essays(accelerator, options)])
    print(figures)
    if options.write:
        write_section(options.write, "speed", figures)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--model", type=Path, default=BUNDLED / "corrector")
    parser.add_argument("--sentences", type=int, default=754)
    parser.add_argument("--essays", type=int, default=12)
    parser.add_argument("--write", type=Path, metavar="FILE", help="a Markdown file with the section's markers")
    run(parser, _benchmark, arguments)
