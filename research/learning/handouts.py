"""Read what is handed out: the lesson's items and keys, and whether coded sheets give their answers away.

The first run marks the essays, and keeps the records in the cache. `--read` prints what has no label yet, with the
instructions. handout_labels.json holds the labels, which a model gave: "" for a sound case, or else its fault.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import lxml.html
import pandas as pd

from hubmodels import assess
from hubmodels.assessment.records import Assessment
from hubmodels.core.scales import CEFR_LEVELS, TRAIT_SCALES
from hubmodels.metrics.figures import counted_share, table, write_section
from hubmodels.reports.focus import TOPICS_TAUGHT, focus_on, topics_of
from hubmodels.reports.lesson import Lesson
from hubmodels.reports.options import SheetOptions
from hubmodels.reports.own_sentences import corrected_sentence, nameless_openers, own_sentences
from hubmodels.reports.practice import BANK
from hubmodels.reports.sheet import sheet_html
from hubmodels.text.counting import count_words
from hubmodels.text.edits import Edit
from hubmodels.training.data.corpora import load_ellipse, load_fce, load_write_and_improve
from hubmodels.training.running.options import data_parser
from research.labels import faults_or_ask, kept_records

_PAGE = Path(__file__).parents[2] / "docs/sheets.md"
_LABELS = Path(__file__).with_name("handout_labels.json")
_CLASS_SIZE = 25
_LENGTHS = range(50, 260)
_SHEETS_READ = 100
_BASELINE_READ = 40
_CODED = SheetOptions(style="coded")
_INSTRUCTIONS = """\
Each case has an id. Label it "" if it is sound, or else say what is wrong. Be strict.
ITEM: a student sees only the line after ITEM, and is told that it has one mistake, or to choose between two readings.
  It is faulty if the KEY is not correct, natural written English, or if the reading that the key rejects is
  acceptable English with no other sentence around it.
SHEET: MARKS are a student's errors, as [wrong>right]. The student must find the right words, and sees only TEACHING.
  It is faulty if TEACHING prints one of the answers: the corrected word itself, or the student's own phrase put right.
  A rule that is shown on other words is no fault, nor is a rule's list of its choices, such as "a or an"."""

Classes = Mapping[str, Sequence[Assessment]]


class Case(NamedTuple):
    row: str
    shown: str


def _texts(data: Path, tables: Sequence[Path], seed: int) -> Iterator[tuple[str, list[str]]]:
    """Classes of dev essays: three from Write & Improve, by level, and one each from FCE and ELLIPSE."""
    learners = list(load_write_and_improve(data)["dev"])
    pools = {
        f"wi-{level}": [row for row in learners if CEFR_LEVELS[row["level"]] == level] for level in ("A1", "A2", "B1")
    }
    pools |= {"fce": list(load_fce(data)["dev"]), "ellipse": list(load_ellipse(data)["dev"])}
    for name, rows in pools.items():
        texts = [row["text"] for row in rows if count_words(row["text"]) in _LENGTHS]
        yield f"{name}-{seed}", random.Random(seed).sample(texts, min(_CLASS_SIZE, len(texts)))
    for path in tables:
        yield path.stem, list(pd.read_csv(path)["text"].dropna())


def _item(row: str, prompt: str, key: str) -> Case:
    return Case(row, f"ITEM {' '.join(prompt.split())}\n  KEY {key}")


def _items(records: Sequence[Assessment]) -> Iterator[Case]:
    lesson = Lesson()
    for record in records:
        lesson.add(record)
    for stage in lesson.plan(_CODED).stages:
        for item in stage.items:
            yield _item("Items of the lessons as printed", item.prompt, item.before + item.right + item.after)
    openers = nameless_openers(records)
    for record in records:
        for topic in (topic for topic in topics_of(record) if topic.key in BANK):
            for own in own_sentences(record, topic, openers):
                yield _item("Students’ sentences that any lesson may use", own.exercise.question, own.exercise.answer)


def _unchecked_items(record: Assessment) -> Iterator[Case]:
    """The baseline: any short sentence with no flag, and every edit made but its first."""
    for sentence in record.sentences:
        edits = [edit for edit in record.edits if sentence.start <= edit.start and edit.end <= sentence.end]
        key = corrected_sentence(record.text, sentence, edits)
        if edits and 4 <= count_words(key) <= 22 and not any(map(sentence.holds, record.flags)):
            question = corrected_sentence(record.text, sentence, edits[1:])
            yield _item("Baseline: any short corrected sentence with no flag", question, key)


def _sheets(record: Assessment) -> tuple[Case, Case]:
    """What a coded sheet teaches and, as the baseline, the catalogue's own words for the same rules."""
    focus = focus_on(record, _CODED)
    text = record.text
    marks = []
    for mark in focus.marks:
        before = " ".join(text[: mark.start].split()[-2:])
        after = " ".join(text[mark.end :].split()[:2])
        right = mark.replacement.strip() if isinstance(mark, Edit) else "?"
        marks.append(f"{before} [{text[mark.start : mark.end].strip()}>{right}] {after}")
    page = lxml.html.fromstring(sheet_html(record, "", TRAIT_SCALES, _CODED, is_corrected=True))
    taught = page.xpath("//*[@class='hm-topic']/*[not(@class)] | //*[@class='hm-example' or @class='hm-answers']")
    teaching = " | ".join(" ".join(part.text_content().split()) for part in taught)
    rules = (topic.rule for topic in focus.topics[:TOPICS_TAUGHT] if topic.rule)
    plain = " | ".join(f"{rule.reason} Right: {rule.right}" for rule in rules)
    shown = f"SHEET MARKS {'; '.join(marks)}\n  TEACHING "
    return Case("Coded sheets", shown + teaching), Case("Baseline: the catalogue’s reasons and examples", shown + plain)


def cases_of(classes: Classes, seed: int) -> list[Case]:
    rng = random.Random(seed)
    records = [record for found in classes.values() for record in found]
    items = sorted(dict.fromkeys(case for found in classes.values() for case in _items(found)), key=lambda c: c.row)
    unchecked = [case for record in records for case in _unchecked_items(record)]
    coded = [record for record in records if focus_on(record, _CODED).marks]
    sheets, plain = zip(*map(_sheets, rng.sample(coded, min(_SHEETS_READ, len(coded)))), strict=True)
    return [*items, *rng.sample(unchecked, _BASELINE_READ), *sheets, *plain[:_BASELINE_READ]]


def results(cases: Sequence[Case], labels: Mapping[str, str]) -> str:
    rows = []
    for row in dict.fromkeys(case.row for case in cases):
        faults = [bool(labels[case.shown]) for case in cases if case.row == row]
        rows.append((row, len(faults), sum(faults), counted_share(sum(faults), len(faults), 1)))
    return table(("What", "Read", "Faulty", "%"), rows)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--classes", type=Path, nargs="*", default=[], help="more classes: tables with a text column")
    parser.add_argument("--read", action="store_true")
    options = parser.parse_args()
    texts = _texts(options.data, options.classes, options.seed)
    classes = {
        name: kept_records(options.cache / f"handouts/{name}.jsonl", partial(assess, found, only=("cefr", "edits")))
        for name, found in texts
    }
    cases = cases_of(classes, options.seed)
    labels = faults_or_ask(parser, (case.shown for case in cases), _LABELS, _INSTRUCTIONS, asks=options.read)
    print(figures := results(cases, labels))
    write_section(_PAGE, "handouts", figures)


if __name__ == "__main__":
    main()
