"""The Classes tab in a real browser, on fake models."""

import io
import json
import re
import zipfile
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from hubmodels.classroom.storage.choices import choose
from hubmodels.classroom.storage.database import to_json
from hubmodels.core.results import Level
from hubmodels.text.edits import SentenceState
from tests.ui.teacher import ANA, LONG, exported, id_of, new_assignment, press, results, saved

pytestmark = pytest.mark.slow


def test_the_keyboard_reviews_a_class_and_the_screen_is_what_is_exported(whole_page, marked):
    page = whole_page
    fixes = marked(page).locator(".dk-text ins")
    press(page, "j")
    expect(page.locator(".dk-popover")).to_contain_text("likes")
    press(page, "x")
    expect(fixes).to_have_text(["rabbits"])
    press(page, "ArrowRight", "e")
    page.evaluate("dispatchEvent(new Event('resize'))")  # A redraw must leave the old word selected.
    page.keyboard.type("football\n")
    expect(fixes).to_have_text(["football", "rabbits"])
    press(page, "ArrowRight", "ArrowRight", "Shift+ArrowRight", "c")
    page.keyboard.type("Which one?\n")
    expect(page.locator(".dk-commented")).to_have_text("My aunt")
    press(page, "s")
    page.keyboard.type("45\n")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 5")
    press(page, "s")
    page.keyboard.type("4.5\n")
    press(page, "f")
    page.keyboard.type("Well done, Ana.")
    press(page, "Escape", "d")
    expect(page.locator(".dk-essay h3")).to_have_text("Ben")
    expect(fixes).to_have_text(["likes", "I"])
    press(page, "5")
    expect(page.get_by_label("Level C1")).to_have_attribute("aria-pressed", "true")
    saved(page)
    page.reload()
    expect(page.locator(".dk-roll tr", has_text="Ana")).to_contain_text("✓")
    expect(page.locator(".dk-roll tr", has_text="Ben").locator(".dk-by-teacher")).to_have_text("C1")
    name, files = exported(page)
    ana, ben = map(json.loads, files.read("results.jsonl").splitlines())
    assert re.fullmatch(r"Class \d+ - Sport.zip", name)
    assert ana["corrected"] == "😀 He like football. My aunt has three rabbits in the <b>garden</b>."
    assert (ana["scores"]["cohesion"]["value"], ana["overruled"], ben["cefr"]["level"]) == (4.5, ["cohesion"], "C1")
    assert [ANA[found["start"] : found["end"]] for found in ana["comments"]] == ["My aunt"]
    word = zipfile.ZipFile(io.BytesIO(files.read("students/Ana.docx")))
    for handed_back in (files.read("students/Ana.html"), b"".join(map(word.read, word.namelist()))):
        assert all(words in handed_back for words in (b"football", b"Which one?", b"Well done, Ana."))


def test_the_mouse_rewords_comments_from_the_bank_and_undoes(page, marked):
    fixes, card = marked(page).locator(".dk-text ins"), page.locator(".dk-popover")
    fixes.first.click()
    card.get_by_role("button", name="Reword").click()
    card.get_by_label("Change").fill("liked")
    expect(card.get_by_label("Reason")).to_have_value("")
    card.get_by_role("button", name="Save").click()
    expect(fixes).to_have_text(["liked", "rabbits"])
    page.get_by_label("End comment").fill("Add an example.")
    page.get_by_role("button", name="Save to the comment bank").click()
    start, end = (page.locator(".dk-text [data-start]").nth(n).bounding_box() for n in (0, 1))
    page.mouse.move(start["x"] + 1, start["y"] + 8)
    page.mouse.down()
    page.mouse.move(end["x"] + end["width"] - 1, end["y"] + 8)
    page.mouse.up()
    card.get_by_role("button", name="Comment").click()
    card.get_by_role("button", name="Add an example.", exact=True).click()
    card.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".dk-remark")).to_have_text("😀 He likeAdd an example.")
    page.locator(".dk-roll").get_by_text("Ben").click()
    expect(fixes).to_have_text(["likes", "I"])
    fixes.first.click()
    card.get_by_role("button", name="all like this in the class").click()
    expect(fixes).to_have_text(["I"])
    page.get_by_role("button", name="Undo").click()
    expect(fixes).to_have_text(["likes", "I"])
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".dk-essay h3")).to_have_text("Ana")
    expect(page.locator(".dk-remark")).to_have_count(0)
    page.get_by_role("button", name="Redo").click()
    expect(page.locator(".dk-remark")).to_have_count(1)
    page.get_by_label("Errors per 100 words").click()
    page.get_by_label("Errors per 100 words").click()
    expect(page.locator(".dk-roll td:first-child")).to_have_text(["Ben", "Ana"])


