"""Word, OpenDocument, PDF, HTML, workbooks and archives."""

import io
import re
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import docx
import matplotlib
import odfdo
import openpyxl
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from hubmodels.core.errors import InputError
from hubmodels.documents import ReadingOptions, pdf_files, preview_files, preview_submissions, read_documents, sources
from hubmodels.documents.ligatures import with_ligatures_mended

HARD = Path(__file__).parent / "hard-files"
FIRST, SECOND = "My café is small.", "It has three tables."
BOTH = f"{FIRST}\n\n{SECOND}"
HARBOUR = (
    "My town has a small harbour. It’s near a café in Łódź, where we eat “fish” on most days of the week and watch the "
    "boats come in 😀.\n\nWe walk there every day.\n\nOne cell.\n\nAnother cell.\n\nThe end."
)


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def pdf(pages):
    """A page with no lines is a picture."""
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(file := io.BytesIO()) as document:
        for lines in pages:
            figure = Figure()
            for number, line in enumerate(lines):
                figure.text(0.1, 0.9 - number / 20, line)
            if not lines:
                figure.figimage([[0, 1], [1, 0]])
            document.savefig(figure)
    return file.getvalue()


def read(tmp_path, files):
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    return read_documents([tmp_path])


def test_word_is_read_with_its_changes_accepted_and_its_tables(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Class 9B"
    paragraph = document.add_paragraph("My café ")
    for tag, inner in (("del", "<w:delText>are</w:delText>"), ("ins", "<w:t>is</w:t>")):
        paragraph._p.append(parse_xml(f'<w:{tag} {nsdecls("w")} w:id="1" w:author="a"><w:r>{inner}</w:r></w:{tag}>'))
    document.add_comment(paragraph.add_run(" small."), "Well done")
    document.add_table(1, 1).cell(0, 0).text = SECOND
    assert read(tmp_path, {"a.docx": saved(document)})[0].text == BOTH


def test_open_document(tmp_path):
    document, paragraph = odfdo.Document("text"), odfdo.Paragraph(FIRST)
    paragraph.insert_annotation(after="café", body="Well done", creator="a")
    document.body.extend([paragraph, odfdo.Paragraph(SECOND)])
    assert read(tmp_path, {"a.odt": saved(document)})[0].text == BOTH


def test_html(tmp_path):
    page = f"<title>Essay</title><style>p {{}}</style><p>My caf&eacute;\n is <b>small</b>.</p><div>{SECOND}</div>"
    assert read(tmp_path, {"a.HTML": page.encode()})[0].text == BOTH


def test_a_pdf_loses_its_running_heads_and_page_numbers(tmp_path):
    content = pdf([["Class 9B", FIRST, "Page 1 of 2"], ["Class 9B", SECOND, "Page 2 of 2"]])
    assert read(tmp_path, {"a.pdf": content})[0].text == BOTH


def test_a_workbook_with_a_title_and_a_sheet_of_notes(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Week 3"], [], ["ID", "Essay"], [7, FIRST], [], ["008", SECOND]):
        book.active.append(row)
    book.create_sheet("Notes").append(["Remember the homework"])
    assert [(d.id, d.text) for d in read(tmp_path, {"a.xlsx": saved(book)})] == [("7", FIRST), ("008", SECOND)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("b.docx", b"not a zip", "damaged"),
        ("b.docx", b"", "empty"),
        ("b.docx", bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), "password"),
        ("b.odt", zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "password"),
        ("b.pdf", b"%PDF-1.4 cut short", "damaged"),
        ("b.pdf", pdf([[]]), "scan"),
        ("b.pdf", pdf([[FIRST, SECOND], []]), "Page 2 is a scan"),
        ("b.xlsx", zipped({"a": "b"}), "damaged"),
        ("b.zip", b"PK cut short", "damaged"),
        ("b.doc", (HARD / "essay_word97.doc").read_bytes()[:2000], "b.doc"),
        ("b.doc", b"not Word's", "damaged"),
        ("b.rtf", b"not Word's", "damaged"),
        ("b.xls", (HARD / "marks.xls").read_bytes()[:2000], "b.xls"),
        ("b.xls", (HARD / "xls_looping_sectors.xls").read_bytes(), "damaged"),
        ("b.ods", zipped({"a": "b"}), "damaged"),
        ("b.gdoc", b"{}", "Google Doc"),
        ("b.pages", b"x", "Save it as"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gets_its_reason_and_the_rest_go_on(tmp_path, name, content, cause):
    good, bad = read(tmp_path, {"a.txt": FIRST.encode(), name: content})
    assert (good.text, good.problem, bad.id, bad.text) == (FIRST, None, "b", "")
    assert cause in bad.problem


def test_an_archive_is_read_and_nothing_is_written(tmp_path):
    (inner := tmp_path / "a/b").mkdir(parents=True)
    files = {"../../ana.txt": FIRST, "9B\\Zoe\u0308.txt": SECOND, "__MACOSX/._ana.txt": "x"}
    assert [(d.id, d.text) for d in read(inner, {"class.zip": zipped(files)})] == [("9B/Zoë", SECOND), ("ana", FIRST)]
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["class.zip"]


def test_files_in_memory_read_as_their_folder_does(tmp_path):
    files = {"b10.txt": FIRST.encode(), "b9.docx": b"", ".DS_Store": b"x", "class.zip": zipped({"ana.txt": SECOND})}
    assert preview_files(files).documents == read(tmp_path, files)
    assert [document.id for document in preview_files(files).documents] == ["b9", "b10", "class/ana"]


@pytest.mark.parametrize(
    ("name", "is_essay"),
    [
        ("...And then he left.txt", True),
        (".NET and me.txt", True),
        ("Ana_1_assignsubmission_file/.essay.txt", True),
        ("Ana_1_assignsubmission_file/._My essay.txt", False),
        ("Ana_1_assignsubmission_file/.DS_Store", False),
        (".~lock.My essay.odt#", False),
        (".git/...And then.txt", False),
        (".notes.txt", False),
    ],
)
def test_a_name_may_start_with_a_dot(name, is_essay):
    found = preview_files({"class.zip": zipped({name: FIRST, "bo.txt": SECOND})})
    assert (FIRST in [document.text for document in found.documents], len(found.documents)) == (is_essay, 1 + is_essay)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MAX_UNPACKED_BYTES", "unpacks to over"), ("MAX_ESSAYS", "over 2 essays"), ("MAX_FILE_BYTES", "over the limit")],
)
def test_limits(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(sources, limit, 2)
    with pytest.raises(InputError, match=cause):
        read(tmp_path, {"class.zip": zipped({f"{n}.txt": FIRST for n in range(3)})})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("docx_vanish_switched_off.docx", "I cycle to school because the bus is always late."),
        ("docx_strict_ooxml.docx", "My town has a small harbour."),
        (
            "odt_text_box_and_alt_text.odt",
            "Our street is too hot in July.\n\nPlant more trees\n\nSave water\n\nWe need a park.",
        ),
        (
            "pdf_compound_hyphen_at_line_end.pdf",
            "Last year my sister moved to the coast, where she found a part-time job in a hotel. She shares a small "
            "flat there with a twenty-year-old student, and on Sundays she cooks for her mother-in-law.",
        ),
        ("docx_dangling_relationship.docx", "My town has a small harbour."),
        ("doc_changes_and_notes.doc", HARBOUR),
        ("rtf_changes_and_notes.rtf", HARBOUR),
        ("google_docs_html_comments.html", "My brother plays the drums every night."),
    ],
    ids=lambda value: value[:20],
)
def test_hard_files(name, text):
    assert [document.text for document in read_documents([HARD / name])] == [text]


@pytest.mark.parametrize(
    ("name", "start", "end"),
    [
        ("essay_word97.doc", "Last summer I visited my aunt", "and the people are kind."),
        ("essay.rtf", "I think that schools should start later.", "open for their children."),
        ("text_after_html_end.html", "My sister want a market", "THE END"),
        (
            "pdf_ligature.pdf",
            "Education is the best solution to pollution in our cities. Last time",
            "continue with them.",
        ),
    ],
)
def test_hard_files_are_read_from_start_to_end(name, start, end):
    (document,) = read_documents([HARD / name])
    assert (document.text[: len(start)], document.text[-len(end) :], document.notes) == (start, end, ())
    assert not re.search("[a-z][A-Z]", document.text)


@pytest.mark.parametrize("name", ["doc_changes_and_notes.doc", "rtf_changes_and_notes.rtf", "pdf_footnote.pdf"])
def test_footnotes_are_left_out_and_named(name):
    (document,) = read_documents([HARD / name])
    assert ("harbour. It’s" in document.text, "Lee" in document.text) == (True, False)
    assert "Not read: the file's footnotes or endnotes." in document.notes


def test_small_print_that_no_number_points_to_is_read(tmp_path):
    figure = Figure()
    figure.text(0.1, 0.9, FIRST, size=12)
    figure.text(0.1, 0.8, f"1 {SECOND}", size=9)
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        figure.savefig(tmp_path / "a.pdf")
    assert [(d.text, d.notes) for d in read_documents([tmp_path])] == [(f"{FIRST}\n\n1 {SECOND}", ())]


@pytest.mark.parametrize("stand_ins", ["OY`", "=Z>", "(:^", "@<?", "ƟƩŌ", "\0\0\0", "\ue001\ue002\ue003", "8k5"])
def test_any_stand_in_for_a_ligature_is_mended(stand_ins):
    text = "Our time (after the meeting) is better. Pay attention: a little question is often left in Omar's letter."
    text += " The station's informations are pretty."
    broken = text
    for ligature, stand_in in zip(("tt", "ti", "ft"), stand_ins[1::-1] + stand_ins[2], strict=True):
        broken = broken.replace(ligature, stand_in)
    assert with_ligatures_mended(broken.replace(f"le{stand_ins[2]} ", "left ")) == text


def test_one_long_word_is_proof_of_a_ligature():
    assert (
        with_ligatures_mended("It is ;me to buy a ;cket at the sta;on.") == "It is time to buy a ticket at the station."
    )


def test_a_students_own_slips_are_no_ligatures():
    text = (
        "Li's leter is beter, but a litle late. On YouTube the nason's stason asks a queson.Then we stop, no.on goes."
    )
    assert with_ligatures_mended(text) == text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (r"One \v two \v0 three", "One three"),
        (r'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt{\ul One}}} two', "One two"),
        (r"One\_two, in\-for\-ma\-tion", "One-two, information"),
    ],
)
def test_rich_text_is_read_as_it_is_shown(markup, text):
    assert preview_files({"a.rtf": rf"{{\rtf1\ansi {markup}}}".encode()}).documents[0].text == text


