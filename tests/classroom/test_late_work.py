"""Marking into a folder that already holds a class."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from hubmodels.cli import main
from hubmodels.core.downloads import BUNDLED

WORKSHEET = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n" + "".join(
    f"Participant {number},{name},,5.00,-\n" for number, name in enumerate(["Ana", "Bo"], 1)
)


@pytest.fixture
def mark(tmp_path, fake_models, capsys, store):
    def run(files, *flags, status=0):
        (folder := tmp_path / f"in{len(list(tmp_path.iterdir()))}").mkdir()
        for name, text in files.items():
            (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        paths = [str(folder)] if files else []
        assert main(["assess", *paths, "--out", str(tmp_path / "out"), *flags]) == status
        return capsys.readouterr().err

    return run


def results(folder):
    return [json.loads(line) for line in (folder / "results.jsonl").read_bytes().splitlines()]


def visible(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path: (folder / path).read_bytes() for path in paths if ".hubmodels" not in path.parts}


def test_a_second_class_keeps_the_first_whole_and_says_where(tmp_path, mark):
    first = {"ana.txt": "He like tennis.", "bo.txt": "I has a cat."}
    assert "are kept in" not in mark(first, "--only", "scores") + mark(first, "--only", "scores")
    before = visible(tmp_path / "out")
    kept = Path(re.search("are kept in (.+)", mark({"ana.txt": "Another Ana."}, "--only", "scores"))[1])
    assert visible(kept) == before
    assert not (tmp_path / "out/students/bo.html").exists()
    assert str(kept) not in mark({"cy.txt": "A third class."}, "--only", "scores")
    assert visible(kept) == before


def test_late_work_joins_the_class_its_worksheet_and_its_settings(tmp_path, mark):
    mark({"Ana_1_assignsubmission_file_a.txt": "He like tennis.", "grades.csv": WORKSHEET}, "--only", "scores")
    before = results(tmp_path / "out")
    for _ in range(2):
        mark({"Bo_2_assignsubmission_file_a.txt": "I has a cat."}, "--add")
    ana, bo = results(tmp_path / "out")
    assert ([ana], bo["id"], bo["cefr"], bo["edits"]) == (before, "Bo (2)", None, [])
    assert len((tmp_path / "out/moodle-grades.csv").read_text().splitlines()) == 3
    with zipfile.ZipFile(tmp_path / "out/moodle-feedback.zip") as archive:
        page = archive.read("Ana_1_assignsubmission_file_feedback.html")
        assert (page, len(archive.namelist())) == ((tmp_path / "out/students/Ana (1).html").read_bytes(), 2)
    second = {"Ana_1_assignsubmission_file_b.txt": "He likes golf."}
    assert re.search("Ana .1. handed in another text.*--second-file", mark(second, "--add"))
    assert results(tmp_path / "out")[0]["text"] == "He like tennis."
    mark(second, "--add", "--second-file", "replace")
    assert [line["text"] for line in results(tmp_path / "out")] == ["I has a cat.", "He likes golf."]
    whole = second | {"Ana_1_assignsubmission_file_c.txt": "He like tennis.", "Bo_2_assignsubmission_file_b.docx": b"?"}
    mark(whole, "--add", "--second-file", "replace")
    assert [line["text"] for line in results(tmp_path / "out")] == ["I has a cat.", "He likes golf."]


def test_a_worksheet_can_come_late_and_adds_no_second_essays(tmp_path, mark):
    mark({"Ana_1_assignsubmission_onlinetext_a.html": "He like tennis."}, "--only", "scores")
    sheet = "Identifier,Full name,Grade,Maximum Grade,Online text\nParticipant 1,Ana,,5.00,He like tennis.\n"
    mark({"grades.csv": sheet}, "--add")
    (ana,) = results(tmp_path / "out")
    assert ana["text"] == "He like tennis."
    assert "Participant 1,Ana" in (tmp_path / "out/moodle-grades.csv").read_text()
    mark({}, "--add", "--remove-worksheet", "grades.csv")
    assert not (tmp_path / "out/moodle-grades.csv").exists()


def test_a_file_name_alone_replaces_only_an_essay_that_could_not_be_read(tmp_path, mark):
    mark({"essay.txt": "He like tennis.", "bo.docx": b"damaged"}, "--only", "scores")
    mark({"essay.txt": "I has a cat.", "bo.txt": "She go home."}, "--add")
    assert [line["text"] for line in results(tmp_path / "out")] == ["She go home.", "He like tennis.", "I has a cat."]


def test_late_work_joins_a_folder_that_holds_only_results(tmp_path, mark):
    assert "no class in" in mark({"ana.txt": "He like tennis."}, "--add", status=1)
    mark({"ana.txt": "He like tennis.", "bo.docx": b"damaged"}, "--only", "scores")
    before = results(tmp_path / "out")
    (tmp_path / "out/.hubmodels/class.sqlite").unlink()
    assert "does not record its settings" in mark({"cy.txt": "I has a cat."}, "--add", "--only", "scores")
    assert results(tmp_path / "out")[:2] == before


KEPT = pytest.mark.parametrize("kept", [["--add"], ["--class", "9B", "--title", "Pets"]], ids=["folder", "class"])


def first_flags(kept):
    return [flag for flag in kept if flag != "--add"]


@KEPT
def test_late_work_never_strips_the_class_and_a_mode_can_be_switched_back(tmp_path, mark, kept):
    def have():
        return {(bool(r["cefr"]), bool(r["edits"]), bool(r["rounds"])) for r in results(tmp_path / "out")}

    mark({"ana.txt": "He like tennis."}, *first_flags(kept), "--only", "edits")
    assert "keeps them" in mark({"bo.txt": "I has a cat."}, *kept, "--only", "cefr")
    assert have() == {(True, True, False)}
    assert "corrected again, in fluent mode" in mark({"cy.txt": "She go home."}, *kept, "--mode", "fluent")
    mark({"di.txt": "She want a dog."}, *kept)
    assert have() == {(True, True, True)}
    mark({}, *kept, "--mode", "minimal")
    assert (have(), len(results(tmp_path / "out"))) == ({(True, True, False)}, 4)


@KEPT
@pytest.mark.parametrize(
    "flags",
    [
        ["--cefr-model", str(BUNDLED / "scorer")],
        ["--prompt", "?!"],
        ["--previous", "nowhere"],
        ["--remove-worksheet", "none.csv"],
        ["--scorer", __file__],
        ["--words", "long"],
        ["in the way"],
    ],
    ids=lambda flags: flags[0],
)
def test_a_refused_command_changes_nothing(tmp_path, mark, store, kept, flags):
    def everything():
        paths = [store.path, *(tmp_path / "out").rglob("*")]
        return {path: path.read_bytes() for path in paths if path.is_file()}

    mark({"ana.txt": "He like tennis."}, *first_flags(kept))
    if flags == ["in the way"]:
        (tmp_path / "out/students/bo.html").write_text("Mine.")
        flags = []
    before = everything()
    mark({"bo.txt": "I has a cat."}, *kept, "--mode", "fluent", *flags, status=1)
    assert everything() == before


def test_a_folder_written_from_a_saved_class_adds_to_that_class(tmp_path, mark, store):
    mark({"ana.txt": "He like tennis."}, "--class", "9B", "--title", "Pets")
    mark({"bo.txt": "I has a cat."}, "--add")
    assert (
        [essay.record.id for essay in store.essays(1)]
        == [line["id"] for line in results(tmp_path / "out")]
        == ["ana", "bo"]
    )


def test_a_folders_class_can_be_kept_for_the_app_later(tmp_path, mark, store):
    mark({"Ana_1_assignsubmission_file_a.txt": "He like tennis.", "grades.csv": WORKSHEET}, "--style", "coded")
    mark({}, "--add", "--class", "9B", "--title", "Pets")
    assert (len(store.essays(1)), len(store.worksheets(1)), store.assignment(1).settings.given["style"]) == (
        1,
        1,
        "coded",
    )
    assert not (tmp_path / "out/.hubmodels/class.sqlite").exists()


def test_a_gradebook_that_is_open_in_excel_stops_the_run_before_it_starts(tmp_path, mark, monkeypatch):
    mark({"ana.txt": "He like tennis."})
    before, opened = visible(tmp_path / "out"), Path.open

    def as_on_windows(path, mode="r", *arguments, **options):
        if path.name == "gradebook.xlsx" and mode != "rb":  # Excel lets others only read.
            raise PermissionError(13, "Permission denied")
        return opened(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", as_on_windows)
    said = mark({"bo.txt": "I has a cat."}, "--add", status=1)
    assert ("gradebook.xlsx is open in another program" in said, "Assessing" in said) == (True, False)
    assert visible(tmp_path / "out") == before


def test_the_command_adds_the_flag_that_answers_a_message(mark):
    table = "Task 1,Task 2\nMy town is small but busy.,We have a market on Sundays.\n"
    assert "(Use --text-column.)" in mark({"a.csv": table}, status=1)
    said = mark({"a.csv": "Zoë,My town is small but busy.\n".encode("cp1252")}, "--only", "scores")
    assert (said.count("(Use --encoding"), said.count("(Use --header-row")) == (1, 1)


def test_students_files_keep_their_vowel_signs(tmp_path, mark):
    mark({"प्रिया शर्मा.txt": "He like tennis.", "สมศักดิ์.txt": "I has a cat."}, "--only", "scores")
    assert {path.stem for path in (tmp_path / "out/students").iterdir()} == {"प्रिया शर्मा", "สมศักดิ์"}


def test_any_text_is_remembered_whole(tmp_path, mark):
    texts = ["Half an emoji \ud83d is here.", "A nul \0 and a line\r\nbreak."]
    mark({"a.jsonl": "\n".join(map(json.dumps, texts))}, "--only", "scores")
    mark({"cy.txt": "I has a cat."}, "--add")
    assert [line["text"] for line in results(tmp_path / "out")] == [*texts, "I has a cat."]
