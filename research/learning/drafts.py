"""Second drafts made from Write & Improve's own corrections, so that each mark's true fate is known."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hubmodels.assessment.carrying_over import carried_over
from hubmodels.assessment.drafts import revision
from hubmodels.assessment.records import FATES, Assessment
from hubmodels.metrics.figures import percent, table
from hubmodels.text.edits import Edit
from hubmodels.text.sentences import sentence_spans
from hubmodels.training.data.corpora import load_write_and_improve

_CUT = 0.1
_FIXED = 0.5


def _drafts(text: str, edits: Sequence[Edit], rng: random.Random) -> tuple[Assessment, Assessment, dict[str, str]]:
    """A tenth of the sentences are cut, half of the other errors are fixed, and the sentences are shuffled."""
    first = Assessment("", text)
    truth = {}
    sentences = []
    for start, end in sentence_spans(text):
        is_cut = rng.random() < _CUT
        written = ""
        position = start
        kept = []
        for edit in edits:
            old = text[edit.start : edit.end]
            if position <= edit.start and edit.end <= end and edit.replacement.strip() != old.strip():
                first.edits.append(edit)
                fate = "removed" if is_cut else "fixed" if rng.random() < _FIXED else "remaining"
                truth[edit.explanation] = fate
                written += text[position : edit.start]
                if fate == "remaining":
                    kept.append(_moved(edit, len(written) - edit.start))
                written += edit.replacement if fate == "fixed" else old
                position = edit.end
        if not is_cut:
            sentences.append((written + text[position:end], kept))
    rng.shuffle(sentences)
    second = Assessment("", "")
    for written, kept in sentences:
        second.edits += [_moved(edit, len(second.text)) for edit in kept]
        second.text += f"{written}\n\n"
    return first, second, truth


def _moved(edit: Edit, by: int) -> Edit:
    return replace(edit, start=edit.start + by, end=edit.end + by)


def _aligned(first: Assessment, second: Assessment) -> dict[str, str]:
    found = revision(first, carried_over(first, second))
    return {mark.explanation: fate for fate in reversed(FATES) for mark in getattr(found, fate)}


def _unaligned(first: Assessment, second: Assessment) -> dict[str, str]:
    """A correction that is not asked for again counts as made."""
    again = Counter((second.text[e.start : e.end], e.replacement) for e in second.edits)
    fates = {}
    for edit in first.edits:
        again[key := (first.text[edit.start : edit.end], edit.replacement)] -= 1
        fates[edit.explanation] = "remaining" if again[key] >= 0 else "fixed"
    return fates


def results(data: Path) -> str:
    rng = random.Random(0)
    cases = []
    for essay in load_write_and_improve(data)["dev"]:
        edits = [Edit(**edit, explanation=str(number), code="WW") for number, edit in enumerate(essay["edits"])]
        cases.append(_drafts(essay["text"], edits, rng))
    rows = []
    for name, method in (("Aligning the drafts", _aligned), ("Comparing the lists of corrections", _unaligned)):
        counts = []
        for first, second, truth in cases:
            said = method(first, second)
            fixed = [truth[mark] == "fixed" for mark, fate in said.items() if fate == "fixed"]
            counts.append((sum(said.get(m) == fate for m, fate in truth.items()), len(truth), sum(fixed), len(fixed)))
        right, marks, truly_fixed, called_fixed = zip(*counts, strict=True)
        shares = (
            percent(lambda a, b: a.sum() / b.sum(), *pair) for pair in ((right, marks), (truly_fixed, called_fixed))
        )
        rows.append((name, *shares))
    return table((f"{sum(marks):,} marks in {len(cases)} essays", "Right fate, %", "“Fixed” is true, %"), rows)
