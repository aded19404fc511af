"""A seeded sample of the remarks on dev essays. false_remarks.json lists those that a model read and judged false."""

import json
import random
from pathlib import Path
from typing import NamedTuple

from hubmodels.assessment.whole_text import remarks_on
from hubmodels.metrics.figures import counted_share, table
from hubmodels.training.data.corpora import load_ellipse, load_fce, load_write_and_improve

_OF_EACH_KIND = 10
_SHOWN_AROUND = 30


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
    return [
        case
        for kind in sorted(kinds)
        for case in random.Random(kind).sample(kinds[kind], min(_OF_EACH_KIND, len(kinds[kind])))
    ]


def to_read(data: Path) -> str:
    return "\n".join(f"{case.kind}\t{case.key}\t{case.shown}" for case in _sample(data))


def results(data: Path) -> str:
    false, verdicts = json.loads(Path(__file__).with_name("false_remarks.json").read_bytes()), dict[str, list[bool]]()
    for case in _sample(data):
        verdicts.setdefault(case.kind, []).append(case.key not in false)
    verdicts["all"] = [is_true for found in verdicts.values() for is_true in found]
    rows = [(kind, len(found), counted_share(sum(found), len(found), 0)) for kind, found in verdicts.items()]
    return table(("Kind", "Read", "True, %"), rows)