def test_two_pages_keep_each_others_changes_through_a_lost_connection(app, page, open_page, marked):
    other = open_page(marked(page).url.replace(f"{app.root}alone", app.desk))
    expect(other.locator(".dk-text ins")).to_have_count(2)
    page.context.set_offline(True)
    press(page, "j", "x")
    expect(page.locator(".dk-lost")).to_be_visible()
    press(other, "k", "x")
    saved(other)
    page.context.set_offline(False)
    for each in (page, other):
        expect(each.locator(".dk-rejected")).to_have_count(2)
    other.get_by_role("link", name="Essays").click()
    other.get_by_role("button", name="Delete it").click()
    other.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("New assignment")).to_be_visible()


def test_a_kill_loses_nothing_and_marking_carries_on(app, page, marked):
    app.hold.touch()
    expect(marked(page).locator(".dk-progress")).to_contain_text("Marked 1 of 2")
    press(page, "j", "x")
    saved(page)
    app.kill()
    app.hold.unlink()
    app.start()
    press(page, "f")
    page.keyboard.type("Typed meanwhile.")
    expect(page.locator(".dk-lost")).to_contain_text("open the whole address")
    # As the new tab does that a restart opens.
    page.evaluate("(address) => { window.open(address); }", app.desk)
    saved(page)
    expect(page.locator(".dk-waiting")).to_have_count(0)
    page.reload()
    expect(page.locator(".dk-text ins")).to_have_text(["rabbits"])
    expect(page.get_by_label("End comment")).to_have_value("Typed meanwhile.")


def test_done_moves_on_to_an_essay_that_is_still_being_marked(app, page, marked):
    app.hold.touch()
    try:
        expect(marked(page).locator(".dk-progress")).to_contain_text("Marked 1 of 2")
        press(page, "d")
        expect(page.locator(".dk-essay h3")).to_have_text("Ben")
    finally:
        app.hold.unlink()
    expect(page.locator(".dk-text ins")).to_have_text(["likes", "I"])


def test_uploads_add_up_and_the_teacher_chooses_how_they_are_read(app, page, table):
    new_assignment(page, "Uploads")
    rows = [
        ("Name", "Task 1", "Task 2"),
        ("Ana", "I like my old school.", "He like tennis now."),
        ("Ben", "Me too, I do.", ""),
    ]
    page.locator("#dk-upload").set_input_files(table("class.csv", rows))
    page.get_by_label("Column of essays").select_option(label="Task 2")
    page.locator("#dk-upload").set_input_files(table("photo.png", [["x"]]))
    expect(page.locator(".dk-preview tbody tr")).to_contain_text(["The text is empty.", "damaged", "He like tennis"])
    assert not re.search(r"--\w|/tmp", page.locator(".dk-intake").inner_text())
    page.reload()
    page.get_by_label("Remove photo.png").click()
    expect(page.locator(".dk-preview tbody tr")).to_have_count(2)
    app.hold.touch()
    page.get_by_role("button", name="Mark the class").click()
    expect(page.locator(".dk-progress")).to_contain_text("Marked 1 of 2")
    page.get_by_role("button", name="Stop").click()
    saved(page)
    app.hold.unlink()
    page.get_by_role("button", name="Carry on marking").click()
    expect(page.locator(".dk-waiting")).to_have_count(0)


def test_on_a_phone_names_are_confirmed_and_a_student_is_deleted(app, open_page, marked, too_wide):
    page = marked(open_page(app.address, width=360))
    page.locator(".dk-text ins").last.click()
    expect(page.locator(".dk-popover")).to_be_in_viewport(ratio=0.99)
    assert too_wide(page) == []
    page.get_by_role("link", name="Classes").click()
    marked(page, "Pets").get_by_role("link", name=re.compile(r"^Class \d")).click()
    page.get_by_role("button", name="Yes, all 2").click()
    expect(page.locator(".dk-work")).to_have_text(["SportPets", "SportPets"])
    page.get_by_label("Delete Ana").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.locator(".dk-people b")).to_have_text(["Ben"])
    assert too_wide(page) == []


def test_without_its_secret_the_page_shows_no_class(app, open_page):
    page = open_page(f"{app.root}alone")
    expect(page.get_by_role("alert")).to_contain_text("open the whole address")
    expect(page.get_by_text("New assignment")).to_have_count(0)
    page.goto(app.desk)
    expect(page.get_by_text("New assignment")).to_be_visible()
    assert "token" not in page.url


