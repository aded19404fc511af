"""What in a submission is not the student's own writing: the task, a cover block, and references."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import median
from typing import NamedTuple

import regex

from hubmodels.assessment.records import Assessment
from hubmodels.documents import Document
from hubmodels.text.citations import cited_quotations, reference_lists
from hubmodels.text.edits import Edit, Flag, apply_edits
from hubmodels.text.lexicon import zipf
from hubmodels.text.oddities import words_of
from hubmodels.text.screening import size_refusal
from hubmodels.text.sentences import Span, sentence_spans

_MIN_SHARERS = 3
# Anything shorter, such as "Dear Sir or Madam", students write alike by themselves.
_MIN_SHARED_WORDS = 8
_MIN_QUOTED_WORDS = 4
# With less of their own than this, the texts are copies or versions of one essay.
_MIN_OWN_WORDS = 15
_COVER_LINES = 12
_COVER_LINE_WORDS = 8
_COVER_LINE_CHARACTERS = 200
_EVERYDAY_ZIPF = 5.0
_LINE = regex.compile(r"\S[^\r\n]*")
_CLAUSE = regex.compile(r"\S.*?(:(?=\s)|$)", regex.DOTALL)
# Matched backwards from a sentence's start.
_BULLET = regex.compile(r"(?r)(?<=^|[\r\n])[^\w\r\n]*(\w{1,2}[.)][ \t]+)?")
_LABELS = (
    r"(student'?s? |full |first |last |family |teacher'?s? )?name|surname|(student|candidate)( id| number| no\.?)?|id"
    r"|(due )?date|class|group|form|year|course|module|section|period|teacher|instructor|tutor|professor|assignment"
)
_LABELLED = regex.compile(rf"\W*({_LABELS})\**\s*([:：\t](?P<value>.*)|_{{3,}}.*|$)", regex.IGNORECASE)
_TURN = regex.compile(r"\W{0,4}(\p{L}[\p{L}. ]{0,30}?)\**: *\**\s*\S")
_WORD_COUNT = regex.compile(
    r"\W*((total )?word ?count|(number|no\.?) of words|(total )?words)\W*(\d[\d,]*( words)?)?\W*|\W*\d[\d,]* words\W*",
    regex.IGNORECASE,
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(st|nd|rd|th)?"
_DATE = regex.compile(
    rf"(\w+day,? )?(\d{{1,4}}[./-]\d\d?[./-]\d{{1,4}}|({_DAY} (of )?{_MONTH}|{_MONTH} {_DAY})(,? \d{{4}})?)\.?", regex.I
)


class _Sentence(NamedTuple):
    start: int
    end: int
    words: str


class SharedPassage(NamedTuple):
    """Text that a number of `essays` have word for word. It is copied, or it is the task."""

    text: str
    essays: int


def with_templates_set_aside(documents: Sequence[Document], prompt: str | None) -> list[Document]:
    """Sets aside each document's cover block and references, and what it repeats of the `prompt`."""
    asked = f" {' '.join(words_of(prompt or ''))} "

    def set_aside(document: Document) -> tuple[Span, ...]:
        sentences = _sentences(document.text) if prompt else []
        task = _passages(document.text, sentences, lambda words: f" {words} " in asked, _MIN_QUOTED_WORDS)
        return _merged([*_cover(document), *task, *reference_lists(document.text)])

    return [replace(d, set_aside=set_aside(d)) if _is_readable(d) else d for d in documents]


def shared_passages(documents: Sequence[Document], prompt: str | None) -> list[SharedPassage]:
    """What most of the class has word for word, and the `prompt` lacks. The commonest comes first."""
    spellings: dict[tuple[str, ...], list[str]] = {}
    for passages in shared_text(with_templates_set_aside(documents, prompt)):
        for passage in passages:
            spellings.setdefault(tuple(words_of(passage)), []).append(passage)
    found = (SharedPassage(texts[0], len(texts)) for texts in spellings.values())
    return sorted(found, key=lambda passage: -passage.essays)


def shared_text(documents: Sequence[Document]) -> list[list[str]]:
    """For each document, the passages of its own text that most of the class has too."""
    texts = [document.own_text if _is_readable(document) else "" for document in documents]
    sentences = list(map(_sentences, texts))
    shared = _shared(sentences)
    return [
        [text[start:end] for start, end in _passages(text, own, shared.__contains__, _MIN_SHARED_WORDS)]
        for text, own in zip(texts, sentences, strict=True)
    ]


def leave_template_alone(record: Assessment) -> None:
    """Takes every mark off the text that was set aside, and off cited quotations."""
    spans = [*record.set_aside, *cited_quotations(record.text)]

    def is_own(place: Edit | Flag) -> bool:
        return not any(start < place.end and place.start < end for start, end in spans)

    if spans:
        record.edits = list(filter(is_own, record.edits))
        record.flags = list(filter(is_own, record.flags))
        # The corrector saw line breaks where text was set aside.
        record.corrected = apply_edits(record.text, record.edits)


