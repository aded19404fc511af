"""Essays on paper in a class: marking, checking, boundaries and names. The readers are fakes."""

import io
import json
import random
import re
from dataclasses import replace

import pytest

from hubmodels.assessment.misreadings import TOO_DOUBTFUL
from hubmodels.classroom.grading.graded_class import graded_class
from hubmodels.classroom.grading.marks import set_mark
from hubmodels.classroom.intake import deleting, second_files
from hubmodels.classroom.intake.arrivals import add_essays
from hubmodels.classroom.paper import boundaries, checking, owners
from hubmodels.classroom.reviewing import history
from hubmodels.classroom.reviewing.review import key_of
from hubmodels.classroom.storage.pages import pages_of
from hubmodels.classroom.storage.rubrics import use_rubric
from hubmodels.cli import main
from hubmodels.core.errors import InputError, ModelUnavailableError
from hubmodels.documents import ReadingOptions, preview_files
from hubmodels.rubric.presets import one_mark

MORE = (
    " Our town has a small harbour where the boats come in every morning. People walk there to buy fresh fish,"
    " and the children watch the birds that follow the nets."
)
UNSURE = re.sub(r"\b(town|boats|morning|walk|fresh|children|birds)\b", r"{\1|x}", MORE)


@pytest.fixture
def hand_in(store, reader):
    def added(files, each=None, title="Mock"):
        assignment = store.assignment_named("9B", title)
        found = preview_files(files, ReadingOptions(pages_each=each))
        assert found.error is None
        add_essays(store, assignment.id, found)
        return assignment.id

    return added


@pytest.fixture
def command(tmp_path, fake_models, store, capsys):
    def run(files, *flags):
        (folder := tmp_path / f"in{len(list(tmp_path.iterdir()))}").mkdir()
        for name, content in files.items():
            (folder / name).write_bytes(content)
        assert main(["assess", str(folder), "--out", str(tmp_path / "out"), *flags]) == 0
        lines = (tmp_path / "out/results.jsonl").read_bytes().splitlines()
        return list(map(json.loads, lines)), capsys.readouterr().err

    return run


def pile_of(reader, *texts):
    first, *others = map(reader.image, texts)
    first.save(file := io.BytesIO(), "PDF", save_all=True, append_images=others)
    return {"scan.pdf": file.getvalue()}


def marked_words(essay):
    return [essay.record.text[mark.start : mark.end] for mark in essay.record.marked_places]


@pytest.mark.parametrize(
    ("text", "is_typed", "expected"),
    [
        ("He like tennis.", False, ["like"]),
        ("He {like|likes} tennis.", False, []),
        ("{He|We} like tennis.", False, []),
        ("He like {|to} tennis.", False, []),
        ("We stay {home|here} becouse of rain.", False, ["becouse"]),
        ("We stay home {becouse|because} of rain.", False, []),
        ("Then i went home.", False, []),
        ("Then ^i went home.", False, ["i"]),
        ("Then i went home.", True, ["i"]),
    ],
)
def test_no_mark_rests_on_what_was_not_surely_seen(reader, hand_in, mark, text, is_typed, expected):
    (essay,) = mark(hand_in({"Ana.jpg": reader.picture(text + MORE, is_typed=is_typed)}))
    assert marked_words(essay) == expected
    assert (essay.record.corrected == essay.record.text) == (not expected)
    assert essay.record.shown_level


def test_the_command_reads_each_page_once_and_tells_the_student(tmp_path, reader, command):
    files = {
        "Ana 1.jpg": reader.picture("He like tennis and"),
        "Ana 2.png": reader.picture("{golf|gold}." + MORE, "PNG"),
    }
    files["Bo.jpg"] = reader.picture("")
    for _ in range(2):
        (ana, bo), _ = command(files)
    assert ana["text"] == f"He like tennis and golf.{MORE}"
    assert [ana["text"][start:end] for start, end in ana["doubtful"]] == ["golf"]
    assert bo["warnings"] == ["No writing was found in the picture."]
    assert len(reader.widths_read) == 3
    sheet = (tmp_path / "out/students/Ana.html").read_text("utf-8")
    assert '"hm-doubtful">golf<' in sheet
    assert "not your mistakes" in sheet
    (moved, _, _), _ = command({"Cy.txt": b"I has a cat."}, "--add", "--class", "9B", "--title", "Mock")
    assert (moved["text"], moved["doubtful"], len(reader.widths_read)) == (ana["text"], ana["doubtful"], 3)


