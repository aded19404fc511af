import json
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from hubmodels.classroom.handback import exporting
from hubmodels.classroom.intake import deleting, roster
from hubmodels.classroom.intake import uploads as intake
from hubmodels.classroom.marking.background import Marker
from hubmodels.classroom.reviewing import history
from hubmodels.classroom.reviewing.review import key_of, rule_of
from hubmodels.classroom.storage import backups
from hubmodels.classroom.storage.choices import choose
from hubmodels.classroom.storage.store import NOT_MARKED, Store
from hubmodels.cli import main
from hubmodels.core.errors import InputError, ModelUnavailableError
from hubmodels.core.scratch import on_disk
from hubmodels.documents import Document

ANA = ("Ana", "He like tennis. My aunt has three rabbit.")
BEN = ("Ben", "She like the old piano in our school.")


def reject_first(store, essay):
    key = key_of(essay.result.edits[0])
    history.change_review(store, essay.id, "rejecting", lambda e: e.review.with_verdict(e.result, key, False))


def test_marking_again_keeps_the_review(store, add, mark):
    reject_first(store, *mark(assignment_id := add(ANA)))
    choose(store, assignment_id, only=["edits"])
    mark(assignment_id)
    (essay,) = Store.open().essays(assignment_id)
    assert (essay.result.cefr, essay.result.corrected) == (None, "He likes tennis. My aunt has three rabbits.")
    assert essay.record.corrected == "He like tennis. My aunt has three rabbits."


def test_stopped_marking_goes_on_from_where_it_was(store, add, marker, monkeypatch):
    assignment_id, assess, seen = add(ANA, BEN), marker.assessor.assess_batches, []

    def stopping(batches, *options):
        for records in assess(batches, *options):
            seen.extend(record.text for record in records)
            marker.stop(store, assignment_id)
            yield records

    monkeypatch.setattr(marker.assessor, "assess_batches", stopping)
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

    monkeypatch.setattr(marker.assessor, "assess_batches", failing)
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
    second = add(("Park, Mina", "Text."), sam(1), Document("k2", "Text.", name="Kim Lee", student_id="7"), title="Two")
    assert names(store) == [("Kim", 2), ("Mina Park", 1), ("Park, Mina", 1), ("Sam", 1), ("Sam", 1), ("Sam", 1)]
    roster.confirm_names(store, class_id := store.assignment(second).class_id)
    assert names(store) == [("Kim", 2), ("Mina Park", 2), ("Sam", 1), ("Sam", 1), ("Sam", 1)]
    with pytest.raises(InputError, match="two people"):
        roster.merge(store, class_id, [[student.id for student in store.students(class_id)[2:4]]])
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


@pytest.mark.parametrize("what", ["essay", "student", "assignment", "class"])
def test_what_is_deleted_leaves_no_trace_in_the_store_or_its_backups(store, moodle, what):
    def traces_left():
        kept = b"".join(path.read_bytes() for path in store.path.parent.rglob("*") if path.is_file())
        return [trace for trace in traces if trace in kept]

    (essay,) = (essay for essay in store.essays(moodle) if "Zebedee" in essay.document.id)
    history.change_review(store, essay.id, "", lambda found: replace(found.review, end_comment="Marvellous"))
    unanswered = store.assignment_named("9B", "Winter").id
    if what != "assignment":
        intake.add_upload(store, unanswered, "Ben Oak_2_assignsubmission_file_essay.txt", COPIED.encode())
        intake.add_upload(store, unanswered, "grades.csv", WORKSHEET.encode())
        intake.add_uploads(store, unanswered, None)
    traces = [b"Zebedee", b"Xylophones", b"zq@example", b"Marvellous"]
    assert (traces_left(), len(backups.listed(store.path))) == (traces, 1)
    if what in ("essay", "student"):
        getattr(deleting, f"delete_{what}")(store, essay.id if what == "essay" else essay.student_id)
        (ben,) = store.essays(moodle)
        assert "near-duplicate of another: an essay that was removed" in " ".join(ben.record.warnings)
        assert [slot.name for slot in store.worksheets(moodle)[0].slots] == ["Ben Oak"]
    else:
        getattr(store, f"delete_{what}")(1)
    assert traces_left() == []


def test_a_rename_shows_in_every_file(store, moodle):
    (essay,) = (essay for essay in store.essays(moodle) if "Zebedee" in essay.document.id)
    roster.rename_student(store, essay.student_id, "Zoe Quill")
    files, _ = exporting.exported(store, moodle)
    assert "students/Zoe Quill (1).docx" in files
    assert b"near-duplicate of another: Zoe Quill (1)" in files["gradebook.csv"]
    # Only what goes back to Moodle must be as Moodle has it.
    assert [name for name, content in files.items() if b"Zebedee" in content] == [
        "moodle-feedback.zip",
        "moodle-grades.csv",
    ]


def test_files_that_a_killed_process_left_are_removed(store, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    program = "import os; from hubmodels.core.scratch import on_disk\nwith on_disk({'a.txt': b'Hi'}): os._exit(9)"
    subprocess.run([sys.executable, "-c", program], env=os.environ | {"TMPDIR": str(tmp_path)})
    with on_disk({"b.txt": b"In use"}):
        assert sorted(path.name for path in tmp_path.rglob("*.txt")) == ["a.txt", "b.txt"]
        Store.open()
        assert [path.name for path in tmp_path.rglob("*.txt")] == ["b.txt"]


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


def test_an_export_counts_its_essays_and_gives_each_its_own_profile(store, add, mark):
    mark(assignment := add(("Ana", "We play tennis."), ("Ben", "They enjoy photography a lot."), ("Cy", "")))
    counts = []
    files, _ = exporting.exported(store, assignment, counts.append)
    profiles = [json.loads(line)["vocabulary"] for line in files["results.jsonl"].splitlines()]
    assert counts == [0, 1, 2]
    assert [profile and len(profile["words"]) for profile in profiles] == [3, 5, None]
