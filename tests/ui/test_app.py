"""The app as `python app.py` serves it, in a real browser."""

import csv
import io
import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(BROWSER is None, reason="Chromium is not on PATH")
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def uploads(tmp_path_factory):
    return tmp_path_factory.mktemp("uploads")


@pytest.fixture(scope="module")
def address(uploads, serve):
    with serve(Path(__file__).parents[2] / "app.py", GRADIO_TEMP_DIR=str(uploads)) as address:
        yield address


@pytest.fixture
def page(address):
    outside = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=BROWSER).new_page()
        page.route(lambda url: not url.startswith(address), lambda r: (outside.append(r.request.url), r.abort()))
        page.goto(address)
        yield page
    assert outside == []


def submit(page, tab, name, text):
    page.get_by_role("tab", name=tab, exact=True).click()
    page.locator(f"#{name}-essay textarea").fill(text)
    page.locator(f"#{name}-submit").click()
    return page.locator(f"#{name}-beside"), page.locator(f"#{name}-below")


def test_an_example_is_assessed_on_loopback(address, page):
    assert address.startswith("http://127.0.0.1:")
    page.get_by_role("button", name="Phones at school").first.click()
    expect(page.locator("#assess-essay textarea")).to_have_value(re.compile("^Nowadays"))
    page.locator("#assess-submit").click()
    expect(page.locator("#assess-beside .hm-level strong")).to_have_text(re.compile("A2|B[12]"))
    expect(page.locator("#assess-beside .hm-trait")).to_have_count(6)
    expect(page.locator("#assess-below ins").first).to_have_text("students")


def test_bad_input(page):
    expect(submit(page, "Assess", "assess", " ")[0]).to_contain_text("The text is empty.")
    _, below = submit(page, "Assess", "assess", "He like the <b>bold</b> and <img src=x> tags on this page.")
    expect(below).to_contain_text("<b>bold</b>")
    expect(below.locator("b, img")).to_have_count(0)


def test_each_models_tab(page):
    text = "My aunt has been keeping three rabbit."
    expect(submit(page, "CEFR level", "cefr", text)[1]).to_contain_text("present perfect continuous active")
    expect(submit(page, "Trait scores", "scores", text)[0]).to_contain_text("Phraseology")
    beside, below = submit(page, "Vocabulary", "vocabulary", text)
    expect(beside.locator("strong")).to_have_text(re.compile(r"[1-4]\.\d"))
    expect(below.locator(".hm-text .hm-A1").first).to_have_text("My")
    beside, below = submit(page, "Corrector", "correct", text)
    expect(beside.locator("ins")).to_have_text("rabbits")
    page.locator("#correct-mode").get_by_label("fluent").check()
    page.locator("#correct-submit").click()
    expect(below).to_contain_text("Fluency")


def upload(page, button, name, rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    with page.expect_file_chooser() as chooser:
        page.locator(button).click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": text.getvalue().encode()})


def test_the_word_tabs(page):
    page.set_viewport_size({"width": 1400, "height": 900})
    expect(submit(page, "Word repair", "repair", "I like my frend.")[0]).to_contain_text("I like my friend.")
    page.get_by_role("tab", name="Dictionary", exact=True).click()
    page.locator("#dictionary-submit").click()
    expect(page.locator("#dictionary-beside img")).to_have_attribute("alt", re.compile("qhari – .* – machu"))
    expect(page.locator("#dictionary-below")).to_contain_text("llama, alpaca")
    upload(page, "#dictionary-upload", "mine.csv", [("qhari", "<b>pebble"), ("machuu", "rock")])
    expect(page.get_by_label("Your file").first).to_be_checked()
    page.get_by_label("English").last.check()
    page.locator("#dictionary-submit").click()
    expect(page.locator("#dictionary-beside")).to_contain_text("Near spellings: machuu")


def downloaded(page, link):
    with page.expect_download() as download:
        page.locator(link).click()
    return zipfile.ZipFile(download.value.path())


def test_a_class_is_marked_reviewed_and_exported_in_private(address, page, uploads):
    page.get_by_role("tab", name="Class", exact=True).click()
    rows = [("Name", "Task 1", "Task 2"), ("Ana", "I like my old school.", "He like tennis. My aunt has three rabbit.")]
    upload(page, "#class-upload", "class.csv", rows)
    expect(page.locator("#class-preview")).to_contain_text("not clear which column")
    page.locator("#class-essays input").click()
    page.get_by_role("option", name="Task 2").click()
    expect(page.locator("#class-preview")).to_contain_text("He like tennis.")
    page.locator("#class-submit").click()
    expect(page.locator("#class-essay ins")).to_have_text(["likes", "rabbits"])
    page.locator("#class-kept input").first.uncheck()
    expect(page.locator("#class-essay ins")).to_have_text(["rabbits"])
    page.locator("#class-level").get_by_label("C1").check()
    page.locator("#class-marks").get_by_text(re.compile(r"^\d\.\d$")).last.dblclick()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("4.5\n")
    expect(page.locator("#class-essay")).to_contain_text("You set: cefr, conventions")
    page.locator("#class-export").click()
    line = json.loads(downloaded(page, "#class-download a").read("results.jsonl"))
    assert (line["id"], line["corrected"]) == ("Ana", "He like tennis. My aunt has three rabbits.")
    assert (line["cefr"]["level"], line["scores"]["conventions"]["value"]) == ("C1", 4.5)
    assert [path for path in uploads.rglob("*") if path.is_file() and path.stat().st_size] == []

    other = page.context.browser.new_page()
    other.goto(address)
    other.get_by_role("tab", name="Class", exact=True).click()
    other.locator("#class-submit").click()
    expect(other.get_by_text("Upload the essays first")).to_be_visible()


def test_a_rubric_is_fitted_and_shows_its_matches(page, graded_essays):
    page.get_by_role("tab", name="Your rubric").click()
    upload(page, "#fit-table", "marked.csv", [("mark", "essay"), *graded_essays])
    expect(page.locator("#fit-essays input")).to_have_value("essay")
    upload(page, "#fit-rubric", "rubric.txt", [["The answer describes a garden."]])
    expect(page.locator("#fit-phrases textarea")).to_have_value("garden")
    page.locator("#fit-phrases textarea").fill("garden\nold piano")
    page.locator("#fit-submit").click()
    expect(page.locator("#fit-summary")).to_contain_text("meets the usual standard")
    assert "my-scorer/model.safetensors" in downloaded(page, "#fit-summary a").namelist()
    page.locator("#fit-essay textarea").fill("He like piano.")
    page.locator("#fit-try").click()
    expect(page.locator("#fit-result tr", has_text="old piano")).to_have_text("old pianopiano")
