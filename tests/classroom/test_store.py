import json
import sqlite3
import stat
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from hubmodels.classroom.handback import exporting
from hubmodels.classroom.intake import roster
from hubmodels.classroom.intake import uploads as intake
from hubmodels.classroom.marking.background import Marker
from hubmodels.classroom.reviewing import history
from hubmodels.classroom.reviewing.review import key_of, rule_of
from hubmodels.classroom.storage.store import NOT_MARKED, Store, Task
from hubmodels.cli import main
from hubmodels.core.errors import HubmodelsError, InputError, ModelUnavailableError
from hubmodels.documents import Document

ANA = ("Ana", "He like tennis. My aunt has three rabbit.")
BEN = ("Ben", "She like the old piano in our school.")


def reject_first(store, essay):
    key = key_of(essay.result.edits[0])
    history.change_review(store, essay.id, "rejecting", lambda found: found.review.with_verdict(key, False))


def test_marking_again_keeps_the_review(store, add, mark):
    reject_first(store, *mark(assignment_id := add(ANA)))
    store.update_assignment(assignment_id, task=Task(only=("edits",)))
    mark(assignment_id)
    (essay,) = Store.open().essays(assignment_id)
    assert (essay.result.cefr, essay.result.corrected) == (None, "He likes tennis. My aunt has three rabbits.")
    assert essay.record.corrected == "He like tennis. My aunt has three rabbits."


def test_stopped_marking_goes_on_from_where_it_was(store, add, marker, monkeypatch):
    assignment_id, assess, seen = add(ANA, BEN), marker.assessor.assess, []

    def stopping(documents, *options):
        seen.extend(document.text for document in documents)
        marker.stop(store, assignment_id)
        return assess(documents, *options)

    monkeypatch.setattr(marker.assessor, "assess", stopping)
    marker.start(store, assignment_id)
    marker.wait()
    assert [essay.record.warnings.count(NOT_MARKED) for essay in store.essays(assignment_id)] == [0, 1]
    store.update_assignment(assignment_id, is_marking=True)  # As a kill leaves it
    (restarted := Marker(marker.assessor)).resume(Store.open())
    restarted.wait()
    assert (seen, store.counts(assignment_id)["marked"]) == ([ANA[1], BEN[1]], 2)


def test_a_failure_is_kept_for_the_page(store, add, marker, monkeypatch):
    def failing(*_):
        raise ModelUnavailableError("No network.")

    monkeypatch.setattr(marker.assessor, "assess", failing)
    marker.start(store, assignment_id := add(ANA))
    marker.wait()
    found = store.assignment(assignment_id)
    assert (found.failure, found.is_marking, marker.has(store, assignment_id)) == ("No network.", False, False)


def test_a_rule_is_rejected_for_late_work_too_and_changes_are_undone_in_order(store, add, mark):
    (ana,) = mark(assignment_id := add(ANA))
    history.change_class_rule(store, assignment_id, "a rule", rule_of(ana.result.edits[0]), False)
    for text in ("Go", "Good"):
        history.change_review(store, ana.id, history.END_COMMENT, lambda e, t=text: replace(e.review, end_comment=t))
    assert mark(add(BEN))[1].record.edits == []
    last = history.last_change(store, assignment_id)
    assert [history.undo(store, assignment_id, last.id) for _ in range(2)] == [last, None]
    assert [(e.record.end_comment, len(e.record.edits)) for e in store.essays(assignment_id)] == [("", 1), ("", 0)]
    history.undo(store, assignment_id, history.last_change(store, assignment_id).id)
    assert [len(essay.record.edits) for essay in store.essays(assignment_id)] == [2, 1]


def test_adding_loses_nothing_and_repeats_nothing(store, add):
    add(ANA, Document("Ben", "", "It is a picture."))
    essays = store.essays(add(ANA, BEN, ("Ana", "Another text."), title=" sport ", class_name="9b"))
    assert [essay.document.text for essay in essays] == [ANA[1], BEN[1], "Another text."]
    assert "same id" in essays[2].record.warnings[-1]


def test_any_text_is_kept_exactly(store, add):
    lines = (Path(__file__).parents[1] / "hard-inputs.jsonl").read_text("utf-8").split("\n")
    texts = [*(json.loads(line)["input"] for line in lines if line), "a\0b \ud800 c"]
    essays = store.essays(add(*((f"'; DROP TABLE essays; -- {n}\ud800", text) for n, text in enumerate(texts))))
    assert [essay.document.text for essay in essays] == texts


def names(store):
    (school_class,) = store.classes()
    work = roster.work_by_student(store, school_class.id)
    return [(student.name, len(work[student.id])) for student in store.students(school_class.id)]


