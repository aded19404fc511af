"""What a teacher does in the browser, for the desk's tests."""

import json
import zipfile
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

# The first marking in a process loads the parser and the speller.
FIRST_MARKING_MS = 120_000
ANA = "😀 He like tennis. My aunt has three rabbit in the <b>garden</b>."
CLASS = [("Name", "Essay"), ("Ana", ANA), ("Ben", "She like our old school and i like it too.")]
# Long enough to be given a level and scores.
LONG = (
    "My sister like music. Every evening she plays the old piano in our kitchen while my father cooks dinner. "
    "Our neighbours sometimes come to listen, and afterwards we all eat together in the garden behind the house."
)
# For the fake reader, where {word|other} is doubtful.
PAGES = ["Name: Ana Silva\n\nHe {like|likes} tennis and {golf|gulf}. " + LONG, "Name: Ben Okoro\n\n" + LONG.upper()]


def new_assignment(page, class_name, title="Sport"):
    page.get_by_label("Class", exact=True).fill(class_name)
    page.get_by_label("Title").fill(title)
    page.get_by_role("button", name="Add essays").click()


def add(page, *files, button="Add and mark"):
    page.locator("#dk-upload").set_input_files(files)
    expect(page.locator(".dk-uploads li")).to_have_count(len(files))
    page.get_by_role("button", name=button).click()
    expect(page.locator(".dk-essay")).to_be_visible()
    expect(page.locator(".dk-waiting")).to_have_count(0, timeout=FIRST_MARKING_MS)


def id_of(page, part):
    """Of the "assignment" or the "essay" on the screen."""
    return int(parse_qs(urlsplit(page.url).fragment)[part][0])


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator(".dk-saved")).to_have_text("Saved")


def exported(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    return download.value.suggested_filename, zipfile.ZipFile(download.value.path())


def results(page):
    return list(map(json.loads, exported(page)[1].read("results.jsonl").splitlines()))