@pytest.mark.parametrize(
    ("real", "name"),
    [
        ("rtf_changes_and_notes.rtf", "a.doc"),
        ("doc_changes_and_notes.doc", "a.docx"),
        ("docx_strict_ooxml.docx", "a.doc"),
        ("text_after_html_end.html", "a.doc"),
        ("marks.xls", "a.xlsx"),
    ],
)
def test_a_file_is_read_as_what_it_really_is(real, name):
    found = preview_files({name: (HARD / real).read_bytes()})
    assert [document.text for document in found.documents] == [d.text for d in read_documents([HARD / real])]


@pytest.mark.parametrize("name", ["marks.xls", "marks.ods"])
def test_other_workbooks_are_read_as_they_are_shown(name):
    found = [(d.id, d.text, d.cells["Mark"], d.cells["Points"], d.row) for d in read_documents([HARD / name])]
    assert found == [
        ("Ana", "My town is small.\nIt has a  harbour.", "80%", "7", 2),
        ("Bo", "I like my café very much.", "65%", "7.5", 3),
    ]


@pytest.mark.parametrize(
    "content",
    [
        f"Name\tEssay\nAna\t{FIRST}\nBo\t{SECOND}\n".encode("utf-16"),
        f"Name,Essay\nAna,{FIRST}\nBo,{SECOND}\n".encode(),
        f"<table><tr><th>Name<th>Essay<tr><td>Ana<td><p>{FIRST}</p><tr><td>Bo<td>{SECOND}</table>".encode(),
    ],
    ids=["tabs", "commas", "web page"],
)
def test_a_text_table_that_is_named_xls(content):
    assert [(d.id, d.text) for d in preview_files({"a.xls": content}).documents] == [("Ana", FIRST), ("Bo", SECOND)]


