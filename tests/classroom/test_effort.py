"""Careful effort in a class: it follows the quick marks, and never changes what the teacher has finished."""

from dataclasses import replace

import pytest

from hubmodels.assessment.assessor import Assessor, Limits
from hubmodels.classroom.handback.exporting import exported
from hubmodels.classroom.marking import planning
from hubmodels.classroom.reviewing.history import change_review
from hubmodels.classroom.reviewing.review import key_of, rewrite_key
from hubmodels.classroom.storage.choices import choose
from hubmodels.core.errors import InputError
from hubmodels.documents import Document
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.assignments import new_assignment

ANA = ("Ana", "I very like the sea. For me is it hard to swim.")
BEN = ("Ben", "We very like our school and i walk there.")
REWRITE = b"I find it hard to swim."


def finish(store, essay):
    change_review(store, essay.id, "finishing", lambda found: replace(found.review, is_done=True))


def test_everyone_has_quick_marks_before_anyone_has_careful_ones(store, add, mark, monkeypatch):
    saved = []
    save = planning.Plan.save

    def noting(plan, records):
        saved.extend(record.effort for record in records)
        save(plan, records)

    monkeypatch.setattr(planning.Plan, "save", noting)
    choose(store, assignment := add(ANA, BEN), effort="careful", points=("Describe the sea",))
    ana, ben = mark(assignment)
    assert saved == ["quick", "quick", "careful", "careful"]
    assert ben.record.corrected == "We really like our school and I walk there."
    assert [essay.record.task_points[0].is_answered for essay in (ana, ben)] == [True, False]
    mark(assignment)
    assert len(saved) == 4


def test_a_finished_essay_gets_no_new_marks_even_if_it_is_finished_meanwhile(store, add, mark, fake_assessor):
    ana, ben = mark(assignment := add(ANA, BEN))
    finish(store, ana)
    choose(store, assignment, effort="careful")
    plan = planning.plan(store, store.assignment(assignment), fake_assessor, "careful")
    assert [document.text for document in plan.documents] == [BEN[1]]
    finish(store, ben)
    plan.save(fake_assessor.assess(plan.documents, effort="careful"))
    assert [essay.record.corrected for essay in store.essays(assignment)] == [e.record.corrected for e in (ana, ben)]


def test_a_rewrite_is_handed_out_until_it_is_dropped_and_never_with_hints(store, add, mark):
    choose(store, assignment := add(ANA), effort="careful")
    (ana,) = mark(assignment)
    files, _ = exported(store, assignment)
    assert (REWRITE in files["students/Ana.html"], REWRITE in files["hints/Ana.html"]) == (True, False)
    key = rewrite_key(ana.result.sentences[1])
    change_review(store, ana.id, "dropping", lambda found: found.review.with_rewrite(found.result, key, False))
    files, _ = exported(store, assignment)
    assert REWRITE not in files["students/Ana.html"] + files["results.jsonl"]


def test_a_rejected_mark_takes_its_sentences_rewrite_with_it(store, add, mark):
    choose(store, assignment := add(ANA), effort="careful")
    (ana,) = mark(assignment)
    result = replace(ana.result, sentences=[replace(ana.result.sentences[0], state="unfinished", rewrite="I love it.")])
    review = ana.review.with_verdict(result, key_of(result.edits[0]), False)
    assert ana.review.applied(result, {}, []).sentences[0].rewrite == "I love it."
    assert review.applied(result, {}, []).sentences[0].rewrite is None


def test_the_desk_remembers_the_last_effort_across_classes(store, marker):
    desk = Desk(store, marker, 10**6)
    choose(store, new_assignment(desk, "9B", "Sport"), effort="careful")
    second = new_assignment(desk, "7A", "Pets")
    assert store.assignment(second).task.effort == "careful"
    choose(store, second, effort="quick")
    assert store.assignment(new_assignment(desk, "9B", "Food")).task.effort == "quick"


def test_a_shared_server_refuses_it(fake_assessor):
    limited = Assessor(fake_assessor.models.checkpoints, Limits(1000, 10))
    with pytest.raises(InputError, match="shared server"):
        list(limited.assess([Document("1", ANA[1])], effort="careful"))
    with pytest.raises(InputError, match="shared server"):
        list(limited.correct([ANA[1]], effort="careful"))
