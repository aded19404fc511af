"""PDF files, whose lines are joined into paragraphs by where they stand on the page."""

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby, pairwise
from statistics import median_low
from typing import NamedTuple

import pypdfium2
import regex
from pypdfium2 import raw
from wordfreq import zipf_frequency

from hubmodels.core.errors import InputError
from hubmodels.documents.ligatures import with_ligatures_mended
from hubmodels.documents.office import LOCKED
from hubmodels.documents.pictures import LONGEST_SIDE, as_jpeg, check_pages, check_pixels
from hubmodels.documents.prose import COMMENTS, FURNITURE, NOTES, PICTURES, Prose, prose

# PDFium may not be called from two threads at once, even for different files.
_PDFIUM = threading.Lock()
# PDFium's marks for a hyphen at the end of a line.
_HYPHENS = "\x02\ufffe"
_PAGE_NUMBER = re.compile(r"\W*(page )?\d{1,3}( ?(of|/) ?\d+)?\W*", re.IGNORECASE)
_NOT_COMMENTS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
_SCAN_WORDS = 10
_WORD_ZIPF = 3.0
_PARAGRAPH_GAP = 1.2
# A line that is narrower than this share of its page did not wrap.
_MIN_MEASURE = 0.4
_RAGGED = 0.05
_RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("0123456789", _RAISED_DIGITS)
# Takes the place of a line break that PDFium saw beside a raised number.
_NO_BREAK = "\ufdd0"
# A raised number, unless it is a power, as in km².
_NOTE_MARK = re.compile(rf"(?<!\b[a-z])(?<!\b[kc]m)[{_RAISED_DIGITS}]+")
_SMALL_PRINT = 0.95
# What a font with no table of its letters leaves in a word.
_UNMAPPED = regex.compile(r"[\p{Co}\ufffd\x00-\x08\x0e-\x1f]\p{Ll}|\p{L}[\p{Co}\ufffd\x00-\x08\x0e-\x1f]")
_WORDS_TO_JUDGE = 20
_LEAST_KNOWN = 0.4


class ScanError(InputError):
    """The PDF has no text that can be trusted, so only pictures of its pages can be read."""


class _Line(NamedTuple):
    text: str
    left: float
    right: float
    base: float
    height: float
    size: float


class _Page(NamedTuple):
    lines: list[_Line]
    width: float
    has_pictures: bool
    has_comments: bool
    # A copier lays its own reading over a scan, unseen, and that would blame the student for its mistakes.
    has_only_unseen_text: bool


def pdf_prose(data: bytes) -> Prose:
    with _PDFIUM, _opened(data) as pdf:
        pages = [_page(page) for page in pdf]
    pages = [page._replace(lines=[]) if page.has_only_unseen_text else page for page in pages]
    scans = [number for number, page in enumerate(pages, 1) if page.has_pictures and len(page.lines) < 2]
    captions = (line.text.split() for number in scans for line in pages[number - 1].lines)
    has_text = any(page.lines for page in pages)
    if not has_text or (scans and all(len(words) <= _SCAN_WORDS for words in captions)):
        where = f"Page {scans[0]}" if scans and has_text else "It"
        raise ScanError(f"{where} is a scan or a picture, with no text to read.")
    printed = _without_furniture(pages)
    lines = _without_footnotes(printed)
    parts = {
        FURNITURE: sum(map(len, printed)) < sum(len(page.lines) for page in pages),
        NOTES: len(lines) < sum(map(len, printed)),
        PICTURES: any(page.has_pictures for page in pages),
        COMMENTS: any(page.has_comments for page in pages),
    }
    # Before lines are joined, since a hyphen's fate depends on the words around it.
    mended = with_ligatures_mended("\n".join(line.text for line in lines)).split("\n")
    if _is_garbled(" ".join(mended)):
        raise ScanError("Its text is garbled, though its pages may look right.")
    lines = [line._replace(text=text) for line, text in zip(lines, mended, strict=False)]
    return prose(_paragraphs(lines, pages[0].width), parts)


