"""Second drafts, the lesson and progress, through the command and the app's panels."""

import io
import json
import re
from dataclasses import replace

import docx
import lxml.html
import pytest

from hubmodels.classroom.handback.progress import folders_progress
from hubmodels.classroom.intake import roster
from hubmodels.classroom.storage.choices import options_of
from hubmodels.cli import main
from hubmodels.core.errors import InputError
from hubmodels.core.results import Score
from hubmodels.ui.desk import assignments, panels
from hubmodels.ui.desk.access import Desk
from tests.reports.essays import essay

FIRST = "My sister like music. We buyed a piano last year.\n\nMy brother go to work by bus. I has two cats at home."
SECOND = "My brother goes to work by bus.\n\nMy sister like music. We bought a piano last year. She want a drum."
OTHER = "My town is small and quiet. He have a shop near the river. We often walk there after school."
# Progress leaves out a text of under 30 words.
MORE = " Last summer we spent a week by the sea. We swam in the morning, and we read our books in the shade of a tree."


def moodle(folder, **essays):
    for name, (number, text) in essays.items():
        (own := folder / f"{name} Park_{number}_assignsubmission_file").mkdir(parents=True)
        (own / "essay.txt").write_text(text)
    return str(folder)


def assess(source, out, *flags):
    assert main(["assess", source, "--out", str(out), *map(str, flags)]) == 0
    return {line["name"].split()[0]: line for line in map(json.loads, (out / "results.jsonl").read_text().splitlines())}


def fates(line):
    return [
        [mark["replacement"] for mark in line["revision"][fate]] for fate in ("fixed", "remaining", "new", "removed")
    ]


@pytest.mark.slow
def test_second_drafts_from_the_command(fake_models, tmp_path, capsys):
    assess(moodle(tmp_path / "1", Ana=(11, FIRST), Bo=(12, OTHER)), tmp_path / "first")
    source, flags = moodle(tmp_path / "2", Ana=(12, SECOND), Cy=(11, OTHER)), ["--previous", tmp_path / "first"]
    results = assess(
        source, tmp_path / "second", *flags, "--style", "coded", "--focus", "agr", "--max-marks", 1, "--no-level"
    )
    assert fates(results["Ana"]) == [["bought", "goes"], ["likes"], ["wants"], ["have"]]
    assert (results["Cy"]["revision"], len(results["Ana"]["edits"])) == (None, 2)
    assert "Cy Park (11): no earlier draft" in capsys.readouterr().err
    sheet = lxml.html.parse(tmp_path / "second/sheets.html").xpath("//article")[0]
    assert (sheet.xpath(".//h2/text()")[0], sheet.xpath(".//rt/text()")) == (
        "You fixed 2 mistakes from your last text.",
        ["Agr"],
    )
    assert "Level" not in sheet.text_content()
    for bad, message in ((["--out", tmp_path / "first", *flags], "would replace"), (["--focus", "Verbs"], "“Verbs”")):
        assert main(["assess", source, "--out", str(tmp_path / "x"), *map(str, bad)]) == 1
        assert message in capsys.readouterr().err


@pytest.mark.slow
def test_a_saved_class_from_the_command(fake_models, store, tmp_path):
    def saved(title, text, *flags):
        source = moodle(tmp_path / title, Ana=(len(title), text))
        return assess(source, tmp_path / f"{title} out", "--class", "9B", "--title", title, "--match-names", *flags)[
            "Ana"
        ]

    saved("Home", FIRST + MORE, "--codes", "Agr=SV", "--words", "5")
    again = saved("Home again", SECOND + MORE, "--previous", "home")
    assert (fates(again)[0], again["remarks"][0]["kind"]) == (["bought", "goes"], "too-long")
    assert "too-long" not in [remark["kind"] for remark in saved("My town", OTHER + MORE)["remarks"]]
    assert ">SV<" in (tmp_path / "My town out/sheets.html").read_text()
    assert main(["progress", "--class", "9b", "--out", str(tmp_path)]) == 0
    page = lxml.html.parse(tmp_path / "progress.html")
    assert page.xpath("//section//table[1]//td[2]/text()") == ["Home", "My town"]
    assert "left out: Home again" in page.getroot().text_content()


def folders(tmp_path, *runs):
    for number, records in enumerate(runs):
        (tmp_path / str(number)).mkdir()
        (tmp_path / f"{number}/results.jsonl").write_text("".join(json.dumps(r.to_dict()) + "\n" for r in records))
    return [tmp_path / str(number) for number in range(len(runs))]


def by(name, number, student_id=""):
    return essay(
        "He [go|goes|agreement] home early every day." + MORE, name=name, id=f"{name} ({number})", student_id=student_id
    )


