"""A seeded sample of the remarks on dev essays. false_remarks.json lists those that a model read and judged false."""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from scipy.stats import binomtest

from hubmodels.assessment.task_points import task_points
from hubmodels.assessment.whole_text import remarks_on
from hubmodels.metrics.figures import table, with_interval
from hubmodels.training.data.corpora import load_ellipse, load_fce, load_write_and_improve

_OF_EACH_KIND = 10
_LETTERS_FOR_A_TASK = 4
_SHOWN_AROUND = 30
# FCE does not give its tasks. These points are inferred from the training letters, which the pattern finds.
_TASKS = {
    "log cabin|tents": "Say when you can travel; Say which accommodation you prefer, and why; "
    "Choose two activities and say how good you are at them; Ask about clothes and money",
    "danny brook": "Complain that the actor was different; Say that the show started late; "
    "Mention the discounts on tickets; Say that the restaurant was closed; Ask for your money back",
    "fashion and leisure": "Thank him for the programme of the trip; Tell him about the fashion show; "
    "Explain why the students want to go; Suggest how the programme could be changed",
    "arts? festival": "Say what you thought of the festival; Say that the artists came from few countries; "
    "Complain about the size of the concert halls; Ask for more plays and films; Give your opinion of the ticket",
}


class Case(NamedTuple):
    kind: str
    key: str
    shown: str


def _sample(data: Path) -> list[Case]:
    kinds = dict[str, list[Case]]()
    letters = list(load_fce(data)["dev"])
    for number, essay in enumerate([*load_ellipse(data)["dev"], *load_write_and_improve(data)["dev"], *letters]):
        text = essay["text"]
        for remark in remarks_on(text, is_formal=True, fewest=140, most=400):
            reach = _SHOWN_AROUND * (remark.spans[0][1] - remark.spans[0][0] < _SHOWN_AROUND)
            words = " | ".join(text[max(0, start - reach) : end + reach] for start, end in remark.spans)
            case = Case(remark.kind, f"{essay['id']}/{number}/{remark.kind}", f"{remark.text} {words!r}")
            kinds.setdefault(remark.kind, []).append(case)
    cases = [
        case
        for kind in sorted(kinds)
        for case in random.Random(kind).sample(kinds[kind], min(_OF_EACH_KIND, len(kinds[kind])))
    ]
    return cases + sorted(_points([letter for letter in letters if letter["text"].lstrip().startswith("Dear")]))


def _points(letters: list[dict[str, str]]) -> Iterator[Case]:
    """Few letters miss a point, so each is also asked for one from another task."""
    rng = random.Random(0)
    for pattern, listed in _TASKS.items():
        own = [letter for letter in letters if re.search(pattern, letter["text"], re.IGNORECASE)]
        others = [point for other in _TASKS.values() if other != listed for point in other.split("; ")]
        for letter in rng.sample(own, min(_LETTERS_FOR_A_TASK, len(own))):
            for number, found in enumerate(task_points([*listed.split("; "), rng.choice(others)], letter["text"])):
                words = letter["text"] if found.verdict == "missing" and found.point in listed else ""
                shown = f"{found.point} ({pattern}): {words or letter['text'][found.start : found.end]!r}"
                yield Case(f"point {found.verdict}", f"{letter['id']}/point {number}", shown)


def to_read(data: Path) -> str:
    return "\n".join(f"{case.kind}\t{case.key}\t{case.shown}" for case in _sample(data))


def results(data: Path) -> str:
    false, verdicts = json.loads(Path(__file__).with_name("false_remarks.json").read_bytes()), dict[str, list[bool]]()
    for case in _sample(data):
        verdicts.setdefault(case.kind, []).append(case.key not in false)
    verdicts["all but points"] = [
        is_true for kind, found in verdicts.items() if "point" not in kind for is_true in found
    ]
    rows: list[tuple[object, ...]] = [("point unsure", len(verdicts.pop("point unsure")), "claims nothing")]
    for kind, found in verdicts.items():
        ends = binomtest(sum(found), len(found)).proportion_ci(method="wilson")
        rows.append((kind, len(found), with_interval([100 * n for n in (sum(found) / len(found), *ends)], 0)))
    return table(("Kind", "Read", "True, %"), rows)