def test_an_open_document_sheet_with_a_million_empty_rows_and_a_hidden_sheet():
    def sheet(name, *rows):
        cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
        filled = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        empty = '<table:table-row table:number-rows-repeated="1000000">'
        empty += '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
        markup = f'<table:table table:name="{name}" table:style-name="{name}">{filled}{empty}</table:table>'
        return odfdo.Element.from_tag(markup)

    document = odfdo.Document("spreadsheet")
    document.body.clear()
    document.body.extend(
        [sheet("Old", ("Name", "Essay"), ("Bo", SECOND)), sheet("New", ("Name", "Essay"), ("Ana", FIRST))]
    )
    hiding = '<style:table-properties table:display="false"/>'
    style = f'<style:style style:name="Old" style:family="table">{hiding}</style:style>'
    document.insert_style(odfdo.Element.from_tag(style), automatic=True)
    found = preview_files({"a.ods": saved(document)})
    assert [(d.id, d.text) for d in found.documents] == [("Ana", FIRST)]
    assert "hidden sheets were not read: 'Old'" in found.notices[0]


def test_an_archives_names_in_a_code_page():
    found = preview_submissions([HARD / "zip_legacy_code_page_names.zip"])
    assert [document.id for document in found.documents] == ["山田花子", "鈴木ソラ"]
    assert "Japanese (cp932) was assumed" in found.notices[0]


