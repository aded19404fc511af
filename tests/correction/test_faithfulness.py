import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubmodels.correction.faithfulness import keeping_words


@pytest.mark.parametrize(
    ("sentence", "rewrite", "expected"),
    [
        ("He buy it unplanly.", "He buys it illegally.", "He buys it unplanly."),
        ("The researchers is tired.", "The scientists are tired.", "The researchers is tired."),
        ("She go to the dentist twice.", "She goes twice.", "She go to the dentist twice."),
        ("We swimmed in the lagoon.", "We swam in the lagoon.", "We swam in the lagoon."),
        ("It is a beutifull jorney.", "It is a beautiful journey.", "It is a beautiful journey."),
        ("I like very much broccoli.", "I like broccoli very much.", "I like broccoli very much."),
        ("I did a mistake on Monday.", "I made a mistake on Monday.", "I made a mistake on Monday."),
    ],
)
def test_a_content_word_may_change_its_form_or_place_but_not_go(sentence, rewrite, expected):
    assert keeping_words(sentence, rewrite) == expected


SENTENCES = st.lists(st.sampled_from("the a is , giraffe violin. Pumpkin 12 é".split())).map(" ".join)


@given(SENTENCES, SENTENCES)
def test_no_rewrite_loses_a_content_word(sentence, rewrite):
    kept = keeping_words(sentence, rewrite)
    assert all(word in kept for word in ("giraffe", "violin", "Pumpkin") if word in sentence)
