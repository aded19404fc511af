"""What goes back to Moodle and Canvas, held to the rules of their own importers. The names are made up.

Moodle's are in mod/assign/feedback: offline/importgradeslib.php, offline/locallib.php and file/importziplib.php.
Canvas's are in lib/gradebook_importer.rb, and in `infer_comment_context_from_filename` of its assignments.
"""

import csv
import io
import re
import zipfile
from dataclasses import replace

import pytest

from hubmodels.assessment.grades import grade_of, to_accept, with_acceptance
from hubmodels.assessment.records import Assessment, Level, Score
from hubmodels.classroom.reviewing.overruling import teachers_score
from hubmodels.core.errors import InputError
from hubmodels.core.grading import Grading
from hubmodels.core.scales import Scale, weak_notice
from hubmodels.documents import preview_submissions, read_submissions
from hubmodels.reports.feedback import feedback_text
from hubmodels.reports.folder import OutputFolder
from hubmodels.reports.options import SheetOptions
from hubmodels.reports.returns import Returns, return_files

MOODLE = "Identifier,Full name,Email address,Status,Grade,{},Grade can be changed,Last modified (grade)\n"
BUNDLED = Scale(1, 5, 0.5)
FITTED = Scale(4, 7, 1, is_fitted=True)
LETTERS = Scale(0, 2, 1, ["C", "B", "A"], is_fitted=True)
OUT_OF_20 = replace(FITTED, out_of=20)
WEAK = replace(OUT_OF_20, is_weak=True)
COPIED = "The text is a near-duplicate of another: Cy."
ESSAY = "My town has a small harbour. " * 6
BO = "Bo Li_1_assignsubmission_file/a.txt"


