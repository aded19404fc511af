"""A class on its teacher's rubric: marking a few, the suggestions for the rest, and where the grades go."""

import csv
import json
import random
import re
from dataclasses import replace

import pytest

from hubmodels.assessment.grades import to_accept
from hubmodels.classroom.grading import marks
from hubmodels.classroom.grading.advice import advice_on
from hubmodels.classroom.grading.graded_class import graded_class
from hubmodels.classroom.grading.scorer import save_as_scorer
from hubmodels.classroom.handback.exporting import exported
from hubmodels.classroom.handback.progress import stored_progress
from hubmodels.classroom.reviewing import history
from hubmodels.classroom.storage import scorers
from hubmodels.classroom.storage.choices import choose
from hubmodels.classroom.storage.rubrics import saved_rubrics, use_rubric
from hubmodels.cli import main
from hubmodels.core.errors import InputError
from hubmodels.documents import Document
from hubmodels.rubric.presets import one_mark, preset_named
from hubmodels.rubric.tables import read_rubric

SHORT_WORDS = "we go to it and the my is on in so at".split()
LONG_WORDS = "important different government everything information something sometimes community".split()
TABLE = "Criterion,5,4,3,2,1\nStyle,Fine style,Good style,Fair style,Weak style,No style\nGrammar,a,b,c,d,e\n"
SIZE = 14


def essay_text(strength, seed=0):
    """The fake models go by the length of its words."""
    rng = random.Random(f"{seed} {strength}")
    count = 8 + 2 * strength
    words = rng.choices(LONG_WORDS, k=count) + rng.choices(SHORT_WORDS, k=45 - count)
    rng.shuffle(words)
    return " ".join(words).capitalize() + "."


ESSAYS = {f"S{strength:02}": essay_text(strength) for strength in range(SIZE)}


def fair_mark(name):
    return 1 + int(name[1:3]) // 3


@pytest.fixture(autouse=True)
def _word_salad_is_no_fault(monkeypatch):
    monkeypatch.setattr("hubmodels.text.screening.cautions", lambda text: ["Too short."] * (len(text.split()) < 30))


class Teacher:
    def __init__(self, store, assignment_id):
        self.store = store
        self.assignment_id = assignment_id
        self.ids = {label: essay_id for essay_id, label in store.labels(assignment_id).items()}
        self.names = store.labels(assignment_id)

    @property
    def graded(self):
        return graded_class(self.store, self.assignment_id)

    def give(self, name, mark):
        for criterion in self.graded.criteria:
            marks.set_mark(self.store, self.ids[name], criterion.name, str(mark))

    def mark_next(self, count, mark_of=fair_mark):
        for _ in range(count):
            name = self.names[advice_on(self.graded).next_id]
            self.give(name, mark_of(name))

    def totals(self):
        graded = self.graded
        return {name: grade.total for name, essay_id in self.ids.items() if (grade := graded.grade(essay_id))}

    def accept_all(self):
        marks.accept_all(self.store, self.assignment_id, self.graded.acceptable)

    def review(self, name, **changes):
        history.change_review(self.store, self.ids[name], "a change", lambda found: replace(found.review, **changes))

    def record(self, name):
        return self.graded.record(self.store.essay(self.ids[name]))


@pytest.fixture
def start(store, add, mark):
    def started(title="Sport", essays=ESSAYS, only=("cefr",)):
        named = (Document(name, text, name=name, student_id=name, row=2) for name, text in essays.items())
        assignment_id = add(*named, title=title)
        choose(store, assignment_id, only=only)
        use_rubric(store, assignment_id, read_rubric("letter.csv", TABLE.encode()))
        mark(assignment_id)
        return Teacher(store, assignment_id)

    return started


@pytest.fixture
def teacher(start):
    return start(essays=ESSAYS | {"Short": "We go to the important community.", "Empty": ""})


def test_the_first_essays_run_from_weak_to_strong_and_the_fifth_mark_starts_the_suggestions(teacher):
    teacher.mark_next(4)
    assert (len(teacher.totals()), advice_on(teacher.graded).needed) == (4, 1)
    teacher.mark_next(1)
    own = [int(name[1:]) for name in ESSAYS if teacher.record(name).grade.source == "teacher"]
    assert (min(own) < 3, max(own) > SIZE - 4) == (True, True)
    totals = teacher.totals()
    assert "Empty" not in totals
    assert all(abs(totals[name] - 2 * fair_mark(name)) <= 2 for name in ESSAYS)
    assert "left out in turn" in advice_on(teacher.graded).lines[0]


def test_a_harsher_teacher_gets_lower_suggestions(start):
    kind, harsh = start("One"), start("Two")
    kind.mark_next(6, lambda name: min(5, fair_mark(name) + 1))
    harsh.mark_next(6, lambda name: max(1, fair_mark(name) - 1))
    assert all(harsh.totals()[name] < total for name, total in kind.totals().items())