def pdf_pictures(data: bytes) -> list[bytes]:
    """A JPEG of each page."""
    with _PDFIUM, _opened(data) as pdf:
        return [_picture(page) for page in pdf]


def _picture(page: pypdfium2.PdfPage) -> bytes:
    with closing(page):
        for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
            check_pixels(*image.get_px_size())
        with closing(page.render(LONGEST_SIDE / max(page.get_size()))) as drawn:
            return as_jpeg(drawn.to_pil().convert("RGB"))


def _is_garbled(text: str) -> bool:
    """An essay in another script is not: it gets a plainer reason for having no marks."""
    if _UNMAPPED.search(text):
        return True
    tokens = text.split()
    known = sum(zipf_frequency(word, "en") >= _WORD_ZIPF for word in regex.findall(r"\p{L}{2,}|\b[aI]\b", text))
    is_other_script = 2 * len(regex.findall(r"[^\P{L}\p{Latin}]", text)) > len(text) - len(tokens)
    has_enough = len(tokens) >= _WORDS_TO_JUDGE or len(text) >= 10 * _WORDS_TO_JUDGE
    return has_enough and not is_other_script and known < _LEAST_KNOWN * max(len(tokens), len(text) / 8)


@contextmanager
def _opened(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise InputError(LOCKED) from error
        raise
    with pdf:
        check_pages(len(pdf))
        yield pdf


def _page(page: pypdfium2.PdfPage) -> _Page:
    # Closed here, since the garbage collector would do it outside the lock.
    with closing(page), closing(page.get_textpage()) as text:
        characters = "".join(chr(raw.FPDFText_GetUnicode(text, index)) for index in range(text.count_chars()))
        characters = _with_raised_numbers(characters, text)
        lines = []
        for found in re.finditer(rf"[^\s\0][^\r\n{_HYPHENS}]*[{_HYPHENS}]?", characters):
            written = found[0].rstrip()
            left, base, _, top = text.get_charbox(found.start(), loose=True)
            right = text.get_charbox(found.start() + len(written) - 1, loose=True)[2]
            written = written.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
            written = re.sub(f"[{_HYPHENS}]", "-", re.sub(f" *{_NO_BREAK}+ *", " ", written))
            letter = re.search(r"[^\W\d_⁰¹²³⁴-⁹]", found[0])
            size = _size(text, found.start() + (letter.start() if letter else 0))
            lines.append(
                _Line(re.sub(f"(?<=\\S) (?=[{_RAISED_DIGITS}])", "", written), left, right, base, top - base, size)
            )
        has_pictures = any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        modes = (raw.FPDFTextObj_GetTextRenderMode(found) for found in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))
        is_unseen = has_pictures and all(mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE for mode in modes)
        return _Page(lines, page.get_width(), has_pictures, _has_comments(page), is_unseen)


def _with_raised_numbers(characters: str, text: pypdfium2.PdfTextPage) -> str:
    """Spells them as superscripts, on the line that they belong to. Every character keeps its index."""

    def is_raised(number: int, other: int) -> bool:
        if not 0 <= other < len(characters):
            return False
        size = _size(text, other)
        return (
            _size(text, number) < 0.85 * size
            and 0.15 * size < _baseline(text, number) - _baseline(text, other) < 0.7 * size
        )

    def spelt(found: re.Match[str]) -> str:
        number = found.start(2)
        sides = {1: is_raised(number, found.start() - 1), 3: is_raised(number, found.end())}
        if not any(sides.values()):
            return found[0]
        before, after = (re.sub(r"[\r\n]", _NO_BREAK, found[side]) if sides[side] else found[side] for side in sides)
        return before + found[2].translate(_RAISE) + after

    return re.sub(r"(\s{0,3})(?<!\d)(\d{1,3})(?!\d)(\s{0,3})", spelt, characters)


