"""Essay corpora as `datasets` objects, each already divided by the one split."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pandas as pd
from datasets import Dataset, DatasetDict

from hubmodels.core.errors import InputError
from hubmodels.core.scales import CEFR_LEVELS, TRAITS
from hubmodels.training.data.split import PARTS, assign_part

Row = dict[str, Any]

# PELIC has course levels. Its README places them at A2/B1, B1, B1+/B2 and B2+/C1.
_PELIC_LEVELS = {2: "A2", 3: "B1", 4: "B2", 5: "C1"}
_AMERICAN_SPELLING_CODE = "SA"


def find_files(folder: Path, *patterns: str) -> list[Path]:
    """Files under `folder` for the first pattern that matches any."""
    for pattern in patterns:
        if paths := sorted(folder.rglob(pattern)):
            return paths
    raise InputError(f"{folder} holds no {' or '.join(patterns)}. docs/training.md says where to get the corpora.")


def load_ellipse(data: Path) -> DatasetDict:
    """ELLIPSE, from JSON lines or the Kaggle and GitHub CSV files: `text` and the six traits."""
    rows = []
    for name in ("train", "test"):
        path = find_files(data / "essays/ellipse", f"*{name}*.jsonl", f"*{name}*.csv")[0]
        for record in _read_table(path).rename(columns=str.lower).to_dict("records"):
            essay_id = str(record.get("text_id") or record["text_id_kaggle"])
            part = "test" if name == "test" else assign_part(f"ellipse:{essay_id}")
            scores = {trait: float(record[trait]) for trait in TRAITS}
            rows.append({"part": part, "id": essay_id, "text": record["full_text"], **scores})
    return by_part(rows)


def load_ellipse_groups(data: Path) -> dict[str, list[str]]:
    """The groups that the writers of ELLIPSE's test essays belong to, in the essays' order."""
    table = _ellipse_test(data)
    columns = {"gender": "gender", "ethnicity": "race_ethnicity", "income": "SES", "grade": "grade"}
    return {name: list(map(str, table[column].fillna(""))) for name, column in columns.items()}


def load_ellipse_prompts(data: Path) -> list[str]:
    """The title of each test essay's task. The train file names none."""
    return list(_ellipse_test(data)["prompt"])


def load_ellipse_overall(data: Path) -> list[float]:
    """Each test essay's overall mark. The train file has none."""
    return list(_ellipse_test(data)["Overall"])


def _ellipse_test(data: Path) -> pd.DataFrame:
    return _read_table(find_files(data / "essays/ellipse", "*test*.jsonl", "*test*.csv")[0])


def load_write_and_improve(data: Path) -> DatasetDict:
    """Write & Improve: `text`, `level` and `edits`. Its published dev essays are our test."""
    rows = []
    for name in ("dev", "train"):
        for record in read_json_lines(find_files(data / "gec/wi", f"[ABC].{name}.json")):
            writer = f"wi:{record.get('userid') or record['id']}"
            part = "test" if name == "dev" else assign_part(writer)
            rows.append(
                _levelled(part, record["id"], writer, record["text"], record["cefr"][:2]) | {"edits": _edits(record)}
            )
    test_writers = {row["group"] for row in rows if row["part"] == "test"}
    return by_part(row for row in rows if row["part"] == "test" or row["group"] not in test_writers)


def load_fce(data: Path) -> DatasetDict:
    """FCE in its published parts, which keep each candidate on one side: `text` and `edits`."""
    return by_part(
        {"part": part, "id": record["id"], "text": record["text"], "edits": _edits(record)}
        for part in ("train", "dev", "test")
        for record in read_json_lines(find_files(data / "gec/fce", f"fce[.-]{part}.json"))
    )


def load_asag(data: Path) -> DatasetDict:
    """CEFR-ASAG, grouped by question: it names no writers, and the question leaks the level."""
    paths = find_files(data / "cefr/cefr-asag", "labelled.jsonl", "labelled/*.xml")
    records = map(_read_asag_xml, paths) if paths[0].suffix == ".xml" else read_json_lines(paths)
    rows = []
    for record in records:
        group = f"asag:{record['question']}"
        part = assign_part(group, has_published_test=False)
        rows.append(_levelled(part, record["id"], group, record["text"], record["level"]))
    return by_part(rows)


def load_pelic(path: Path) -> DatasetDict:
    """`PELIC_compiled.csv`, grouped by writer. Only first versions: later ones had feedback."""
    table = _read_table(path)
    needed = ["anon_id", "level_id", "question_id", "version", "text"]
    if missing := [name for name in needed if name not in table]:
        raise InputError(f"{path} lacks PELIC's columns {', '.join(missing)}.")
    table = table.dropna(subset=needed)
    table = table[(table["version"] == 1) & table["level_id"].isin(list(_PELIC_LEVELS))]
    rows = []
    for index, record in enumerate(table.to_dict("records")):
        writer = f"pelic:{record['anon_id']}"
        part = assign_part(writer, has_published_test=False)
        level = _PELIC_LEVELS[int(record["level_id"])]
        row = _levelled(part, str(record.get("answer_id", index)), writer, str(record["text"]), level)
        rows.append(row | {"question": f"pelic:{record['question_id']}"})
    return by_part(rows)


def _levelled(part: str, essay_id: str, group: str, text: str, level: str) -> Row:
    question = group if group.startswith("asag:") else essay_id
    return {
        "part": part,
        "id": essay_id,
        "group": group,
        "question": question,
        "text": text,
        "level": CEFR_LEVELS.index(level),
    }


def _edits(record: Row) -> list[Row]:
    """Corrected errors. American spellings, which FCE marks, are not errors to us."""
    return [
        {"start": start, "end": end, "replacement": replacement}
        for start, end, replacement, *code in record["edits"][0][1]
        if replacement is not None and code != [_AMERICAN_SPELLING_CODE]
    ]


def _read_asag_xml(path: Path) -> Row:
    root = ElementTree.parse(path).getroot()

    def paragraphs(kind: str) -> str:
        found = root.iterfind(f".//{{*}}div[@type='{kind}']//{{*}}p")
        return "\n".join("".join(paragraph.itertext()) for paragraph in found)

    level = root.findtext(".//{*}label[@subtype='majority-vote']/{*}span")
    if level is None:
        raise InputError(f"{path} has no majority-vote label.")
    return {"id": path.stem, "question": paragraphs("question"), "text": paragraphs("answer"), "level": level}


def _read_table(path: Path) -> pd.DataFrame:
    return pd.DataFrame(read_json_lines([path])) if path.suffix == ".jsonl" else pd.read_csv(path)


def read_json_lines(paths: Iterable[Path]) -> list[Row]:
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines() if line.strip()]


def by_part(rows: Iterable[Row]) -> DatasetDict:
    table = Dataset.from_list(list(rows))
    parts = list(table["part"])
    table = table.remove_columns("part")
    return DatasetDict({part: table.select([i for i, p in enumerate(parts) if p == part]) for part in PARTS})
