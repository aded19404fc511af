"""Marking on a rubric, in a real browser, on fake models."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.ui.teacher import LONG, add, new_assignment, press, results, saved

pytestmark = pytest.mark.slow
LETTERS = Path(__file__).with_name("letters.csv")  # Twelve made-up students.
GRID = [("Criterion", "3", "2", "1"), ("Ideas", "Rich", "Some", "Few"), ("Grammar", "Exact", "Fair", "Weak")]


def open_rubric(page, class_name, title="Sport"):
    new_assignment(page, class_name, title)
    page.get_by_role("link", name="Rubric", exact=True).click()


def marks(record):
    return [mark["value"] for mark in record["grade"]["criteria"].values()]


def test_eight_marks_bring_suggestions_which_one_click_accepts(page):
    new_assignment(page, "Mark eight")
    page.get_by_role("combobox", name="Rubric").select_option(label="One mark out of 20")
    add(page, LETTERS, button="Mark the class")
    coach, totals = page.locator(".dk-coach"), page.locator(".dk-roll td:nth-child(4)")
    expect(page.locator(".dk-star")).to_have_count(8)
    page.locator(".dk-roll tbody tr").first.click()
    for number in range(8):
        expect(coach).to_contain_text(f"You have marked {number} of 8")
        expect(totals.locator(".dk-by-suggestion")).to_have_count(0 if number < 5 else 12 - number)
        name = page.locator(".dk-essay h3").inner_text()
        page.keyboard.type(f"{10 + len(name) % 6}d")
        expect(page.locator(".dk-essay h3")).not_to_have_text(name)
    expect(coach).to_contain_text("left out in turn")
    expect(page.locator(".dk-grade h4")).to_contain_text(re.compile(r"Suggested, likely \d+–\d+"))
    expect(page.get_by_role("textbox", name="Mark")).to_have_value("")
    assert sorted(record["grade"]["source"] for record in results(page)) == ["suggestion"] * 4 + ["teacher"] * 8
    page.get_by_role("button", name="Close").click()

    coach.get_by_role("button", name="Accept 4 suggestions").click()
    expect(totals.locator(".dk-by-accepted")).to_have_count(4)
    press(page, "u")
    expect(totals.locator(".dk-by-suggestion")).to_have_count(4)


def test_the_keyboard_fills_the_grid_with_halves_and_the_mouse_changes_it(page, table):
    open_rubric(page, "Keyboard")
    page.get_by_role("button", name=re.compile("Cambridge")).first.click()
    page.get_by_role("button", name="Add the essays").click()
    add(page, table("class.csv", [("Name", "Essay"), ("Ana", LONG)]), button="Mark the class")
    page.keyboard.type("43.524.5l3")
    expect(page.locator(".dk-grade h4")).to_contain_text(re.compile(r"14 / 20\s*Yours"))
    page.get_by_label("Content 5").click()
    expect(page.locator(".dk-grade h4")).to_contain_text("15 / 20")
    page.keyboard.type("9\n")
    expect(page.get_by_role("alert")).to_contain_text("goes from 0 to 5")
    (record,) = results(page)
    assert (marks(record), record["cefr"]["level"]) == ([5, 3.5, 2, 4.5], "B1")


def test_an_imported_rubric_is_edited_without_loss_and_saved_for_next_time(page, table):
    open_rubric(page, "Imported")
    page.get_by_label("Choose a rubric’s file").set_input_files(table("Year 9.csv", GRID))
    ideas = page.get_by_role("group", name="Ideas")
    expect(ideas.get_by_label("Descriptor of 3")).to_have_value("Rich")
    ideas.get_by_label("Weight").fill("double")
    page.get_by_role("button", name="Add a criterion").click()
    page.keyboard.type("Effort")
    page.get_by_role("link", name="Essays", exact=True).click()
    page.get_by_role("link", name="A box is not saved").click()
    expect(page.locator(".dk-editor .dk-warning")).to_contain_text("“double” is not a weight for Ideas")
    ideas.get_by_label("Weight").fill("2")
    page.get_by_role("link", name="Classes").click()
    open_rubric(page, "Imported", "Next week")
    page.get_by_role("button", name="Year 9", exact=True).click()
    expect(page.locator(".dk-editor")).to_contain_text("at best 12 / 12")
    expect(page.get_by_role("group", name="Effort").locator("option:checked")).to_have_text("only you")


def test_a_typed_rubric_in_letters_works_on_a_phone(app, open_page, table, too_wide):
    page = open_page(app.address, width=360)
    open_rubric(page, "Letters")
    page.get_by_label("Its name").fill("Letters")
    page.get_by_label("Criteria, one on each line").fill("Ideas\nGrammar")
    page.get_by_label("Marks for each").fill("A, B, C")
    assert too_wide(page) == []
    page.get_by_role("button", name="Make the rubric").click()
    expect(page.locator(".dk-editor")).to_contain_text("at best A")
    assert too_wide(page) == []
    page.get_by_role("button", name="Add the essays").click()
    add(page, table("class.csv", [("Name", "Essay"), ("Ana", LONG)]), button="Mark the class")
    page.get_by_label("Ideas A").click()
    page.get_by_label("Grammar C").click()
    saved(page)
    expect(page.locator(".dk-grade .dk-value")).to_have_text("B")
    assert too_wide(page) == []
