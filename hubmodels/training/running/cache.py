"""Encoder states and parses of training texts, computed once and kept on disk."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors.torch import load, save
from tqdm.auto import tqdm

from hubmodels.core.sharding import own_share, processes
from hubmodels.models.cefr.processing_cefr import parse_measures
from hubmodels.models.encoder.modeling_encoder import EncoderHeadModel
from hubmodels.models.encoder.processing_encoder import EncoderHeadProcessor, is_rounded, start_encoding
from hubmodels.models.scorer.variants.content import Content, read_content
from hubmodels.text.lexicon import in_american_spelling
from hubmodels.text.parsing import parse


@dataclass(frozen=True)
class FeatureCache:
    folder: Path

    def encoder_states(self, model: EncoderHeadModel, texts: Sequence[str]) -> torch.Tensor:
        processor = EncoderHeadProcessor(model.config)
        kind = f"states-{_digest(model.config.encoder_identity)[:12]}"
        if is_rounded(model):
            kind += "-rounded"
        as_read = [in_american_spelling(processor.readable(text)) for text in texts]
        return self._tensors(kind, as_read, lambda text: start_encoding(model, processor, text)()[0])

    def parse_measures(self, texts: Sequence[str]) -> torch.Tensor:
        return self._tensors("parses", texts, lambda text: parse_measures(parse(text)))

    def contents(self, texts: Sequence[str]) -> list[Content]:
        files = self._files("contents", ".json", texts, lambda t: json.dumps(asdict(read_content(parse(t)))).encode())
        return [Content(**json.loads(file.read_bytes())) for file in files]

    def _tensors(self, kind: str, texts: Sequence[str], compute: Callable[[str], torch.Tensor]) -> torch.Tensor:
        files = self._files(kind, ".safetensors", texts, lambda text: save({"value": compute(text).cpu()}))
        return torch.stack([load(file.read_bytes())["value"] for file in files])

    def _files(self, kind: str, suffix: str, texts: Sequence[str], compute: Callable[[str], bytes]) -> list[Path]:
        """Each process fills in its share of what is missing, one file per text."""
        (self.folder / kind).mkdir(parents=True, exist_ok=True)
        paths = {text: self.folder / kind / (_digest(text) + suffix) for text in texts}
        if missing := [text for text in own_share(list(paths)) if not paths[text].exists()]:
            for text in tqdm(missing, desc="Reading", unit="essay", disable=None):
                partial = paths[text].with_suffix(".partial")
                partial.write_bytes(compute(text))
                partial.replace(paths[text])
        processes().wait_for_everyone()
        return [paths[text] for text in texts]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()
