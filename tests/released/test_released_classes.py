"""The class store and the output folder that commit 1205456 wrote, which are in `files/second/`.

Never change a test or a file here to make it pass.
"""

import json
import shutil
import sqlite3
import zipfile
from pathlib import Path

import pytest

from hubmodels.classroom.handback import exporting
from hubmodels.classroom.intake import uploads
from hubmodels.classroom.reviewing import history
from hubmodels.classroom.storage import backups, scorers
from hubmodels.classroom.storage.choices import options_of
from hubmodels.classroom.storage.store import Store
from hubmodels.cli import main

FILES = Path(__file__).with_name("files") / "second"
SHOWN = json.loads((FILES / "shown.json").read_bytes())
LATE = "Di Wu_14_assignsubmission_file_essay.txt"


@pytest.fixture(params=["opened", "restored"])
def store(request, tmp_path, monkeypatch):
    monkeypatch.setenv("HUBMODELS_HOME", str(tmp_path))
    if request.param == "opened":
        shutil.copy(FILES / "classes.sqlite", tmp_path)
    else:
        assert main(["restore", str(FILES / "classes.sqlite")]) == 0
    return Store.open()


def assert_contains(new, old):
    """Later versions may add fields."""
    if isinstance(old, dict):
        for key in old:
            assert_contains(new[key], old[key])
    elif isinstance(old, list):
        assert len(new) == len(old)
        for new_item, old_item in zip(new, old, strict=True):
            assert_contains(new_item, old_item)
    else:
        assert new == old


def read_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_every_essay_shows_as_it_did(store):
    shown = {
        found.title: [essay.record.to_dict() for essay in store.essays(found.id)] for found in store.assignments(1)
    }
    # Of two namesakes, the second now has a number.
    assert [line["id"] for line in shown["My town again"]] == ["Ana Ruiz", "Eve Li", "Eve Li (2)"]
    shown["My town again"][2]["id"] = "Eve Li"
    assert_contains(shown, SHOWN)


def test_the_rest_of_the_store_is_whole(store):
    first, second = store.assignments(1)
    options = options_of(store, first)
    assert (first.task.prompt, second.task.only, second.previous_id) == (
        "Describe your town or a sport.",
        ("edits",),
        1,
    )
    assert (first.grading.out_of, options.style, options.code_names, options.most_words) == (
        5,
        "coded",
        {"Sp": "S"},
        120,
    )
    assert [student.name for student in store.students(1)] == ["Ana Ruiz", "Ben Oak", "Cy Diaz", "Eve Li", "Eve Li"]
    assert (store.saved_comments(), scorers.saved_scorers(store)) == (["Check your verbs."], [(1, "Our rubric")])
    assert (len(uploads.uploads(store, 1)), store.counts(1)["reviewed"]) == (1, 1)
    assert (
        "Participant 11,Ana Ruiz,ana@example.org,Submitted,16.00"
        in exporting.exported(store, 1)[0]["moodle-grades.csv"].decode()
    )
    assert exporting.marked_class(store, 2)[1][0].revision.previous_id == "Ana Ruiz (11)"


def test_every_change_can_still_be_undone(store):
    undone = 0
    while last := history.last_change(store, 1):
        undone += bool(history.undo(store, 1, last.id))
    assert undone == 8
    assert all(essay.record.edits == essay.result.edits and not essay.record.overruled for essay in store.essays(1))


def test_a_copy_is_kept_and_the_upgraded_store_is_like_a_new_one(tmp_path):
    def columns(store):
        query = """
            SELECT tables.name, columns.name, columns.type, columns.dflt_value
            FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"""
        return sorted(map(tuple, store.rows(query)), key=str)

    path = Path(shutil.copy(FILES / "classes.sqlite", tmp_path))
    assert columns(Store(path)) == columns(Store(None))
    (copy,) = backups.listed(path)
    released = sqlite3.connect(":memory:")
    released.deserialize((FILES / "classes.sqlite").read_bytes())
    assert list(sqlite3.connect(copy).iterdump()) == list(released.iterdump())


@pytest.mark.slow
def test_marking_again_adds_nothing_twice_and_keeps_the_review_and_the_fitted_marks(store, fake_models, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/Ana Ruiz_11_assignsubmission_file_essay.txt").write_text(SHOWN["My town"][0]["text"])
    assert (
        main(["assess", str(tmp_path / "in"), "--class", "9B", "--title", "My town", "--out", str(tmp_path / "out")])
        == 0
    )
    for new, old in zip(read_lines(tmp_path / "out/results.jsonl"), SHOWN["My town"], strict=True):
        assert_contains(new, {field: old[field] for field in ("id", "comments", "end_comment", "overruled")})
        assert new["scores"]["mark"]["value"] == pytest.approx(old["scores"]["mark"]["value"], abs=0.03)


def test_late_work_joins_an_output_folder_with_its_worksheet_and_settings(fake_models, tmp_path):
    out = shutil.copytree(FILES / "output", tmp_path / "output")
    (tmp_path / LATE).write_text("I am late becouse of the bus.")
    assert main(["assess", str(tmp_path / LATE), "--out", str(out), "--add"]) == 0
    *earlier, late = read_lines(out / "results.jsonl")
    for new, old in zip(earlier, read_lines(FILES / "output/results.jsonl"), strict=True):
        assert_contains(new, {field: old[field] for field in ("id", "name", "text", "student_id", "scores")})
    assert (late["student_id"], late["scores"], late["remarks"][0]["kind"]) == ("di@example.org", None, "too-short")
    assert ">S<" in (out / "sheets.html").read_text("utf-8")
    assert len(zipfile.ZipFile(out / "moodle-feedback.zip").namelist()) == 4
    for name in ("results.jsonl", "moodle-grades.csv", "students/Ana Ruiz (11).docx", ".hubmodels/class.json"):
        assert (out / ".hubmodels/earlier/1" / name).read_bytes() == (FILES / "output" / name).read_bytes()