def test_two_marks_that_disagree_are_pointed_out(teacher):
    for name in ("S00", "S03", "S06", "S07", "S10", "S13"):
        teacher.give(name, fair_mark(name))
    assert advice_on(teacher.graded).disagreement is None
    teacher.give("S12", 1)
    first, second, text = advice_on(teacher.graded).disagreement
    assert (teacher.names[first], teacher.names[second] < "S11", "S12" in text) == ("S12", True, True)


def test_a_suggestion_reaches_no_student_until_it_is_accepted(teacher):
    teacher.mark_next(5)
    waiting = teacher.names[teacher.graded.order[0]]
    files, _ = exported(teacher.store, teacher.assignment_id)
    assert b'class="hm-grade"' not in files[f"students/{waiting}.html"]
    rows = {row["id"]: row for row in csv.DictReader(files["gradebook.csv"].decode("utf-8-sig").splitlines())}
    assert (rows[waiting]["Style"], rows[waiting]["total"]) == ("", "")
    teacher.accept_all()
    files, _ = exported(teacher.store, teacher.assignment_id)
    descriptor = teacher.record(waiting).grade.criteria["Style"].descriptor
    assert descriptor.endswith(" style")
    assert descriptor.encode() in files[f"students/{waiting}.html"]
    assert teacher.record("Short").grade.source == "suggestion"


def test_what_was_accepted_stays_teaches_nothing_and_is_undone_at_once(teacher):
    teacher.mark_next(5)
    waiting = teacher.graded.acceptable
    teacher.accept_all()
    assert (teacher.graded.acceptable, advice_on(teacher.graded).marked) == ({}, 5)
    change = history.last_change(teacher.store, teacher.assignment_id)
    history.undo(teacher.store, teacher.assignment_id, change.id)
    assert teacher.graded.acceptable == waiting
    history.redo(teacher.store, teacher.assignment_id, change.id)
    before = teacher.totals()
    for name in ESSAYS:
        if teacher.ids[name] not in waiting:
            teacher.give(name, 1)
    assert all(teacher.totals()[teacher.names[essay_id]] == before[teacher.names[essay_id]] for essay_id in waiting)


def test_a_tick_accepts_the_grade_that_was_seen(teacher):
    teacher.mark_next(5)
    teacher.review("Short", is_done=True, accepted=tuple(to_accept(teacher.record("Short"))))
    assert (teacher.record("Short").is_accepted, teacher.record("Short").grade.source) == (True, "accepted")
    use_rubric(teacher.store, teacher.assignment_id, one_mark(20))
    teacher.mark_next(5)
    assert (teacher.record("Short").is_accepted, teacher.record("Short").grade.source) == (False, "suggestion")


def test_marks_outlast_a_renaming_but_count_on_no_other_scale(teacher):
    teacher.give("S05", 4)
    rubric = teacher.graded.rubric
    style, grammar = rubric.criteria
    changed = replace(style, name="Voice"), replace(grammar, bands=one_mark(10).criteria[0].bands)
    use_rubric(teacher.store, teacher.assignment_id, replace(rubric, criteria=changed))
    assert {name: mark.value for name, mark in teacher.graded.marks(teacher.ids["S05"]).items()} == {"Voice": 4}
    with pytest.raises(InputError, match="not a mark for Voice"):
        teacher.give("S05", 6)


def test_a_rubric_is_saved_for_next_time_but_a_preset_is_not(teacher):
    use_rubric(teacher.store, teacher.assignment_id, preset_named("ielts"))
    assert [rubric.name for rubric in saved_rubrics(teacher.store)] == ["letter"]


def test_the_teachers_levels_move_the_others_but_not_one_that_is_ticked(teacher):
    before = {name: teacher.record(name).cefr.level for name in ESSAYS}
    teacher.review("S07", is_done=True, accepted=tuple(to_accept(teacher.record("S07"))))
    higher = {"A1": "A2", "A2": "B1", "B1": "B2", "B2": "C1"}
    for name in ("S01", "S02", "S03", "S04", "S05"):
        assert teacher.graded.level_shift == 0
        teacher.review(name, level=higher[before[name]])
    assert teacher.record("S06").cefr.level == higher[before["S06"]]
    assert teacher.record("S07").cefr.level == before["S07"]


def test_progress_follows_each_criterion_and_the_total(start):
    for seed, mark in enumerate((2, 4)):
        teacher = start(f"Task {seed}", {name: essay_text(n, seed) for n, name in enumerate(ESSAYS)})
        teacher.mark_next(5, lambda name, mark=mark: mark)
        teacher.accept_all()
    report, _ = stored_progress(teacher.store, teacher.graded.assignment.class_id)
    page = " ".join(re.sub("<.*?>", " ", str(report.class_html())).split())
    assert "Style (out of 5)" in page
    assert re.search(r"Total \(out of 10\) 4.0 8.\d 4.0 8.\d ▲ Higher", page)


