"""Downloads from school systems. The names are made up."""

from pathlib import Path

import pytest

from hubmodels.core.errors import InputError
from hubmodels.documents import ReadingOptions, preview_submissions, read_submissions

HARD = Path(__file__).parent / "hard-files"
ONE, TWO = "I walk to school every day.", "My brother rides his old bicycle."


def read(tmp_path, files, **options):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    return [(d.id, d.name, d.text) for d in read_submissions([tmp_path], ReadingOptions(**options)).documents]


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_keeps_namesakes_apart(tmp_path, joint):
    files = {
        f"Mina Park_11_assignsubmission_file{joint}essay.txt": ONE,
        f"Mina Park_12_assignsubmission_onlinetext{joint}onlinetext.html": f"<p>{TWO}</p>",
    }
    assert read(tmp_path, files) == [("Mina Park (11)", "Mina Park", ONE), ("Mina Park (12)", "Mina Park", TWO)]


def test_canvas_heading_is_not_scored(tmp_path):
    page = f"<title>Essay 1: Mina Park</title><h1>Essay 1: Mina Park</h1><div><p>{ONE}</p></div>"
    files = {"parkmina_11_text.html": page, "parkmina_LATE_12_900_my_essay.txt": TWO}
    assert read(tmp_path, files) == [("parkmina (11)", "Mina Park", ONE), ("parkmina (12)", "", TWO)]


def test_ordinary_names_are_not_taken_for_canvas(tmp_path):
    files = {"essay_2026_03_ana.txt": ONE, "essay_2026_03_bo.txt": TWO}
    assert [row[0] for row in read(tmp_path, files)] == ["essay_2026_03_ana", "essay_2026_03_bo"]


def test_teams_gives_the_latest_submitted_version_of_one_assignment(tmp_path):
    files = {
        "Student Work/Submitted files/Park, Mina/Travel/Version 9/a.txt": TWO,
        "Student Work/Submitted files/Park, Mina/Travel/Version 10/a.txt": ONE,
        "Student Work/Submitted files/Park, Mina/Food/a.txt": TWO,
        "Student Work/Working files/Park, Mina/Travel/a.txt": TWO,
    }
    assert read(tmp_path, files, assignment="travel") == [("Park, Mina", "Park, Mina", ONE)]
    with pytest.raises(InputError, match="Food, Travel"):
        read(tmp_path, files)


def test_microsoft_forms_names_the_student_not_the_response_number(tmp_path):
    header = "ID,Start time,Completion time,Email,Name,Your day,Feedback - Your day\n"
    rows = f"1,9:00,9:30,a@example.org,Mina Park,{ONE},{TWO}\n2,9:00,9:31,b@example.org,Mina Park,{TWO},{ONE}\n"
    assert read(tmp_path, {"form.csv": header + rows}) == [
        ("Mina Park (a@example.org)", "Mina Park", ONE),
        ("Mina Park (b@example.org)", "Mina Park", TWO),
    ]


@pytest.mark.parametrize(
    "stems",
    [
        ["essay_1_2026_ana"],
        ["essay_1_2026_ana", "essay_2_2026_bo"],
        ["aufsatz_1_2026_ana", "brief_2_2026_bo"],
        ["task2_9_14_ana"],
        ["travel_1_11_ana", "travel_2_12_bo", "travel_3_13_cy"],
    ],
)
def test_a_teachers_own_numbering_loses_no_name(tmp_path, stems):
    assert [row[0] for row in read(tmp_path, {f"{stem}.txt": ONE for stem in stems})] == stems


@pytest.mark.parametrize("name", ["parkmina", "शर्माप्रिया", "ศรีสุขสมศักดิ์", "müllerzoë"])
def test_canvas_names_in_any_script_give_their_ids(tmp_path, name):
    assert read(tmp_path, {f"{name}_11_900_my_essay.txt": ONE}) == [(f"{name} (11)", "", ONE)]


def test_in_a_canvas_download_an_id_may_look_like_a_year(tmp_path):
    files = {"essay_1_2026_ana.txt": ONE, "libo_2026_901_a.txt": ONE, "parkmina_11_900_a.txt": TWO}
    assert [row[0] for row in read(tmp_path, files)] == ["essay_1_2026_ana", "libo (2026)", "parkmina (11)"]


