"""Measure the reasons given for corrections, and regenerate docs/rules.md."""

import csv
import json
import random
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from hubmodels import explain
from hubmodels.correction.explanations import explain_edits
from hubmodels.metrics.figures import share, table, write_section
from hubmodels.rules import CODES, RULES, code_for_type
from hubmodels.text.edits import Edit
from hubmodels.text.parsing import parse
from hubmodels.training.data.corpora import load_write_and_improve
from hubmodels.training.data.correction_sets import untokenise

PAGE = Path(__file__).parents[1] / "docs/rules.md"
LABELS = Path(__file__).with_name("explanation_labels.csv")
_SAMPLE = 200
_CONTEXT = 120
_WORDING_TYPES = ("OTHER", "NOUN", "VERB", "ADJ", "ADV")
_EXPECT_CODES = {
    "Article": "Art",
    "Preposition": "Prep",
    "Verb Tense": "T",
    "Number": "Num",
    "Subject-Verb Agreement": "Agr",
    "Gerund": "VF",
    "Infinitives": "VF",
    "Participle": "VF",
    "POS Confusion": "WF",
}


def catalogue() -> str:
    parts = []
    for code, name in CODES.items():
        rows = [
            (f"`{rule.id}`", rule.level, f"**{rule.title}**<br>{rule.reason}", f"✗ {rule.wrong}<br>✓ {rule.right}")
            for rule in RULES.values()
            if rule.code == code
        ]
        parts.append(f"### {name} (`{code}`)\n\n{table(['Id', 'Level', 'Rule', 'Example'], rows)}")
    return "\n\n".join(parts)


def _expect_edits(data: Path) -> Iterator[tuple[str, Edit]]:
    """The code that people gave each error, and our edit for it. Where we see several edits, the first counts."""
    for line in (data / "gec/expect/dev.jsonl").read_text("utf-8").splitlines():
        pair = json.loads(line)
        if pair["error_type"] in _EXPECT_CODES:
            texts = (
                untokenise([word for word in pair[side] if word != "[NONE]"]).text for side in ("source", "target")
            )
            yield _EXPECT_CODES[pair["error_type"]], next(iter(explain(*texts)), Edit(0, 0, ""))


def expect(data: Path) -> str:
    found = list(_expect_edits(data))
    rows = []
    for code in (*dict.fromkeys(_EXPECT_CODES.values()), None):
        errors = [(wanted, edit) for wanted, edit in found if code in (wanted, None)]
        ruled = [(wanted, edit) for wanted, edit in errors if edit.rule]
        rows.append(
            (
                CODES[code] if code else "**All**",
                len(errors),
                share([edit.rule is not None for _, edit in errors]),
                share([edit.code == wanted for wanted, edit in ruled]),
                share([code_for_type(edit.type) == wanted for wanted, edit in ruled]),
            )
        )
    return table(["Kind", "Errors", "With a rule, %", "Of those, matching code, %", "From the ERRANT type, %"], rows)


def coverage(data: Path) -> str:
    """How many of the corrections that people made in Write & Improve's dev essays get a rule."""
    ruled: dict[str, list[bool]] = {"Grammar, spelling and punctuation": [], "Choice of words": []}
    for essay in load_write_and_improve(data)["dev"]:
        for edit in explain_edits(parse(essay["text"]), [Edit(**edit) for edit in essay["edits"]]):
            is_wording = edit.type.partition(":")[2] in _WORDING_TYPES
            ruled["Choice of words" if is_wording else "Grammar, spelling and punctuation"].append(bool(edit.rule))
    ruled["**All**"] = [found for kind in ruled.values() for found in kind]
    return table(
        ["Kind", "Corrections", "With a rule, %"], [(k, len(found), share(found)) for k, found in ruled.items()]
    )


def write_sample(results: Path, out: Path) -> None:
    """Random corrections in context. A reader fills in `verdict` and `fix`. Drop `context` before committing."""
    records = [json.loads(line) for line in results.read_text("utf-8").splitlines()]
    edits = [(record, edit) for record in records for edit in record["edits"]]
    with out.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "start", "rule", "verdict", "fix", "context", "explanation"])
        for record, edit in random.Random(0).sample(edits, min(_SAMPLE, len(edits))):
            text = record["text"]
            start = edit["start"]
            end = edit["end"]
            marked = f"{text[max(0, start - _CONTEXT) : start]}[{text[start:end]}>{edit['replacement']}]"
            context = " ".join((marked + text[end : end + _CONTEXT]).split())
            writer.writerow([record["id"], start, edit["rule"], "", "", context, edit["explanation"]])


def reading() -> str:
    with LABELS.open(encoding="utf-8", newline="") as file:
        labels = list(csv.DictReader(file))
    rows = [
        ("Name a rule", share([bool(row["rule"]) for row in labels])),
        ("Have a false reason", share([row["verdict"] in ("false", "false, bad fix") for row in labels])),
        ("Have a false reason for a good fix", share([row["verdict"] == "false" for row in labels])),
        ("Are plainly wrong", share([row["fix"] == "wrong" for row in labels])),
    ]
    return table([f"Of {len(labels)} corrections", "%"], rows)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the corpora's folder, to measure on EXPECT and Write & Improve")
    parser.add_argument("--sample", nargs=2, type=Path, metavar=("RESULTS", "CSV"), help="draw corrections to read")
    options = parser.parse_args()
    if options.sample:
        write_sample(*options.sample)
        return
    write_section(PAGE, "rules", catalogue())
    if LABELS.exists():
        write_section(PAGE, "reading", reading())
    if options.data:
        write_section(PAGE, "expect", expect(options.data))
        write_section(PAGE, "coverage", coverage(options.data))


if __name__ == "__main__":
    main()
