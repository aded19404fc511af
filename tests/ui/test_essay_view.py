import lxml.html

from hubmodels.ui.assess_tab import VIEWS
from tests.reports.essays import essay


def test_a_corrections_number_stands_against_it_and_not_the_next_word():
    record = essay("It is [|a |article-singular]pleasure to see [the ||no-article]nature.")
    (text,) = lxml.html.fromstring(VIEWS.marked_text(record)).find_class("hm-text")
    assert " ".join(text.text_content().split()) == "It is a1 pleasure to see the2 nature."
