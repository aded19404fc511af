"""Remarks on paragraphs, sentences, linking words, tone and length. Each states a count that a student can check.

They are written in words that an A2 reader knows.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from hubmodels.assessment.records import Remark
from hubmodels.text.counting import count_words, word_spans
from hubmodels.text.lexicon import is_word, suggest
from hubmodels.text.normalise import plain
from hubmodels.text.sentences import sentence_spans

_ONE_PARAGRAPH_WORDS = 180
_LONG_PARAGRAPH_WORDS = 250
_LONE_SENTENCES = 5
_LONG_SENTENCE_WORDS = 50
_SHORT_SENTENCE_WORDS = 8
_SHORT_SENTENCES = 5
# How many sentences in a row must share their first word, or their first two.
_SAME_STARTS = {2: 3, 1: 4}
_UNLINKED_SENTENCES = 5
_OVERUSE_PER_WORD = 0.015
_MOST_QUOTED = 4
_POINTER_WORDS = 5

_UNSPACED = re.compile(r"\S+")
_LINE_BREAK = re.compile(r"[\n\r\v\f\x85\u2028\u2029]")
# Learners leave out the space after a full stop, or put it before. The sentence has ended all the same.
_CRAMPED_STOP = re.compile(r"""(?<=[^\W\d_]{2}|.[\d )"”])[.!?]++["”]?(?=[^\W\d_])(?!(?:com|org|net|edu)\b)""")
_QUOTATION = re.compile(r'["“][^"“”\n]{1,400}["”]|^ *[-–—] .*', re.MULTILINE)
_LINKS = re.compile(
    r"\b(?:because|but|so|although|though|however|also|then|when(?:ever)?|while|whereas|if|unless|since|until|after"
    r"(?:wards?)?|before|first(?:ly)?|second(?:ly)?|third(?:ly)?|next|later|finally|lastly|therefore|thus|hence|yet"
    r"|moreover|furthermore|besides|instead|despite|otherwise|nevertheless|consequently|meanwhile|additionally|as|too"
    r"|which|who|where|why|another|example|instance|addition|conclusion|result|reason|hand|order|due|sum|overall"
    r"|anyway|actually|fact|once|suddenly|eventually|(?:un)?fortunately|even|still|spite|contrast|that|now|more|opinion)\b",
    re.IGNORECASE,
)
# The uses that are too many, and what else to try.
_OVERUSED = {
    "because": (6, "You can also use “since” or “as”."),
    "but": (6, "You can also use “however” or “although”."),
    "also": (5, "You can use “too” or “as well”, or no word."),
    "however": (4, "You can also use “but” or “although”."),
    "for example": (4, "You can also use “like” or “such as”."),
    "moreover": (3, "You can use “also”, or no word."),
    "furthermore": (3, "You can use “also”, or no word."),
}
_OVERUSED_OPENERS = {
    "then": "You can also use “Next”, “After that” or “Later”.",
    "and": "Often you can leave it out.",
    "so": "You can also use “That is why”, or leave it out.",
}
_OPENER_USES = 4
_CHATTY = {
    "gonna": "going to", "wanna": "want to", "gotta": "have to", "kinda": "a little", "dunno": "do not know",
    "cuz": "because", "coz": "because", "kid": "child", "kids": "children", "guy": "man", "guys": "people",
    "stuff": "things", "yeah": "yes", "ok": "all right", "okay": "all right", "lots of": "many, much",
    "tons of": "many, much", "a bunch of": "many", "awesome": "excellent",
    "thanks a lot": "thank you", "pls": "please", "plz": "please", "thx": "thank you", "btw": "also",
}  # fmt: skip
_CHATTY_WORD = re.compile(rf"(?<![\w'’-])(?<!\d )(?:{'|'.join(_CHATTY)})(?![\w'’-])", re.IGNORECASE)
# After any other word, 's may show an owner.
_SHORT_FORM = re.compile(
    r"\b(?:\w{1,20}(?:n['’´`]t|['’´`](?:m|re|ve|ll|d))"
    r"|(?:it|let|he|she|that|there|here|what|who|where|when|why|how)['’´`]s)\b",
    re.IGNORECASE,
)


class _Stretch(NamedTuple):
    start: int
    end: int
    words: list[str]
    first_character: str
    last_character: str


def remarks_on(
    text: str, *, is_formal: bool = False, fewest: int | None = None, most: int | None = None
) -> list[Remark]:
    """The most pressing first, and one of each kind. `fewest` and `most` are the task's limits, in words."""
    sentences = list(_sentences(text))
    paragraphs = _grouped(text, sentences)
    found = [
        _length(text, fewest, most),
        *(_tone(text) if is_formal else ()),
        _paragraphs(text, sentences, paragraphs),
        _long_sentence(sentences),
        next(filter(None, map(_short_sentences, paragraphs)), None),
        next(filter(None, map(_unlinked, paragraphs)), None),
        _same_start(text, sentences),
        _overused(text) or _overused_opener(sentences),
    ]
    return [remark for remark in found if remark]