def test_without_the_large_reader_the_typed_essays_are_still_marked(reader, command, monkeypatch):
    def offline(picture):
        raise ModelUnavailableError("Could not download it.")

    files = {"Ana.jpg": reader.picture("He like tennis."), "Bo.txt": b"I has a cat."}
    with monkeypatch.context() as patch:
        patch.setattr(reader, "read", offline)
        (ana, bo), said = command(files)
    assert "Could not download it." in said
    assert (ana["warnings"], bo["corrected"]) == (["This essay’s pages have not been read yet."], "I have a cat.")
    assert command(files)[0][0]["corrected"] == "He likes tennis."


def test_a_photo_beside_a_typed_essay_waits_and_is_not_read(reader, command):
    typed = {"Ana_1_assignsubmission_file_a.txt": MORE.encode()}
    photo = {"Ana_1_assignsubmission_file_b.jpg": reader.picture("He like tennis.")}
    for flags in ([], ["--add"], ["--add", "--second-file", "replace"]):
        (ana,), said = command(typed | photo, *flags)
        assert (ana["text"], ana["warnings"], reader.widths_read) == (MORE, [], [])
        assert "also handed in a picture" in said
    (ana,), _ = command(photo, "--add", "--second-file", "join")
    assert ana["text"] == f"{MORE}\n\nHe like tennis."


def test_a_note_that_points_to_a_photo_is_not_the_essay(store, reader, hand_in, mark):
    files = {"Ana_1_assignsubmission_onlinetext_a.html": b"See my photo."}
    assignment_id = hand_in(files | {"Ana_1_assignsubmission_file_b.jpg": reader.picture("He like tennis.")})
    assert [essay.record.text for essay in mark(assignment_id)] == ["He like tennis."]
    hand_in({"Ana_1_assignsubmission_file_c.jpg": reader.picture("I has a cat.")})
    second_files.settle(store, store.files(assignment_id)[-1].id, "join")
    assert marked_words(mark(assignment_id)[0]) == ["like", "has"]


def test_too_many_doubts_hold_back_the_level_and_the_grade_until_they_are_checked(store, reader, hand_in, mark):
    typed = {
        f"s{n}.txt": f"Essay {n}.{MORE}{' It is wonderful.' * n}".replace("the", f"the {'x' * n}").encode()
        for n in range(9)
    }
    assignment_id = hand_in({"Ana.jpg": reader.picture("He like tennis." + UNSURE)} | typed)
    use_rubric(store, assignment_id, rubric := one_mark(20))
    ana, *others = mark(assignment_id)
    for number, essay in enumerate(others[:8]):
        set_mark(store, essay.id, rubric.criteria[0].name, str(8 + number))
    assert (ana.record.cefr, ana.record.scores, ana.record.warnings[0]) == (None, None, TOO_DOUBTFUL)
    assert graded_class(store, assignment_id).grade(others[8].id)
    assert graded_class(store, assignment_id).grade(ana.id) is None
    set_mark(store, ana.id, rubric.criteria[0].name, "12")
    assert graded_class(store, assignment_id).grade(ana.id).total == 12
    (page,) = pages_of(store, ana.id)
    checking.retype(store, page.id, page.transcript.text, page.transcript.text, is_checked=True)
    record = store.essay(ana.id).record
    assert record.shown_level
    assert (record.doubtful, record.unsure_forms) == ([], [])


def test_marks_and_the_review_follow_a_changed_word(store, reader, hand_in, mark):
    assignment_id = hand_in({"Ana.jpg": reader.picture("She {won|want} a dog. On Sundays I has two rabbit." + MORE)})
    (essay,) = mark(assignment_id)
    has = essay.record.edits[0]
    dog = essay.record.text.index("a dog")
    history.change_review(store, essay.id, "a", lambda e: e.review.with_comment(e.record.text, dog, dog + 5, "Which?"))
    history.change_review(store, essay.id, "b", lambda e: e.review.with_verdict(e.result, key_of(has), False))
    history.change_review(store, essay.id, "c", lambda e: replace(e.review, level="B1"))
    for _ in range(2):
        checking.settle_word(store, pages_of(store, essay.id)[0].id, 1, "want")
    history.undo(store, assignment_id, history.last_change(store, assignment_id).id)
    (essay,) = mark(assignment_id)
    (comment,) = essay.record.comments
    assert marked_words(essay) == ["want", "rabbit"]
    assert (essay.record.text[comment.start : comment.end], essay.record.doubtful) == ("a dog", [])
    with pytest.raises(InputError, match="changed meanwhile"):
        checking.retype(store, pages_of(store, essay.id)[0].id, "She won a dog.", "She.", is_checked=False)


def test_any_run_of_changes_keeps_each_word_on_its_text(reader):
    choose = random.Random(0).choice
    for _ in range(200):
        transcript, _ = reader.read(reader.picture("{|x}One {two|to}, three{|x} four.\n\nFive{|x}"))
        reader.texts.clear()
        expected = [transcript.text[word.start : word.end] for word in transcript.words]
        for _ in range(5):
            number = choose(range(len(expected)))
            expected[number] = choose(["", "a", "é😀b", "so long"])
            transcript = checking.with_word(transcript, number, expected[number])
            assert [transcript.text[word.start : word.end] for word in transcript.words] == expected
            assert re.findall(r"[\w😀]+", transcript.text) == " ".join(expected).split()


