"""Rubrics, their presets, and the tables that they and their marks are read from."""

import io
import re

import docx
import pytest

from hubmodels.core.errors import InputError
from hubmodels.documents import Document
from hubmodels.reports.spreadsheets import workbook_bytes
from hubmodels.rubric.given_marks import read_marks
from hubmodels.rubric.presets import one_mark, preset_named, presets
from hubmodels.rubric.rubrics import informant_of
from hubmodels.rubric.tables import read_rubric

ROWS = [
    ["Criterion", "3", "2", "1"],
    ["Content", "All points", "Most points", "Few points"],
    ["Grammar", "Accurate", "Some slips", "Many slips"],
]
PLAIN = "\n".join(map(",".join, ROWS))


def read(table):
    return read_rubric("letter.csv", table.encode())


def word_file(rows):
    document = docx.Document()
    document.add_paragraph("Year 9 letter")
    table = document.add_table(0, len(rows[0]))
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_presets_total_as_their_exams_do():
    assert [rubric.out_of for rubric in presets()] == [20, 20, 9]
    assert preset_named("Cambridge").total([4, 3, 3.5, 2]) == 12.5
    ielts = preset_named("ielts")
    assert [ielts.total(marks) for marks in ([6, 6, 6, 7], [6, 7, 7, 7], [6, 6, 6, 6.5])] == [6.5, 7, 6]


@pytest.mark.parametrize("out_of", [1, 2, 3, 4, 7, 10, 100])
def test_one_mark_has_every_whole_mark_and_a_descriptor_for_each(out_of):
    (criterion,) = preset_named(f"out-of-{out_of}").criteria
    assert criterion.marks == list(range(out_of + 1))
    assert all(criterion.band_of(mark).descriptor for mark in criterion.marks)


def test_a_table_gives_criteria_bands_and_what_informs_each():
    rubric = read(PLAIN)
    assert (rubric.name, rubric.out_of) == ("letter", 6)
    assert [(found.name, found.informed_by) for found in rubric.criteria] == [
        ("Content", "task"),
        ("Grammar", "language"),
    ]
    assert [(band.low, band.descriptor) for band in rubric.criteria[1].bands] == [
        (1, "Many slips"),
        (2, "Some slips"),
        (3, "Accurate"),
    ]


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        ("docx", word_file(ROWS)),
        ("xlsx", workbook_bytes([["Year 9"], [], ["", 3, 2, 1], *ROWS[1:]], ())),
        ("csv", PLAIN.replace(",", ";").encode("utf-16")),
        ("csv", f"Unit 3,Week 2,Term 1\n\n{PLAIN}\n,,,\nTotal,,,/6\nComments:,,,\n---".encode()),
        ("csv", PLAIN.replace("3,2,1", "3 points,Band 2,1 pt").encode()),
        ("csv", "\n".join(map(",".join, zip(*ROWS, strict=True))).encode()),
        ("csv", "\n".join(",".join([row[0], *row[:0:-1]]) for row in ROWS).encode()),
    ],
    ids=["word", "workbook", "semicolons", "title and total", "points in words", "turned", "worst first"],
)
def test_the_same_rubric_however_it_is_saved(suffix, content):
    assert read_rubric(f"letter.{suffix}", content) == read(PLAIN)


