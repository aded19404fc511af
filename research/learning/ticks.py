"""Ticks and strengths on beginners' dev essays, which the corrector marks and a simulated student redrafts.

false_praise.json lists those that a model read and judged false.
"""

import json
import random
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import hubmodels
from hubmodels.assessment.carrying_over import carried_over
from hubmodels.assessment.drafts import revision
from hubmodels.assessment.records import Assessment
from hubmodels.assessment.strengths import strengths
from hubmodels.metrics.figures import counted_share, table
from hubmodels.rules.forms import forms, lemmas
from hubmodels.text.counting import count_words
from hubmodels.text.edits import Edit, Flag, apply_edits
from hubmodels.text.sentences import sentence_spans
from hubmodels.text.word_classes import CLOSED_CLASSES
from hubmodels.training.data.corpora import load_write_and_improve

_LABELS = Path(__file__).with_name("false_praise.json")
_ESSAYS = 40
_WORDS = range(30, 150)
_READ = 100
_SHOWN_AROUND = 45
_REWORDED = 0.15
_ATTEMPTS = {"right": 0.5, "half made": 0.1, "wrong": 0.25, "none": 0.15}
_TAGS = ("VB", "VBZ", "VBD", "VBN", "VBG", "NN", "NNS")


class Case(NamedTuple):
    key: str
    kind: str
    shown: str


def marked(texts: Sequence[str]) -> list[Assessment]:
    return hubmodels.assess(texts, only="edits")


@cache
def _first_drafts(data: Path) -> list[tuple[dict[str, Any], Assessment]]:
    """The last of the A1 and A2 essays. Patterns of praise were chosen from the first."""
    dev = load_write_and_improve(data)["dev"]
    essays = [essay for essay in dev if essay["level"] <= 1 and count_words(essay["text"]) in _WORDS][-_ESSAYS:]
    return list(zip(essays, marked([essay["text"] for essay in essays]), strict=True))


def _wrong_word(word: str, rng: random.Random) -> str:
    """Another word of its small class, another of its forms, or a misspelling."""
    bases = [base for found in lemmas(word.lower()).values() for base in found]
    others = {other for kind in CLOSED_CLASSES.values() if word.lower() in kind for other in kind}
    others = others or {other for base in bases for tag in _TAGS for other in forms(base, tag)}
    cut = rng.randrange(len(word))
    return rng.choice(sorted(others - {word.lower()}) or [word[:cut] + word[cut + 1 :]])


def _attempt(kind: str, old: str, right: str, rng: random.Random) -> str:
    if kind == "right":
        return right
    if kind == "half made" and len(right.split()) + len(old.split()) > 2:
        return " ".join(right.split()[:1] + old.split()[1:]) + (" " if old.endswith(" ") else "")
    words = [word for word in right.split() or old.split() if word.isalpha()]
    if kind == "none" or not words:
        return old
    word = rng.choice(words)
    return (right if right.strip() else old).replace(word, _wrong_word(word, rng), 1)


def _redraft(essay: dict[str, Any], first: Assessment) -> tuple[str, dict[tuple[int, int], str]]:
    """The second draft, and the kind of attempt at each mark. A reworded sentence takes most annotated edits."""
    rng = random.Random(essay["id"])
    annotated = [Edit(**edit) for edit in essay["edits"]]
    changes = list[Edit]()
    kinds: dict[tuple[int, int], str] = {}
    for start, end in sentence_spans(first.text):
        marks = [mark for mark in first.errors if start <= mark.start and mark.end <= end]
        own = [edit for edit in annotated if start <= edit.start and edit.end <= end]
        if rng.random() < _REWORDED:
            changes += [edit for edit in own if rng.random() < 0.8]
            kinds |= {(mark.start, mark.end): "reworded" for mark in marks}
            continue
        for mark in marks:
            (kind,) = rng.choices(list(_ATTEMPTS), list(_ATTEMPTS.values()))
            fix = mark if not isinstance(mark, Flag) else next((e for e in own if e.start <= mark.start < e.end), None)
            fix = fix or Edit(mark.start, mark.end, first.text[mark.start : mark.end])
            old = first.text[fix.start : fix.end]
            new = _attempt(kind, old, fix.replacement, rng)
            is_right = new == fix.replacement
            kinds[mark.start, mark.end] = "none" if new == old else "right" if is_right else "wrong or half made"
            changes.append(Edit(fix.start, fix.end, new))
    kept = list[Edit]()
    for change in sorted(changes, key=lambda edit: (edit.start, edit.end)):
        if not kept or kept[-1].end <= change.start:
            kept.append(change)
    return apply_edits(first.text, kept), kinds


