"""The tabs that are made of Gradio's own parts, in a real browser, on fake models."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture
def page(whole_page):
    return whole_page


def open_tab(page, *names):
    for name in names:
        page.get_by_role("tab", name=name, exact=True).click()


def submit(page, tab, name, text):
    open_tab(page, tab)
    page.locator(f"#{name}-essay textarea").fill(text)
    page.locator(f"#{name}-submit").click()
    return page.locator(f"#{name}-beside"), page.locator(f"#{name}-below")


def upload(page, button, file):
    with page.expect_file_chooser() as chooser:
        page.locator(button).click()
    chooser.value.set_files(file)


def test_one_essay(app, page, too_wide):
    assert app.address.startswith("http://127.0.0.1:")
    expect(submit(page, "One essay", "assess", " ")[0]).to_contain_text("The text is empty.")
    beside, below = submit(page, "One essay", "assess", "He like the <b>bold</b> and <img src=x> tags on this page.")
    expect(below).to_contain_text("<b>bold</b>")
    expect(below.locator(".hm-text b, img")).to_have_count(0)
    expect(page.locator("#assess-copy textarea")).to_have_value(re.compile("^He likes the"))
    submit(page, "One essay", "assess", "He likes the <b>bold</b> and <img src=x> tags on this page.")
    expect(below.locator(".hm-fixed")).to_contain_text("likes")
    page.get_by_role("button", name="Phones at school").first.click()
    expect(page.locator("#assess-notice")).to_contain_text("earlier one")
    expect(below).to_have_css("opacity", "0.35")
    page.locator("#assess-submit").click()
    expect(below.locator(".hm-text ins").first).to_have_text("students")
    expect(page.locator(".hm-stale, .hm-fixed")).to_have_count(0)
    assert not re.search(r"[RMU]:[A-Z]", below.inner_text())
    page.set_viewport_size({"width": 320, "height": 700})
    assert [track.bounding_box()["width"] > 150 for track in beside.locator(".hm-track").all()] == [True] * 6
    assert too_wide(page) == []


def test_each_models_tab(page):
    text = "My aunt has been keeping three rabbit."
    open_tab(page, "The models")
    expect(submit(page, "CEFR level", "cefr", text)[1]).to_contain_text("present perfect continuous active")
    beside, _ = submit(page, "Trait scores", "scores", text)
    expect(beside).to_contain_text("too short")
    expect(beside.locator(".hm-trait")).to_have_count(0)
    expect(submit(page, "Trait scores", "scores", f"{text} " * 5)[0].locator(".hm-trait")).to_have_count(6)
    beside, below = submit(page, "Vocabulary", "vocabulary", text)
    expect(beside.locator("strong")).to_have_text(re.compile(r"[1-4]\.\d"))
    expect(below.locator(".hm-text .hm-A1").first).to_have_text("My")
    expect(submit(page, "Corrector", "correct", text)[0].locator("ins")).to_have_text("rabbits")
    repaired, _ = submit(page, "Word repair", "repair", "I like my frend.")
    expect(repaired.locator("del, ins")).to_have_text(["frend", "friend"])
    open_tab(page, "Dictionary")
    page.locator("#dictionary-submit").click()
    expect(page.locator("#dictionary-beside h3").first).to_have_text("“llama” and “allpaqa” are alike")
    page.get_by_label("First word").fill("qhari")
    page.get_by_label("Second word").fill("machu")
    page.get_by_label("Second word").press("Enter")
    expect(page.locator("#dictionary-beside .hm-path").first).to_have_text(re.compile("qhari – .* – machu"))
    expect(page.locator("#dictionary-below tr").nth(1)).to_contain_text(re.compile(r"water\)0\.[5-9]"))
    expect(page.locator("#dictionary-below")).not_to_contain_text("?")


def test_a_visitors_own_dictionary_is_read_and_not_kept(app, page, table):
    open_tab(page, "The models", "Dictionary")
    page.get_by_label("First word").fill("qhari")
    page.get_by_label("Second word").fill("machu")
    upload(page, "#dictionary-upload", table("mine.csv", [("qhari", "<b>pebble, rock"), ("machu", "rock")]))
    expect(page.get_by_label("Your file: mine.csv")).to_be_checked()
    page.get_by_label("Your file").last.check()
    page.locator("#dictionary-submit").click()
    expect(page.locator("#dictionary-beside")).to_contain_text("no vectors to compare with")
    expect(page.locator("#dictionary-beside table").last.locator("td").first).to_have_text(re.compile(r"0\.[1-9]"))
    assert [path for path in app.uploads.rglob("*") if path.is_file() and path.stat().st_size] == []


def test_a_rubric_is_fitted_kept_and_carried_in_a_zip(page, table, graded_essays):
    page.get_by_role("button", name="Fit a scorer").click()
    page.get_by_label("Choose marked essays").set_input_files(table("Marked.csv", [("mark", "essay"), *graded_essays]))
    expect(page.get_by_label("Column of essays")).to_have_value("essay")
    phrases = page.get_by_label("Key phrases")
    phrases.fill("old piano")
    page.get_by_label("Add a rubric’s phrases").set_input_files(
        table("rubric.txt", [["The answer describes a garden."]])
    )
    expect(phrases).to_have_value("old piano\ngarden")
    page.get_by_role("button", name="Fit", exact=True).click()
    expect(page.locator(".dk-fitted")).to_contain_text("meets the usual standard")
    page.get_by_label("An essay to try it on").fill("He like piano.")
    page.get_by_role("button", name="Score").click()
    expect(page.locator(".dk-finished tr", has_text="old piano")).to_have_text(re.compile(r"old piano\s*piano"))
    page.get_by_label("An essay to try it on").fill("Another essay is pasted.")
    expect(page.locator(".dk-finished")).to_have_count(0)
    phrases.fill("\n".join(f"thing {'a' * n}" for n in range(102)))
    expect(page.locator(".dk-fitted")).to_contain_text("Press Fit")
    page.get_by_role("button", name="Fit").click()
    expect(page.get_by_role("alert")).to_contain_text("There are 102 key phrases; the limit is 100.")
    expect(page.locator(".dk-fitted")).to_have_count(0)

    page.get_by_role("link", name="Classes").click()
    with page.expect_download() as download:
        page.get_by_label("Save Marked").click()
    page.get_by_label("Delete Marked").click()
    page.get_by_role("button", name="Delete for good").click()
    page.get_by_label("Class", exact=True).fill("Rubric")
    page.get_by_label("Title").fill("Gardens")
    page.get_by_role("button", name="Add essays").click()
    page.locator("#dk-upload").set_input_files(table("Ana.txt", [["He like the garden."]]))
    archive = {"name": "Mine.zip", "mimeType": "application/zip", "buffer": download.value.path().read_bytes()}
    page.get_by_label("Import a scorer").set_input_files(archive)
    expect(page.get_by_role("combobox", name="Scorer").locator("option:checked")).to_have_text("Mine")
    page.get_by_role("button", name="Mark the class").click()
    expect(page.locator(".dk-trait")).to_have_text(["mark"])