@pytest.mark.parametrize(
    ("name", "encoding", "given"),
    [("Zoë Müller", "utf-8", None), ("Zoë Müller", "cp850", None), ("Łukasz Żak", "cp852", "cp852")],
)
def test_an_archives_names_with_no_word_on_their_encoding(tmp_path, name, encoding, given):
    written = name.encode(encoding)
    (tmp_path / "a.zip").write_bytes(zipped({"#" * len(written) + ".txt": FIRST}).replace(b"#" * len(written), written))
    assert read_documents([tmp_path], ReadingOptions(encoding=given))[0].id == name


def word(xml):
    document = docx.Document()
    document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    markup = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    document.element.body[:0] = parse_xml(f"<w:body {nsdecls('w', 'm')} {markup}>{xml}</w:body>")
    return saved(document)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


@pytest.mark.parametrize(
    ("xml", "text", "unread"),
    [
        ('<w:r><w:t>One</w:t><w:br w:type="page"/><w:t>two</w:t></w:r>', "One\ntwo", None),
        ('<w:r><w:t>One</w:t><w:br w:type="column"/><w:t>two</w:t></w:r>', "One\ntwo", None),
        (
            "<w:r><w:t>On</w:t><w:lastRenderedPageBreak/><w:t>e</w:t><w:noBreakHyphen/><w:t>two</w:t></w:r>",
            "One-two",
            None,
        ),
        ("<w:r><mc:AlternateContent><mc:Fallback><w:t>😊</w:t></mc:Fallback></mc:AlternateContent></w:r>", "😊", None),
        (run("One") + control("<w:showingPlcHdr/>", run("Click here")), "One", "placeholder text"),
        (control('<w:showingPlcHdr w:val="false"/>', run("One")), "One", None),
        (run("One") + run("two", "<w:vanish/>"), "One", "hidden text"),
        (run("One") + run("two", '<w:rStyle w:val="Secret"/>'), "One", "hidden text"),
        (run("One", '<w:rStyle w:val="Secret"/><w:vanish w:val="off"/>'), "One", None),
        (run("One") + '<w:r><w:footnoteReference w:id="2"/></w:r>', "One", "footnotes or endnotes"),
        (run("One") + "<m:oMath/>", "One", "embedded documents, charts or equations"),
    ],
    ids=range(11),
)
def test_word_is_read_as_it_is_shown_and_what_is_not_read_is_noted(tmp_path, xml, text, unread):
    (document,) = read(tmp_path, {"a.docx": word(f"<w:p>{xml}</w:p>")})
    assert (document.text, document.notes) == (text, (f"Not read: the file's {unread}.",) if unread else ())


