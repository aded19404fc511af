"""Each FCE candidate wrote two answers in one sitting, so any change that is called between them is a false alarm."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import hubmodels
from hubmodels.assessment import progress
from hubmodels.assessment.progress import ALL_ERRORS, ERRORS, LEVEL, SCORE, History, Measure, Reading, Work
from hubmodels.core.scales import TRAITS
from hubmodels.metrics.figures import share, table
from hubmodels.training.data.corpora import find_files

_SCORED_CANDIDATES = 30
Answers = Sequence[dict[str, Any]]


def _candidates(data: Path, part: str) -> list[Answers]:
    answers: dict[str, list[dict[str, Any]]] = {}
    for line in find_files(data / "gec/fce", f"fce[.-]{part}.json")[0].read_bytes().splitlines():
        answer = json.loads(line)
        answers.setdefault(answer["id"], []).append(answer)
    return [found for found in answers.values() if len(found) == 2]


def _errors(answers: Answers) -> History:
    """The examiners' marks, with FCE's codes for rules."""
    counts = [Counter(edit[3] for edit in answer["edits"][0][1]) for answer in answers]
    for count in counts:
        count[ALL_ERRORS] = count.total()
    words = [len(answer["text"].split()) for answer in answers]
    return {
        Measure(ERRORS, code): {n: Reading(100 * counts[n][code] / words[n], words[n]) for n in (0, 1)}
        for code in counts[0] | counts[1]
    }


def _marks(candidates: Sequence[Answers]) -> list[History]:
    texts = ({answers[n]["id"]: answers[n]["text"] for answers in candidates[:_SCORED_CANDIDATES]} for n in (0, 1))
    term = [Work("", {r.id: r for r in hubmodels.assess(found, only="cefr,scores")}, TRAITS) for found in texts]
    return list(progress.histories(term).values())


def results(data: Path) -> str:
    candidates, rows = _candidates(data, "dev"), []
    for name, histories in (("Error rates", list(map(_errors, candidates))), ("Level and scores", _marks(candidates))):
        changes = list(map(progress.student_changes, histories))
        called = [any(change.is_real for change in found) for found in changes]
        # Half a level, half a point, or one error in 100 words.
        naive = [
            any(abs(c.after - c.before) >= (1 if c.measure.kind == ERRORS else 0.5) for c in found) for found in changes
        ]
        rows.append((name, len(histories), share(called), share(naive)))
    return table(("Measures", "Students", "Told of a change, %", "By a fixed threshold, %"), rows)


def noise(data: Path) -> str:
    """Checks the constants in `progress` on the training candidates. Where they fit, the last two rows are near 1."""
    candidates, ratios = _candidates(data, "train"), {name: list[float]() for name in (ALL_ERRORS, ERRORS)}
    for history in map(_errors, candidates):
        for measure, readings in history.items():
            first, second = (reading.value * reading.words / 100 for reading in readings.values())
            part = readings[1].words / (readings[0].words + readings[1].words)
            if first + second >= 5:
                ratio = (second - (first + second) * part) ** 2 / ((first + second) * part * (1 - part))
                ratios[ALL_ERRORS if measure.name == ALL_ERRORS else ERRORS].append(ratio)
    rows = [(f"dispersion of {name}", f"{fmean(found):.2f}") for name, found in ratios.items()]
    pairs = [
        (measure, list(readings.values())) for history in _marks(candidates) for measure, readings in history.items()
    ]
    for kind in (LEVEL, SCORE):
        squares = [
            (a.value - b.value) ** 2 / (a.deviation**2 + b.deviation**2) for m, (a, b) in pairs if m.kind == kind
        ]
        rows.append((f"{kind}: noise found, over noise assumed", f"{fmean(squares) ** 0.5:.2f}"))
    return table(("Constant", "Value"), rows)
