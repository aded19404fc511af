"""Nothing that a teacher types is lost or misplaced. In a real browser, on fake models."""

import pytest
from playwright.sync_api import expect

from tests.ui.teacher import LONG, press, results, saved

pytestmark = pytest.mark.slow
LONG_CLASS = [("Name", "Essay"), ("Ana", LONG)]


def hold_answers(page, call):
    """Until the page's `release()`. Its `delivered` then counts them."""
    page.evaluate(
        """(call) => {
            const send = fetch;
            const gate = new Promise((open) => { window.release = open; });
            window.delivered = 0;
            const held = (url, options) => gate.then(() => send(url, options)).finally(() => { delivered += 1; });
            window.fetch = (url, options) => (String(url).endsWith(`/${call}`) ? held : send)(url, options);
        }""",
        call,
    )


def release(page):
    page.evaluate("release()")
    page.wait_for_function("delivered > 0")


def test_a_late_answer_leaves_a_score_box_to_the_teacher(page, marked):
    marked(page, shown=["likes"], rows=LONG_CLASS)
    for before, after in (("", "4.5"), ("3.", "5")):
        hold_answers(page, "essay")
        press(page, "s")
        page.keyboard.type("2,0\n")
        saved(page)
        press(page, "s")
        page.keyboard.type(before)
        release(page)
        page.keyboard.type(after + "\n")
        assert results(page)[0]["scores"]["cohesion"]["value"] == float(before + after)


def test_a_score_typed_as_it_is_shown_becomes_the_teachers(page, marked):
    marked(page, shown=["likes"], rows=LONG_CLASS)
    press(page, "s")
    page.keyboard.type(page.get_by_label("cohesion").input_value() + "\t\t")
    assert results(page)[0]["overruled"] == ["cohesion"]


def test_a_refused_score_stays_in_its_box_and_stops_the_tick(page, marked):
    marked(page)
    press(page, "s")
    page.keyboard.type("45")
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("alert")).to_contain_text("Ana’s essay is not ticked")
    page.get_by_role("link", name="A box is not saved").click()
    expect(page.get_by_label("cohesion")).to_have_value("45")
    expect(page.locator(".dk-done")).to_have_count(0)
    press(page, "s", "Escape")
    saved(page)


def test_sheets_take_typing_during_a_redraw_and_past_a_refused_box(page, marked):
    marked(page).get_by_role("link", name="Sheets").click()
    page.get_by_label("Most marks on a sheet").fill("many")
    hold_answers(page, "sheet_choices")
    page.get_by_label("Coded, for the student to fix").check()
    page.get_by_label("Your own names for codes").click()
    page.keyboard.type("Art=A, S")
    release(page)
    page.keyboard.type("p=S")
    page.go_back()
    expect(page.locator(".dk-essay")).to_be_visible()
    expect(page.locator(".dk-saved")).to_have_text("A box is not saved")
    page.get_by_role("link", name="A box is not saved").click()
    expect(page.get_by_label("Most marks on a sheet")).to_have_value("many")
    page.get_by_label("Most marks on a sheet").fill("7")
    press(page, "Enter")
    saved(page)
    page.reload()
    expect(page.get_by_label("Coded, for the student to fix")).to_be_checked()
    expect(page.get_by_label("Your own names for codes")).to_have_value("Art=A, Sp=S")
    expect(page.get_by_label("Most marks on a sheet")).to_have_value("7")


def test_an_open_form_is_saved_to_its_own_essay_however_it_is_left(page, marked):
    marked(page)
    # The class is sorted again when its marking ends, and an essay that is done by then goes last.
    expect(page.locator(".dk-progress, .dk-waiting")).to_have_count(0)
    ways = {
        "Done": page.get_by_role("button", name="Done").click,
        "Next": page.get_by_label("Next student").click,
        "Row": page.locator(".dk-roll").get_by_text("Ben").click,
        "Address": lambda: page.evaluate("location.hash = location.hash.replace(/(?<=essay=)\\d+/, (n) => +n + 1)"),
        "Tab": page.get_by_role("link", name="Report").click,
    }
    for place, (way, leave) in enumerate(ways.items()):
        press(page, *["ArrowRight"] * (place + 1), "c")
        page.keyboard.type(way)
        leave()
        expect(page.locator(".dk-popover")).to_have_count(0)
        page.get_by_role("link", name="Review").click()
        page.locator(".dk-roll").get_by_text("Ana").click()
        expect(page.locator(".dk-remark")).to_have_count(place + 1)
    press(page, "k", "c")
    page.keyboard.type("Export")
    ana, ben = results(page)
    assert ([comment["text"] for comment in ana["comments"]], ben["comments"]) == ([*ways, "Export"], [])


def test_a_refused_form_comes_back_with_its_text(page, marked):
    marked(page)
    press(page, "j", "c")
    page.get_by_label("Comment", exact=True).fill("a" * 20_001)
    page.get_by_label("Next student").click()
    expect(page.get_by_role("alert")).to_contain_text("20000")
    expect(page.locator(".dk-essay h3")).to_have_text("Ana")
    expect(page.get_by_label("Comment", exact=True)).to_have_value("a" * 20_001)


def test_undo_takes_back_a_sentence_of_the_end_comment(page, marked):
    marked(page)
    for text in ("Well done. ", "Well done. Now add an example."):
        page.get_by_label("End comment").fill(text)
        saved(page)
    press(page, "Escape", "u")
    expect(page.get_by_label("End comment")).to_have_value("Well done. ")
    press(page, "y")
    expect(page.get_by_label("End comment")).to_have_value("Well done. Now add an example.")
