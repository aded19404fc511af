"""Finds the essays under the paths that a user names, and accounts for whatever it does not read."""

import hashlib
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from hubmodels.core.errors import InputError
from hubmodels.core.notices import Notice, OptionError, excerpt, listed
from hubmodels.documents.decoding import Decoded, decode, decoded, note_encoding, offer_encodings
from hubmodels.documents.delimited import delimited_rows
from hubmodels.documents.formats import BINARY_PROSE, JSON_LINES, PROSE, TABLES, WEB_PAGES, WORKBOOKS, real_suffix
from hubmodels.documents.headers import find_header
from hubmodels.documents.json_lines import read_json_lines
from hubmodels.documents.layouts import CANVAS, MOODLE, Submission, identify, moodle_owner
from hubmodels.documents.page_grouping import grouped
from hubmodels.documents.pdf_files import ScanError, pdf_pictures
from hubmodels.documents.pictures import PICTURE_FILES, pictures_in
from hubmodels.documents.prose import MINOR_PARTS, Prose
from hubmodels.documents.records import Document, ReadingOptions, Sheet
from hubmodels.documents.rosters import Worksheet
from hubmodels.documents.sources import (
    LimitError,
    Source,
    check_count,
    file_source,
    sources_in_memory,
    sources_under,
    unpacked,
)
from hubmodels.documents.submissions import Submissions, noting_shared_ids, with_worksheets_details
from hubmodels.documents.tables import read_table
from hubmodels.documents.transcripts import Page
from hubmodels.documents.web_pages import html_page, html_prose
from hubmodels.documents.workbooks import Tab, docx_tabs, html_tabs, ods_tabs
from hubmodels.documents.worksheets import as_worksheet

_ADVICE = {
    ".zip": "The archive is damaged, empty or inside two others.",
    ".gdoc": "It is only a link to a Google Doc. Download that as .docx.",
    **dict.fromkeys(PICTURE_FILES, "It is a picture, and only a class’s essays are read from pictures."),
}
_FORMATS = (
    "hubmodels reads .docx, .doc, .rtf, .odt, .pdf, .html, .txt, .md, .csv, .tsv, .xlsx, .xls, .ods, .jsonl, "
    ".jpg, .png and .heic. Save it as one of those."
)
# With a cell this long, a sheet may hold essays.
_ESSAY_WORDS = 20
_MAX_PAGES_IN_A_RUN = 1000


def read_documents(
    paths: Sequence[Path], options: ReadingOptions | None = None, skip: Sequence[Path] = ()
) -> list[Document]:
    return read_submissions(paths, options, skip).documents


def read_submissions(
    paths: Sequence[Path], options: ReadingOptions | None = None, skip: Sequence[Path] = ()
) -> Submissions:
    """Every essay, in order. `skip` names files that a folder may hold but that are not essays.

    Among several files, one that cannot be read becomes a document with a `problem`, so that it
    shows in the gradebook and the rest are marked. If none can be read, that is an error.
    """
    found = _preview(lambda: sources_under(paths, skip), options, takes_pages=False)
    if found.error:
        raise found.error
    return found


def preview_submissions(
    paths: Sequence[Path], options: ReadingOptions | None = None, skip: Sequence[Path] = ()
) -> Submissions:
    """As `read_submissions`, but an error comes back with all that was found, and the choices that may mend it.

    Essays on paper come too, as pages that are still to be read.
    """
    return _preview(lambda: sources_under(paths, skip), options)


def preview_files(files: Mapping[str, bytes], options: ReadingOptions | None = None) -> Submissions:
    """As `preview_submissions`, of a folder that holds these files. Nothing is written to disk."""
    return _preview(lambda: sources_in_memory(files), options)


def _preview(
    find_files: Callable[[], Sequence[Source]], options: ReadingOptions | None, takes_pages: bool = True
) -> Submissions:
    reader = _Reader(options or ReadingOptions(), takes_pages)
    found = reader.found
    try:
        with unpacked(find_files(), reader.options.encoding, found) as sources:
            reader.read_all(identify(sources, reader.options.assignment, found))
    except InputError as error:
        found.error = error
    if reader.options.encoding or getattr(found.error, "option", None) == "encoding":
        offer_encodings(found)
    found.documents = noting_shared_ids(with_worksheets_details(found.documents, found.worksheets))
    return found


def read_text(path: Path) -> str:
    """The text of one file that is not an essay, such as a rubric or a prompt."""
    if not path.is_file():
        raise InputError(f"{path} is not a file.")
    source = file_source(path, Path(path.name))
    with _reading(source):
        data = source.read()
        suffix = real_suffix(source.suffix, data)
        if suffix in WORKBOOKS:
            tabs = (tab for tab in WORKBOOKS[suffix](data) if not tab.is_hidden)
            return "\n\n".join(cell for tab in tabs for row in tab.rows for cell in row.cells if cell)
        if suffix in BINARY_PROSE:
            return BINARY_PROSE[suffix](data).text
        text = decode(data)
        return html_prose(text).text if suffix in WEB_PAGES else text


