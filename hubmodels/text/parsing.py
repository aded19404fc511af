"""One spaCy parse per text, tied to offsets in the untouched original."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from hubmodels.text.normalise import plain
from hubmodels.text.packed_map import PackedMap
from hubmodels.text.sentences import sentence_spans
from hubmodels.text.spacy_model import SPACY_MODEL, spacy_model_folder

# Substitutions that keep every offset. spaCy's tokenizer is quadratic in a word's length.
_SAME_LENGTH = str.maketrans("‘’´`", "''''")
_SURROGATE = re.compile("[\ud800-\udfff]")
_ENDLESS_WORD = re.compile(r"(?<!\S)(\S{100})(\S+)")


@dataclass(frozen=True)
class ParsedText:
    """`doc` has no whitespace tokens; `starts` and `ends` place each of its tokens in `text`."""

    text: str
    doc: Doc
    starts: list[int]
    ends: list[int]

    def token_range(self, start: int, end: int) -> tuple[int, int]:
        """The tokens that overlap a span of characters."""
        first = bisect_right(self.ends, start)
        return first, max(first, bisect_left(self.starts, end))


@cache
def english() -> Language:
    source = SPACY_MODEL if spacy.util.is_package(SPACY_MODEL) else spacy_model_folder()
    # The 700,000 strings are only the names of the vectors, which are looked up by hash.
    nlp = spacy.load(source, exclude=["senter", "strings"], disable=["ner"])
    nlp.vocab.vectors.key2row = PackedMap(nlp.vocab.vectors.key2row)
    return nlp


def entity_recogniser() -> Callable[[Doc], Doc]:
    """Kept out of the usual parse, which it would slow by a third."""
    return english().get_pipe("ner")


def parse(text: str) -> ParsedText:
    """Texts go one by one: in a batch, rounding would let a neighbour change a close parse."""
    tokenised = tokenise(text)
    english()(tokenised.doc)
    return tokenised


def tokenise(text: str) -> ParsedText:
    nlp = english()
    safe = _SURROGATE.sub("?", text.translate(_SAME_LENGTH))
    safe = _ENDLESS_WORD.sub(lambda word: word[1] + " " * len(word[2]), safe)
    words, starts, ends = [], [], []
    opens_sentence: list[bool | int | None] = []
    for start, end in sentence_spans(text):
        tokens = [token for token in nlp.tokenizer(safe[start:end]) if plain(token.text)]
        words += [plain(token.text) for token in tokens]
        starts += [start + token.idx for token in tokens]
        ends += [start + token.idx + len(token) for token in tokens]
        opens_sentence += [index == 0 or None for index in range(len(tokens))]
    spaces = [text[end : end + 1].isspace() for end in ends]
    return ParsedText(text, Doc(nlp.vocab, words, spaces, sent_starts=opens_sentence), starts, ends)
