"""The choices for the students' sheets, with one sheet to show their effect."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from hubmodels.assessment.records import Assessment
from hubmodels.classroom.handback.exporting import marked_class
from hubmodels.classroom.storage.choices import choose
from hubmodels.classroom.storage.store import Assignment, Store
from hubmodels.reports import options as read
from hubmodels.reports.class_files import SHEETS, Marking, is_assessed
from hubmodels.reports.focus import USUAL_MAX_MARKS
from hubmodels.reports.options import EVERYTHING, STYLES, SheetOptions
from hubmodels.reports.sheet import sheets_page
from hubmodels.rules import CODES, RULES
from hubmodels.ui import controls
from hubmodels.ui.panels import Form, Panel

_STYLE_LABELS = ("Corrected", "Coded, for the student to fix", "Underlined only")
_SWITCHES = {
    "shows_level": "Show the level",
    "shows_scores": "Show the scores",
    "shows_exams": "Show the level’s range on IELTS and the Cambridge English Scale",
}


def _sheets_html(store: Store, assignment: Assignment) -> str:
    marking, records = marked_class(store, assignment.id)
    options, records = marking.options, list(filter(is_assessed, records))
    styles = zip(STYLES, _STYLE_LABELS, strict=True)
    look = [controls.choice("radio", "style", style, label, style == options.style) for style, label in styles]
    look += [
        controls.choice("checkbox", name, "on", label, getattr(options, name)) for name, label in _SWITCHES.items()
    ]
    renamed = ", ".join(f"{code}={name}" for code, name in options.code_names.items())
    look.append(controls.field("codes", "Your own names for codes", renamed, "Such as Art=A, Sp=S"))
    groups = {"Style": "".join(look), "Focus": _focus_html(options, records), "The task": _task_html(options)}
    choices = "".join(f"<fieldset><legend>{title}</legend>{body}</fieldset>" for title, body in groups.items())
    preview = _preview_html(marking, records, None)
    return f'<div class="dk-choices"><div>{choices}</div><div>{preview}</div></div>'


def _focus_html(options: SheetOptions, records: Sequence[Assessment]) -> str:
    def box(value: str, label: str) -> str:
        return controls.choice("checkbox", "focus", value, label, value in options.focus)

    students = Counter(rule for record in records for rule in {mark.rule for mark in record.marked_places})
    rules = sorted((r for r in RULES if students[r] or r in options.focus), key=lambda rule: -students[rule])
    cap = "" if options.max_marks is None else str(options.max_marks)
    usual = f"If empty: {'no limit' if options.focus else USUAL_MAX_MARKS}"
    codes = "".join(box(code, f"{options.code_name(code)}: {title}") for code, title in CODES.items())
    broken = "".join(box(rule, f"{RULES[rule].title} ({students[rule]})") for rule in rules)
    return (
        '<p class="dk-muted">With nothing ticked, each student gets the three rules that matter most for them. '
        "Your own marks always show, and the Word file has every mark.</p>"
        + box(EVERYTHING, "Every mark")
        + f'<div class="dk-boxes">{codes}</div>'
        + '<p class="dk-muted">Or single rules, with how many students broke each:</p>'
        + f'<div class="dk-rules">{broken}</div>'
        + controls.field("max_marks", "Most marks on a sheet", cap, usual)
    )


def _task_html(options: SheetOptions) -> str:
    limit = f"{options.fewest_words or ''}-{options.most_words or ''}".removeprefix("-")
    lines = escape("\n".join(options.points))
    points = f'<textarea name="points" rows="3">{lines}</textarea>'
    return (
        controls.field("words", "Length in words", limit, "140-190, or 250- for at least, or 190 for at most")
        + controls.choice("checkbox", "is_formal", "on", "The task is formal", options.is_formal)
        + controls.labelled("Points to cover", points, "One on each line. The Report shows who answered each.")
    )


def _preview_html(marking: Marking, records: Sequence[Assessment], previewed: str | None) -> str:
    if not records:
        return "<p>No essay has been marked yet.</p>"
    record = next((record for record in records if record.id == previewed), records[0])
    page = sheets_page("Sheet", [marking.sheet(record)]).decode()
    chosen = controls.select("previewed", "Preview", {found.id: found.id for found in records}, record.id)
    frame = f'<iframe class="dk-sheet" title="The sheet" sandbox="" srcdoc="{escape(page)}"></iframe>'
    return controls.row(chosen, controls.file_button(SHEETS, "Save all, to print")) + frame


def _change(store: Store, assignment: Assignment, form: Form) -> None:
    def typed(name: str) -> str:
        return "".join(form.get(name, []))

    fewest, most = read.read_word_limit(typed("words"))
    choices = {
        "style": typed("style") if typed("style") in STYLES else STYLES[0],
        "focus": read.read_focus(",".join(form.get("focus", [])), {}),
        "max_marks": read.read_max_marks(typed("max_marks")),
        "code_names": read.read_code_names(typed("codes")),
        "fewest_words": fewest,
        "most_words": most,
        "points": read.read_points(typed("points")),
    }
    choose(store, assignment.id, **choices, **{name: name in form for name in (*_SWITCHES, "is_formal")})


def _file(store: Store, assignment: Assignment, name: str) -> bytes:
    marking, records = marked_class(store, assignment.id)
    sheets = (marking.sheet(record) for record in records if is_assessed(record))
    return sheets_page(assignment.title, sheets)


PANEL = Panel("Sheets", _sheets_html, _change, _file)
