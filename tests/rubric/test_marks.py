import csv

import pytest

from hubmodels.core.errors import InputError
from hubmodels.documents import Document, ReadingOptions
from hubmodels.rubric.marks import MarkColumn, parse_marks, read_marked, scale_in_words


def parsed(cells, column="mark", **options):
    return parse_marks([Document("", "", row=n, cells={column: c}) for n, c in enumerate(cells, 2)], column, **options)


@pytest.mark.parametrize(
    ("cells", "grades", "written", "step"),
    [
        (["7", "3,5", "4½", "9 / 10"], (), ["7", "3.5", "4.5", "9"], 0.5),
        (["80%", "55 %", "61"], (), ["80%", "55%", "61%"], 1),
        (["b+", "A−", "C", "F"], (), ["B+", "A-", "C", "F"], 1),
        (["A2", "C1", "b1"], (), ["A2", "C1", "B1"], 1),
        (["Good", "poor"], ("poor", "fair", "good"), ["good", "poor"], 1),
    ],
)
def test_marks_come_back_as_a_teacher_writes_them(cells, grades, written, step):
    marks, scale = parsed(cells, grades=grades)
    assert ([scale.mark(mark) for mark in marks], scale.step) == (written, step)


@pytest.mark.parametrize(
    "worst_to_best", [["F", "D", "C-", "C", "B+", "A"], ["A1", "A2", "B1", "C2"], ["U", "E", "A*"]]
)
def test_grades_are_ordered(worst_to_best):
    marks, _ = parsed(worst_to_best)
    assert marks == sorted(set(marks))


@pytest.mark.parametrize(
    ("cells", "column", "out_of", "words"),
    [
        (["4/20", "7/20", "5"], "mark", None, "from 4 to 7, out of 20"),
        (["4 out of 20", "7"], "mark", 20, "from 4 to 7, out of 20"),
        (["4", "7"], "Mark /20", None, "from 4 to 7, out of 20"),
        (["4", "7"], "Mark (out of 15)", None, "from 4 to 7, out of 15"),
        (["40", "70"], "Score (%)", None, "from 40% to 70%"),
        (["7", "8", "77", "6"], "mark", 100, "from 6 to 77, out of 100"),
        (["4", "7"], "Essay 3/5", None, "from 4 to 7, out of an unknown total"),
        (["1", "1", "2", "5"], "mark", None, "from 1 to 5, out of an unknown total"),
        (["0", "0", "0", "14", "18"], "mark", None, "from 0 to 18, out of an unknown total"),
    ],
)
def test_the_total_that_was_written_is_kept_and_none_is_made_up(cells, column, out_of, words):
    assert scale_in_words(parsed(cells, column, out_of=out_of)[1]) == f"the marks run {words}"


@pytest.mark.parametrize(
    ("cells", "out_of", "cause"),
    [
        (["7/10", "80%", "6/10"], None, "row 3 are out of different totals, such as '80%'. The others are out of 10"),
        (["80%", "7/10", "60%"], None, "row 3 are out of different totals.*The others are percentages"),
        (["80%", "0.7", "60%"], None, "row 3 have no % sign"),
        (["7/10", "77", "6/10"], None, "row 3 are over full marks"),
        (["7", "11", "6"], 10, "row 3 are over full marks"),
        (["7", "8", "77", "6"], None, "row 4 are far above the rest, such as '77'. The others run from 6 to 8"),
        (["7", "8", "77", "6"] * 3, None, "rows 4, 8, 12 are far above"),
        (["12", "155", "18", "9", "45"], None, "rows 3, 6 are far above"),
        (["7/10", "6/10"], 20, "are out of 10, and cannot be out of 20"),
        (["7", "6"], -5, "cannot be out of -5"),
    ],
)
def test_odd_rows_are_named(cells, out_of, cause):
    with pytest.raises(InputError, match=cause):
        parsed(cells, out_of=out_of)


def test_a_mark_far_below_the_rest_is_kept_and_pointed_out(tmp_path):
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("text", "mark"), *(("I like my school.", mark) for mark in (70, 7, 85, 64))])
    marked = read_marked(tmp_path / "a.csv", [MarkColumn("mark")], ReadingOptions())
    assert marked.marks == {"mark": [70, 7, 85, 64]}
    assert marked.notes == ["In 'mark', check row 3: '7' is far from the other marks."]


def test_a_list_of_grades_has_no_blanks_and_no_repeats():
    assert parsed(["good", "poor"], grades=" ,poor,,good,".split(","))[1].labels == ["poor", "good"]
    with pytest.raises(InputError, match="each grade once"):
        parsed(["good", "poor"], grades=["poor", "good", "Poor"])


def test_a_total_in_the_header_is_not_overridden(tmp_path):
    with pytest.raises(InputError, match="are out of 10, and cannot be out of 20"):
        parsed(["7", "6"], "Mark /10", out_of=20)
    (tmp_path / "a.csv").write_text("text,Ideas /10,Style\nI like my school.,7,15\nWe have a big garden.,6,12\n")
    columns = [MarkColumn(name, out_of=20, is_general=True) for name in ("Ideas /10", "Style")]
    scales = read_marked(tmp_path / "a.csv", columns, ReadingOptions()).scales
    assert [scale.total for scale in scales.values()] == [10, 20]


@pytest.mark.parametrize("cell", ["n/a", "N/A", "NA", "#N/A", "-", "–", "absent", "EX", "not submitted"])
def test_a_row_that_says_it_has_no_mark_is_left_out_and_named(tmp_path, cell):
    rows = "".join(f"I like my school.,{mark}\n" for mark in (7, cell, 6))
    (tmp_path / "a.csv").write_text(f"text,mark\n{rows}", "utf-8")
    marked = read_marked(tmp_path / "a.csv", [MarkColumn("mark")], ReadingOptions())
    assert (marked.marks, marked.notes) == ({"mark": [7, 6]}, ["Left out row 3. There is no mark in 'mark'."])
