"""Correction benchmarks. They are tokenised and users' text is not, so both conversions live here."""

import random
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hubmodels.core.errors import InputError
from hubmodels.metrics.m2 import Annotated, parse_block, split_blocks
from hubmodels.text.edits import Edit, apply_edits
from hubmodels.training.data.corpora import find_files, load_write_and_improve, read_json_lines

M2_FILES = {
    "conll2013": "conll2013/official-preprocessed.m2",
    "conll2014": "conll2014/official-2014.combined.m2",
    "conll2014-10": "conll2014/10-annotators.m2",
    "cweb-g": "cweb/CWEB-G.dev.m2",
    "cweb-s": "cweb/CWEB-S.dev.m2",
    **{f"wi-{level}": f"wi/m2/{level}.dev.gold.bea19.m2" for level in "ABC"},
}
_LEANS_BACK = re.compile(r"[.,;:!?%)\]”]+|n['’]t|['’](?:s|re|ve|ll|d|m)|''", re.IGNORECASE)
_LEANS_FORWARD = ("(", "[", "$", "£", "“", "``")
_BOUNDARY = (
    r"""(?<=\S)(?=[;!?%()"]|[,:](?!\d)|(?<!\.)\.+(?:\s|$)|n't\b|'(?:s|re|ve|ll|d|m)\b|(?<=s)'(?:\s|$))|(?<=[("])"""
)
_HYPHEN_BOUNDARY = r"|(?<=[a-z])(?=-[a-z])|(?<=[a-z]-)(?=[a-z])"


@dataclass(frozen=True)
class Untokenised:
    """Natural text, with the place of each of the benchmark's tokens."""

    text: str
    tokens: Sequence[str]
    starts: Sequence[int]
    ends: Sequence[int]
    splits_hyphens: bool

    def tokens_at(self, start: int, end: int) -> range:
        """Those that a span overlaps. An empty span counts against the next token, or the last."""
        first = min(bisect_right(self.ends, start), len(self.tokens) - 1)
        return range(first, max(first + 1, bisect_left(self.starts, end)))

    def tokenised(self, edits: Sequence[Edit]) -> str:
        """The corrected sentence. Tokens that no edit touches stay exactly as the benchmark has them."""
        groups: list[tuple[int, int, list[Edit]]] = []
        for edit in edits:
            if (self.text[edit.start : edit.end] + edit.replacement).strip():
                first, stop = bisect_right(self.ends, edit.start), bisect_left(self.starts, edit.end)
                if edit.replacement == "-" and not self.splits_hyphens:  # It joins the tokens on either side.
                    first, stop = bisect_left(self.ends, edit.start), bisect_right(self.starts, edit.end)
                if groups and first < groups[-1][1]:
                    first, _, earlier = groups.pop()
                    groups.append((first, stop, [*earlier, edit]))
                else:
                    groups.append((first, stop, [edit]))
        output, position = list[str](), 0
        boundary = re.compile(_BOUNDARY + _HYPHEN_BOUNDARY * self.splits_hyphens, re.IGNORECASE)
        for first, stop, group in groups:
            start, end = min([group[0].start, *self.starts[first:stop]]), max([group[-1].end, *self.ends[first:stop]])
            shifted = [replace(edit, start=edit.start - start, end=edit.end - start) for edit in group]
            output += [*self.tokens[position:first], boundary.sub(" ", apply_edits(self.text[start:end], shifted))]
            position = stop
        return " ".join(" ".join([*output, *self.tokens[position:]]).split())