def _stretch(text: str, start: int, end: int) -> _Stretch:
    piece = text[start:end]
    words = [piece[first:last] for first, last in word_spans(piece)]
    return _Stretch(start, end, words, piece.lstrip()[:1], piece.rstrip()[-1:])


def _sentences(text: str) -> Iterator[_Stretch]:
    for start, end in sentence_spans(text):
        stops = [stop.end() for stop in _CRAMPED_STOP.finditer(text, start, end)]
        stretches = (_stretch(text, *span) for span in zip([start, *stops], [*stops, end], strict=True))
        yield from (stretch for stretch in stretches if stretch.words)


def _grouped(text: str, sentences: Sequence[_Stretch]) -> list[list[_Stretch]]:
    """By paragraph."""
    groups: list[list[_Stretch]] = []
    for sentence in sentences:
        if not groups or _LINE_BREAK.search(text, groups[-1][-1].end, sentence.start):
            groups.append([])
        groups[-1].append(sentence)
    return groups


def _run(sentences: Sequence[_Stretch], key: Callable[[_Stretch], object], fewest: int) -> list[_Stretch]:
    """The longest run of sentences with the same true key, if it is long enough."""
    longest = max((list(run) for shared, run in groupby(sentences, key) if shared), key=len, default=[])
    return longest if len(longest) >= fewest else []


def _whole(run: Sequence[_Stretch]) -> list[list[int]]:
    return [[run[0].start, run[-1].end]]


def _length(text: str, fewest: int | None, most: int | None) -> Remark | None:
    words = word_spans(text)
    if most and len(words) > most:
        advice = f"You wrote {len(words)} words. The task asks for {most} or less. Make it shorter."
        return Remark("too-long", advice, [[words[most][0], len(text.rstrip())]])
    if words and fewest and len(words) < fewest:
        advice = f"You wrote {len(words)} words. The task asks for {fewest} or more. Add an example or a reason."
        return Remark("too-short", advice, [[words[-_POINTER_WORDS:][0][0], len(text.rstrip())]])
    return None


def _tone(text: str) -> Iterator[Remark]:
    """Quoted words, and lines of dialogue, are someone else's."""
    own = _QUOTATION.sub(lambda quotation: " " * len(quotation[0]), text)
    chatty = [word for word in _CHATTY_WORD.finditer(own) if word[0].lower() in _CHATTY and not _is_name(word)]
    if chatty:
        used = list(dict.fromkeys(word[0].lower() for word in chatty))[:_MOST_QUOTED]
        swaps = "; ".join(f"“{word}” → “{_CHATTY[word]}”" for word in used)
        spans = [list(word.span()) for word in chatty if word[0].lower() in used]
        yield Remark("informal-words", f"These words are for talking with friends, not for this task: {swaps}.", spans)
    if short := [word for word in _SHORT_FORM.finditer(own) if not own.startswith(" own", word.end())]:
        advice = "In this kind of writing, use full forms (“do not”, “I am”), not short ones."
        yield Remark("short-forms", advice, [list(word.span()) for word in short])


def _is_name(word: re.Match[str]) -> bool:
    """As in "my friend Guy"."""
    return word[0].istitle() and bool(re.search(r"[\w,] $", word.string[max(0, word.start() - 2) : word.start()]))


def _paragraphs(text: str, sentences: Sequence[_Stretch], groups: Sequence[list[_Stretch]]) -> Remark | None:
    """In hard-wrapped text, such as a PDF's, where a paragraph ends cannot be known."""
    if not sentences or any(_LINE_BREAK.search(text, sentence.start, sentence.end) for sentence in sentences):
        return None
    longest = max((_stretch(text, group[0].start, group[-1].end) for group in groups), key=lambda p: len(p.words))
    if len(groups) == 1 and len(longest.words) >= _ONE_PARAGRAPH_WORDS:
        advice = "Your text is all one paragraph. Start a new paragraph for each new idea."
        return Remark("one-paragraph", advice, _whole([longest]))
    if len(longest.words) >= _LONG_PARAGRAPH_WORDS:
        advice = f"This paragraph has {len(longest.words)} words. Start a new paragraph for each new idea."
        return Remark("long-paragraph", advice, _whole([longest]))
    lone = {group[0].start for group in groups if len(group) == 1 and _is_prose_line(text, group[0])}
    if run := _run(sentences, lambda sentence: sentence.start in lone, _LONE_SENTENCES):
        advice = f"These {len(run)} sentences each start a new line. Put sentences about one idea in one paragraph."
        return Remark("lone-sentences", advice, _whole(run))
    return None


