import json
import shutil
import subprocess
import zipfile
from dataclasses import replace

import docx
import lxml.html
import openpyxl
import pytest
from lxml import etree

from hubmodels.assessment.records import Assessment, Comment, Level, Score
from hubmodels.classroom.handback.finishing import finished
from hubmodels.core.scales import OUTPUTS, Scale
from hubmodels.documents import Document, Submissions, read_text
from hubmodels.reports import markup
from hubmodels.reports.class_files import Marking
from hubmodels.reports.options import SheetOptions
from hubmodels.text.edits import Edit, Flag, Round
from hubmodels.ui.assess_tab import VIEWS
from tests.reports.essays import essay

WORD = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
NAMESAKES = {"s1": "Maria Garcia", "Maria Garcia (2)": "Maria Garcia", "s3": "Bo"}


def test_gradebooks_and_results(tmp_path, write, rows, marked):
    write([marked, Assessment("b", "", warnings=["The text is empty."])], tmp_path)
    assert rows(tmp_path / "gradebook.csv") == [
        ["id", "name", "words", "cefr", "cefr_probability", "grammar", "corrections", "review", "warnings"],
        ["Zoë", "", "38", "A2", "0.75", "2.5", "2", "", ""],
        ["b", "", "0", "", "", "", "", "yes", "The text is empty."],
    ]
    sheet = openpyxl.load_workbook(tmp_path / "gradebook.xlsx").active
    assert [cell.value for cell in sheet[2]] == ["Zoë", None, 38, "A2", 0.75, 2.5, 2, None, None]
    assert Assessment.from_dict(json.loads((tmp_path / "results.jsonl").read_text().splitlines()[0])) == marked


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1"])
def test_an_id_is_never_a_formula(tmp_path, write, rows, name):
    write([Assessment(name, "")], tmp_path)
    assert rows(tmp_path / "gradebook.csv")[1][0] == "'" + name
    assert openpyxl.load_workbook(tmp_path / "gradebook.xlsx").active["A2"].data_type == "s"


def test_any_id_gives_its_own_file_inside_the_folder(tmp_path, write, marked):
    ids = ["../up", "Ana", "ana", "CON", "", "é" * 300, "a\ud800\x00"]
    write([replace(marked, id=name, text=marked.text + "\ud800\x00") for name in ids], tmp_path / "out")
    pages = list(tmp_path.rglob("students/*.html"))
    assert len({path.name.casefold() for path in pages}) == len(ids)
    assert {path.parent for path in pages} == {tmp_path / "out/students"}


def test_word_file_has_real_tracked_changes_and_comments(tmp_path, write, marked):
    write([marked], tmp_path)
    with zipfile.ZipFile(tmp_path / "students/Zoë.docx") as package:
        body, comments = (etree.fromstring(package.read(f"word/{part}.xml")) for part in ("document", "comments"))
    rejected = body.xpath("//w:t[not(ancestor::w:ins)]/text() | //w:delText/text()", namespaces=WORD)
    assert "".join(rejected) == marked.text.replace("\n", "")
    assert read_text(tmp_path / "students/Zoë.docx") == marked.corrected
    said = comments.xpath("//w:t/text()", namespaces=WORD)
    assert said[::2] == ["Agr: Subject and verb agree", "Sp: Spelling", "Art: Articles that you do not need"]
    assert said[1::2] == [place.explanation for place in marked.marked_places]


def test_comments_and_revisions_share_no_id(tmp_path, write, marked):
    """In WordprocessingML an annotation's id is unique in the document, whatever its kind."""
    write([replace(marked, comments=[Comment(0, 5, "Who?")], end_comment="Good.")], tmp_path)
    with zipfile.ZipFile(tmp_path / "students/Zoë.docx") as package:
        body, comments = (etree.fromstring(package.read(f"word/{part}.xml")) for part in ("document", "comments"))
    comment_ids = comments.xpath("//w:comment/@w:id", namespaces=WORD)
    ids = comment_ids + body.xpath("//w:ins/@w:id | //w:del/@w:id", namespaces=WORD)
    assert len(set(map(int, ids))) == len(ids) == 8
    for anchor in ("commentRangeStart", "commentRangeEnd", "commentReference"):
        assert sorted(body.xpath(f"//w:{anchor}/@w:id", namespaces=WORD)) == sorted(comment_ids)


