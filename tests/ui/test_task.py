"""The task's ticks and the drafted comment, in a real browser, on fake models."""

import pytest
from playwright.sync_api import expect

from tests.ui.teacher import LONG, add, new_assignment, press, results, saved

pytestmark = pytest.mark.slow


@pytest.fixture
def page(page, table, request):
    new_assignment(page, "Task", request.node.name[:60])
    page.get_by_label("Points to cover").fill("Say who cooks dinner\nAsk about the ticket price")
    add(page, table("class.csv", [("Name", "Essay"), ("Ana", LONG)]), button="Mark the class")
    expect(page.locator(".dk-check")).to_have_text(["✓", "✗"])
    return page


def test_a_key_overrules_a_tick_and_done_says_that_the_rest_were_seen(page):
    expect(page.locator(".dk-task-point.dk-by-suggestion")).to_have_count(2)
    press(page, "t")
    expect(page.locator(".dk-text .dk-focus")).to_contain_text("my father cooks dinner")
    press(page, "x", "d")
    expect(page.locator(".dk-task h4")).to_contain_text("Seen by you")
    points = results(page)[0]["task_points"]
    assert [(point["verdict"], point["by_teacher"]) for point in points] == [("missing", True), ("missing", False)]


def test_the_drafted_comment_waits_to_be_accepted_and_can_be_edited(page):
    draft = page.locator(".dk-draft p").inner_text()
    assert results(page)[0]["end_comment"] == ""
    press(page, "Shift+A")
    page.keyboard.type(" See me.")
    saved(page)
    press(page, "Escape", "a")
    assert results(page)[0]["end_comment"] == f"{draft} See me."
