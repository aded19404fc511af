"""The task's ticks and the drafted comment, from marking to the sheet. The fake finds a point by its last word."""

import csv
import json

import pytest

from hubmodels.classroom.handback import exporting
from hubmodels.classroom.marking import ticking
from hubmodels.classroom.reviewing import history
from hubmodels.classroom.storage.choices import choose
from hubmodels.cli import main
from hubmodels.core.errors import InputError, ModelUnavailableError
from hubmodels.reports.feedback import feedback_text
from hubmodels.ui.desk import panels, reviewing, task
from hubmodels.ui.desk.access import Desk
from tests.fakes import FakePointFinder

SOUP, MONEY = POINTS = ("Complain about the soup", "Ask for your money")
MORE = "We came on Friday with our friends, and we waited for an hour at a table near the door. Nobody spoke to us."
WHOLE = f"Dear Sir,\n{MORE} The soup was cold. I would like my money back.\nYours faithfully,\nAna"
HALF = f"Dear Sir,\n{MORE.replace('Friday', 'Monday')} My sister like hot soup, but it was cold.\nLove,\nBo"
SPANISH = "Estimado señor, le escribo porque la comida estaba fría y quiero que me devuelvan el dinero cuanto antes."


@pytest.fixture
def desk(store, marker):
    return Desk(store, marker, 10**6)


@pytest.fixture
def essays(store, add, mark):
    home = add(("Ana", WHOLE), ("Bo", HALF), ("Cy", SPANISH))
    choose(store, home, points=POINTS)
    return mark(home)


def told(store, essay):
    marking, record = exporting.finished_essay(store, essay.id)
    return marking.sheet(record), feedback_text(record, marking.options)


def undo(store, essay):
    history.undo(store, essay.assignment.id, history.last_change(store, essay.assignment.id).id)


def test_marking_keeps_each_tick_with_its_sentence(essays):
    assert [essay.record.task_met for essay in essays] == [1, 0.5, None]
    sentences = [WHOLE[tick.start : tick.end] for tick in essays[0].record.task_points]
    assert sentences == ["The soup was cold.", "I would like my money back."]


def test_a_student_is_told_of_a_missing_point_only_once_the_teacher_has_seen_it(desk, store, essays):
    bo = essays[1]
    assert not any(point in page for page in told(store, bo) for point in POINTS)
    reviewing.set_done(desk, bo.id, True, [], {SOUP: True, MONEY: False})
    assert all(f"Not in your text: {MONEY}" in page for page in told(store, bo))
    undo(store, bo)
    assert not any(MONEY in page for page in told(store, bo))


def test_overruling_a_tick_can_be_undone(desk, store, essays):
    bo = essays[1]
    task.set_tick(desk, bo.id, MONEY, True)
    assert [point["by_teacher"] for point in task.essay_task(desk, bo.id)["points"]] == [False, True]
    assert store.essay(bo.id).record.task_met == 1
    undo(store, bo)
    assert store.essay(bo.id).record.task_met == 0.5
    with pytest.raises(InputError, match="no longer"):
        task.set_tick(desk, bo.id, "Say why", True)


def test_new_points_are_looked_for_and_nothing_is_marked_again(desk, store, marker, essays, monkeypatch):
    asked = []
    find = FakePointFinder.find
    monkeypatch.setattr(FakePointFinder, "find", lambda *args: asked.append(args[1]) or find(*args))
    monkeypatch.setattr(marker.assessor, "assess_batches", None)
    home = essays[0].assignment.id
    panels.type_sheet_box(desk, home, "points", f"Mention Monday\n{SOUP}")
    marker.wait()
    assert asked == [["Mention Monday"]] * 2
    assert [essay.record.task_met for essay in store.essays(home)] == [0.5, 1, None]
    assert not any(task.essay_task(desk, essay.id)["is_checking"] for essay in essays)
    panels.type_sheet_box(desk, home, "points", "")
    marker.wait()
    assert [essay.record.task_met for essay in store.essays(home)] == [None] * 3


