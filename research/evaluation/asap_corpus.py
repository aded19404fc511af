"""The Hewlett Foundation's ASAP essays and short answers. No bundled weight learnt from them."""

import csv
import json
import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from hubmodels.core.scales import Scale
from hubmodels.training.data.corpora import find_files
from hubmodels.training.data.split import assign_part

_ESSAY_RANGES = {1: (2, 12), 2: (1, 6), 3: (0, 3), 4: (0, 3), 5: (0, 4), 6: (0, 4), 7: (0, 30), 8: (0, 60)}
# The science questions, whose rubrics list what a good answer says.
_ANSWER_RANGES = {1: (0, 3), 2: (0, 3), 5: (0, 3), 6: (0, 3), 10: (0, 2)}
_FOLDS = 5
_PARTS = ("train", "dev", "test")
_RUBRIC = re.compile(r"Rubric for |Rubric Guidelines")
_COLUMNS = {"essayset": "essay_set", "essaytext": "text", "essay": "text", "essay_id": "id"}

Fold = dict[str, list[int]]


@dataclass(frozen=True)
class Task:
    """One prompt. Each fold gives the rows of its train, dev and test parts."""

    texts: list[str]
    marks: list[float]
    scale: Scale
    prompt: str
    rubric: str
    folds: list[Fold]
    raters: list[list[float]]


def load_asap_essays(data: Path) -> dict[int, Task]:
    """ASAP-AES, in Taghipour and Ng's (2016) five folds."""
    folder = data / "essays/asap-aes"
    table, folds = _read(folder, "essays.jsonl", "training_set_rel3.tsv"), _essay_folds(folder)
    tasks = {}
    for number, limits in _ESSAY_RANGES.items():
        essays = table[table["essay_set"] == number]
        rows = {essay: row for row, essay in enumerate(essays["id"])}
        own = [{part: [rows[i] for i in fold[part] if i in rows] for part in _PARTS} for fold in folds]
        raters = [list(essays[f"rater{rater}_domain1"]) for rater in (1, 2)]
        marks = list(essays["domain1_score"])
        tasks[number] = Task(list(essays["text"]), marks, Scale(*limits), *_instructions(folder, number), own, raters)
    return tasks


def load_asap_answers(data: Path) -> dict[int, Task]:
    """ASAP-SAS's science questions, with the public leaderboard's answers as test."""
    folder = data / "essays/asap-sas"
    train, test = _read(folder, "train*.jsonl", "train*.tsv"), _read(folder, "public_test.jsonl", "public_lead*.tsv")
    if "score1" not in test:
        solution = pd.read_csv(find_files(folder, "public_leaderboard_solution.csv")[0], index_col="id")
        test["score1"] = test["id"].map(solution["essay_score"])
    train["part"] = ["train" if assign_part(f"asap-sas:{i}") == "train" else "dev" for i in train["id"]]
    table, tasks = pd.concat([train, test.assign(part="test")]), {}
    for number, limits in _ANSWER_RANGES.items():
        answers = table[table["essay_set"] == number]
        fold = {part: [row for row, own in enumerate(answers["part"]) if own == part] for part in _PARTS}
        texts, marks = list(answers["text"]), list(answers["score1"])
        tasks[number] = Task(texts, marks, Scale(*limits), *_instructions(folder, number), [fold], [])
    return tasks


def _read(folder: Path, *patterns: str) -> pd.DataFrame:
    path = find_files(folder, *patterns)[0]
    if path.suffix == ".jsonl":
        table = pd.read_json(path, lines=True)
    else:  # One essay opens a quotation that it never closes.
        table = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, encoding="cp1252", encoding_errors="replace")
    table = table.rename(columns=str.lower).rename(columns=_COLUMNS)
    if path.suffix == ".tsv":
        table["text"] = table["text"].str.replace(r'^"(.*)"$', lambda found: found[1].replace('""', '"'), regex=True)
    return table


def _essay_folds(folder: Path) -> list[Fold]:
    first = find_files(folder, "folds.json", "fold_0")[0]
    if first.is_file():
        return list(json.loads(first.read_bytes()).values())
    files = [{part: first.with_name(f"fold_{n}") / f"{part}_ids.txt" for part in _PARTS} for n in range(_FOLDS)]
    return [{part: list(map(int, file.read_text().split())) for part, file in fold.items()} for fold in files]


def _instructions(folder: Path, number: int) -> tuple[str, str]:
    """The prompt, without its source passage, and the rubric."""
    text = find_files(folder, f"set{number}.md", f"set{number}.txt")[0].read_text("utf-8")
    parts = _RUBRIC.split(text, maxsplit=1)
    return parts[0].rpartition("\nPrompt\n")[2].strip(), parts[-1]