def table(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def one_row(highest):
    kind = "Scale" if "\n" in highest else "Maximum Grade"
    return MOODLE.format(kind) + f'Participant 1,Bo Li,,Submitted,,"{highest}",Yes,-\n'


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def filled(tmp_path, out):
    """Each essay's text is the mark that it gets. One that starts with "!" was set by the teacher.

    Unless a test says otherwise, the teacher has accepted the bundled scores, and has not looked at fitted ones.
    """

    def fill(files, sheet, scale=BUNDLED, comment="", is_accepted=None, warnings=(), **grading):
        for name, content in (files | ({"grades.csv": sheet} if sheet else {})).items():
            (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / name).write_bytes(content.encode())
        found, grading = read_submissions([tmp_path / "in"]), Grading(**grading)
        scales = grading.applied({"mark": scale})
        returns = Returns(found, scales, grading)
        with (folder := OutputFolder(out)).claimed(return_files(found)):
            for document in found.documents:
                mark, name = document.text.lstrip("!"), f"students/{document.id}.docx"
                score = teachers_score("mark", mark, scales["mark"]) if scale.is_fitted else Score(float(mark), 1, 5)
                record = Assessment(document.id, ESSAY, scores={"mark": score}, warnings=list(warnings))
                record.overruled = ["mark"] if document.text.startswith("!") else []
                record.is_accepted = not scale.is_fitted if is_accepted is None else is_accepted
                folder.write(name, f"For {document.id}".encode())
                returns.add(document, record, name, comment)
            notes = returns.write(folder)
        sheets = [table(path.read_bytes().decode("utf-8-sig")) for path in out.glob("*-grades.csv")]
        return next(iter(sheets), None), " ".join(notes)

    return fill


def moodle_grades(rows, scale=None):
    """Columns are found by their exact names. A scale's items are trimmed, and a grade must equal one exactly."""
    identity, grade, _ = map(rows[0].index, ("Identifier", "Grade", "Last modified (grade)"))
    given = {int(row[identity][len("Participant ") :]): row[grade] for row in rows[1:] if row[grade]}
    if scale is None:
        return {number: float(cell) for number, cell in given.items()}
    return {number: cell for number, cell in given.items() if cell in [item.strip() for item in scale.split(",")]}


def moodle_delivers(archive, numbers):
    """A path's part is cut at its first four underscores, into a name, a known number, a plugin and the rest."""
    delivered = {}
    for path in archive.namelist():
        pieces = path.split("_", 4)
        is_plugin = pieces[2:4] in (["assignsubmission", "file"], ["assignsubmission", "onlinetext"])
        if not path.startswith((".", "~")) and is_plugin and pieces[1].isdigit() and int(pieces[1]) in numbers:
            delivered.setdefault(int(pieces[1]), {})[pieces[4]] = archive.read(path)
    return delivered


def delivered_by_moodle(out, numbers):
    with zipfile.ZipFile(out / "moodle-feedback.zip") as archive:
        return {number: list(files.values()) for number, files in moodle_delivers(archive, numbers).items()}


def canvas_delivers(archive, attachments):
    """The first two pieces that are numbers must be a student and one of the files that they handed in."""
    delivered = {}
    for path in archive.namelist():
        pieces = [piece for piece in path.rpartition("/")[2].split("_") if piece != "LATE"]
        ids = pieces[1:3] if pieces[0] == "anon" else [piece for piece in pieces if piece.isdigit()][:2]
        if len(ids) == 2 and attachments.get(ids[1]) == ids[0] and not pieces[-1].startswith("link"):
            delivered[ids[0]] = archive.read(path)
    return delivered


def test_moodle_matches_by_number_and_keeps_the_teachers_grades(filled):
    files = {f"Mina Park_{n}_assignsubmission_file_a.txt": mark for n, mark in ((1, "4"), (2, "2.5"), (3, "3"))}
    grades = {2: "", 1: "", 3: "19.00", 4: ""}
    body = "".join(f"Participant {n},Mina Park,,Submitted,{grade},20.00,Yes,-\n" for n, grade in grades.items())
    rows, notes = filled(files, MOODLE.format("Maximum Grade") + body)
    assert moodle_grades(rows) == {1: 16, 2: 10, 3: 19}
    assert "already had a grade" in notes
    assert "no scored essay" in notes


@pytest.mark.parametrize(
    ("scale", "mark", "grading", "highest", "grade"),
    [
        (replace(FITTED, out_of=20), "7", {}, "20.00", "7.00"),
        (replace(FITTED, out_of=20), "7", {}, "10.00", "3.50"),
        (replace(FITTED, out_of=20), "7", {"out_of": 10}, "100", "35.00"),
        (replace(FITTED, out_of=20), "!18.25", {}, "20,00", "18,25"),
        (replace(FITTED, out_of=100, is_percent=True), "65%", {}, "20.00", "13.00"),
        (FITTED, "7", {"out_of": 20}, "20.00", "7.00"),
        (replace(FITTED, out_of=20, is_weak=True), "7", {"uses_weak_scorer": True}, "20.00", "7.00"),
        (replace(FITTED, out_of=20, is_weak=True), "!7", {}, "20.00", "7.00"),
        (LETTERS, "B", {"grade_values": {"a": "90%", "b": "75%"}}, "20.00", "15.00"),
        (LETTERS, "B", {"grade_values": {"B": "16"}}, "20.00", "16.00"),
        (LETTERS, "!F", {"grade_values": {"F": "2/10"}}, "20.00", "4.00"),
        (LETTERS, "C", {}, "F\n D\n c\n B\n A", "c"),
        (LETTERS, "C", {"grade_values": {"C": "fair"}}, "Poor\n Fair\n Good", "Fair"),
    ],
)
def test_a_fitted_mark_keeps_its_worth(filled, scale, mark, grading, highest, grade):
    rows, notes = filled({BO: mark}, one_row(highest), scale, **grading)
    assert rows[1][4] == grade
    assert "put on the worksheet's scale" in notes


@pytest.mark.parametrize(
    ("scale", "mark", "grading", "highest", "cause"),
    [
        (FITTED, "7", {}, "20.00", "does not know what the marks for mark are out of"),
        (FITTED, "7", {}, "7.00", "does not know"),
        (FITTED, "7", {}, "Poor\nFair\nGood", "does not know"),
        (replace(FITTED, out_of=20, is_weak=True), "7", {}, "20.00", "too weak to use"),
        (LETTERS, "A", {}, "20.00", "say what it is worth: A, B, C"),
        (LETTERS, "A", {}, "Poor\nFair\nGood", "say what it is worth"),
        (LETTERS, "A", {"grade_values": {"A": "90"}}, "20.00", "“90”, given for A, is not a grade"),
    ],
)
def test_a_grade_that_could_be_wrong_is_left_blank(filled, scale, mark, grading, highest, cause):
    rows, notes = filled({BO: mark}, one_row(highest), scale, **grading)
    assert rows[1][4] == ""
    assert cause in notes


@pytest.mark.parametrize(
    ("scale", "mark", "is_accepted", "warnings", "grade", "cause"),
    [
        (BUNDLED, "4", False, [], "", "only a suggestion"),
        (BUNDLED, "4", True, [], "16.00", ""),
        (BUNDLED, "!4", False, [], "16.00", ""),
        (BUNDLED, "!4", False, [COPIED], "", "has a warning"),
        (BUNDLED, "4", True, [COPIED], "16.00", ""),
        (OUT_OF_20, "7", False, [], "7.00", ""),
        (OUT_OF_20, "7", False, [COPIED], "", "has a warning"),
        (OUT_OF_20, "7", True, [COPIED], "7.00", ""),
        (WEAK, "!7", False, [weak_notice({"mark": WEAK})], "7.00", ""),
        (WEAK, "!7", False, [weak_notice({"mark": WEAK}), COPIED], "", "has a warning"),
    ],
)
def test_only_the_teachers_grades_are_entered(filled, scale, mark, is_accepted, warnings, grade, cause):
    rows, notes = filled({BO: mark}, one_row("20.00"), scale, is_accepted=is_accepted, warnings=warnings)
    assert rows[1][4] == grade
    assert cause in notes
    assert ("got no grade" in notes) == (not grade)


def test_an_acceptance_covers_only_what_was_shown():
    record = Assessment("Bo", ESSAY, scores={"a": Score(3.04, 1, 5), "b": Score(4, 1, 5)})
    scales = {"a": BUNDLED, "b": BUNDLED}
    seen = to_accept(record)
    typed = replace(record, scores=record.scores | {"b": Score(5, 5, 5, "5")}, overruled=["b"])
    rescored = replace(record, scores=record.scores | {"b": Score(2, 1, 5)})
    later = [with_acceptance(found, seen, scales) for found in (typed, rescored, replace(record, warnings=[COPIED]))]
    grades = [grade_of(found, scales, Grading()) for found in later]
    assert [(g.written, g.obstacle is None) for g in grades] == [("80.00", True), ("70.00", True), ("70.00", False)]
    assert not with_acceptance(record, [], scales).is_accepted
    cleared = to_accept(replace(record, warnings=[COPIED]))
    assert "Cy" not in str(cleared)
    assert with_acceptance(replace(record, warnings=[COPIED.replace("Cy", "Cyril")]), cleared, scales).is_accepted
    grade = grade_of(typed, {"a": BUNDLED, "b": BUNDLED}, Grading())
    assert (grade.written, grade.source, bool(grade.obstacle)) == ("80.00", "suggestion", True)


def test_scores_that_are_not_shown_cannot_be_accepted():
    record = Assessment("Bo", "I was ill and could not finish the essay.", scores={"a": Score(2.7, 1, 5)})
    grade = grade_of(replace(record, is_accepted=True), {"a": BUNDLED}, Grading())
    assert (grade.written, "too short" in grade.obstacle) == ("", True)


def test_the_feedback_column_states_no_grade():
    record = Assessment("Bo", ESSAY, Level("B2", {"B2": 1.0}), {"grammar": Score(3.7, 3, 4)})
    assert not re.search(r"B2|3[.,]7", feedback_text(record, SheetOptions()))


@pytest.mark.parametrize("highest", ["0", "0.00", "0,00"])
def test_a_maximum_of_nothing_gives_no_grade(filled, highest):
    rows, notes = filled({BO: "4"}, one_row(highest))
    assert rows[1][4] == ""
    assert "out of 0 points" in notes


@pytest.mark.parametrize("total", [6, 0, float("nan"), float("inf")])
def test_a_total_must_hold_the_marks(total):
    with pytest.raises(InputError, match="go up to 7"):
        Grading(total).applied({"mark": FITTED})


@pytest.mark.parametrize(
    "header",
    [
        "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (grade)",
        "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Kann geändert werden,Zuletzt geändert (Bewertung)",
    ],
)
def test_a_groups_grade_goes_to_its_members(filled, out, header):
    members = [(1, "Ana Ruiz", "Team_A"), (2, "Bo Li", "Team_A"), (7, "Cy Ng", "Team B"), (8, "Di Wu", "Team C")]
    sheet = "".join(f"Participant {n},{name},Submitted,{group},,20.00,Yes,-\n" for n, name, group in members)
    folders = {"Team A_7": "4", "Team B_30": "3", "Team C_8": "2"}
    files = {f"{folder}_assignsubmission_file/a.txt": mark for folder, mark in folders.items()}
    rows, notes = filled(files, f"{header}\n{sheet}")
    assert [row[4] for row in rows[1:]] == ["16.00", "16.00", "12.00", "8.00"]
    # Newer Moodles read these numbers as groups', and older ones as participants', of whom 7 is not in Team A.
    assert delivered_by_moodle(out, {7, 30, 8}) == {30: [b"For Team B (30)"], 8: [b"For Team C (8)"]}
    assert delivered_by_moodle(out, {1, 2, 7, 8}) == {8: [b"For Team C (8)"]}
    assert "by other means to Team A (7): some versions of Moodle" in notes


@pytest.mark.parametrize("name", ["Team A", "Gruppe 2", "Group3", "Default group"])
def test_groups_files_wait_for_a_worksheet(filled, out, name):
    _, notes = filled({f"{name}_7_assignsubmission_file/a.txt": "4", "Owls_8_assignsubmission_file/a.txt": "3"}, None)
    assert not (out / "moodle-feedback.zip").exists()
    assert "Add the grading worksheet" in notes


def test_a_late_loose_file_goes_back_by_its_row(filled, out):
    others = [(2, "Cy Ng"), (3, "Di Wu"), (4, "Di Wu")]
    sheet = one_row("20.00") + "".join(f"Participant {n},{name},,,,20.00,Yes,-\n" for n, name in others)
    files = {BO: "4", "Di Wu_3_assignsubmission_file/a.txt": "3", "ng cy.txt": "2", "Di Wu.txt": "2", "essay.txt": "1"}
    _, notes = filled(files, sheet)
    assert delivered_by_moodle(out, {1, 2, 3, 4}) == {1: [b"For Bo Li (1)"], 2: [b"For ng cy"], 3: [b"For Di Wu (3)"]}
    assert "by other means to Di Wu, essay: it is not sure which student" in notes
    assert "worksheet first and the feedback zip second" in notes


def test_a_late_loose_file_goes_back_by_the_students_other_file(filled, out):
    _, notes = filled({BO: "4", "Li, Bo.txt": "2", "Cy Ng.txt": "2"}, None)
    assert delivered_by_moodle(out, {1}) == {1: [b"For Bo Li (1)", b"For Li, Bo"]}
    assert "by other means to Cy Ng" in notes


def test_a_loose_file_is_not_sent_to_a_number_that_may_be_a_groups(filled, out):
    sheet = "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,Bo Li,Owls,,20.00\n"
    _, notes = filled({"Bo Li.txt": "2"}, sheet)
    assert not (out / "moodle-feedback.zip").exists()
    assert "may take their number for a group's" in notes


def test_a_class_with_no_school_system_has_nothing_to_be_told(filled):
    assert filled({"Bo Li.txt": "2"}, None) == (None, "")


@pytest.mark.parametrize(
    ("filed_as", "listed_as", "is_theirs"),
    [
        ("Team A", "Bo Li", False),
        ("Bo Lima", "Bo Li", False),
        ("Team 1", "Team 11", False),
        ("प्रिया शर्मा", "प्रेय शर्म", False),
        ("प्रिया शर्मा", "प्रिया शर्मा", True),
        ("Li Bo", "Bo Li", True),
        ("Sean OBrien", "Seán O'Brien", True),
        ("Ana Maria Ruiz", "Ana Ruiz", True),
        ("Participant", "Bo Li", True),
    ],
)
def test_no_row_whose_name_disagrees_is_graded(filled, filed_as, listed_as, is_theirs):
    files = {f"{filed_as}_1_assignsubmission_file/a.txt": "4"}
    rows, notes = filled(files, one_row("20.00").replace("Bo Li", listed_as))
    assert moodle_grades(rows) == ({1: 16} if is_theirs else {})
    assert (f"(that number is {listed_as}'s)" in notes) != is_theirs


def test_blind_marking_has_no_names(filled):
    sheet = "Identifier,Status,Grade,Maximum Grade,Last modified (grade)\nParticipant 4,Submitted,,10.00,-\n"
    assert moodle_grades(filled({"Participant_4_assignsubmission_file/a.txt": "4"}, sheet)[0]) == {4: 8}


def test_moodle_imports_a_named_grade_and_gets_every_other_cell_back(filled):
    sheet = (
        MOODLE.format("Scale").replace("\n", ",Feedback comments\n")
        + 'Participant 1,Bo Li, bo@example.org,Submitted,,"Poor\n Fair\n Good",Yes,-,"- Mind the tenses.\n=good"\n'
        + 'Participant 2,Cy Ng,,Submitted, Good,"Poor\n Fair\n Good",Yes,-,  +1 for effort \n'
    )
    rows, _ = filled({BO: "3.2"}, sheet, comment="Well done.")
    assert moodle_grades(rows, "Poor, Fair, Good") == {1: "Fair"}
    rows[1][4] = ""
    assert rows == table(sheet)


def test_feedback_stays_text_in_moodles_editor(filled):
    sheet = MOODLE.format("Maximum Grade").replace("\n", ",Feedback comments\n") + "Participant 1,Bo Li,,,,5,Yes,-,\n"
    cell = filled({BO: "3"}, sheet, comment="=Use <b> less.")[0][1][-1]
    assert cell.startswith("<p>")
    assert "=Use &lt;b&gt; less." in cell


@pytest.mark.parametrize("highest", ["", "n/a"])
def test_moodle_without_a_highest_grade_names_the_row(filled, highest):
    with pytest.raises(InputError, match="highest grade of Participant 1"):
        filled({"a.txt": "3"}, one_row(highest))


@pytest.mark.parametrize(("highest", "grade"), [("100", "80.00"), ('"100,00"', "80,00"), ('"Mal\n Bien"', "Bien")])
@pytest.mark.parametrize("workflow", [[], ["En revisión"]])
def test_moodle_in_another_language(filled, highest, grade, workflow):
    header = ["Identificador", "Nombre completo", "Número de ID", "Estado", "Calificación", "Calificación máxima"]
    header += [*["Flujo"] * len(workflow), "Puede cambiarse", "Modificación (entrega)", "Modificación (calificación)"]
    rest = [highest, *workflow, "Sí", '"lunes, 4 de mayo de 2026, 10:30"', "-"]
    rows = [
        header,
        *([f"Participante{n}", name, "5", "Enviado", "", *rest] for n, name in ((1, "Bo Li"), (2, "Cy Ng"))),
    ]
    assert [row[4] for row in filled({BO: "4"}, "\n".join(map(",".join, rows)))[0][1:]] == [grade, ""]


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4, 5, 6), (0, 1, 2, 4, 5, 6, 3), (0, 1, 2, 5, 6, 4, 3)])
def test_a_class_table_with_a_constant_column_is_no_worksheet(tmp_path, order):
    essay = "My town has a small harbour where my uncle keeps boat number {}."
    rows = [("Code", "Pupil", "Class", "Essay", "Mark", "Out of", "Late")]
    rows += [(f"Student {n}", f"Bo {n}", "9B", essay.format(n), "", "20.00", "No") for n in (1, 2, 3)]
    (tmp_path / "class.csv").write_text("\n".join(",".join(row[place] for place in order) for row in rows))
    found = read_submissions([tmp_path])
    assert ([d.text for d in found.documents], found.worksheets) == ([essay.format(n) for n in (1, 2, 3)], [])


