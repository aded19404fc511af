"""The Sheets and Lesson pages in a real browser, on fake models."""

import docx
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
CLASS = [("Name", "Essay"), ("Ana", "My sister like music. We buyed a piano."), ("Bo", "He have a shop by the river.")]


def saved(page, button):
    expect(page.locator(".dk-saved")).to_have_text("Saved")
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path()


def test_choosing_a_sheet_and_unticking_a_lesson_item(page, marked, too_wide):
    marked(page, shown=["likes", "bought"], rows=CLASS)
    page.get_by_role("link", name="Sheets").click()
    sheet = page.frame_locator(".dk-sheet")
    expect(sheet.locator(".hm-essay ins")).to_have_text(["likes", "bought"])
    page.get_by_label("Coded, for the student to fix").check()
    expect(sheet.locator(".hm-essay mark")).to_have_text(["like", "buyed"])
    page.get_by_label("VF: Verb form").check()
    expect(sheet.locator("rt")).to_have_text(["VF"])
    assert saved(page, "Save all, to print").read_text().count("</rt>") == 1
    page.set_viewport_size({"width": 360, "height": 700})
    assert too_wide(page) == []
    page.get_by_label("VF: Verb form").uncheck()

    page.get_by_role("link", name="Lesson").click()
    page.get_by_label("He have a shop by the river.").uncheck()
    with saved(page, "Save the lesson").open("rb") as file:
        text = " ".join(paragraph.text for paragraph in docx.Document(file).paragraphs)
    assert ("a shop" in text, "My sister likes music." in text) == (False, True)
    page.reload()
    expect(page.get_by_label("He have a shop by the river.")).not_to_be_checked()