def read_tables(file_name: str, content: bytes) -> list[Tab]:
    """The tables in one file that holds no essays, such as a rubric or a teacher's marks."""
    name = PurePosixPath(file_name)
    source = Source(name, name, len(content), partial(io.BytesIO, content))
    with _reading(source):
        data = source.read()
        suffix = real_suffix(source.suffix, data)
        if reader := {**WORKBOOKS, ".docx": docx_tabs, ".odt": ods_tabs}.get(suffix):
            return [tab for tab in reader(data) if not tab.is_hidden]
        if suffix in WEB_PAGES:
            return html_tabs(decode(data))
        if suffix not in (*TABLES, ".txt"):
            raise InputError("Save its table as .docx, .xlsx or .csv.")
        rows = delimited_rows(decode(data), ReadingOptions(), has_essays=False)
        return [Tab("", rows)] if rows else []


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    start = f"Could not read {source.name.name}."
    try:
        yield
    except InputError as error:
        error.args = (f"{start} {error}",)
        raise
    except Exception as error:  # Each parser has its own errors for a damaged file.
        cause = getattr(error, "strerror", None) or f"It is damaged, or is not really a {source.suffix} file."
        raise InputError(f"{start} {cause}") from error


class _Reader:
    def __init__(self, options: ReadingOptions, takes_pages: bool) -> None:
        self.options = options
        self._takes_pages = takes_pages
        self.found = Submissions()
        self._failures: list[InputError] = []
        self._unread: dict[str, list[str]] = {}
        self._in_code_page: dict[str, dict[str, str]] = {}

    def read_all(self, submissions: Sequence[Submission]) -> None:
        found = self.found
        failures = self._failures
        for submission in submissions:
            try:
                with _reading(submission.source):
                    self._read(submission, is_alone=len(submissions) == 1)
            except InputError as error:
                self._fail(submission.owner, error)
            check_count(len(found.documents))
            if len(found.pages) > _MAX_PAGES_IN_A_RUN:
                raise LimitError(f"There are over {_MAX_PAGES_IN_A_RUN:,} pictures of pages. Add them in parts.")
        found.documents = grouped(found.documents, found.pages, self.options.pages_each, found)
        for code_page, texts in self._in_code_page.items():
            together = Decoded("\n".join(texts.values()), code_page)
            note_encoding(found, f"The text of {listed(list(texts))}", together, self.options.encoding)
        for part, files in self._unread.items():
            found.note(f"Not read: the {part} in {listed(files)}.")
        if len(failures) == len(found.documents) and not found.error:
            alone = "That is a worksheet, with no essays. Add the students' files." if found.worksheets else None
            cause = "\n".join(map(str, failures)) or alone or "There are no essays in those files."
            refusal = failures[0] if failures else InputError()
            refusal.args = (cause,)
            raise refusal
        found.notices += [Notice(str(error), error.option) for error in failures if isinstance(error, OptionError)]

    def _fail(self, owner: Document, error: InputError) -> None:
        self._failures.append(error)
        self.found.documents.append(replace(owner, problem=str(error)))

    def _read(self, submission: Submission, is_alone: bool) -> None:
        source, owner = submission
        if source.suffix in PROSE:
            try:
                self.found.documents.append(self._prose(submission))
            except ScanError:
                if not self._takes_pages:
                    raise
                self._add_pages(submission, pdf_pictures)
        elif source.suffix in PICTURE_FILES and self._takes_pages:
            self._add_pages(submission, pictures_in)
        elif source.suffix not in (*TABLES, *JSON_LINES):
            raise InputError(_ADVICE.get(source.suffix, _FORMATS))
        elif owner.number or owner.name:
            raise InputError("A student handed in a table, not an essay.")
        elif source.suffix in JSON_LINES:
            title = str(source.name)
            text = self._text(source, source.read())
            self._add(title, read_json_lines(text, title, owner.id, self.options, self.found))
        else:
            self._tables(submission, self._tabs(source), is_alone)

    def _add_pages(self, submission: Submission, pictures_of: Callable[[bytes], Iterable[bytes]]) -> None:
        """A page is known by its file, and not by its picture, which another version of Pillow would save otherwise."""
        source, owner = submission
        data = source.read()
        pictures = list(pictures_of(data))
        digest = hashlib.sha256(data).hexdigest()[:32]
        pages = {
            f"{digest}-{number}": Page(f"{owner.id} p{number}" if len(pictures) > 1 else owner.id, picture)
            for number, picture in enumerate(pictures, 1)
        }
        self.found.pages |= pages
        self.found.documents.append(replace(owner, pages=tuple(pages), is_unread=True))

    def _tabs(self, source: Source) -> list[Tab]:
        data = source.read()
        suffix = real_suffix(source.suffix, data)
        if suffix in WORKBOOKS:
            return WORKBOOKS[suffix](data)
        text = self._text(source, data)
        return html_tabs(text) if suffix in WEB_PAGES else [Tab("", delimited_rows(text, self.options))]

    def _text(self, source: Source, data: bytes) -> str:
        found = decoded(data, self.options.encoding)
        if found.code_page:
            self._in_code_page.setdefault(found.code_page, {})[str(source.name)] = found.text
        return found.text

    def _add(self, title: str, sheet: Sheet) -> None:
        self.found.sheets[title] = sheet
        self.found.documents += sheet.documents

    def _prose(self, submission: Submission) -> Document:
        source, owner = submission
        data = source.read()
        suffix = real_suffix(source.suffix, data)
        if owner.system == CANVAS and not owner.reply_stem:
            if source.name.name.endswith("_link.html"):
                raise InputError("It is only a link to a web page. Ask for the essay itself.")
            markup = self._text(source, data)
            owner = replace(owner, name=html_page(markup).xpath("string((//h1)[1])").rpartition(": ")[2].strip())
            found = html_prose(markup, skips="(//h1)[1]")
        elif suffix in BINARY_PROSE:
            found = BINARY_PROSE[suffix](data)
        else:
            found = (html_prose if suffix in WEB_PAGES else Prose)(self._text(source, data))
        # With little text beside it, any part may be the essay itself.
        is_short = len(found.text.split(maxsplit=_ESSAY_WORDS)) < _ESSAY_WORDS
        for part in (part for part in found.unread if part in MINOR_PARTS and not is_short):
            self._unread.setdefault(part, []).append(owner.id)
        missed = [part for part in found.unread if is_short or part not in MINOR_PARTS]
        return replace(owner, text=found.text, notes=tuple(f"Not read: the file's {part}." for part in missed))

    def _tables(self, submission: Submission, tabs: Sequence[Tab], is_alone: bool) -> None:
        name = submission.source.name
        owner = submission.owner
        shown = [tab for tab in tabs if not tab.is_hidden]
        if hidden := [f"'{tab.name}'" for tab in tabs if tab.is_hidden]:
            self.found.note(f"In {name}, hidden sheets were not read: {listed(hidden)}. Unhide any that hold essays.")
        tables = {tab.name: find_header(tab.rows, self.options) for tab in shown}
        headed = [tab for tab in shown if tables[tab.name].head and tables[tab.name].rows]
        errors: list[tuple[Tab, InputError]] = []
        for tab in shown:
            title = f"{name} {tab.name}".strip()
            is_the_table = len(shown) == 1 or headed == [tab]
            label = owner.id if is_the_table else f"{owner.id}-{tab.name}"
            try:
                if headed and tab not in headed and not _may_hold_essays(tab):
                    raise InputError("It has no table of essays.")
                if not self._worksheet(tab, name.name, title, label, is_alone):
                    self._add(title, read_table(tab.rows, title, label, self.options, self.found))
            except InputError as error:
                errors.append((tab, error))
        if len(errors) == len(shown):
            raise errors[0][1] if errors else InputError("It has no essays under a header row.")
        for tab, failure in errors:
            cause = f"The sheet '{tab.name}' of {name} was not read. {failure}"
            if _may_hold_essays(tab):
                failure.args = (cause,)
                self._fail(Document(f"{owner.id}-{tab.name}", ""), failure)
            else:
                self.found.note(f"{cause} It begins “{excerpt(' '.join(tab.rows[0].cells))}”.")

    def _worksheet(self, tab: Tab, file_name: str, title: str, label: str, is_alone: bool) -> bool:
        """Whether the table is one. Given alone, it is also marked from the text that students typed in."""
        try:
            worksheet = as_worksheet(tab.rows, self.options.grade_column, self.found)
        except InputError as error:
            self.found.error = self.found.error or error
            return True
        if worksheet is None:
            return False
        self.found.worksheets.append(replace(worksheet, name=file_name))
        typed = None if worksheet.text_column is None else worksheet.header[worksheet.text_column].strip()
        if is_alone and (column := self.options.text_column or typed):
            identity = worksheet.header[0].strip() if worksheet.system == MOODLE else None
            options = ReadingOptions(column, self.options.id_column or identity, other_columns=[column])
            sheet = read_table(tab.rows, title, label, options, self.found)
            self._add(title, replace(sheet, documents=list(_as_participants(sheet.documents, worksheet))))
        return True


def _may_hold_essays(tab: Tab) -> bool:
    return any(len(cell.split(maxsplit=_ESSAY_WORDS)) >= _ESSAY_WORDS for row in tab.rows for cell in row.cells)


def _as_participants(documents: Sequence[Document], worksheet: Worksheet) -> Iterator[Document]:
    slots = {slot.row: slot for slot in worksheet.slots}
    # A group's feedback is addressed by the group's number, which no worksheet has.
    is_individual = worksheet.is_individual
    for place, document in enumerate(documents):
        if slot := slots.get(place):
            stem = moodle_owner(slot.name, slot.number, "onlinetext").reply_stem if is_individual else ""
            document = replace(document, name=slot.name, number=slot.number, filed_as=slot.name)
            document = replace(document, system=worksheet.system, reply_stem=stem)
        yield document