@pytest.mark.slow
def test_students_are_followed_by_id_or_by_a_confirmed_name_and_namesakes_never(tmp_path):
    first = [by("Ana", 1, "7"), by("Bo", 2), by("Mina", 3), by("Mina", 4), by("Jun", 5, "8")]
    paths = folders(tmp_path, first, [by("Ana Ruiz", 2, "7"), by("Bo", 1), by("Mina", 3), by("Jun", 5, "9")])

    def followed(confirms_names):
        report, notes = folders_progress(paths, confirms_names=confirms_names)
        return lxml.html.fromstring(report.page()).xpath("//section/h2/text()"), " ".join(notes)

    names, notes = followed(False)
    assert names == ["Ana"]
    assert re.search(r"more than one student.*Mina.*--match-names.*: Bo\.", notes)
    assert followed(True)[0] == ["Ana", "Bo"]


def test_progress_says_whose_text_is_too_short_to_count(tmp_path):
    note = essay("I was ill today.", name="Bo", id="Bo (2)", student_id="7")
    report, notes = folders_progress(folders(tmp_path, [by("Bo", 1, "7")], [note]), confirms_names=False)
    assert (report.has_comparison, notes) == (False, ["These texts are too short to show progress: Bo in 1."])


def test_progress_refuses_folders_from_different_scorers(tmp_path):
    def scored(trait, scorer):
        return [replace(by("Bo", 1, "7"), scores={trait: Score(3, 2, 4)}, scorer=scorer)]

    ours, same, old, other, other_trait = folders(
        tmp_path, scored("mark", "a"), scored("mark", "a"), scored("mark", ""), scored("mark", "b"), scored("style", "")
    )
    assert folders_progress([old, ours, same], confirms_names=False)[0].names
    for different in (other, other_trait):
        with pytest.raises(InputError, match="different scorers"):
            folders_progress([ours, different], confirms_names=False)


def test_progress_refuses_what_it_cannot_use(tmp_path, capsys):
    paths = list(map(str, folders(tmp_path, [by("Bo", 1)], [by("Bo", 2)])))
    (own := tmp_path / "notes.html").write_text("mine")
    for arguments, message in (
        (paths[:1], "two or more"),
        ([*paths, "--out", str(tmp_path / "new.html")], "--match-names"),
        ([*paths, "--match-names", "--out", str(own)], "not a progress page"),
    ):
        assert main(["progress", *arguments]) == 1
        assert message in capsys.readouterr().err
    assert own.read_text() == "mine"


@pytest.fixture
def desk(store, marker):
    return Desk(store, marker, 10**6)


@pytest.mark.slow
def test_the_sheets_panel_keeps_its_choices_and_prints_them(desk, add, mark):
    ana, _ = mark(home := add(("Ana", FIRST), ("Bo", OTHER)))
    panels.set_sheet_style(desk, home, "coded")
    panels.set_sheet_focus(desk, home, "VF", True)
    panels.set_sheet_switch(desk, home, "shows_level", False)
    typed = {"code_names": "VF=<V>", "words": "250-", "max_marks": "4", "points": "Say where\nSay why"}
    for name, text in typed.items():
        panels.type_sheet_box(desk, home, name, text)
    with pytest.raises(InputError, match="word limit"):
        panels.type_sheet_box(desk, home, "words", "long")
    assert panels.sheet_choices(desk, home)["typed"] == {"code_names": "VF=<V>", "max_marks": "4"}
    assert assignments.assignment(desk, home).items() >= {"words": "250-", "points": typed["points"]}.items()
    chosen = options_of(desk.store, desk.store.assignment(home))
    assert (chosen.fewest_words, chosen.shows_level, chosen.shows_scores) == (250, False, True)
    printed = lxml.html.fromstring(panels.sheets_file(desk, home).content)
    preview = lxml.html.fromstring(panels.sheet(desk, ana.id))
    assert printed.xpath("//rt/text()") == preview.xpath("//rt/text()") == ["<V>"]


def test_an_unticked_item_is_not_printed(desk, add, mark):
    def items():
        return [item for stage in panels.lesson(desk, home).stages for item in stage.items]

    mark(home := add(("Ana", FIRST), ("Bo", OTHER)))
    first, *others = (item.id for item in items())
    panels.leave_out(desk, home, first, True)
    assert [item.id for item in items() if not item.is_left_out] == others
    file = io.BytesIO(panels.lesson_file(desk, home).content)
    text = " ".join(paragraph.text for paragraph in docx.Document(file).paragraphs)
    assert [item in text for item in (first, *others)] == [False] + [True] * len(others)


def test_the_progress_panel_waits_for_names_to_be_confirmed(store, desk, add, mark):
    mark(add(("Ana", FIRST + MORE)))
    mark(town := add(("Ana", OTHER + MORE), title="My town"))
    assert "confirm their names" in panels.progress(desk, town, "")["notes"][0]
    roster.confirm_names(store, store.assignment(town).class_id)
    ((student, _),) = panels.progress(desk, town, "")["students"]
    page = lxml.html.fromstring(panels.progress(desk, town, student)["html"])
    assert (page.xpath("//h2/text()"), len(page.find_class("hm-trends"))) == (["Ana"], 1)
    assert "No clear change" in page.text_content()
    assert panels.progress_file(desk, town, student).name == "9B - My town - progress of Ana.html"