def _is_readable(document: Document) -> bool:
    return not document.problem and not size_refusal(document.text) and bool(document.text.strip())


def _sentences(text: str) -> list[_Sentence]:
    """A colon ends one too, as an answer can follow its label on the same line."""
    spans = (part.span() for span in sentence_spans(text) for part in _CLAUSE.finditer(text, *span))
    found = (_Sentence(start, end, " ".join(words_of(text[start:end]))) for start, end in spans)
    return [sentence for sentence in found if sentence.words]


def _shared(essays: Sequence[Sequence[_Sentence]]) -> set[str]:
    distinct = {frozenset(sentence.words for sentence in essay) for essay in essays if essay}
    users = Counter(words for essay in distinct for words in essay)
    shared = {words for words, count in users.items() if count >= _MIN_SHARERS and 2 * count > len(distinct)}
    own = [sum(len(words.split()) for words in essay if users[words] == 1) for essay in distinct if essay & shared]
    return shared if own and median(own) >= _MIN_OWN_WORDS else set()


def _passages(
    text: str, sentences: Sequence[_Sentence], is_given: Callable[[str], bool], min_words: int
) -> Iterator[Span]:
    """Runs of given sentences that start a line. Inside a paragraph, or written again, they are the student's."""
    first = {sentence.words: sentence.start for sentence in reversed(sentences)}
    runs = groupby(sentences, lambda sentence: first[sentence.words] == sentence.start and is_given(sentence.words))
    for run in (list(group) for given, group in runs if given):
        for place, sentence in enumerate(run):
            if (start := _line_start(text, sentence.start)) is not None:
                if sum(len(later.words.split()) for later in run[place:]) >= min_words:
                    yield start, run[-1].end
                break


def _line_start(text: str, start: int) -> int | None:
    """Where the line starts, if only a bullet or a number comes before `start` on it."""
    found = _BULLET.match(text, 0, start)
    return found.start() if found else None


def _cover(document: Document) -> Iterator[Span]:
    """Short lines at the top, down to the last that gives a name, a date or the like; and a count at the end."""
    lines = list(_LINE.finditer(document.text))
    speakers = _speakers(lines)
    end = 0
    awaits_value = False
    for place, line in enumerate(lines[:_COVER_LINES]):
        written = line[0].strip()
        if len(written) > _COVER_LINE_CHARACTERS or _speaker(written) in speakers:
            break
        labelled = _LABELLED.fullmatch(written)
        is_dated = _DATE.fullmatch(written)
        words = len(written.split())
        is_sentence = words > 2 and written.endswith((".", "!", "?", ",")) and not is_dated
        if words > _COVER_LINE_WORDS * (2 if labelled else 1) or (is_sentence and (not labelled or words > 5)):
            break
        # A date alone may open a letter or a diary, and a bare word such as "Teacher" may be a title.
        is_label = (
            labelled and (place or not written.isalpha() or written.casefold() == "name")
        ) or _WORD_COUNT.fullmatch(written)
        if (
            is_label
            or _names_writer(written, document)
            or (is_dated and place)
            or (awaits_value and words <= 4 and not is_sentence)
        ):
            end = line.end()
        # In a table, a label and its value are separate lines.
        awaits_value = bool(is_label) and not regex.search(r"[\d_]|[:：\t]\s*\S", written)
    if end:
        yield lines[0].start(), end
    last = lines[-1][0]
    if len(last) <= _COVER_LINE_CHARACTERS and _WORD_COUNT.fullmatch(last) and regex.search(r"\d", last):
        yield lines[-1].span()


def _speakers(lines: Sequence[regex.Match[str]]) -> set[str]:
    """Those of a dialogue. "Teacher:" and "Student:" label a cover's lines too, but only once, and before a name."""
    turns = [(speaker, line[0].rstrip()) for line in lines if (speaker := _speaker(line[0]))]
    counts = Counter(speaker for speaker, _ in turns)
    return {speaker for speaker, line in turns if counts[speaker] > 1 or _is_speech(line.partition(":")[2])}


def _speaker(line: str) -> str:
    found = _TURN.match(line)
    return found[1].casefold() if found else ""


def _is_speech(said: str) -> bool:
    return said.endswith(("?", "!")) or (said.endswith(".") and not said.istitle() and not regex.search(r"\d", said))


def _names_writer(line: str, document: Document) -> bool:
    """A file's name may be the writer's, or the essay's title."""
    words = words_of(line)
    if len(words) < 2 or sorted(words) != sorted(words_of(document.name or document.id)):
        return False
    return bool(document.name) or (line.istitle() and max(map(zipf, words)) < _EVERYDAY_ZIPF)


def _merged(spans: Sequence[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return tuple(merged)
