"""Which rules a class broke, and exercises on them from its own sentences."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from itertools import accumulate

from rapidfuzz.distance import Postfix, Prefix

from hubmodels.assessment.records import Assessment
from hubmodels.reports.feedback import Example, example_of
from hubmodels.reports.focus import MECHANICS, Topic, is_in_focus, sureness, topics_of
from hubmodels.reports.options import SheetOptions
from hubmodels.reports.practice import Exercise
from hubmodels.text.edits import Edit, apply_edits
from hubmodels.text.lexicon import can_suggest, is_ordinary_word, is_word
from hubmodels.text.parsing import parse
from hubmodels.text.sentences import sentence_spans

_RULES_TAUGHT = 4
_MOST_ON_MECHANICS = 2
_ITEMS_FOR_A_RULE = 8
_ITEMS_FROM_AN_ESSAY = 2
_CANDIDATES_KEPT = 40
# Past this, an item is taken only to give a rule its first few.
_LOW_RISK, _FEWEST_ITEMS = 4.5, 4
_ITEM_WORDS, _ITEM_CHARACTERS = range(4, 23), 250
_PLAIN_SENTENCES = re.compile(r"[A-Z](?:[A-Za-z\d'-]|[,;:.?!]? )*[.?!]")
_LEANS_ON_ANOTHER = re.compile(r"(And|But|So|Or|Because|Which|Like|Such)\b")
_NOT_PERSONAL = frozenset(
    "I I'm I've I'll I'd TV English Spanish French German Chinese Japanese Italian Arabic American British Internet "
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March July September October "
    "November December Christmas".split()
)
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")


@dataclass(frozen=True)
class Item(Exercise):
    """`risk` grows with the chance that the sentence still has an error that nobody marked."""

    owner: str
    risk: float

    @property
    def id(self) -> str:
        return hashlib.sha256(f"{self.question}|{self.answer}".encode("utf-8", "replace")).hexdigest()[:6]


@dataclass
class Need:
    """How many times each essay, by its id, broke one rule."""

    topic: Topic
    example: Example
    counts: dict[str, int] = field(default_factory=dict)
    candidates: list[Item] = field(default_factory=list)


@dataclass(frozen=True)
class Part:
    topic: Topic
    find_and_fix: list[Item]
    gap_fill: list[Item]


class Lesson:
    """Keeps counts and the likeliest sentences, not the essays."""

    def __init__(self) -> None:
        self._needs: dict[str, Need] = {}
        self._names: set[str] = set()

    def add(self, record: Assessment) -> None:
        self._names.update(_WORD.findall(f"{record.name or record.id}".casefold()))
        items = dict(_items(record))
        for topic in topics_of(record):
            example = example_of(record.text, topic.marks[0])
            need = self._needs.setdefault(topic.key, Need(topic, example))
            need.example = max(need.example, example, key=lambda found: sureness(found.place))
            need.counts[record.id] = len(topic.marks)
            own = nsmallest(2 * _ITEMS_FROM_AN_ESSAY, (items[m] for m in topic.marks if m in items), _risk)
            need.candidates = nsmallest(_CANDIDATES_KEPT, [*need.candidates, *own], _risk)

    @property
    def needs(self) -> list[Need]:
        """By how many students broke each rule. Marks that no rule explains come last."""
        return sorted(self._needs.values(), key=lambda n: (not n.topic.rule, -len(n.counts), -sum(n.counts.values())))

    def parts(self, options: SheetOptions) -> list[Part]:
        """With every item, ticked or not: leaving one out must not bring in another that the teacher has not seen."""
        parts, used = list[Part](), set[str]()
        for need in self.needs:
            if options.focus and not is_in_focus(need.topic, options.focus):
                continue
            mechanics = sum(part.topic.code in MECHANICS for part in parts)
            is_more_of_same = not options.focus and need.topic.code in MECHANICS and mechanics >= _MOST_ON_MECHANICS
            if len(parts) < _RULES_TAUGHT and not is_more_of_same and (items := self._chosen(need.candidates, used)):
                parts.append(Part(need.topic, items[::2], items[1::2]))
        return parts

    def _chosen(self, candidates: Sequence[Item], used: set[str]) -> list[Item]:
        """A sentence is used once in the lesson, or one item would be another's key."""
        chosen, owners, fixes = list[Item](), Counter[str](), Counter[str]()
        most_of_one = max(_ITEMS_FROM_AN_ESSAY, _ITEMS_FOR_A_RULE // max(1, len({item.owner for item in candidates})))
        for item in candidates:
            fix = f"{item.wrong}|{item.right}".casefold()
            is_fresh = item.answer not in used and owners[item.owner] < most_of_one and fixes[fix] < 3
            room = _ITEMS_FOR_A_RULE if item.risk <= _LOW_RISK else _FEWEST_ITEMS
            if len(chosen) < room and is_fresh and self._is_whole_and_nameless(item):
                chosen.append(item)
                used.add(item.answer)
                owners[item.owner] += 1
                fixes[fix] += 1
        return chosen

    def _is_whole_and_nameless(self, item: Item) -> bool:
        """Mark and Rose are words too, so a sentence's first word needs the parser."""
        doc = parse(item.answer).doc
        capitalised = {word.casefold() for word in _WORD.findall(f"{item.question} {item.answer}") if word.istitle()}
        has_name = any(token.pos_ == "PROPN" and token.text not in _NOT_PERSONAL for token in doc)
        is_whole = all(token.pos_ in ("VERB", "AUX") for token in doc if token.dep_ == "ROOT")
        return is_whole and not has_name and self._names.isdisjoint(capitalised - {"i", "a"})


def _risk(item: Item) -> float:
    return item.risk


def _items(record: Assessment) -> Iterator[tuple[Edit, Item]]:
    """Each edit, undone alone in its corrected sentence."""
    corrected, edits = apply_edits(record.own_text, record.edits), record.edits
    shifts = [0, *accumulate(len(edit.replacement) - (edit.end - edit.start) for edit in edits)]
    starts = [edit.start + shift for edit, shift in zip(edits, shifts, strict=False)]
    old_ends = [edit.end for edit in edits]
    places = [flag.start for flag in record.flags] + [comment.start for comment in record.comments]
    unmended = sorted(place + shifts[bisect_right(old_ends, place)] for place in places)
    sentences = sentence_spans(corrected)
    openings, endings = [start for start, _ in sentences], [end for _, end in sentences]
    density = len(record.errors) / max(1, len(record.text.split()))
    for edit, start in zip(edits, starts, strict=True):
        end = start + len(edit.replacement)
        # A new full stop needs the sentence after it.
        reach = end + 1 if edit.code == "RO" else end
        first, last = bisect_left(endings, start), bisect_right(openings, reach) - 1
        if first > last or endings[last] - openings[first] > _ITEM_CHARACTERS:
            continue
        left, right = min(start, openings[first]), max(end, endings[last])
        if bisect_left(unmended, left) < bisect_right(unmended, right) or not _is_usable(corrected[left:right]):
            continue
        others = bisect_right(starts, right) - bisect_left(starts, left) - 1
        risk = len(corrected[left:right].split()) / 10 + others / 2 + 8 * density + 2 * (1 - sureness(edit))
        parts = corrected[left:start], record.text[edit.start : edit.end], edit.replacement, corrected[end:right]
        item = Item(**vars(_widened(*parts)), owner=record.id, risk=risk)
        if item.wrong != item.right and all(map(can_suggest, _WORD.findall(item.wrong.lower()))):
            yield edit, item


def _is_usable(sentences: str) -> bool:
    """Short, whole, in decent English words, and with no capital that could be a name's."""
    flat = " ".join(sentences.replace("’", "'").split())
    if len(flat.split()) not in _ITEM_WORDS or not _PLAIN_SENTENCES.fullmatch(flat) or _LEANS_ON_ANOTHER.match(flat):
        return False
    for word in _WORD.finditer(flat):
        opens = word.start() == 0 or flat[word.start() - 2] in ".?!"
        is_small = word[0].islower() or (opens and word[0] == word[0].capitalize())
        is_common = is_small and is_word(word[0]) and is_ordinary_word(word[0])
        if not (word[0] in _NOT_PERSONAL or (is_common and can_suggest(word[0].lower()))):
            return False
    return not re.search(r"\d{5}| [,;:.?!]", flat)


def _widened(before: str, wrong: str, right: str, after: str) -> Exercise:
    """Both readings become whole words, so that either can fill a gap."""
    readings = [(before + middle + after).split() for middle in (wrong, right)]
    first = Prefix.similarity(*readings)
    last = Postfix.similarity(*(words[first:] for words in readings))
    if any(len(words) == first + last for words in readings):  # A word was added or dropped.
        first, last = (first, last - 1) if last else (max(0, first - 1), last)
    wrong, right = (" ".join(words[first : len(words) - last]) for words in readings)
    head, tail = readings[1][:first], readings[1][len(readings[1]) - last :]
    stop = right[-1] if right[-1:] in tuple(".,?!") and wrong.endswith(right[-1]) and " " not in wrong[-2:] else ""
    return Exercise(" ".join([*head, ""]), wrong.removesuffix(stop), right.removesuffix(stop), " ".join([stop, *tail]))
