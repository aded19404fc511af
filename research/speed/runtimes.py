"""Time the same corrector weights under three runtimes."""

import copy
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import Any

import torch
from accelerate import Accelerator
from transformers import T5Config

from hubmodels.correction.alignment import align
from hubmodels.correction.guards import safe_edits
from hubmodels.correction.segments import segment_text
from hubmodels.metrics.figures import percent, table
from hubmodels.metrics.gleu import gleu, gleu_statistics
from hubmodels.models import CorrectorModel, CorrectorProcessor
from hubmodels.models.corrector.decoding import Rewriter
from hubmodels.text.edits import Edit
from hubmodels.training.data.correction_sets import load_jfleg

Rewrite = Callable[[Sequence[str]], list[str]]
_BATCH = 48
_MAX_NEW_TOKENS = 128


def _plain_generate(model: CorrectorModel, processor: CorrectorProcessor) -> Rewrite:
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

    model = copy.deepcopy(model)  # The converter rescales the weights in place.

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
        groups = [segment_text(text, processor.can_read) for text in texts]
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
    rewriter, jfleg = Rewriter.load([options.model], accelerator.device), load_jfleg(options.data, "dev")
    processor, count = rewriter.processor, min(options.sentences, len(jfleg.sentences))
    model = CorrectorModel.from_pretrained(options.model, device_map=accelerator.device)
    systems = {
        f"`generate`, batches of {_BATCH} by length": _as_edits(_plain_generate(model, processor), processor),
        "CTranslate2 int8": _as_edits(_ctranslate2(model, processor), processor),
        "**ONNX Runtime int8**, with drafting and confidences": _as_edits(
            lambda views: [r.text for r in rewriter.greedy(views)], processor
        ),
    }
    rows, baseline = [], 0.0
    for name, job in systems.items():
        seconds, edits = _timed(job, jfleg.texts[:count])
        outputs = [sentence.tokenised(found) for sentence, found in zip(jfleg.sentences, edits, strict=False)]
        quality = percent(gleu, gleu_statistics(jfleg.sources[:count], outputs, jfleg.references[:count]))
        baseline = baseline or seconds
        rows.append([name, f"{count / seconds:.1f}", f"{baseline / seconds:.1f}×", quality])
    return table([f"{count} sentences of JFLEG dev", "Sentences a second", "Speed", "GLEU, every edit"], rows)