@pytest.mark.parametrize(
    ("table", "marks", "shown"),
    [
        (PLAIN.replace("Content", "Content (x2)"), [3, 1], "7 / 9"),
        (PLAIN.replace("Content", "Content (60%)").replace("Grammar", "Grammar (40%)"), [3, 1.5], "80%"),
        (",Weight,2,1\nIdeas,3,good,weak\nStyle,1,good,weak", [1, 2], "5 / 8"),
        (',"1,5",1,"0,5"\nIdeas,a,b,c', [0.5], "0.5 / 1.5"),
        (",9-10,5-8,0-4\nIdeas,a,b,c", [7], "7 / 10"),
        (",Good (2),Weak (1)\nIdeas,a,b", [1], "1 / 2"),
        (",Good,Weak\nIdeas,4: full,1: thin\nStyle,2: fine,0: flat", [4, 0], "4 / 6"),
        (",4,3,2,1\nIdeas,a,b,c,d\nStyle,,,c,d", [4, 2], "6 / 6"),
        (",3,2,1\nIdeas,,b,c\nStyle,,b,c", [3, 1], "4 / 6"),
        ("Criterion,Good,Weak\nPoints,2,1\nIdeas,a,b", [2], "2 / 2"),
        (",A,B,C\nIdeas,a,b,c\nStyle,a,b,c", [3, 1], "B"),
        (",Excellent,Poor,Good\nIdeas,a,b,c", [2], "Good"),
    ],
)
def test_weights_halves_ranges_and_letters(table, marks, shown):
    rubric = read(table)
    assert rubric.written_total(rubric.total(marks)) == shown


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("", "a row for each criterion"),
        ("Name,Essay\nAna,I like tennis.", "a row for each criterion"),
        (PLAIN.replace("3,2,1", "3,3,1"), "overlap at 3"),
        (PLAIN.replace("3,2,1", "3,Okay,1"), "“Okay” has no points"),
        (PLAIN.replace("3,2,1", "04-May,2,1"), "into a date"),
        (PLAIN.replace("Grammar", "content"), "content twice"),
        (PLAIN.replace("Content", "Content (60%)"), "Grammar has none"),
    ],
)
def test_a_table_that_is_unclear_is_refused(table, cause):
    with pytest.raises(InputError, match=f"letter.csv.*{re.escape(cause)}"):
        read(table)


def test_names_say_what_informs_a_criterion():
    names = ["Task response", "Coherence and cohesion", "Sentence structure", "Handwriting", "Voice"]
    assert list(map(informant_of, names)) == ["task", "organisation", "language", "teacher", "overall"]


def test_marks_as_teachers_type_them():
    rubric = one_mark(10)
    typed = ["7", " 7,5", "7½", "7/10", "7/20", "11", "7.3", "-1", "good", "70%"]
    assert [rubric.value_of(rubric.criteria[0], mark) for mark in typed] == [7, 7.5, 7.5, 7, *[None] * 6]


ESSAYS = [
    Document("007", "", name="Ana Nu\u0301ñez"),
    Document("Bo (2)", "", name="Bo"),
    Document("Bo (3)", "", name="Bo"),
]


def marks_in(table):
    return read_marks("marks.csv", table.encode(), read(PLAIN), ESSAYS)


@pytest.mark.parametrize(
    "table",
    [
        "id,Content,Grammar\n007,3,2.5\nBo (2),,\nBo (3),1,",
        "Marks for 9B\n\nID;grammar;CONTENT;Total\n7;2,5;3;5,5\n;;;\nbo (2);absent;-;\nBo (3);;1;",
        "Name,Content,Grammar\nAna Núñez,3/3,2½\nBo (3),1,",
    ],
)
def test_marks_are_read_by_id_and_criterion_and_empty_rows_are_skipped(table):
    assert marks_in(table) == {0: {"content": "3/3", "grammar": "2.5/3"}, 2: {"content": "1/3"}}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("007,4,1", "Row 2: “4” is not a mark for Content, which goes from 1 to 3"),
        ("Cy,1,1", "No essay has the id “Cy”"),
        ("Bo,1,1", "could be Bo (2), Bo (3)"),
        (",1,1", "no id"),
        ("007,1,1\n007,2,1", "two different marks for Content"),
        ("007,2,5,1", "more cells than the header"),
    ],
)
def test_a_mark_that_could_go_wrong_refuses_the_table(rows, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        marks_in(f"id,Content,Grammar\n{rows}")


def test_marks_for_another_rubric_are_refused():
    with pytest.raises(InputError, match="no column for Grammar, and the rubric has no Language"):
        marks_in("id,Content,Language\n007,1,1")


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("above", ["sep={0}\n", "# Exported in June\n# Year 9\n"])
def test_lines_above_a_rubric_change_nothing(above, separator):
    table = "Criterion{0}2{0}1\nContent{0}All points{0}Few points\nGrammar{0}Few slips, if any{0}Hard to follow\n"
    table = table.replace("Few slips, if any", '"Few slips, if any"')
    clean, found = (read_rubric("r.csv", text.format(separator).encode()) for text in (table, above + table))
    assert found == clean
    assert [criterion.name for criterion in found.criteria] == ["Content", "Grammar"]
