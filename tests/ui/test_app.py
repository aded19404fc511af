"""The app as `python app.py` serves it, in a real browser."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(BROWSER is None, reason="Chromium is not on PATH")
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def address():
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GRADIO_")}
    command = [sys.executable, "-u", str(Path(__file__).parents[2] / "app.py")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            server.kill()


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
    expect(submit(page, "Vocabulary", "vocabulary", text)[0].locator("strong")).to_have_text(re.compile(r"[1-4]\.\d"))
    beside, below = submit(page, "Corrector", "correct", text)
    expect(beside.locator("ins")).to_have_text("rabbits")
    page.locator("#correct-mode").get_by_label("fluent").check()
    page.locator("#correct-submit").click()
    expect(below).to_contain_text("Fluency")