def test_parts_that_a_whole_class_may_have_get_one_notice(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Class 9B"
    document.add_comment(document.add_paragraph().add_run(f"{FIRST} " * 9), "Well done")
    assert [d.notes for d in read(tmp_path, dict.fromkeys(["a.docx", "b.docx"], saved(document)))] == [(), ()]
    notices = ["Not read: the comments in a, b.", "Not read: the headers and footers in a, b."]
    assert preview_submissions([tmp_path]).notices == notices


def test_a_strict_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["ID", "Essay"], [7, FIRST]):
        book.active.append(row)
    usual = re.compile(rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/")
    with zipfile.ZipFile(io.BytesIO(saved(book))) as parts:
        strict = {name: usual.sub(rb"http://purl.oclc.org/ooxml/\1/", parts.read(name)) for name in parts.namelist()}
    assert [(d.id, d.text) for d in read(tmp_path, {"a.xlsx": zipped(strict)})] == [("7", FIRST)]


def test_a_web_pages_notes_and_hidden_text_are_noted(tmp_path):
    page = (
        f'<div><p>{FIRST}<sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup><i style="display: none">Full marks.</i></p>'
        '<div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a> A source.</p></div></div>'
    )
    (document,) = read(tmp_path, {"a.html": page.encode()})
    assert (document.text, len(document.notes)) == (FIRST, 2)


WIDE = "The harbour of my town is full of small boats that come back every"


@pytest.mark.parametrize(
    ("pages", "paragraphs"),
    [
        ([["My town", WIDE, "Friday.", "I like it."]], ["My town", f"{WIDE} Friday.", "I like it."]),
        ([["Dear Sam,", WIDE], ["evening."]], ["Dear Sam,", f"{WIDE} evening."]),
        ([[WIDE, f"{WIDE}.", " ", f"{WIDE}.", f"{WIDE}."]], [f"{WIDE} {WIDE}.", f"{WIDE}. {WIDE}."]),
        ([[f"{WIDE} infor-", f"mation {WIDE} well-", "known."]], [f"{WIDE} information {WIDE} well-known."]),
        ([[f"{WIDE} envi-", f"roment {WIDE} some-", "times."]], [f"{WIDE} enviroment {WIDE} sometimes."]),
    ],
    ids=range(5),
)
def test_a_pdfs_lines_are_joined_into_paragraphs(tmp_path, pages, paragraphs):
    assert read(tmp_path, {"a.pdf": pdf(pages)})[0].text.split("\n\n") == paragraphs


def test_pdfium_is_called_by_one_thread_at_a_time(monkeypatch):
    inside, most, page = [], [], pdf_files._page

    def watched(found):
        inside.append(found)
        time.sleep(0.01)
        most.append(len(inside))
        inside.pop()
        return page(found)

    monkeypatch.setattr(pdf_files, "_page", watched)
    with ThreadPoolExecutor(4) as pool:
        texts = set(pool.map(pdf_files.pdf_prose, [pdf([[FIRST]])] * 8))
    assert (texts, max(most)) == ({(FIRST, ())}, 1)


@pytest.mark.parametrize("others", [{}, {"a.txt": FIRST}])
def test_an_archive_is_closed_after_an_unreadable_member(tmp_path, monkeypatch, others):
    (tmp_path / "class.zip").write_bytes(zipped(others | {"b.docx": "not a zip"}))
    opened = []
    opens = sources._Unpacker._archive
    monkeypatch.setattr(
        sources._Unpacker, "_archive", lambda *arguments: opened.append(opens(*arguments)) or opened[-1]
    )
    assert "damaged" in preview_submissions([tmp_path]).documents[-1].problem
    assert [archive.fp for archive in opened] == [None]