def test_a_worksheet_alone_is_marked_from_what_was_typed(filled, out):
    sheet = (
        MOODLE.format("Maximum Grade").replace("\n", ",Online text\n") + "Participant 9,Bo Li,,,,20.00,Yes,-,<p>4</p>"
    )
    assert moodle_grades(filled({}, sheet)[0]) == {9: 16}
    with zipfile.ZipFile(out / "moodle-feedback.zip") as archive:
        assert moodle_delivers(archive, {9}).keys() == {9}


@pytest.mark.parametrize(
    ("header", "names"), [("Student", ['"Park, Mina"', "Bo Li"]), ("LastName,FirstName", ["Park,Mina", "Li,Bo"])]
)
def test_canvas(filled, out, tmp_path, header, names):
    blank = "," * header.count(",")
    sheet = f"{header},ID,Section,Essay (77)\n{blank},,,Manual Posting\n    Points Possible{blank},,,50\n"
    sheet += f"{names[0]},11,9B,\n{names[0]},12,9B,\n{names[1]},13,9B,\n"
    rows, notes = filled({"parkmina_11_1_a.txt": "3", "parkmina_12_2_a.txt": "4.5", "teama_13_3_a.txt": "5"}, sheet)
    assert [row[-1] for row in rows[3:]] == ["30.00", "45.00"]
    assert [row[:-1] for row in rows] == [row[:-1] for row in table(sheet)[:-1]]
    assert "no row that is surely for teama (13)" in notes
    # Canvas tells the two layouts apart by comparing the first cell whole.
    assert (out / "canvas-grades.csv").read_bytes().startswith(b"LastName,") == bool(blank)
    documents = read_submissions([tmp_path / "in"]).documents
    assert [("Mina" in d.name, "Bo" in d.name) for d in documents] == [(True, False), (True, False), (False, False)]


