"""PaddleOCR's two small networks, from RapidOCR's wheel. One finds the writing, and one reads it letter by letter."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

import cv2
import numpy as np
import onnxruntime
import regex
import torch
from torch.nn.functional import ctc_loss

import hubmodels.models.engine  # noqa: F401 - It switches off the telemetry of ONNX Runtime.

_FINDER = "PP-OCRv6_det_small.onnx"
_READER = "PP-OCRv6_rec_small.onnx"
_FINDER_SIDE = 1280
_FINDER_STEP = 32
_LINE_HEIGHT = 48
_LEAST_WIDTH = 160
_WRITTEN = regex.compile(r"[ -~À-ž£€°‘’“”–—]")
# Readings are compared in these alone. Any other mark counts as a blank, which is number 0.
_COMPARED = " abcdefghijklmnopqrstuvwxyz0123456789'"
_TINY = 1e-12


def compared_form(text: str) -> str:
    """Without capitals, accents or punctuation."""
    bare = unicodedata.normalize("NFKD", text.lower().replace("’", "'"))
    return "".join(character for character in bare if character in _COMPARED)


@dataclass(frozen=True)
class Letters:
    """A line as it was read. Each character of `text` has its place along the line, from 0 to 1, and its chance.

    `steps` holds, for each step along the line, the log-probability of a blank and of each compared character.
    """

    text: str
    places: np.ndarray
    chances: np.ndarray
    steps: np.ndarray

    def fits(self, readings: Sequence[str], left: float, right: float) -> np.ndarray:
        """The log-probability that the ink between two places says each reading."""
        first = int(left * len(self.steps))
        steps = torch.from_numpy(self.steps[first : max(first + 1, round(right * len(self.steps)))]).clone()
        # A space at either end is no part of a word.
        spaces = steps[:, 1].exp()
        is_inside = (steps[:, 2:].exp().sum(1).cumsum(0) > 0.5) & (_from_end(steps[:, 2:].exp().sum(1)) > 0.5)
        steps[:, 0] = torch.where(is_inside, steps[:, 0], (steps[:, 0].exp() + spaces).log())
        targets = [[1 + _COMPARED.index(character) for character in compared_form(text)] for text in readings]
        losses = ctc_loss(
            steps[:, None].expand(-1, len(targets), -1),
            torch.tensor([number for target in targets for number in target], dtype=torch.long),
            torch.full([len(targets)], len(steps)),
            torch.tensor(list(map(len, targets))),
            reduction="none",
        )
        return -losses.numpy()


def _from_end(values: torch.Tensor) -> torch.Tensor:
    return values.flip(0).cumsum(0).flip(0)


class SmallReader:
    def __init__(self) -> None:
        self._finder = _session(_FINDER)
        self._reader = _session(_READER)
        listed = self._reader.get_modelmeta().custom_metadata_map["character"].split("\n")
        # It knows 18,000 characters, among them the wide forms that Chinese gives to ours.
        characters = ["", *(unicodedata.normalize("NFKC", character) for character in listed), " "]
        self._columns = [0, *(number for number, found in enumerate(characters) if _WRITTEN.fullmatch(found))]
        self._characters = [characters[number] for number in self._columns]

    def writing_in(self, ink: np.ndarray) -> np.ndarray:
        """A smaller picture of the page, which is true along the middle of each run of words."""
        scale = min(1.5, _FINDER_SIDE / max(ink.shape))
        size = [max(1, round(side * scale / _FINDER_STEP)) * _FINDER_STEP for side in ink.shape[::-1]]
        return (
            self._finder.run(None, {"x": _as_input(cv2.resize(ink, size, interpolation=cv2.INTER_AREA))})[0][0, 0] > 0.4
        )

    def read(self, line: np.ndarray) -> Letters:
        width = max(1, round(line.shape[1] * _LINE_HEIGHT / line.shape[0]))
        scaled = cv2.resize(line, (width, _LINE_HEIGHT), interpolation=cv2.INTER_AREA)
        padded = np.pad(scaled, ((0, 0), (0, max(0, _LEAST_WIDTH - width))))
        chances = self._reader.run(None, {"x": _as_input(padded)})[0][0][:, self._columns]
        chances = chances[: max(1, round(len(chances) * width / padded.shape[1]))]
        best = chances.argmax(1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        peaks = np.maximum.reduceat(chances.max(1), starts)
        is_written = best[starts] > 0
        return Letters(
            "".join(self._characters[number] for number in best[starts]),
            (starts[is_written] + 0.5) / len(best),
            peaks[is_written],
            np.log(chances @ self._folding + _TINY),
        )

    @cached_property
    def _folding(self) -> np.ndarray:
        forms = map(compared_form, self._characters)
        numbers = [1 + _COMPARED.index(form) if len(form) == 1 else 0 for form in forms]
        return np.eye(1 + len(_COMPARED), dtype=np.float32)[numbers]


def _as_input(ink: np.ndarray) -> np.ndarray:
    return np.stack([1 - ink.astype(np.float32) / 127.5] * 3)[None]


def _session(name: str) -> onnxruntime.InferenceSession:
    """RapidOCR's own loader is not used: it gives no letter's chances, and would download a file that it missed."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(str(files("rapidocr") / "models" / name), options, ["CPUExecutionProvider"])
