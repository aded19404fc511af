import math

import pytest

from hubmodels.models.vocabulary.word_measures import WORD_MEASURES, word_measures
from hubmodels.text.profile import WordLists

LISTS = WordLists({"dog": "A1", "go": "A1", "the": "A1", "theory": "B1"}, {"theory"})
COUNTS = {"went": {"to": 40}, "to": {"the": 900}}


def test_word_measures_match_a_worked_example():
    found = word_measures("The dogs went to the theories, zorbelunkit.", LISTS, COUNTS)
    assert set(found) == set(WORD_MEASURES)
    assert (found["share_A1"], found["root_B1"], found["share_academic"]) == pytest.approx((0.6**0.5, 1, 0.2**0.5))
    assert (found["guiraud"], found["share_used_once"]) == pytest.approx((5 / 6**0.5, 0.8))


def test_common_words_in_an_unusual_order_count_as_unseen_pairs():
    usual, unusual = (word_measures(text, LISTS, COUNTS) for text in ("went to the", "to went the"))
    assert (usual["share_unseen_pairs"], unusual["share_unseen_pairs"]) == (0, 1)
    assert usual["pair_association"] > unusual["pair_association"]


@pytest.mark.parametrize("text", ["", "a", "東京", "..."])
def test_any_text_can_be_measured(text):
    assert all(map(math.isfinite, word_measures(text, LISTS, COUNTS).values()))