@pytest.mark.slow
def test_eight_marks_are_saved_as_a_scorer(teacher, fake_assessor):
    teacher.mark_next(8)
    saved, lines = save_as_scorer(teacher.store, teacher.assignment_id, "Letters")
    assert [line.partition(":")[0] for line in lines] == ["Style", "Grammar"]
    fitted = scorers.with_archive(fake_assessor, scorers.archive_of(teacher.store, saved.id))
    weak, strong = fitted.assess([Document(str(n), essay_text(n, seed=1)) for n in (1, 12)], ["scores"])
    assert float(weak.scores["Style"].mark) < float(strong.scores["Style"].mark)
    assert fitted.scales["Style"].total == 5


def rows_of(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


@pytest.fixture
def assess(tmp_path, fake_models, store, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class").mkdir()
    worksheet = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
    for number, (name, text) in enumerate((ESSAYS | {"S14": "We go to the community."}).items(), 1):
        (tmp_path / f"class/{name}_{number}_assignsubmission_file_a.txt").write_text(text)
        worksheet += f"Participant {number},{name},,100.00,-,\n"
    (tmp_path / "class/grades.csv").write_text(worksheet)
    (tmp_path / "class/letter.csv").write_text(TABLE)

    def run(*flags, rubric="class/letter.csv", status=0):
        assert main(["assess", "class", "--only", "cefr", "--rubric", rubric, "--out", "out", *flags]) == status
        return capsys.readouterr().err

    return run


def fill_in(table, to):
    header, *rows = rows_of(table)
    filled = [[row[0], *[fair_mark(row[0])] * 2] for row in rows[:8]]
    to.write_text("".join(",".join(map(str, row)) + "\n" for row in [header, *filled, *rows[8:]]))
    return {row[0] for row in filled}


def grades_in(folder):
    return {line["id"]: line["grade"] for line in map(json.loads, (folder / "results.jsonl").read_text().splitlines())}


def test_the_command_asks_for_eight_marks_and_fills_in_the_rest(tmp_path, assess):
    out = tmp_path / "out"
    assert "to-mark.csv" in assess()
    header, *rows = rows_of(out / "to-mark.csv")
    assert (header, len(rows), {tuple(row[1:]) for row in rows}) == (["id", "Style", "Grammar"], SIZE + 1, {("", "")})
    assert set(grades_in(out).values()) == {None}
    own = fill_in(out / "to-mark.csv", out / "to-mark.csv")
    assert "left out in turn" in assess("--marks", "out/to-mark.csv")
    grades = grades_in(out)
    for essay_id, grade in grades.items():
        assert (grade["total"], grade["out_of"]) == (sum(mark["value"] for mark in grade["criteria"].values()), 10)
        for mark in grade["criteria"].values():
            assert mark["low"] <= mark["value"] <= mark["high"]
            assert mark["by_teacher"] == (essay_id in own)
    *usual, short = rows_of(out / "moodle-grades.csv")[1:]
    assert [float(row[2]) for row in usual] == [10 * grade["total"] for grade in grades.values()][:SIZE]
    assert ("Style: " in usual[0][5], short[2], "Style: " in short[5]) == (True, "", False)
    assess("--marks", "out/to-mark.csv", "--no-use-suggestions")
    assert sum(bool(row[2]) for row in rows_of(out / "moodle-grades.csv")[1:]) == 8


def test_the_teachers_own_mark_goes_in_the_worksheet_whatever_the_warning(tmp_path, assess):
    (tmp_path / "marks.csv").write_text("id,Style,Grammar\nS14,1,2")
    assess("--marks", "marks.csv")
    assert [row[2] for row in rows_of(tmp_path / "out/moodle-grades.csv")[1:]] == [""] * SIZE + ["30.00"]


@pytest.mark.parametrize("name", ["out/to-mark.csv", "elsewhere.csv"])
def test_marks_in_the_table_are_never_written_over(tmp_path, assess, name):
    table = tmp_path / "out/to-mark.csv"
    assess()
    fill_in(table, tmp_path / name)
    assess("--marks", name)
    kept = table.read_bytes()
    assert sum(bool(row[1]) for row in rows_of(table)[1:]) == 8
    assert "was left as it is" in assess()
    assess(rubric="none")
    assert table.read_bytes() == kept


def test_a_bad_mark_or_rubric_changes_nothing(tmp_path, assess):
    (tmp_path / "marks.csv").write_text("id,Style,Grammar\nS01,9,2")
    assert "Row 2" in assess("--marks", "marks.csv", status=1)
    assert "out-of-20, cambridge, ielts" in assess(rubric="toefl", status=1)
    assert not (tmp_path / "out").exists()