def test_ticks_that_are_out_of_date_catch_up_when_an_essay_is_opened(desk, store, marker, essays):
    choose(store, essays[0].assignment.id, points=["Mention Friday"])
    assert task.essay_task(desk, essays[0].id)["is_checking"]
    marker.wait()
    assert [point["point"] for point in task.essay_task(desk, essays[0].id)["points"]] == ["Mention Friday"]


def test_a_search_that_fails_says_why_and_is_not_repeated(desk, store, marker, essays, monkeypatch):
    def fail(*_):
        raise ModelUnavailableError("No network.")

    monkeypatch.setattr(FakePointFinder, "find", fail)
    panels.type_sheet_box(desk, essays[0].assignment.id, "points", "Say why")
    marker.wait()
    assert store.assignment(essays[0].assignment.id).failure == "No network."
    assert not task.essay_task(desk, essays[0].id)["is_checking"]


def test_the_points_are_the_prompts_list_unless_the_teacher_gives_others(store, add):
    home = add(("Ana", WHOLE))
    choose(store, home, prompt=f"Write to the café.\n- {SOUP}\n- {MONEY}")
    assert ticking.points_of(store, home) == POINTS
    choose(store, home, points=[])
    assert ticking.points_of(store, home) == ()


def test_a_draft_reaches_the_student_only_once_it_is_accepted(desk, store, essays):
    bo = essays[1]
    shown = task.essay_task(desk, bo.id)
    draft = shown["draft"]
    assert MONEY in draft
    assert shown["letter"] == ["“Love” is for friends. End with “Yours faithfully,” and your name."]
    assert draft == exporting.marked_class(store, bo.assignment.id)[1][1].draft_comment
    assert not any(draft in page for page in told(store, bo))
    task.accept_comment(desk, bo.id, draft, {SOUP: True, MONEY: False})
    assert all(draft in page for page in told(store, bo))


@pytest.mark.parametrize("addition", ["", " See me."])
def test_an_accepted_draft_follows_a_tick_unless_it_was_edited(desk, store, essays, addition):
    bo = essays[1]
    task.accept_comment(desk, bo.id, task.essay_task(desk, bo.id)["draft"] + addition, {SOUP: True, MONEY: False})
    task.set_tick(desk, bo.id, MONEY, True)
    assert (MONEY in store.essay(bo.id).record.end_comment) == bool(addition)


def test_the_command_ticks_and_takes_back_the_comments_that_were_read(fake_models, tmp_path, capsys):
    for name, text in (("Ana", WHOLE), ("Bo", HALF)):
        (tmp_path / f"{name}.txt").write_text(text)
    out = tmp_path / "out"
    command = ["assess", *map(str, sorted(tmp_path.glob("*.txt"))), "--out", str(out), "--points", ";".join(POINTS)]
    assert main(command) == 0
    bo = json.loads((out / "results.jsonl").read_text().splitlines()[1])
    assert [tick["verdict"] for tick in bo["task_points"]] == ["answered", "missing"]
    assert MONEY not in (out / "sheets.html").read_text().partition("Bo</h1>")[2]
    table = out / "comments.csv"
    assert list(csv.reader(table.read_text("utf-8-sig").splitlines()))[2] == ["Bo", bo["draft_comment"]]
    table.write_text('My class\nID;Comments\nana;\nbo;"Good, but ask for more."\n')
    assert main([*command, "--comments", str(table)]) == 0
    assert "Good, but ask for more." in (out / "students/Bo.html").read_text()
    assert "From your teacher" not in (out / "students/Ana.html").read_text()
    table.write_text("id,comment\nZed,Good.\n")
    assert main([*command, "--comments", str(table)]) == 1
    assert "Row 2: No essay has the id “Zed”" in capsys.readouterr().err