@pytest.mark.parametrize("name", ["students/Zoë.docx", "lesson.docx"])
def test_word_opens_no_file_in_compatibility_mode(tmp_path, write, marked, name):
    write([marked], tmp_path)
    with zipfile.ZipFile(tmp_path / name) as package:
        settings = etree.fromstring(package.read("word/settings.xml"))
    mode = "w:compat/w:compatSetting[@w:name='compatibilityMode'][@w:uri='http://schemas.microsoft.com/office/word']"
    assert settings.xpath(f"{mode}/@w:val", namespaces=WORD) == ["15"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on PATH")
@pytest.mark.slow
def test_libreoffice_sees_the_changes_and_comments(tmp_path, write, marked):
    write([marked], tmp_path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", "students/Zoë.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    converted = (tmp_path / "Zoë.fodt").read_text("utf-8")
    assert [converted.count(tag) for tag in ("<text:insertion>", "<text:deletion>", "<office:annotation ")] == [1, 2, 3]


def test_a_students_page_and_its_hints(tmp_path, write, marked):
    write([replace(marked, warnings=["The text is a near-duplicate of another: Bo."])], tmp_path)
    page, hints = ((tmp_path / folder / "Zoë.html").read_text("utf-8") for folder in ("students", "hints"))
    assert lxml.html.fromstring(page).xpath("//h3/b/text()") == ["Agr", "Art"]
    assert all(words in page for words in ("A2", "2.5 / 5", "<ins>goes</ins>"))
    assert "Bo." not in page
    assert "SVA" not in page + hints
    assert "<mark>go</mark>" in hints
    assert "Agreement" in hints
    assert not any(answer in hints for answer in ("<ins>", "goes", "school", "Leave out"))


def test_the_class_report(tmp_path, write, marked):
    write([marked, replace(marked, id="Bo", cefr=Level("B1", {"B1": 0.3}))], tmp_path)
    report = lxml.html.fromstring((tmp_path / "class-report.html").read_bytes())
    errors, levels = ([cell.text_content() for cell in bars] for bars in report.find_class("hm-bars"))
    assert errors[:2] == ["Agr: Subject and verb agree", "2"]
    assert " ".join(levels) == "A1 0 A2 1 B1 1 B2 0 C1 0 C2 0"
    assert report.find_class("hm-trait")[0].text_content().split() == ["Grammar", "2.5", "(2.5", "to", "2.5)"]
    assert report.xpath("//td/text()") == ["Bo", "The level is uncertain."]


def test_namesakes_are_two_people_on_every_page(tmp_path, write):
    records = [essay("She [like|likes|agreement] it.", name=name, id=key) for key, name in NAMESAKES.items()]
    write(records, tmp_path, Submissions([Document(record.id, record.text, name=record.name) for record in records]))
    names = ["Maria Garcia (s1)", "Maria Garcia (2)", "Bo"]
    report = lxml.html.parse(tmp_path / "class-report.html")
    assert report.xpath("//h3/text()") == ["Agr: Subject and verb agree (3 students)"]
    assert f"Who needs it: {', '.join(names)}" in report.xpath("//p/text()")
    assert lxml.html.parse(tmp_path / "sheets.html").xpath("//h1/text()") == names
    assert docx.Document(tmp_path / "students/s1.docx").sections[0].header.paragraphs[0].text == names[0]


def test_the_app_shows_no_level_or_score_for_a_very_short_text():
    level = Level("A2", {"A1": 0.1, "A2": 0.46, "B1": 0.44})
    scores = {"grammar": Score(3.6, 3, 4)}
    records = (Assessment("a", text, level, scores) for text in ("Hello world. " * 15, "Hello world"))
    long, short = (markup.scores_html(record, {"grammar": Scale(1, 5, 0.5)}) for record in records)
    assert "A2/B1" in long
    assert "3.6" in long
    assert not short.strip()


def test_a_level_near_a_boundary_is_two_levels_and_a_very_short_text_has_none(tmp_path, write, rows, marked):
    near = replace(marked, cefr=Level("A2", {"A1": 0.1, "A2": 0.46, "B1": 0.44}))
    write([near, Assessment("b", "Hello world", marked.cefr, {"grammar": Score(3.6, 3, 4)})], tmp_path)
    assert [row[3:6] for row in rows(tmp_path / "gradebook.csv")[1:]] == [["A2/B1", "0.9", "2.5"], ["", "", ""]]
    report = lxml.html.parse(tmp_path / "class-report.html").getroot()
    levels = report.find_class("hm-bars")[-1]
    assert " ".join(cell.text_content() for cell in levels).startswith("A1 0 A2 0 A2/B1 1 B1 0")
    assert "(2.5 to 2.5)" in report.text_content()
    headers = (docx.Document(tmp_path / f"students/{name}.docx").sections[0].header for name in ("Zoë", "b"))
    assert [header.paragraphs[0].text for header in headers] == ["Zoë\nLevel A2/B1 · Grammar 2.5 / 5", "b"]


def test_the_writers_run_no_model(tmp_path, write, marked, monkeypatch):
    def refuse(*_, **__):
        raise AssertionError("A writer ran a model.")

    for runner in ("spacy.Language.__call__", "spacy.Language.pipe", "torch.nn.Module.__call__", "spacy.load"):
        monkeypatch.setattr(runner, refuse)
    monkeypatch.setattr("onnxruntime.InferenceSession.run", refuse)
    record = essay("My oldest neighbour [paint|paints|agreement] boats.")
    write([marked, record], tmp_path, options=SheetOptions(points=("Say who.",)))
    assert record.text in [line.text.partition("\t")[2] for line in docx.Document(tmp_path / "lesson.docx").paragraphs]


def test_users_text_stays_text_in_html(tmp_path, write):
    tag = '"><video src=x>'
    edits, flags = [Edit(0, 15, tag, tag, tag)], [Flag(15, 30, tag, tag)]
    record = Assessment(tag, tag * 3, edits=edits, flags=flags, warnings=[tag], name=tag, key_phrases={tag: [tag]})
    record = replace(record, comments=[Comment(0, 20, tag)], end_comment=tag)
    options = SheetOptions(code_names={"WW": tag}, most_words=1)
    earlier = replace(record, text=tag * 2 + " a " + tag)
    record = finished(Marking(Submissions(), OUTPUTS, {}, options=options), record, earlier)
    write([record], tmp_path, options=options)
    scores = {tag: Score(1, 0, 1, tag)}
    pieces = [
        *(path.read_text("utf-8") for path in tmp_path.rglob("*.html")),
        markup.scores_html(record, {}),
        VIEWS.rounds([Round(tag, tag, 0.2)]),
        VIEWS.corrections(record),
        markup.scores_html(Assessment("", "a " * 30, Level(tag, {tag: 1}), scores), {tag: Scale(0, 1, 1, [tag, tag])}),
    ]
    assert len(pieces) == 8
    assert all("&lt;video" in piece and "<video" not in piece for piece in pieces)