def test_done_accepts_the_grade_and_clears_the_warning(page, table):
    new_assignment(page, "Grades")
    page.locator("#dk-upload").set_input_files(table("class.csv", [("Name", "Essay"), ("Ana", LONG), ("Ben", LONG)]))
    page.get_by_role("button", name="Mark the class").click()
    expect(page.locator(".dk-waiting")).to_have_count(0)
    expect(page.locator(".dk-sign")).to_have_count(2)
    expect(page.locator(".dk-grade")).to_contain_text("Suggested")
    page.get_by_role("button", name=re.compile(r"Done: accept [\d.]+%")).click()
    expect(page.locator(".dk-essay h3")).to_have_text("Ben")
    expect(page.locator(".dk-sign")).to_have_count(1)
    press(page, "p")
    expect(page.locator(".dk-grade")).to_contain_text("Accepted by you")
    expect(page.locator(".dk-cleared").first).to_be_visible()
    assert [record["is_accepted"] for record in results(page)] == [True, False]


def test_a_rewrite_can_be_dropped_and_kept_again(page, marked, store):
    essay = store.essay(id_of(marked(page), "essay"))
    offered = SentenceState(0, ANA.index(" My"), "unfinished", rewrite="He is fond of <i>tennis</i>.")
    result = replace(essay.result, sentences=[offered])
    store.write("UPDATE essays SET result = ? WHERE id = ?", to_json(result.to_dict()), essay.id)
    offer = page.locator(".dk-rewrite")
    expect(offer.locator("b")).to_have_text(offered.rewrite)
    offer.get_by_text("Drop").click()
    expect(offer.locator("del")).to_have_text(offered.rewrite)
    assert results(page)[0]["sentences"][0]["rewrite"] is None
    offer.get_by_text("Keep").click()
    expect(offer.locator("b")).to_be_visible()
    assert results(page)[0]["sentences"][0]["rewrite"] == offered.rewrite


def test_linked_edits_are_one_correction_and_an_unfinished_sentence_has_its_sign(page, marked, store):
    essay = store.essay(id_of(marked(page), "essay"))
    result = replace(
        essay.result,
        edits=[replace(edit, group=0) for edit in essay.result.edits],
        sentences=[SentenceState(0, ANA.index(" My"), "unfinished")],
    )
    store.write("UPDATE essays SET result = ? WHERE id = ?", to_json(result.to_dict()), essay.id)
    expect(page.locator(".dk-essay > header")).to_contain_text(re.compile(r"· 1 mark\b"))
    expect(page.locator(".dk-text span:has(+ .dk-unfinished)")).to_have_text(["tennis."])
    press(page, "j")
    expect(page.locator(".dk-mark.dk-focus")).to_have_count(2)
    press(page, "x", "j")
    expect(page.locator(".dk-popover")).to_have_count(0)
    assert results(page)[0]["edits"] == []


def test_a_level_near_a_boundary_names_both_until_the_teacher_chooses(page, marked, store):
    essay = store.essay(id_of(marked(page, shown=["likes"], rows=[("Name", "Essay"), ("Ana", LONG)]), "essay"))
    chances = {"A1": 0.1, "A2": 0.38, "B1": 0.4, "B2": 0.1, "C1": 0.01, "C2": 0.01}
    result = replace(essay.result, cefr=Level("B1", chances))
    store.write("UPDATE essays SET result = ? WHERE id = ?", to_json(result.to_dict()), essay.id)
    expect(page.locator(".dk-roll td:nth-child(2)")).to_have_text("A2/B1")
    expect(page.locator(".dk-levels [aria-pressed=true]")).to_have_text([re.compile("A2"), re.compile("B1")])
    page.get_by_label("Level A2").click()
    expect(page.locator(".dk-roll td:nth-child(2)")).to_have_text("A2")


def test_outputs_and_the_mode_that_the_command_set_are_switched_back(page, marked, store):
    assignment_id = id_of(marked(page), "assignment")
    choose(store, assignment_id, only=["cefr"], mode="fluent")
    page.get_by_role("link", name="Some kinds of marks are switched off").click()
    page.get_by_role("button", name="Mark the class again").click()
    expect(page.locator(".dk-text")).to_be_visible()
    expect(page.locator(".dk-text ins")).to_have_count(0)
    page.get_by_role("link", name="Some kinds of marks are switched off").click()
    page.get_by_role("button", name="Switch them on").click()
    page.get_by_role("combobox", name="Corrections").select_option(label="Only the confident ones")
    page.get_by_role("button", name="Mark the class again").click()
    expect(page.locator(".dk-text ins")).to_have_count(2)
    assert store.assignment(assignment_id).marked_with.task.mode == "minimal"
