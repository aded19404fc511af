"""Everything that a marked class comes back as."""

import io
import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import regex
from markupsafe import Markup

from hubmodels.assessment.records import Assessment
from hubmodels.core.grading import Grading
from hubmodels.core.scales import Scale
from hubmodels.documents import Submissions
from hubmodels.reports.class_report import ClassReport
from hubmodels.reports.feedback import feedback_text, grade_in_words, marks_in_words, shared_names, shown_name
from hubmodels.reports.folder import Folder
from hubmodels.reports.gradebook import Gradebook
from hubmodels.reports.lesson import Lesson
from hubmodels.reports.lesson_docx import lesson_docx
from hubmodels.reports.options import SheetOptions
from hubmodels.reports.returns import Returns, return_files
from hubmodels.reports.sheet import sheet_html, sheets_page
from hubmodels.reports.tracked_changes import tracked_docx
from hubmodels.rubric.rubrics import Rubric

RESULTS = "results.jsonl"
GRADEBOOK = "gradebook.csv"
WORKBOOK = "gradebook.xlsx"
CLASS_REPORT = "class-report.html"
SHEETS = "sheets.html"
LESSON = "lesson.docx"
_MAX_STEM_BYTES = 120
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Marking:
    """A class, and how it is marked."""

    submissions: Submissions
    only: Collection[str]
    scales: Mapping[str, Scale]
    grading: Grading = field(default_factory=Grading)
    options: SheetOptions = field(default_factory=SheetOptions)
    rubric: Rubric | None = None

    @property
    def student_files(self) -> list[tuple[str, str, str]]:
        stems = _distinct(_file_stem(document.id) for document in self.submissions.documents)
        return [(f"students/{stem}.html", f"students/{stem}.docx", f"hints/{stem}.html") for stem in stems]

    @property
    def files(self) -> list[str]:
        students = (name for names in self.student_files for name in names)
        return [RESULTS, GRADEBOOK, WORKBOOK, CLASS_REPORT, SHEETS, LESSON, *return_files(self.submissions), *students]

    @property
    def is_corrected(self) -> bool:
        return "edits" in self.only

    @cached_property
    def _shared_names(self) -> set[str]:
        return shared_names(document.name for document in self.submissions.documents)

    def name_of(self, record: Assessment) -> str:
        return shown_name(record, self._shared_names)

    def sheet(self, record: Assessment, style: str | None = None) -> Markup:
        options = replace(self.options, style=style or self.options.style)
        return sheet_html(record, self.name_of(record), self.scales, options, is_corrected=self.is_corrected)


def is_assessed(record: Assessment) -> bool:
    """False for a text that was refused, unless the teacher has marked it."""
    has_words = record.marked_places or record.comments or record.end_comment
    return bool(record.cefr or record.scores or record.grade or has_words or not record.warnings)


def write_reports(marking: Marking, records: Iterable[Assessment], folder: Folder) -> list[str]:
    """Each student's files are written as their record arrives. Returns notes for the teacher."""
    options = marking.options
    gradebook = Gradebook(marking.scales, counts_edits=marking.is_corrected, rubric=marking.rubric)
    report = ClassReport(marking.scales, options)
    lesson = Lesson()
    sheets = []
    returns = Returns(marking.submissions, marking.scales, marking.grading)
    results = io.BytesIO()
    for record, document, names in zip(records, marking.submissions.documents, marking.student_files, strict=True):
        results.write(f"{json.dumps(record.to_dict())}\n".encode())
        gradebook.add(record)
        report.add(record)
        lesson.add(record)
        if is_assessed(record):
            sheets.append(_write_student(record, names, marking, folder))
            reply = names[1 if marking.is_corrected else 0]
            returns.add(document, record, reply, feedback_text(record, options), grade_in_words(record, options))
        else:
            returns.add(document, record, None)
    notes = returns.write(folder)
    folder.write(RESULTS, results.getvalue())
    folder.write(GRADEBOOK, gradebook.as_csv())
    folder.write(WORKBOOK, gradebook.as_workbook())
    folder.write(CLASS_REPORT, report.page(notes))
    folder.write(SHEETS, sheets_page("Sheets for the class", sheets))
    if marking.is_corrected:
        folder.write(LESSON, lesson_docx(lesson.plan(options)))
    return notes


def _write_student(record: Assessment, names: Sequence[str], marking: Marking, folder: Folder) -> Markup:
    """Returns their sheet."""
    page, tracked, hints = names
    options = marking.options
    title = marking.name_of(record)
    folder.write(page, sheets_page(title, [sheet := marking.sheet(record)]))
    if marking.is_corrected:
        heading = [title, marks_in_words(record, marking.scales, options), *grade_in_words(record, options)]
        folder.write(tracked, tracked_docx(record, heading, options))
        hinted = marking.sheet(record, "coded") if options.style == "corrected" else sheet
        folder.write(hints, sheets_page(title, [hinted]))
    return sheet


def _file_stem(name: str) -> str:
    """Legal on every system, and never a path."""
    stem = regex.sub(r"[^\w ().,'@-]+", "_", name).encode()[:_MAX_STEM_BYTES].decode(errors="ignore").strip(" .-")
    return f"_{stem}" if not stem or _WINDOWS_DEVICES.match(stem) else stem


def _distinct(stems: Iterable[str]) -> list[str]:
    """Also where file names ignore case."""
    used: dict[str, int] = {}
    found = []
    for stem in stems:
        used[stem.casefold()] = count = used.get(stem.casefold(), 0) + 1
        found.append(stem if count == 1 else f"{stem}~{count}")
    return found
