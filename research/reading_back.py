"""Draw corrections and corrected sentences from dev essays to be read blind, and report what the reader found."""

import csv
import json
import random
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from hubmodels.assessment.records import Assessment
from hubmodels.core.devices import best_device
from hubmodels.core.downloads import BUNDLED
from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.metrics.figures import share, table, write_section
from hubmodels.text.edits import Edit, SentenceState, apply_edits, corrections
from hubmodels.training.correcting.output_cache import cache_outputs
from hubmodels.training.data.corpora import load_ellipse, load_fce, load_write_and_improve

PAGE = Path(__file__).parents[1] / "docs/results.md"
LABELS = Path(__file__).with_name("reading_back_labels.csv")
_CORPORA = {"ELLIPSE": load_ellipse, "FCE": load_fce, "Write & Improve": load_write_and_improve}
_FIXES = 300
_FINISHED = 200
# These are mixed in, so that the reader cannot take any sentence to be right.
_UNFINISHED = 50
_CONTEXT = 100
_INSTRUCTIONS = """\
Fill in `verdict` in both tables. Do not open records.jsonl, which has the confidences and the states.

fixes.csv shows one correction as [old>new], in its sentence with the other corrections made. Judge that place alone:
- right: the place was wrong, or poor enough for a teacher to mark, and is now right. Errors elsewhere do not count.
- half: it is a step towards the mend, but the same word or construction is still wrong.
- needless: what the student wrote was right, and so is the new wording.
- wrong: it brings in an error, swaps one error for another, or changes what the student meant.

sentences.csv shows a sentence with all its corrections made, after the words that come before it:
- right: a teacher could print it as correct English. Plain style and optional commas do not count against it.
- wrong: it has any error of grammar, spelling, word choice or required punctuation, a comma splice included.
"""

Row = dict[str, str]


def marked_essays(predictor: CorrectorPredictor, data: Path, first: int, count: int) -> Iterator[Assessment]:
    """`count` dev essays of each corpus, from place `first` of one fixed shuffle."""
    for name, load in _CORPORA.items():
        essays = load(data)["dev"]
        order = random.Random(0).sample(range(len(essays)), len(essays))
        for row in order[first : first + count]:
            text = essays[row]["text"]
            (found,) = predictor.predict([text])
            yield Assessment(
                f"{name}:{row}",
                text,
                corrected=found.corrected,
                edits=found.edits,
                flags=found.flags,
                sentences=found.sentences,
            )


def write_samples(records: Sequence[Assessment], folder: Path) -> None:
    rng = random.Random(0)
    # Spacing is mended by rule, and would flatter the figures.
    fixes = [(r, edits) for r in records for edits in corrections(r.edits) if not _is_spacing(r.text, edits[0])]
    fixes = rng.sample(fixes, min(_FIXES, len(fixes)))
    sentences = []
    for count, states in ((_FINISHED, ("clean", "mended")), (_UNFINISHED, ("unfinished",))):
        found = [(record, sentence) for record in records for sentence in record.sentences if sentence.state in states]
        sentences += rng.sample(found, min(count, len(found)))
    rng.shuffle(sentences)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "records.jsonl").write_text("".join(json.dumps(r.to_dict()) + "\n" for r in records), "utf-8")
    (folder / "instructions.txt").write_text(_INSTRUCTIONS, "utf-8")
    _write_table(folder / "fixes.csv", [_fix_row(record, edits) for record, edits in fixes])
    _write_table(folder / "sentences.csv", [_sentence_row(record, sentence) for record, sentence in sentences])


def _is_spacing(text: str, edit: Edit) -> bool:
    old = text[edit.start : edit.end]
    return "".join(old.split()) == "".join(edit.replacement.split()) and edit.code == "P"


def _fix_row(record: Assessment, shown: Sequence[Edit]) -> Row:
    text = record.text
    sentence = next(sentence for sentence in record.sentences if sentence.holds(shown[0]))
    edits = [
        Edit(edit.start, edit.end, f"[{text[edit.start : edit.end]}>{edit.replacement}]") if edit in shown else edit
        for edit in record.edits
    ]
    return {**_sentence_row(record, sentence, edits), "start": str(shown[0].start)}


def _sentence_row(record: Assessment, sentence: SentenceState, edits: Sequence[Edit] = ()) -> Row:
    own = list(filter(sentence.holds, edits or record.edits))
    end = max([sentence.end, *(edit.end for edit in own)])
    return {
        "id": record.id,
        "start": str(sentence.start),
        "verdict": "",
        "before": " ".join(record.text[max(0, sentence.start - _CONTEXT) : sentence.start].split()),
        "sentence": " ".join(apply_edits(record.text[:end], own)[sentence.start :].split()),
    }


def report(folder: Path) -> tuple[str, list[Row]]:
    """The figures, and the verdicts without the corpora's words."""
    records = [Assessment.from_dict(json.loads(line)) for line in (folder / "records.jsonl").read_bytes().splitlines()]
    states = {(record.id, str(sentence.start)): sentence.state for record in records for sentence in record.sentences}
    labels = [_label(row, "fix") for row in _read_table(folder / "fixes.csv")]
    labels += [_label(row, states[row["id"], row["start"]]) for row in _read_table(folder / "sentences.csv")]
    if not all(label["verdict"] for label in labels):
        raise SystemExit(f"Some verdicts in {folder} are still empty.")

    def verdicts(verdict: str, *kinds: str) -> list[tuple[str, bool]]:
        return [(label["id"], label["verdict"] == verdict) for label in labels if label["kind"] in kinds]

    outcomes = {
        "Corrections that are wrong": verdicts("wrong", "fix"),
        "Half a fix": verdicts("half", "fix"),
        "Needless": verdicts("needless", "fix"),
        "Sentences given as clean or mended": [(id_, state != "unfinished") for (id_, _), state in states.items()],
        "Those that are right": verdicts("right", "clean", "mended"),
        "Unfinished sentences that are right": verdicts("right", "unfinished"),
    }
    rows = []
    for name, found in outcomes.items():
        by_corpus = [[outcome for id_, outcome in found if id_.startswith(corpus)] for corpus in _CORPORA]
        counts = [f"{sum(column)} of {len(column)}" for column in by_corpus]
        rows.append([name, len(found), share([outcome for _, outcome in found]), *counts])
    return table([f"{len(records)} dev essays", "Of", "%", *_CORPORA], rows), labels


def _label(row: Row, kind: str) -> Row:
    return {"id": row["id"], "start": row["start"], "kind": kind, "verdict": row["verdict"]}


def _read_table(path: Path) -> Iterable[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _write_table(path: Path, rows: Sequence[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the samples")
    parser.add_argument("--data", type=Path, help="the corpora's folder, to draw samples; without it, report on them")
    parser.add_argument("--first", type=int, default=0, help="skip this many essays of each corpus, as read before")
    parser.add_argument("--essays", type=int, default=16, help="from each corpus")
    parser.add_argument("--cache", type=Path, default=Path("runs/cache"), help="for the networks' outputs")
    parser.add_argument("--publish", action="store_true", help="write the report into the results page")
    options = parser.parse_args()
    if options.data:
        predictor = cache_outputs(CorrectorPredictor([BUNDLED / "corrector"], best_device()), options.cache)
        write_samples(list(marked_essays(predictor, options.data, options.first, options.essays)), options.folder)
        return
    figures, labels = report(options.folder)
    print(figures)
    if options.publish:
        write_section(PAGE, "reading-back", figures)
        _write_table(LABELS, labels)


if __name__ == "__main__":
    main()