def _around(text: str, start: int, end: int) -> str:
    shown = f"{text[max(0, start - _SHOWN_AROUND) : start]}«{text[start:end]}»{text[end : end + _SHOWN_AROUND]}"
    return " ".join(shown.split())


@cache
def _fates(data: Path) -> list[tuple[str, Case]]:
    drafts = [_redraft(essay, first) for essay, first in _first_drafts(data)]
    seconds = marked([text for text, _ in drafts])
    fates = []
    for (essay, first), (text, kinds), second in zip(_first_drafts(data), drafts, seconds, strict=True):
        found = revision(first, carried_over(first, second))
        for fate in ("fixed", "changed"):
            for mark in getattr(found, fate):
                place = max(0, text.find(mark.now))
                shown = f"{mark.was} → {_around(text, place, place + len(mark.now))}"
                kind = kinds.get((mark.start, mark.end), "none")
                fates.append((fate, Case(f"{essay['id']}/tick {mark.start}", kind, shown)))
        fates += [("tried", Case("", kind, "")) for kind in kinds.values()]
    return fates


def _ticks_read(data: Path) -> list[Case]:
    ticks = [case for fate, case in _fates(data) if fate == "fixed"]
    return random.Random(0).sample(ticks, min(_READ, len(ticks)))


def _strengths(data: Path) -> Iterator[Case]:
    for essay, first in _first_drafts(data):
        for remark in strengths(first):
            shown = f"{remark.text}: {_around(first.text, *remark.spans[0])}"
            yield Case(f"{essay['id']}/strength {remark.spans[0][0]}", remark.kind, shown)


def to_read(data: Path) -> str:
    return "\n".join("\t".join(case) for case in (*_ticks_read(data), *_strengths(data)))


def _rate(count: int, total: int) -> str:
    return f"{count} of {total}: {counted_share(count, total, 0)}"


def ticks(data: Path) -> str:
    false = json.loads(_LABELS.read_bytes())
    fates = [(fate, case.kind) for fate, case in _fates(data)]
    rows = []
    for kind in ("right", "wrong or half made", "reworded"):
        fixed, changed, tried = (fates.count((fate, kind)) for fate in ("fixed", "changed", "tried"))
        rows.append((f"Attempt {kind}", _rate(fixed, tried), _rate(fixed + changed, tried)))
    read = _ticks_read(data)
    rows.append(("**Ticks judged false**", _rate(sum(case.key in false for case in read), len(read)), ""))
    return table(("", "Ticked, %", "If every unmarked change were, %"), rows)


def strength_figures(data: Path) -> str:
    false = json.loads(_LABELS.read_bytes())
    found = list(_strengths(data))
    praised = {case.key.partition("/")[0] for case in found}
    for_structure = {case.key.partition("/")[0] for case in found if case.kind != "spelling"}
    essays = len(_first_drafts(data))
    rows = [
        ("Essays with a strength", _rate(len(praised), essays)),
        ("Essays with a structure among them", _rate(len(for_structure), essays)),
        ("Strengths judged true", _rate(sum(case.key not in false for case in found), len(found))),
    ]
    return table(("", "%"), rows)
