import csv
import json

import pytest

from hubmodels.assessment.records import Assessment, Level, Score
from hubmodels.reports import markup
from hubmodels.reports.files import write_reports
from hubmodels.text.edits import Edit, Flag, Round

MARKED = Assessment(
    "Zoë", "He go \ud800", Level("A2", {"A2": 0.75}), {"grammar": Score(2.5, 2, 3)}, edits=[Edit(3, 5, "goes")]
)


def gradebook(folder):
    with (folder / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_files(tmp_path):
    write_reports([MARKED, Assessment("b", "", warnings=["The text is empty."])], tmp_path)
    assert gradebook(tmp_path) == [
        ["id", "words", "cefr", "cefr_probability", "grammar", "mean_score", "corrections", "warnings"],
        ["Zoë", "3", "A2", "0.75", "2.50", "2.50", "1", ""],
        ["b", "0", "", "", "", "", "", "The text is empty."],
    ]
    assert json.loads((tmp_path / "results.jsonl").read_text().splitlines()[0]) == MARKED.to_dict()


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1"])
def test_an_id_is_never_a_formula(tmp_path, name):
    write_reports([Assessment(name, "")], tmp_path)
    assert gradebook(tmp_path)[1][0] == "'" + name


def test_an_interrupted_run_keeps_the_old_results_and_its_own(tmp_path):
    def interrupted():
        yield Assessment("new", "")
        raise KeyboardInterrupt

    write_reports([MARKED], tmp_path)
    with pytest.raises(KeyboardInterrupt):
        write_reports(interrupted(), tmp_path)
    assert json.loads((tmp_path / "results.jsonl").read_text())["id"] == "Zoë"
    assert json.loads((tmp_path / "results.jsonl.partial").read_text())["id"] == "new"


def test_users_text_stays_text_in_html():
    tag = '"><img src=x>'
    record = Assessment("1", tag * 3, edits=[Edit(0, 13, tag, tag, tag)], flags=[Flag(13, 26, tag, tag)])
    pieces = [
        markup.marked_text_html(record),
        markup.explanations_html(record),
        markup.rounds_html([Round(tag, tag, 0.2)]),
        markup.warnings_html([tag]),
        markup.level_html(Level(tag, {tag: 1.0})),
        markup.traits_html({tag: Score(2, 1, 3)}),
    ]
    assert all("&lt;img" in piece and "<img" not in piece for piece in pieces)