def test_canvas_undoes_nothing_that_was_entered_since_the_download(filled):
    sheet = "Student,ID,SIS User ID,SIS Login ID,Section,Notes,Essay (77),Current Score\n"
    sheet += "Points Possible,,,,,,50,(read only)\n"
    cells = {"Li, Bo": "", "Ng, Cy": "", "Wu, Di": "20", "Ruiz, Ana": "N/A", "Sato, Ken": "EX"}
    sheet += "".join(f'"{name}",{n},s{n},u{n},9B,Old,{cell},80\n' for n, (name, cell) in enumerate(cells.items(), 11))
    files = {"libo_11_1_a.txt": "4", "wudi_13_2_a.txt": "3", "ruizana_14_3_a.txt": "3", "Cy Ng.txt": "!3"}
    rows, notes = filled(files, sheet)
    # Its importer takes every cell, blank or not, as the new value, and wants Section last among the student's columns.
    assert rows == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Essay (77)"],
        ["Points Possible", "", "", "", "", "50"],
        ["Li, Bo", "11", "s11", "u11", "9B", "40.00"],
        ["Ng, Cy", "12", "s12", "u12", "9B", "30.00"],
    ]
    assert "Wu, Di, Sato, Ken already had a grade" in notes
    assert "Ruiz, Ana got no grade. Canvas shows N/A" in notes
    assert "by other means to Cy Ng: Canvas takes files back only" in notes