def _is_prose_line(text: str, sentence: _Stretch) -> bool:
    """Not a greeting, a list's item, a line of dialogue, or a paragraph that only lacks its full stops."""
    line = text[text.rfind("\n", 0, sentence.start) + 1 : sentence.end].strip()
    return line[0].isalpha() and line[-1] in ".!?" and ":" not in line and 4 <= len(sentence.words) <= 30


def _long_sentence(sentences: Sequence[_Stretch]) -> Remark | None:
    longest = max(sentences, key=lambda sentence: len(sentence.words), default=None)
    if longest is None or len(longest.words) < _LONG_SENTENCE_WORDS:
        return None
    advice = f"This sentence has {len(longest.words)} words. Divide it into shorter sentences."
    return Remark("long-sentence", advice, _whole([longest]))


def _is_statement(sentence: _Stretch) -> bool:
    """A statement: not a heading, a greeting, a question or someone's speech."""
    return len(sentence.words) >= 3 and sentence.last_character == "." and sentence.first_character.isalpha()


def _short_sentences(sentences: Sequence[_Stretch]) -> Remark | None:
    run = _run(sentences, lambda s: _is_statement(s) and len(s.words) <= _SHORT_SENTENCE_WORDS, _SHORT_SENTENCES)
    advice = f"These {len(run)} sentences are all short. Join some with “and”, “but” or “because”."
    return Remark("short-sentences", advice, _whole(run)) if run else None


def _has_no_link(sentence: _Stretch) -> bool:
    """A misspelt linking word still links."""
    words = re.findall("[a-z]{1,20}", " ".join(sentence.words).lower())
    if not _is_statement(sentence) or words[:1] == ["and"] or _LINKS.search(" ".join(words)):
        return False
    return not any(_LINKS.search(suggest(word) or word) for word in words if not is_word(word))


def _unlinked(sentences: Sequence[_Stretch]) -> Remark | None:
    run = _run(sentences, _has_no_link, _UNLINKED_SENTENCES)
    advice = f"These {len(run)} sentences have no word like “because”, “but”, “so” or “then”. Use one to join ideas."
    return Remark("few-links", advice, _whole(run)) if run else None


def _same_start(text: str, sentences: Sequence[_Stretch]) -> Remark | None:
    for size, fewest in _SAME_STARTS.items():

        def opening(sentence: _Stretch, size: int = size) -> str:
            return plain(" ".join(sentence.words[:size])).lower() if len(sentence.words) > size else ""

        if run := _run(sentences, opening, fewest):
            shown = " ".join(run[0].words[:size])
            advice = f"These {len(run)} sentences all start with “{shown}”. Start some in a different way."
            return Remark("same-start", advice, [_first_words(text, sentence, size + 2) for sentence in run])
    return None


def _first_words(text: str, sentence: _Stretch, count: int) -> list[int]:
    return [sentence.start, list(_UNSPACED.finditer(text, sentence.start, sentence.end))[:count][-1].end()]


def _overused(text: str) -> Remark | None:
    """The words "because of" are another link, which the advice would not suit."""
    often = _OVERUSE_PER_WORD * count_words(text)
    uses = {word: list(re.finditer(rf"\b{word}\b(?!\s+of\b)", text, re.IGNORECASE)) for word in _OVERUSED}
    # The rarer a word is, the sooner it wears.
    excess = {word: len(uses[word]) / max(many, often * many / 6) for word, (many, _) in _OVERUSED.items()}
    word = max(excess, key=excess.__getitem__)
    advice = f"You use “{word}” {len(uses[word])} times. {_OVERUSED[word][1]}"
    return Remark("overused-link", advice, [list(use.span()) for use in uses[word]]) if excess[word] >= 1 else None


def _overused_opener(sentences: Sequence[_Stretch]) -> Remark | None:
    for word, advice in _OVERUSED_OPENERS.items():
        uses = [
            sentence
            for sentence in sentences
            if sentence.words[0].lower() == word and sentence.first_character.isalpha()
        ]
        if len(uses) >= max(_OPENER_USES, len(sentences) / 6):
            spans = [[sentence.start, sentence.start + len(word)] for sentence in uses]
            return Remark("overused-link", f"{len(uses)} sentences start with “{word.title()}”. {advice}", spans)
    return None