def _size(text: pypdfium2.PdfTextPage, index: int) -> float:
    """Of the font, as it is drawn."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    return round(raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d), 1)


def _baseline(text: pypdfium2.PdfTextPage, index: int) -> float:
    height = ctypes.c_double()
    raw.FPDFText_GetCharOrigin(text, index, ctypes.c_double(), height)
    return height.value


def _has_comments(page: pypdfium2.PdfPage) -> bool:
    kinds = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.append(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return any(kind not in _NOT_COMMENTS for kind in kinds)


def _without_furniture(pages: Sequence[_Page]) -> list[list[_Line]]:
    def shape(line: _Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    edges = Counter(found for page in pages for found in set(map(shape, page.lines[:2] + page.lines[-2:])))
    running = {found for found, count in edges.items() if count >= max(2, len(pages) - 1)}

    def is_text(page: _Page, place: int, line: _Line) -> bool:
        return 1 < place < len(page.lines) - 2 or not (_PAGE_NUMBER.fullmatch(line.text) or shape(line) in running)

    return [[line for place, line in enumerate(page.lines) if is_text(page, place, line)] for page in pages]


def _without_footnotes(pages: Sequence[Sequence[_Line]]) -> list[_Line]:
    """Footnotes are the small print that ends a page, if a raised number on that page points to a line of it."""
    lines: list[_Line] = []
    for page in pages:
        marks = [(place, mark) for place, line in enumerate(page) for mark in _NOTE_MARK.findall(line.text, 1)]
        end = len(page)
        while marks and page[end - 1].size < _SMALL_PRINT * page[marks[0][0]].size:
            end -= 1
        openings = {re.split(f"[^{_RAISED_DIGITS}]", line.text.translate(_RAISE))[0] for line in page[end:]}
        if openings.isdisjoint(mark for _, mark in marks):
            lines += page
        else:
            unmarked = (line._replace(text=_NOTE_MARK.sub("", line.text).strip()) for line in page[:end])
            lines += [line for line in unmarked if line.text]
    return lines


def _paragraphs(lines: Sequence[_Line], page_width: float) -> Iterator[str]:
    if not lines:
        return
    margin = min(line.left for line in lines)
    edge = max(margin + _MIN_MEASURE * page_width, *(line.right for line in lines))
    drops = [above.base - line.base for above, line in pairwise(lines) if above.base - line.base > line.height / 2]
    # The lowest quarter, as most gaps are between paragraphs when those are short.
    pitch = median_low(sorted(drops)[: len(drops) // 2 + 1]) if drops else 0.0

    def starts_paragraph(above: _Line, line: _Line) -> bool:
        is_finished = above.text.rstrip("\"'”’)").endswith((".", "!", "?", ":"))
        if line.text[0].islower() and not is_finished and not above.text.endswith(","):
            return False
        word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
        had_room = edge - above.right > word + _RAGGED * (edge - margin)
        is_indented = is_finished and line.left - above.left > line.height
        return had_room or is_indented or above.base - line.base > _PARAGRAPH_GAP * pitch > 0

    number = 0
    numbered = [(0, lines[0].text)]
    for above, line in pairwise(lines):
        number += starts_paragraph(above, line)
        numbered.append((number, line.text))
    for _, group in groupby(numbered, key=lambda item: item[0]):
        texts = [text for _, text in group]
        yield "".join([*(carried(text, following) for text, following in pairwise(texts)), texts[-1]])


def carried(line: str, following: str) -> str:
    """The line as it runs on. A hyphen stays unless it only broke a word: "part-time", but "infor-mation"."""
    head = re.search(r"(?<!\w)(\w+)-$", line)
    tail = re.match(r"\w+", following)
    if not head or not tail:
        return f"{line} "
    first, second, whole = (zipf_frequency(word, "en") for word in (head[1], tail[0], head[1] + tail[0]))
    could_be_one = head[1].isalpha() and tail[0].isalpha() and tail[0].islower()
    return line[:-1] if could_be_one and (whole >= _WORD_ZIPF or whole >= min(first, second) or second < 2) else line
