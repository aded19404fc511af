"""Calls of an assignment's report, sheets, lesson and progress. A finished page comes as HTML from `reports`."""

from collections import Counter
from typing import Literal

from hubmodels.classroom.handback import exporting
from hubmodels.classroom.handback.progress import stored_progress
from hubmodels.classroom.storage.choices import choose, options_of
from hubmodels.classroom.storage.store import Store
from hubmodels.reports import options as read
from hubmodels.reports.class_files import LESSON, SHEETS, is_assessed
from hubmodels.reports.class_report import ClassReport
from hubmodels.reports.focus import USUAL_MAX_MARKS
from hubmodels.reports.lesson import Lesson, Plan
from hubmodels.reports.lesson_docx import lesson_docx
from hubmodels.reports.sheet import sheets_page
from hubmodels.rules import CODES, RULES
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Download, Id, Json, Text, call
from hubmodels.ui.desk.task import catch_up

Style = Literal["corrected", "coded", "underlined"]
Switch = Literal["shows_level", "shows_scores", "shows_exams", "is_formal", "is_letter"]
Box = Literal["code_names", "max_marks", "words", "points"]


def _download(store: Store, assignment_id: int, name: str, content: bytes) -> Download:
    return Download(f"{exporting.export_name(store, store.assignment(assignment_id))} - {name}", content)


@call
def report(desk: Desk, assignment_id: Id) -> str:
    marking, records = exporting.marked_class(desk.store, assignment_id)
    if marking.options.points:
        catch_up(desk, assignment_id, desk.store.essays(assignment_id, has_profiles=False))
    class_report = ClassReport(marking.scales, marking.options)
    for record in records:
        class_report.add(record)
    return class_report.body([])


@call
def sheet_choices(desk: Desk, assignment_id: Id) -> Json:
    """The options as they are typed, and the codes, rules and essays that there are to choose from."""
    options = options_of(desk.store, desk.store.assignment(assignment_id))
    essays = [essay for essay in desk.store.essays(assignment_id, has_profiles=False) if is_assessed(essay.record)]
    students = Counter(rule for essay in essays for rule in {mark.rule for mark in essay.record.marked_places})
    rules = [rule for rule in RULES if students[rule] or rule in options.focus]
    rules.sort(key=lambda rule: -students[rule])
    return {
        "options": options,
        "typed": {
            "code_names": ", ".join(f"{code}={name}" for code, name in options.code_names.items()),
            "max_marks": "" if options.max_marks is None else str(options.max_marks),
        },
        "usual_max_marks": None if options.focus else USUAL_MAX_MARKS,
        "codes": [(code, f"{options.code_name(code)}: {title}") for code, title in CODES.items()],
        "rules": [(rule, f"{RULES[rule].title} ({students[rule]})") for rule in rules],
        "essays": [(essay.id, essay.record.id) for essay in essays],
    }


@call
def set_sheet_style(desk: Desk, assignment_id: Id, style: Style) -> None:
    choose(desk.store, assignment_id, style=style)


@call
def set_sheet_switch(desk: Desk, assignment_id: Id, name: Switch, is_on: bool) -> None:
    choose(desk.store, assignment_id, **{name: is_on})


@call
def set_sheet_focus(desk: Desk, assignment_id: Id, name: Text, is_on: bool) -> None:
    with desk.store.transaction():
        focus = options_of(desk.store, desk.store.assignment(assignment_id)).focus
        choose(desk.store, assignment_id, focus=read.read_focus(",".join(_ticked(focus, name, is_on)), {}))


@call
def type_sheet_box(desk: Desk, assignment_id: Id, name: Box, text: Text) -> None:
    """Each box is saved alone, so one that is refused holds up no other."""
    if name == "words":
        fewest, most = read.read_word_limit(text)
        choose(desk.store, assignment_id, fewest_words=fewest, most_words=most)
    else:
        readers = {"code_names": read.read_code_names, "max_marks": read.read_max_marks, "points": read.read_points}
        choose(desk.store, assignment_id, **{name: readers[name](text)})
    if name == "points":
        desk.marker.check_points(desk.store, assignment_id)


def _ticked(names: tuple[str, ...], name: str, is_on: bool) -> tuple[str, ...]:
    others = tuple(other for other in names if other != name)
    return (*others, name) if is_on else others


@call
def sheet(desk: Desk, essay_id: Id) -> str:
    marking, record = exporting.finished_essay(desk.store, essay_id)
    return sheets_page("Sheet", [marking.sheet(record)]).decode()


@call
def sheets_file(desk: Desk, assignment_id: Id) -> Download:
    marking, records = exporting.marked_class(desk.store, assignment_id)
    sheets = [marking.sheet(record) for record in records if is_assessed(record)]
    page = sheets_page(desk.store.assignment(assignment_id).title, sheets)
    return _download(desk.store, assignment_id, SHEETS, page)


def _plan(store: Store, assignment_id: int) -> Plan:
    class_lesson = Lesson()
    for essay in store.essays(assignment_id, has_profiles=False):
        class_lesson.add(essay.record)
    return class_lesson.plan(options_of(store, store.assignment(assignment_id)))


@call
def lesson(desk: Desk, assignment_id: Id) -> Plan:
    return _plan(desk.store, assignment_id)


@call
def leave_out(desk: Desk, assignment_id: Id, item_id: Text, is_left_out: bool) -> None:
    with desk.store.transaction():
        left_out = options_of(desk.store, desk.store.assignment(assignment_id)).left_out
        choose(desk.store, assignment_id, left_out=_ticked(left_out, item_id, is_left_out))


@call
def lesson_file(desk: Desk, assignment_id: Id) -> Download:
    return _download(desk.store, assignment_id, LESSON, lesson_docx(_plan(desk.store, assignment_id)))


@call
def progress(desk: Desk, assignment_id: Id, student: str) -> Json:
    """The page of one `student`, or of the class if that is nobody's key."""
    found, notes = stored_progress(desk.store, desk.store.assignment(assignment_id).class_id)
    page = None
    if found.has_comparison:
        page = found.student_html(student) if student in found.names else found.class_html()
    return {"notes": notes, "students": list(found.names.items()), "html": page}


@call
def progress_file(desk: Desk, assignment_id: Id, student: str) -> Download:
    found, notes = stored_progress(desk.store, desk.store.assignment(assignment_id).class_id)
    if student in found.names:
        name = f"progress of {found.names[student]}.html"
        return _download(desk.store, assignment_id, name, found.student_page(student))
    return _download(desk.store, assignment_id, "progress.html", found.page(notes))
