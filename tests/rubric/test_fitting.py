"""`hubmodels fit`, then `assess --scorer` and `audit` with its result."""

import csv
import json
import random

import pytest

import hubmodels
from hubmodels.cli import main
from hubmodels.core.errors import InputError
from hubmodels.models import ScorerModel


def save(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


@pytest.fixture(scope="module")
def fitted(tmp_path_factory, graded_essays):
    folder, rng = tmp_path_factory.mktemp("fit"), random.Random(0)
    rows = [
        (text, f"{1 + level / 2}/5", "FDCBAA"[level], rng.randrange(5), "xy"[level % 2])
        for level, text in graded_essays
    ]
    table = save(folder / "marked.csv", [("essay", "Mark", "grade", "luck", "set"), *rows, ("Not marked yet.",)])
    (folder / "rubric.txt").write_text("A good answer describes a garden.")
    report = hubmodels.fit(table, ["mark", "grade", "luck"], folder / "scorer", rubric=folder / "rubric.txt")
    return table, report


@pytest.mark.slow
def test_the_report_is_cross_validated_and_plain(fitted):
    _, report = fitted
    left_out, mark, grade, luck = report.summary.splitlines()
    assert left_out == "Left out row 32. There is no mark in 'Mark'."
    assert min(report.agreement[name].qwk for name in ("Mark", "grade")) > 0.9
    assert ("meets the usual standard" in mark, "within one grade" in grade) == (True, True)
    assert "too weak to use" in luck
    assert mark.startswith("Mark: the marks run from 1 to 3.5, out of 5. ")
    scales = ScorerModel.from_pretrained(report.folder).config.trait_scales
    assert [(scale.total, scale.is_weak) for scale in scales] == [(5, False), (None, False), (None, True)]


def test_the_folder_is_small_and_loads(fitted):
    folder = fitted[1].folder
    assert ScorerModel.from_pretrained(folder).config.traits == ["Mark", "grade", "luck"]
    assert {path.name for path in folder.iterdir()} == {"config.json", "model.safetensors"}
    assert sum(path.stat().st_size for path in folder.iterdir()) < 5e6


@pytest.mark.slow
def test_assess_reports_under_the_columns_names(fitted, tmp_path):
    (tmp_path / "a.txt").write_text("Notwithstanding considerable reservations, councillors endorses the garden.")
    assert main(["assess", str(tmp_path), "--out", str(tmp_path / "out"), "--scorer", str(fitted[1].folder)]) == 0
    line = json.loads((tmp_path / "out/results.jsonl").read_text())
    assert line["scores"]["Mark"]["mark"] in ("3", "3.5")
    assert line["scores"]["grade"]["mark"] in ("B", "A")
    assert line["key_phrases"]["garden"] == ["garden"]
    assert ",Mark,grade,luck," in (tmp_path / "out/gradebook.csv").read_text()
    for name in ("results.jsonl", "gradebook.csv", "class-report.html", "students/a.html"):
        assert "too weak to use for luck" in (tmp_path / "out" / name).read_text("utf-8"), name


@pytest.mark.slow
def test_audit(fitted, tmp_path, capsys):
    table, report = fitted
    command = ["audit", str(table), "--scorer", str(report.folder), "--group-column", "set", "--out"]
    assert main([*command, str(tmp_path / "audit.html")]) == 0
    assert "Mark: Meets every standard" in capsys.readouterr().out
    page = (tmp_path / "audit.html").read_text("utf-8")
    assert (page.count("too small to judge"), page.count("<svg")) == (6, 3)
    assert main([*command, str(table)]) == 1
    assert "not an audit" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        (["3"] * 20, "same mark in 'mark', 3"),
        (["3", "4"] * 3, "too few marked essays: 6"),
        ([""] * 20, "rows 2, 3, 4"),
        (["3", "4"] * 10 + ["three"], "row 22 are not on the scale, such as 'three'"),
        (["3/5", "4/10"] * 10, "different totals"),
    ],
)
def test_unusable_marks_name_the_cause(tmp_path, marks, cause):
    table = save(tmp_path / "marked.csv", [("text", "mark"), *(("I like my school.", mark) for mark in marks)])
    with pytest.raises(InputError, match=cause):
        hubmodels.fit(table, "mark", tmp_path / "scorer")
    assert not (tmp_path / "scorer").exists()


def test_a_folder_of_other_files_is_not_written_to(fitted):
    with pytest.raises(InputError, match="holds other files"):
        hubmodels.fit(fitted[0], "mark", fitted[0].parent)