def test_teams_offers_its_assignments_and_names_those_who_only_drafted(tmp_path):
    files = [
        "Submitted files/Bo Li/Travel/a.txt",
        "Working files/Cy Ng/Travel/a.txt",
        "Submitted files/Bo Li/Food/a.txt",
    ]
    read(tmp_path, dict.fromkeys(files, ONE), assignment="Food")
    found = preview_submissions([tmp_path])
    assert (found.error.option, list(found.offers["assignment"])) == ("assignment", ["Food", "Travel"])
    assert "Cy Ng" in preview_submissions([tmp_path], ReadingOptions(assignment="Travel")).notices[0]


def test_files_of_one_name_are_told_apart_without_their_whole_paths(tmp_path):
    read(tmp_path, {"9A/essay.txt": ONE, "9B/essay.txt": TWO})
    found = read_submissions([tmp_path / "9A", tmp_path / "9B"])
    assert [document.id for document in found.documents] == ["9A/essay.txt", "9B/essay.txt"]


@pytest.mark.parametrize("name", ["blackboard.zip", "blackboard_test.csv", "brightspace.zip", "responses.ods"])
def test_each_student_has_one_named_row_of_plain_text(name):
    documents = read_submissions([HARD / name]).documents
    assert [(document.name, document.text.split()[:3]) for document in documents] == [
        ("Lena Brandt", ["Last", "summer", "I"]),
        ("Omar Haddad", ["I", "think", "that"]),
        ("Sofia Reyes", ["My", "favourite", "place"]),
    ]
    assert not any(sign in document.text for document in documents for sign in ("<", "&", "Comments:"))


def receipt(student, typed):
    return f"Naam: {student}\nOpdracht: Brief\n\nVeld:\n{typed}\n\nOpmerkingen:\nSorry!\n\nBestanden:\n\tNaam: a.txt\n"


def test_blackboard_in_another_language(tmp_path):
    files = {
        "Brief_1_m_park_poging_2026-03-04-09-12-40.txt": receipt("Mina Park (m_park)", "Er is geen tekst."),
        "Brief_1_m_park_poging_2026-03-04-09-12-40_a.txt": ONE,
        "Brief_1_s2_poging_2026-03-04-09-15-00.txt": receipt("Mina Park (s2)", f"Dear Bo:\n\nMy news:\n{TWO}"),
        "notes_ana_final_2026-03-04-09-12-40.txt": ONE,
    }
    assert read(tmp_path, files) == [
        ("Mina Park (m_park)", "Mina Park", ONE),
        ("Mina Park (s2)", "Mina Park", f"Dear Bo:\n\nMy news:\n{TWO}"),
        ("notes_ana_final_2026-03-04-09-12-40", "", ONE),
    ]


@pytest.mark.parametrize(
    "start",
    [
        "512-884 - Ana Ruiz-Vega - Mar 4, 2026 912 AM/",
        "512-884 - Ana Ruiz-Vega - Mar 4, 2026 912 AM - ",
        "512-884 - N0123456 - Ana Ruiz-Vega- 4 March 2026 0912 - ",
    ],
)
def test_brightspace_with_and_without_folders(tmp_path, start):
    files = {f"{start}essay.txt": ONE, "index.html": "<p>Ruiz-Vega, Ana</p>"}
    assert read(tmp_path, files) == [("Ana Ruiz-Vega (512)", "Ana Ruiz-Vega", ONE)]


def test_two_attempts_with_one_file_name_are_told_apart(tmp_path):
    files = {f"512-884 - Bo Li - Mar {day}, 2026 912 AM/essay.txt": text for day, text in ((4, ONE), (5, TWO))}
    assert [row[0] for row in read(tmp_path, files)] == [f"Bo Li (512): {name}" for name in files]


def test_one_answer_about_html_keeps_its_tags(tmp_path):
    answer = "<p> opens a paragraph and </p> closes it."
    assert read(tmp_path, {"a.csv": f"id,text\n1,{answer}\n2,{TWO}\n"})[0][2] == answer


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "  \n"])
def test_a_receipt_that_was_saved_again(tmp_path, line_end):
    text = receipt("Bo Li (bli)", "<p>I walk\x1bto school&#11;every day.</p>").replace("\n", line_end)
    (tmp_path / "Essay_bli_attempt_2026-03-04-09-12-40.TXT").write_bytes(text.encode())
    assert read(tmp_path, {}) == [("Bo Li (bli)", "Bo Li", ONE)]