def test_pictures_go_with_their_essay(store, reader, hand_in, mark):
    (essay,) = mark(hand_in({"Ana.jpg": reader.picture("He like zebras.")}))
    assert b"JFIF" in store.path.read_bytes()
    deleting.delete_essay(store, essay.id)
    for path in store.path.parent.rglob("*.sqlite"):
        assert not re.search(b"JFIF|zebras", path.read_bytes())


def test_boundaries_move_with_no_new_reading_and_lose_no_review(store, reader, hand_in, mark):
    files = pile_of(reader, "One.", "Two.", "Three.", "Four.", "Five.")
    assignment_id = hand_in(files, "2")
    first, _, last = mark(assignment_id)
    ids = [page.id for page in boundaries.pile(store, assignment_id)]
    history.change_review(store, first.id, "a", lambda e: e.review.with_comment(e.record.text, 6, 9, "Why?"))
    history.change_review(store, last.id, "b", lambda e: replace(e.review, level="B1"))
    for starts, cause in [([ids[1], ids[4]], "comments or marks on scan p2"), ([ids[3]], "reviewed scan p5")]:
        with pytest.raises(InputError, match=cause):
            boundaries.regroup(store, assignment_id, starts)
    history.undo(store, assignment_id, history.last_change(store, assignment_id).id)
    boundaries.regroup(store, assignment_id, [ids[3]])
    hand_in(files, "2")
    essays = mark(assignment_id)
    assert {e.record.id: e.record.text.split() for e in essays} == {
        "scan p1": ["One.", "Two.", "Three."],
        "scan p4": ["Four.", "Five."],
    }
    assert (len(essays[0].record.comments), len(reader.widths_read), len(store.files(assignment_id))) == (1, 5, 2)
    boundaries.regroup(store, assignment_id, [ids[2], ids[3]])
    assert [essay.record.id for essay in mark(assignment_id)] == ["scan p1", "scan p4", "scan p3"]


def test_another_pile_of_the_same_name_is_other_students(reader, hand_in, mark):
    hand_in(pile_of(reader, "One.", "Two."), "1")
    assert len(mark(hand_in(pile_of(reader, "Three.", "Four."), "1"))) == 4


@pytest.mark.parametrize(
    ("top", "expected"),
    [
        ("Name: Sofla Reyes Class: 9B", ("Sofia Reyes", True)),
        ("Reyes Sofia 12.3.26", ("Sofia Reyes", True)),
        ("Name: Lena Brandt", ("Lena Brandt", False)),
        ("Name: Omar", ("Omar", False)),
        ("Dear Sofia Reyes,", None),
        ("My Favourite Place", None),
        ("My name is on the door.", None),
    ],
)
def test_a_name_is_proposed_from_the_top_line(top, expected):
    assert owners.proposed(f"{top}\n\n{MORE}", ["Sofia Reyes", "Omar Haddad", "Omar Hassan"]) == expected


def test_a_proposed_name_waits_for_the_teacher_and_then_finds_its_student(store, reader, hand_in, mark):
    (earlier,) = mark(hand_in({"a.csv": b"Name,Essay\nSofia Reyes,I has a cat and a dog."}, title="Earlier"))
    tops = ["Name: Sofla Reyes", "Name: Bo Li", "Name: Bo Li"]
    assignment_id = hand_in(pile_of(reader, *(f"{top}\n\n{MORE}" for top in tops)), "1")
    assert [essay.record.name for essay in mark(assignment_id)] == ["", "", ""]
    owners.accept_proposals(store, assignment_id)
    sofia, second, _ = mark(assignment_id)
    assert (sofia.record.id, sofia.student_id, second.record.id) == ("Sofia Reyes", earlier.student_id, "scan p2")
    with pytest.raises(InputError, match="has an essay here already"):
        owners.name_essay(store, second.id, "reyes, sofia")


def test_the_command_says_the_names_and_uses_them_when_asked(reader, command):
    files = pile_of(reader, f"Name: Ana Ruiz\n\n{MORE}", "Name: Bo Li\n\nI has a cat.")
    lines, said = command(files, "--pages-each", "1")
    assert re.search("scan p1: Ana Ruiz; scan p2: Bo Li.*--match-names", said)
    assert [line["id"] for line in lines] == ["scan p1", "scan p2"]
    assert [line["id"] for line in command(files, "--pages-each", "1", "--match-names")[0]] == ["Ana Ruiz", "Bo Li"]