def test_students_are_joined_by_school_id_or_confirmed_name_and_never_by_number(store, add):
    def sam(number, student_id=""):
        return Document(f"Sam ({number})", "Text.", name="Sam", number=str(number), student_id=student_id)

    add(Document("a", "Text.", name="Mina Park"), sam(1), sam(2), Document("k", "Text.", name="Kim", student_id="7"))
    second = add(("Park, Mina", "Text."), sam(1), Document("k2", "Text.", name="K. Lee", student_id="7"), title="Two")
    assert names(store) == [("Kim", 2), ("Mina Park", 1), ("Park, Mina", 1), ("Sam", 1), ("Sam", 1), ("Sam", 1)]
    roster.confirm_names(store, class_id := store.assignment(second).class_id)
    assert names(store) == [("Kim", 2), ("Mina Park", 2), ("Sam", 1), ("Sam", 1), ("Sam", 1)]
    with pytest.raises(InputError, match="two people"):
        roster.merge(store, class_id, [student.id for student in store.students(class_id)[2:4]])
    roster.separate(store, store.essays(second)[0].id)
    assert (len(names(store)), roster.likely_matches(store, class_id)) == (6, [])


WORKSHEET = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
    "Participant 1,Zebedee Quill,zq@example.org,Submitted,,100.00,-,\n"
    "Participant 2,Ben Oak,bo@example.org,Submitted,,100.00,-,\n"
)
COPIED = "Last summer my family and I went to a small village by the sea, where we swam every day and ate fresh fish."


@pytest.fixture
def moodle(store, mark):
    """The essays come first, and the worksheet on its own later."""
    assignment_id = store.assignment_named("9B", "Summer").id
    for name, text in (("Zebedee Quill_1", f"{COPIED} Xylophones!"), ("Ben Oak_2", COPIED)):
        intake.add_upload(store, assignment_id, f"{name}_assignsubmission_file_essay.txt", text.encode())
    intake.add_uploads(store, assignment_id, None)
    mark(assignment_id)
    intake.add_upload(store, assignment_id, "grades.csv", WORKSHEET.encode())
    intake.add_uploads(store, assignment_id, None)
    return assignment_id


@pytest.mark.slow
def test_a_late_worksheet_gives_ids_and_gets_the_teachers_comment(store, moodle):
    assert [student.school_id for student in store.students(1)] == ["bo@example.org", "zq@example.org"]
    history.change_review(store, store.essays(moodle)[0].id, "", lambda e: replace(e.review, end_comment="Lovely."))
    assert b"Lovely." in exporting.exported(store, moodle)[0]["moodle-grades.csv"]


@pytest.mark.parametrize("what", ["student", "assignment", "class"])
def test_what_is_deleted_leaves_no_trace_in_the_file(store, moodle, what):
    (essay,) = (essay for essay in store.essays(moodle) if "Zebedee" in essay.document.id)
    history.change_review(store, essay.id, "", lambda found: replace(found.review, end_comment="Marvellous"))
    traces = [b"Zebedee", b"Xylophones", b"zq@example", b"Marvellous"]
    assert all(trace in store.path.read_bytes() for trace in traces)
    if what == "student":
        roster.delete_student(store, essay.student_id)
        assert [essay.document.name for essay in store.essays(moodle)] == ["Ben Oak"]
    else:
        getattr(store, f"delete_{what}")(1)
    assert [trace for trace in traces if trace in store.path.read_bytes()] == []
    assert list(store.path.parent.iterdir()) == [store.path]


def test_a_backup_opens_in_the_files_place(store, add, tmp_path):
    assignment_id = add(ANA)
    (tmp_path / "copy").write_bytes(store.backup())
    assert Store(tmp_path / "copy").essays(assignment_id) == store.essays(assignment_id)
    assert sys.platform == "win32" or stat.S_IMODE(store.path.stat().st_mode) == 0o600


def test_a_newer_or_damaged_file_is_refused_and_left_alone(store):
    sqlite3.connect(store.path).execute("PRAGMA user_version = 2")
    with pytest.raises(HubmodelsError, match="newer hubmodels"):
        Store.open()
    store.path.write_bytes(b"not a database" * 20)
    with pytest.raises(HubmodelsError, match="backup"):
        Store.open()
    assert store.path.read_bytes() == b"not a database" * 20


def test_a_class_over_the_limit_adds_nothing(store):
    assignment_id = store.assignment_named("9B", "Sport").id
    intake.add_upload(store, assignment_id, "../../class.csv", b"name,text\nAna,I like it.\nBen,So do I.\n")
    with pytest.raises(InputError, match="limit here is 1"):
        intake.add_uploads(store, assignment_id, 1)
    assert (store.essays(assignment_id), intake.uploads(store, assignment_id)[0].name) == ([], "class.csv")


@pytest.mark.slow
def test_the_command_fills_the_store_only_when_given_a_class(fake_models, tmp_path, monkeypatch):
    monkeypatch.setenv("HUBMODELS_HOME", str(tmp_path / "home"))

    def assess(essay, *flags):
        (path := tmp_path / f"{essay[0]}.txt").write_text(essay[1])
        assert main(["assess", str(path), "--out", str(tmp_path / "out"), *flags]) == 0
        return [json.loads(line)["corrected"] for line in (tmp_path / "out/results.jsonl").read_text().splitlines()]

    alone = assess(ANA)
    assert not (tmp_path / "home").exists()
    assert assess(ANA, "--class", "9B", "--title", "Sport") == alone
    reject_first(store := Store.open(), *store.essays(1))
    assert assess(BEN, "--class", "9B", "--title", "Sport") == [
        "He like tennis. My aunt has three rabbits.",
        "She likes the old piano in our school.",
    ]
    assert main(["assess", str(tmp_path / "Ana.txt"), "--class", "9B"]) == 1
