"""What the desk asks the teacher, and their backups. In a real browser, on fake models."""

import pytest
from playwright.sync_api import expect

from tests.ui.teacher import ANA, LONG, add, exported, new_assignment, press, results, saved

pytestmark = pytest.mark.slow
HEADER = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade", "Feedback comments"]


def text_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_a_second_file_waits_and_then_joins_the_essay(page):
    new_assignment(page, "Second files")
    add(page, text_file("Ana Lee_7_assignsubmission_file_essay.txt", ANA), button="Mark the class")
    page.get_by_role("link", name="Essays").click()
    add(page, text_file("Ana Lee_7_assignsubmission_file_rest.txt", "She want a drum for the winter."))
    page.get_by_role("link", name="1 second file to settle").click()
    page.get_by_role("button", name="Set it aside").click()
    page.get_by_text("1 file set aside").click()
    page.get_by_role("button", name="Add it to the end").click()
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".dk-text ins")).to_have_text(["likes", "rabbits", "wants"])
    expect(page.locator(".dk-questions")).to_have_count(0)


def test_an_accepted_grade_reaches_the_worksheet_which_is_named_and_removed(page, table):
    new_assignment(page, "Worksheet")
    worksheet = table("Grades-9B.csv", [HEADER, ["Participant 7", "Ana Lee", "ana@example.org", "", "", "20.00", ""]])
    add(page, text_file("Ana Lee_7_assignsubmission_file_essay.txt", LONG), worksheet, button="Mark the class")
    expect(page.locator(".dk-grade h4")).to_contain_text("/ 20")
    grade = float(page.locator(".dk-grade h4").inner_text().split()[1])
    press(page, "d")
    assert f",{grade:.2f},".encode() in exported(page)[1].read("moodle-grades.csv")
    expect(page.get_by_role("dialog")).to_contain_text("worksheet first and the feedback zip second")
    page.get_by_role("button", name="Close").click()
    page.get_by_role("link", name="Essays").click()
    page.get_by_label("Remove the worksheet Grades-9B.csv").click()
    page.get_by_role("button", name="Delete for good").click()
    assert "moodle-grades.csv" not in exported(page)[1].namelist()


def test_shared_text_becomes_the_task_when_the_teacher_says_so(page, table):
    task = "Write a letter to the head teacher about the new rules for the school library, and give your opinion."
    own = {
        "Ana": "My brother go there every day after lunch, and he says that it is far too noisy to read.",
        "Ben": "Most of the books are older than my parents, so nobody in our class wants to borrow them.",
        "Cy": "We need more chairs and a second table, because half of us have to sit on the floor.",
    }
    new_assignment(page, "Shared text")
    rows = [(name, f"{task}\n\n{text}") for name, text in own.items()]
    add(page, table("class.csv", [("Name", "Essay"), *rows]), button="Mark the class")
    expect(page.locator(".dk-aside")).to_have_count(0)
    page.get_by_role("link", name="Is the text that they share the task?").click()
    page.get_by_role("button", name="This is the task").click()
    expect(page.get_by_label("What you set")).to_have_value(task)
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".dk-aside")).to_contain_text(task)


def test_namesakes_are_told_apart_and_paired_with_their_first_drafts(page, table):
    firsts = [("Name", "Essay"), ("Sam", "He like tennis a lot."), ("Sam", "My town is small and quiet.")]
    new_assignment(page, "Namesakes", "First")
    add(page, table("class.csv", firsts), button="Mark the class")
    expect(page.locator(".dk-roll td:first-child")).to_have_count(2)
    assert len(set(page.locator(".dk-roll td:first-child").all_inner_texts())) == 2
    page.get_by_role("link", name="Classes").click()
    new_assignment(page, "Namesakes", "Second")
    page.get_by_label("A second draft of").select_option(label="First")
    add(page, table("class.csv", [firsts[0], ("Sam", "Rackets cost too much money now.")]), button="Mark the class")
    page.get_by_role("link", name="1 essay with no first draft").click()
    page.get_by_role("button", name="Choose it…").click()
    page.get_by_label("He like tennis a lot.").check()
    page.get_by_role("button", name="Pair them").click()
    assert results(page)[0]["revision"] is not None


def test_a_backup_is_restored(page, marked):
    marked(page).get_by_role("link", name="Classes").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a backup").click()
    page.go_back()
    expect(page.locator(".dk-text ins")).to_have_count(2)
    press(page, "j", "x")
    saved(page)
    page.go_forward()
    page.get_by_label("Restore from a file").set_input_files(download.value.path())
    page.get_by_role("button", name="Restore", exact=True).click()
    expect(page.get_by_text("The backup is restored.")).to_be_visible()
    page.go_back()
    expect(page.locator(".dk-text ins")).to_have_text(["likes", "rabbits"])


def test_one_id_with_two_names_is_a_question(page, table):
    new_assignment(page, "One id", "First")
    header = ("Name", "Email", "Essay")
    add(page, table("a.csv", [header, ("Ana Lee", "s1@example.org", ANA)]), button="Mark the class")
    page.get_by_role("link", name="Classes").click()
    new_assignment(page, "One id", "Second")
    add(page, table("b.csv", [header, ("Tom Roy", "s1@example.org", LONG)]), button="Mark the class")
    page.get_by_role("link", name="1 name to confirm").click()
    expect(page.get_by_text("One id has two names")).to_be_visible()
    page.get_by_role("button", name="Different people").click()
    expect(page.get_by_text("One id has two names")).to_have_count(0)
    expect(page.locator(".dk-work")).to_have_text(["First", "Second"])


def test_the_teachers_mark_on_a_first_draft_is_taken_off_the_second(page, table):
    new_assignment(page, "Carried over", "First")
    add(page, table("a.csv", [("Name", "Essay"), ("Ana", LONG)]), button="Mark the class")
    press(page, "j", "ArrowRight", "e")
    page.keyboard.type("jazz\n")
    page.get_by_role("link", name="Classes").click()
    new_assignment(page, "Carried over", "Second")
    page.get_by_label("A second draft of").select_option(label="First")
    add(page, table("b.csv", [("Name", "Essay"), ("Ana", LONG.replace("like", "likes"))]), button="Mark the class")
    expect(page.locator(".dk-own ins")).to_have_text(["jazz"])
    press(page, "j")
    expect(page.locator(".dk-popover")).to_contain_text("Yours, from the first draft")
    press(page, "x")
    assert results(page)[0]["edits"] == []
