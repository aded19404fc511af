"""What the desk asks the teacher, and their backups. In a real browser, on fake models."""

import pytest
from playwright.sync_api import expect

from tests.ui.teacher import ANA, LONG, exported, new_assignment, press, results, saved

pytestmark = pytest.mark.slow
HEADER = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade", "Feedback comments"]


def add(page, *files, button="Add and mark"):
    page.locator("#dk-upload").set_input_files(files)
    expect(page.locator(".dk-uploads li")).to_have_count(len(files))
    page.get_by_role("button", name=button).click()
    expect(page.locator(".dk-essay")).to_be_visible()
    expect(page.locator(".dk-waiting")).to_have_count(0)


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
    expect(page.get_by_role("dialog")).to_contain_text("before")
    page.get_by_role("button", name="Close").click()
    page.get_by_role("link", name="Essays").click()
    page.get_by_label("Remove the worksheet Grades-9B.csv").click()
    page.get_by_role("button", name="Delete for good").click()
    assert "moodle-grades.csv" not in exported(page)[1].namelist()


def test_shared_text_becomes_the_task_when_the_teacher_says_so(page, table):
    task = "Write a letter to the head teacher about the new rules for the school library, and give your opinion."
    own = {"Ana": "He like it.", "Ben": "Books are dull.", "Cy": "We need more chairs.", "Di": "Nobody goes there."}
    new_assignment(page, "Shared text")
    rows = [(name, f"{task}\n\n{text}") for name, text in own.items()]
    add(page, table("class.csv", [("Name", "Essay"), *rows]), button="Mark the class")
    expect(page.locator(".dk-aside")).to_have_count(0)
    page.get_by_role("link", name="Is the text that they share the task?").click()
    page.get_by_role("button", name="This is the task").click()
    expect(page.get_by_label("The task (optional)")).to_have_value(task)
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