def test_a_canvas_gradebook_offers_its_assignments(tmp_path):
    (tmp_path / "a.csv").write_text("Student,ID,Section,Essay (7),Letter (8)\nPoints Possible,,,5,5\nBo Li,1,9B,,\n")
    (tmp_path / "libo_1_9_a.txt").write_text("My town is small.")
    found = preview_submissions([tmp_path])
    assert (found.error.option, list(found.offers["grade_column"])) == ("grade_column", ["Essay (7)", "Letter (8)"])
    assert [document.id for document in found.documents] == ["libo (1)"]


def test_a_worksheet_has_its_name_and_gives_lasting_ids(tmp_path):
    (tmp_path / "a.csv").write_text(one_row("20.00") + "Participant 2,Cy Ng,CY@example.org,,,20.00,Yes,-\n")
    for name in ("Bo Li_1", "Cy Ng_2"):
        (tmp_path / f"{name}_assignsubmission_file_a.txt").write_text("My town is small.")
    found = read_submissions([tmp_path])
    assert found.worksheets[0].name == "a.csv"
    assert [document.student_id for document in found.documents] == ["", "cy@example.org"]


def test_moodle_hands_each_student_their_own_file(filled, out):
    folders = [
        "Bo Li_1_assignsubmission_file/a",
        "Bo Li_2_assignsubmission_onlinetext_/a",
        "x_प्रिया_3_assignsubmission_file_a",
    ]
    folders += ["Bo Li_1_assignsubmission_file/b", "Di Wu_assignsubmission_file/a"]
    _, notes = filled({f"{name}.txt": str(mark) for mark, name in enumerate(folders, 1)}, None)
    with zipfile.ZipFile(out / "moodle-feedback.zip") as archive:
        delivered = moodle_delivers(archive, {1, 2, 3})
    assert {number: list(files) for number, files in delivered.items()} == {
        1: ["feedback.docx", "feedback 2.docx"],
        2: ["feedback.docx"],
        3: ["feedback.docx"],
    }
    assert delivered[2]["feedback.docx"] == (out / "students/Bo Li (2).docx").read_bytes()
    assert "by other means to Di Wu" in notes


def test_canvas_hands_each_student_their_own_file(filled, out):
    files = {"libo_11_901_7_8.txt": "1", "ngcy_LATE_12_902_link.txt": "2", "LATE_anon_aB3x9_903_a.txt": "3"}
    _, notes = filled(files | {"wudi_14_text.html": "<h1>Essay: Di Wu</h1><div>4</div>"}, None)
    with zipfile.ZipFile(out / "canvas-feedback.zip") as archive:
        delivered = canvas_delivers(archive, {"901": "11", "902": "12", "903": "aB3x9"})
        assert len(archive.namelist()) == 3
    owners = {"11": "libo", "12": "ngcy", "aB3x9": "anon"}
    assert delivered == {n: (out / f"students/{name} ({n}).docx").read_bytes() for n, name in owners.items()}
    assert "by other means to wudi (14)" in notes