def untokenise(tokens: Sequence[str], *, splits_hyphens: bool = False) -> Untokenised:
    text, starts, ends = "", [], []
    is_open, leans_forward = {'"': False, "'": False}, True
    for index, token in enumerate(tokens):
        leans_back, opens = bool(_LEANS_BACK.fullmatch(token)), token in _LEANS_FORWARD
        if token in is_open:
            is_possessive = token == "'" and not is_open[token] and text.endswith("s")
            opens = is_open[token] = not is_open[token] and not is_possessive
            leans_back = not opens
        elif token == "-" and splits_hyphens and 0 < index < len(tokens) - 1:
            leans_back = opens = tokens[index - 1].isalnum() and tokens[index + 1].isalnum()
        text += "" if leans_back or leans_forward else " "
        starts.append(len(text))
        text += '"' if token in ("``", "''") else token
        ends.append(len(text))
        leans_forward = opens
    return Untokenised(text, tokens, starts, ends, splits_hyphens)


@dataclass(frozen=True)
class Benchmark:
    """JFLEG has `references`; the M2 benchmarks have `annotations`."""

    sentences: list[Untokenised]
    references: list[list[str]] = field(default_factory=list)
    annotations: list[Annotated] = field(default_factory=list)

    @property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    @property
    def sources(self) -> list[str]:
        return [" ".join(sentence.tokens) for sentence in self.sentences]

    def sample(self, size: int) -> "Benchmark":
        """Always the same sentences."""
        rows = random.Random(0).sample(range(len(self.sentences)), min(size, len(self.sentences)))
        columns: list[list[Any]] = [self.sentences, self.references, self.annotations]
        return Benchmark(*([column[row] for row in rows if column] for column in columns))

    def wrong_tokens(self, row: int) -> set[int]:
        """By the first annotator. A missing word counts against the next, as in MultiGED-2023."""
        annotated = self.annotations[row]
        spans = (
            range(edit.start, max(edit.end, edit.start + 1)) for edits in annotated.annotators[:1] for edit in edits
        )
        return {min(place, len(annotated.tokens) - 1) for span in spans for place in span}

    def tokenised(self, edits: Sequence[Sequence[Edit]]) -> list[str]:
        return [sentence.tokenised(found) for sentence, found in zip(self.sentences, edits, strict=True)]


def read_lines(path: Path) -> list[str]:
    return path.read_text("utf-8").removesuffix("\n").split("\n")


def load_jfleg(data: Path, part: str) -> Benchmark:
    source = find_files(data / "gec/jfleg", f"{part}.src")[0]
    references = zip(*(read_lines(source.with_suffix(f".ref{index}")) for index in range(4)), strict=True)
    return Benchmark([untokenise(line.split()) for line in read_lines(source)], list(map(list, references)))


def load_m2(data: Path, name: str, *, only_clean: bool = False) -> Benchmark:
    """`only_clean` keeps the sentences that every annotator left alone."""
    path = find_files(data / "gec", M2_FILES[name])[0]
    blocks = [parse_block(block) for block in split_blocks(path.read_text("utf-8"))]
    blocks = [block for block in blocks if not (only_clean and any(block.annotators))]
    by_spacy = not name.startswith("conll")
    return Benchmark([untokenise(block.tokens, splits_hyphens=by_spacy) for block in blocks], annotations=blocks)


def load_held_out(data: Path, part: str) -> Benchmark:
    """The tokenised sentences of those Write & Improve training essays that our split holds out as `part`."""
    wanted, blocks = set(load_write_and_improve(data)[part]["id"]), list[Annotated]()
    for level in "ABC":
        essays = read_json_lines(find_files(data / "gec/wi", f"{level}.train.json"))
        path = find_files(data / "gec/wi", f"{level}.train.gold.bea19.m2")[0]
        remaining = map(parse_block, split_blocks(path.read_text("utf-8")))
        # The M2 file names no essays, but has their letters in the same order.
        for essay in essays:
            letters = _letters(essay["text"])
            while letters > 0:
                block = next(remaining)
                letters -= _letters("".join(block.tokens))
                blocks += [block] * (essay["id"] in wanted)
            if letters:
                raise InputError(f"{path} does not follow its essays, from {essay['id']} on.")
    return Benchmark([untokenise(block.tokens, splits_hyphens=True) for block in blocks], annotations=blocks)


def _letters(text: str) -> int:
    return len(re.findall("[A-Za-z]", text))
