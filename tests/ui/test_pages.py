"""A pile from the copier, from the upload to the checked text."""

import io
import re

import pytest
from playwright.sync_api import expect

from tests.fakes import FakePageReader
from tests.ui.teacher import FIRST_MARKING_MS, PAGES, new_assignment, press, results, saved

pytestmark = pytest.mark.slow


def test_a_pile_is_split_named_and_checked_by_keyboard(page):
    first, second = map(FakePageReader().image, PAGES)
    first.save(pile := io.BytesIO(), "PDF", save_all=True, append_images=[second])
    new_assignment(page, "On paper")
    page.locator("#dk-upload").set_input_files(
        {"name": "scan.pdf", "mimeType": "application/pdf", "buffer": pile.getvalue()}
    )
    page.get_by_label("Pages for each student").select_option(label="1 page")
    expect(page.locator(".dk-preview h3")).to_have_text("Found 2 essays")
    page.get_by_role("button", name="Mark the class").click()
    page.get_by_role("link", name="Pages", exact=True).click()
    page.get_by_role("button", name="Accept 2 names").click(timeout=FIRST_MARKING_MS)
    expect(page.locator(".dk-bundle b")).to_have_text(["Ana Silva", "Ben Okoro"])

    page.get_by_role("link", name="Check 2 words").click()
    box = page.get_by_label("What the student wrote")
    expect(box).to_be_focused()
    expect(box).to_have_value("like")
    press(page, "Enter")
    expect(box).to_have_value("golf")
    press(page, "Shift+Enter")
    expect(page.locator(".dk-read.dk-doubtful")).to_have_count(0)
    expect(page.locator(".dk-read.dk-faulty").first).to_have_text("like")
    saved(page)
    page.get_by_role("link", name="Review this essay").click()
    expect(page.locator(".dk-essay")).to_contain_text(re.compile("likes.*gulf", re.DOTALL))  # Once it is marked again.
    ana, _ = results(page)
    assert "He likes tennis and gulf." in ana["corrected"]
    assert ana["doubtful"] == []
