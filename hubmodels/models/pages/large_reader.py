"""TrOCR, which knows handwriting and English. It checks the small reader's line, and scores rival readings."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import regex
from rapidfuzz.distance import Levenshtein
from transformers import AutoConfig, RobertaTokenizer, VisionEncoderDecoderConfig, VisionEncoderDecoderModel, ViTModel

from hubmodels.core.downloads import HANDWRITING_MODEL, HANDWRITING_SIZE, is_on_disk, model_folder
from hubmodels.core.errors import ModelUnavailableError
from hubmodels.models.base import load_strictly
from hubmodels.models.engine.sessions import converted
from hubmodels.models.pages import graph

log = logging.getLogger(__name__)
# It may write this many tokens more than the small reader's line has, so it has no room to invent.
_SPARE_TOKENS = 4
_MOST_TOKENS = 100
Tokens = tuple[int, ...]


def fetched() -> Path:
    if not is_on_disk(HANDWRITING_MODEL):
        log.warning("Handwriting needs %s (%s). It is downloaded now, once.", HANDWRITING_MODEL, HANDWRITING_SIZE)
    try:
        return model_folder(HANDWRITING_MODEL)
    except ModelUnavailableError as error:
        raise ModelUnavailableError(str(error).replace("download`", "download --handwriting`")) from error


class LargeReader:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = RobertaTokenizer.from_pretrained(folder)
        self.side = AutoConfig.from_pretrained(folder).encoder.image_size
        load = partial(load_strictly, _WithoutPooler.from_pretrained, folder)
        self.sessions = converted(graph.convert, lambda: (load(), self.tokenizer), [folder])

    def look(self, line: np.ndarray) -> "Look":
        return Look(self, line)


class _WithoutPooler(VisionEncoderDecoderModel):
    """The checkpoint lacks the encoder's pooler, which nothing uses."""

    def __init__(self, config: VisionEncoderDecoderConfig) -> None:
        encoder = ViTModel(config.encoder, add_pooling_layer=False)  # type: ignore[arg-type]
        super().__init__(config, encoder=encoder)


class Look:
    """One line, as TrOCR has seen it."""

    def __init__(self, reader: LargeReader, line: np.ndarray) -> None:
        self._tokenizer: Any = reader.tokenizer
        self._scorer = reader.sessions["score"]
        self._end = self._tokenizer.eos_token_id
        parts = reader.sessions["look"].run(None, {"pixels": graph.as_pixels(line, reader.side)})
        self._line = {f"line{number}": part for number, part in enumerate(parts)}
        self._next: dict[Tokens, np.ndarray] = {}

    def read(self, draft: str) -> str:
        """Its own likeliest reading. A pass checks all the rest of `draft`, and each difference needs one more."""
        draft = regex.sub(r"(?<=\w)(?=[.,;:!?])", " ", draft)  # As its training texts were spaced.
        most = min(_MOST_TOKENS, len(self._tokens(draft)) + _SPARE_TOKENS)
        written: Tokens = ()
        while len(written) < most:
            if written not in self._next:
                self._run([(written + self._tokens(_rest(draft, self._text(written))))[:most]])
            token = int(self._next[written].argmax())
            if token == self._end:
                break
            written += (token,)
        return self._text(written)

    def fits(self, beginnings: Sequence[tuple[str, str]]) -> np.ndarray:
        """The log-probability that the line starts with each text, and goes on as the text beside it does."""
        sequences = [
            (self._tokens(text) + (*self._tokens(rest), self._end)[:1])[:_MOST_TOKENS] for text, rest in beginnings
        ]
        self._run([tokens[:-1] for tokens in sequences if tokens[:-1] not in self._next])
        return np.array([sum(self._next[found[:n]][token] for n, token in enumerate(found)) for found in sequences])

    def _run(self, sequences: Sequence[Tokens]) -> None:
        """Notes what may follow each beginning of each sequence. A beginning that several share is worked out once."""
        paths = list(dict.fromkeys(tokens[:length] for tokens in sequences for length in range(len(tokens) + 1)))
        if not paths:
            return
        is_seen = np.array([[path[: len(other)] == other for other in paths] for path in paths])
        inputs = {
            "ids": np.array([path[-1] if path else self._end for path in paths], np.int64),
            "positions": np.array(list(map(len, paths)), np.int64),
            "bias": np.where(is_seen, np.float32(0), np.float32(-np.inf)),
        }
        self._next = dict(zip(paths, self._scorer.run(None, inputs | self._line)[0], strict=True)) | self._next

    def _tokens(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True))

    def _text(self, tokens: Tokens) -> str:
        return self._tokenizer.decode(tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False)


def _rest(draft: str, written: str) -> str:
    """The words of `draft` after those that `written` stands for."""
    ends = [0, *(word.end() for word in regex.finditer(r"\S+", draft))]
    return draft[min(ends, key=lambda end: (Levenshtein.distance(draft[:end].lower(), written.lower()), -end)) :]
