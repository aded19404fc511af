"""Untidy classes, brought in over several evenings."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubmodels.classroom.handback import exporting
from hubmodels.classroom.intake import deleting, pairing, questions, roster, second_files, uploads, worksheets
from hubmodels.classroom.intake.arrivals import add_essays
from hubmodels.classroom.reviewing import history
from hubmodels.classroom.storage.store import ANOTHER_TEXT, Store
from hubmodels.cli import main
from hubmodels.documents import Document, Submissions
from hubmodels.documents.layouts import moodle_owner

FILES = Path(__file__).with_name("hard-files")
ESSAY = "My town is near the sea, so we often swim after school. He like it."
OTHER = "I have two cats and they sleep on my bed all day."


@pytest.fixture
def upload(store):
    def uploaded(*names, title="Essays", **contents):
        assignment_id = store.assignment_named("9B", title).id
        for name in names:
            uploads.add_upload(store, assignment_id, name, (FILES / name).read_bytes())
        for name, text in contents.items():
            uploads.add_upload(store, assignment_id, name, text.encode())
        notices = uploads.preview(store, assignment_id)[0].notices
        uploads.add_uploads(store, assignment_id, None)
        return assignment_id, notices

    return uploaded


def comment_and_tick(store, assignment_id):
    for essay in store.essays(assignment_id):
        history.change_review(store, essay.id, "", lambda e: replace(e.review, end_comment=f"On {e.id}", is_done=True))


def labels(store, assignment_id=1):
    return [essay.record.id for essay in store.essays(assignment_id)]


def waiting(store, assignment_id=1):
    return [file for file in store.files(assignment_id) if file.state == "waiting"]


def in_moodle(text, name="Ana Ruiz", number="1"):
    return replace(moodle_owner(name, number, "file"), text=text)


def test_a_second_download_adds_only_what_is_new_and_keeps_every_review(store, upload):
    upload("moodle-first.zip", "moodle-worksheet.csv")
    comment_and_tick(store, 1)
    for _ in range(2):
        upload("moodle-again.zip")
    essays = {essay.record.name: essay for essay in store.essays(1)}
    assert (len(essays), len(store.students(1)), "Amara Diallo (502)" in labels(store)) == (6, 6, True)
    assert [e.review.end_comment == f"On {e.id}" for e in essays.values()] == [True] * 5 + [False]
    assert [name for name, essay in essays.items() if not essay.review.is_done] == ["Kenji Sato", "Pedro Santos"]
    assert not any(essay.document.problem for essay in essays.values())
    (question,) = questions.open_questions(store, store.assignment(1))
    assert question.startswith("Amara Diallo (502) handed in another file")


@pytest.mark.parametrize("order", [1, -1])
def test_a_worksheets_typed_answers_and_the_download_are_one_class(store, upload, order):
    for name in ["typed-worksheet.csv", "typed.zip"][::order]:
        upload(name)
    essays = sorted(store.essays(1), key=lambda essay: essay.record.name)
    assert [(e.record.name, bool(e.record.text)) for e in essays] == [("José Álvarez", True), ("Mina Park", True)]
    assert (len(store.students(1)), waiting(store)) == (2, [])


def test_a_late_namesake_is_another_student_and_changes_nobody_else(store, upload):
    upload("forms-first.xlsx")
    before = store.essays(1)
    upload("forms-again.xlsx")
    after = store.essays(1)
    assert [e.record.name for e in after] == ["Lucia Rossi", "Kenji Sato", "Amara Diallo", "Hana Kim", "Kenji Sato"]
    assert (after[1], bool(after[2].record.text), len(store.students(1))) == (before[1], True, 5)


def test_one_id_with_two_names_is_a_question(store, upload):
    upload("renumbered-draft1.csv")
    second, _ = upload("renumbered-draft2.csv", title="Again")
    groups = [[student.name for student in group] for group in roster.shared_ids(store, 1)]
    assert groups == [["Ana Silva", "Abe New"], ["Ben Okoro", "Ana Silva"]]
    pairing.set_previous(store, second, 1)
    firsts = pairing.first_drafts(store, store.assignment(second))
    assert [firsts[e.id].document.name if e.id in firsts else None for e in store.essays(second)] == [
        None,
        "Ana Silva",
        "Ben Okoro",
    ]
    assert [(s.name, s.school_id) for s in store.students(1)] == [
        ("Abe New", "1"),
        ("Ana Silva", "2"),
        ("Ben Okoro", "3"),
    ]
    deleting.delete_student(store, store.students(1)[1].id)
    assert [essay.record.name for essay in store.essays(second)] == ["Abe New", "Ben Okoro"]


def test_the_teacher_can_answer_either_way(store, add):
    add(Document("a", ESSAY, name="Ana Ruiz", student_id="7"), Document("b", OTHER, name="Bo Chen", student_id="8"))
    add(
        Document("a", ESSAY, name="A. Vega", student_id="7"), Document("c", OTHER, name="Cy", student_id="8"), title="2"
    )
    ana, bo = roster.shared_ids(store, 1)
    roster.merge(store, 1, [[student.id for student in ana]])
    roster.give_id_to(store, bo[1].id)
    add(
        Document("a", ESSAY, name="A. Vega", student_id="7"), Document("c", OTHER, name="Cy", student_id="8"), title="3"
    )
    work = roster.work_by_student(store, 1)
    assert [(s.name, len(work[s.id])) for s in store.students(1)] == [("Ana Ruiz", 3), ("Bo Chen", 1), ("Cy", 2)]
    assert roster.shared_ids(store, 1) == []


@pytest.mark.parametrize("is_kept", [False, True])
def test_namesakes_are_two_students_each_with_their_own_first_draft(tmp_path, store, fake_models, is_kept):
    def assess(name, title, *flags):
        kept = ["--class", "9B", "--title", title] if is_kept else []
        assert main(["assess", str(FILES / name), "--out", str(tmp_path / title), *kept, *flags]) == 0
        return list(map(json.loads, (tmp_path / title / "results.jsonl").read_text().splitlines()))

    firsts = {line["id"]: line["text"] for line in assess("complaints.csv", "first")}
    seconds = assess(
        "complaints-redrafted.csv", "second", "--previous", "first" if is_kept else str(tmp_path / "first")
    )
    assert (len(firsts), "Submissions: 8" in (tmp_path / "first/class-report.html").read_text()) == (8, True)
    assert len(seconds) == 7
    for line in seconds:
        assert firsts[line["revision"]["previous_id"]].split()[-1][:4] == line["text"].split()[-1][:4]
    assert len(store.students(1)) == (8 if is_kept else 0)


@pytest.mark.parametrize(
    ("answer", "texts", "students"),
    [
        ("replace", [OTHER], 1),
        ("join", [f"{ESSAY}\n\n{OTHER}"], 1),
        ("keep", [ESSAY, OTHER], 1),
        ("other", [ESSAY, OTHER], 2),
        ("ignore", [ESSAY], 1),
    ],
)
def test_a_second_file_waits_and_no_answer_loses_the_review(store, add, mark, answer, texts, students):
    mark(add(in_moodle(ESSAY)))
    (essay,) = store.essays(add(in_moodle(OTHER)))
    assert (essay.record.text, essay.record.warnings[-1]) == (ESSAY, ANOTHER_TEXT)
    comment_and_tick(store, 1)
    assert ANOTHER_TEXT not in store.essay(essay.id).record.warnings
    second_files.settle(store, waiting(store)[0].id, answer)
    essays = mark(add(in_moodle(ESSAY), in_moodle(OTHER)))
    assert ([e.record.text for e in essays], len(store.students(1)), waiting(store)) == (texts, students, [])
    assert len(set(labels(store))) == len(texts)
    second_files.settle(store, essay.id, "replace")
    assert store.essay(essay.id).review.end_comment == f"On {essay.id}"


def test_of_a_students_files_that_come_together_the_longest_is_the_essay(store, add):
    (essay,) = store.essays(add(in_moodle("See my file."), in_moodle(ESSAY)))
    assert (essay.record.text, len(waiting(store))) == (ESSAY, 1)


def test_the_same_text_is_a_copy_a_question_or_nothing_new(store, add):
    add(Document("ana", ESSAY))
    add(Document("late/Ana final (1)", f"  {ESSAY}\n"))
    assert (labels(store), waiting(store)) == (["ana"], [])
    add(Document("ana", ESSAY), Document("bo", ESSAY))
    assert (labels(store), waiting(store)) == (["ana", "bo"], [])
    add(Document("cy", OTHER))
    add(Document("di", OTHER))
    assert "same text as the essay of cy" in questions.open_questions(store, store.assignment(1))[0]


def test_a_loose_file_takes_the_address_of_the_one_that_it_repairs_or_that_follows_it(store, add):
    add(replace(in_moodle(""), problem="It is damaged."))
    add(Document("Ruiz, Ana", ESSAY), Document("Bo Chen essay", OTHER))
    essays = store.essays(add(in_moodle(OTHER, "Bo Chen", "2")))
    assert [(e.record.id, e.record.text, e.document.reply_stem[:10]) for e in essays] == [
        ("Ana Ruiz (1)", ESSAY, "Ana Ruiz_1"),
        ("Bo Chen (2)", OTHER, "Bo Chen_2_"),
    ]


def test_another_classs_worksheet_is_left_out_and_a_fresh_download_replaces(store, upload):
    upload("moodle-first.zip", "moodle-worksheet.csv")
    _, (notice,) = upload("typed-worksheet.csv")
    assert notice.startswith("typed-worksheet.csv was left out")
    assert ([sheet.name for sheet in store.worksheets(1)], len(labels(store))) == (["moodle-worksheet.csv"], 5)
    _, (notice,) = upload(**{"fresh.csv": (FILES / "moodle-worksheet.csv").read_text("utf-8")})
    assert notice.startswith("fresh.csv takes the place")
    worksheets.remove_worksheet(store, 1, "fresh.csv")
    assert "moodle-grades.csv" not in exporting.exported(store, 1)[0]


def test_a_preview_changes_nothing(store, upload):
    upload("moodle-first.zip")
    uploads.add_upload(store, 1, "again.zip", (FILES / "moodle-again.zip").read_bytes())
    before = store.backup()
    outcomes = sorted(arrival.outcome for arrival in uploads.preview(store, 1)[1])
    assert (outcomes, store.backup()) == (["added", *["known"] * 4, "repairs", "waits"], before)


NAMES = st.sampled_from(["Ana Ruiz", "Bo Chen", "essay"])
TEXTS = st.sampled_from([ESSAY, OTHER, "Sorry, I was ill.", ""])
IDS = st.sampled_from(["", "7", "8"])
DOCUMENTS = st.one_of(
    st.builds(Document, NAMES, TEXTS),
    st.builds(lambda name, text, own: Document(name, text, name=name, row=2, student_id=own), NAMES, TEXTS, IDS),
    st.builds(in_moodle, TEXTS, NAMES, st.sampled_from("12")),
)


@given(st.lists(st.lists(DOCUMENTS, min_size=1, max_size=4), min_size=1, max_size=3))
def test_no_text_is_lost_no_label_is_shared_and_a_delivery_made_twice_adds_nothing(deliveries):
    store = Store(None)
    store.assignment_named("9B", "Essays")
    for documents in deliveries:
        add_essays(store, 1, Submissions(documents))
        files = [(file.id, file.state, file.document.text) for file in store.files(1)]
        add_essays(store, 1, Submissions(documents))
        assert [(file.id, file.state, file.document.text) for file in store.files(1)] == files
    assert {text for _, _, text in files} >= {d.text for documents in deliveries for d in documents} - {""}
    assert len(set(labels(store))) == len(labels(store))
    assert {essay.student_id for essay in store.essays(1)} == {student.id for student in store.students(1)}
