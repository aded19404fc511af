import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubmodels.assessment.api import shared_assessor
from hubmodels.models import BUNDLED, WordRepairModel
from hubmodels.models.word_repair.repairing import WordRepairer, bundled_repairer
from hubmodels.text.edits import apply_edits
from hubmodels.text.lexicon import is_word, suggest
from hubmodels.text.parsing import english
from hubmodels.training.data.odd_words import foreign_words, invented_words
from hubmodels.ui.examples import EXAMPLES
from research.evaluation.tricks import stuffed


def repaired(text):
    return apply_edits(text, bundled_repairer()(text))


def test_each_kind_is_told_apart():
    text = "Becuase my friend Ngozika was hungry, we ate a zorbelunkit and some mantequilla."
    found = [(text[repair.start : repair.end], repair.kind, repair.replacement) for repair in bundled_repairer()(text)]
    assert found[:2] == [("Becuase", "misspelt", "Because"), ("Ngozika", "name", "Ngozika")]
    assert [row[:2] for row in found[2:]] == [("zorbelunkit", "invented"), ("mantequilla", "foreign")]
    assert all(is_word(row[2]) for row in found[2:])


def test_each_occurrence_is_repaired_by_its_own_context():
    assert repaired("Thank you very zorbelunkit. I am looking forward zorbelunkit seeing you.") == (
        "Thank you very much. I am looking forward to seeing you."
    )


def test_a_misspelling_that_spacy_has_a_vector_for_is_found():
    assert english().vocab.has_vector("definately")
    assert repaired("It is definately alot better.") == "It is definitely a lot better."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Our shool is big.", "Our school is big."),
        ("I goed home and buyed bread for the childs.", "I went home and bought bread for the children."),
        ("I asked wether u like it.", "I asked whether you like it."),
        ("On Wensday the Britsh team won.", "On Wednesday the British team won."),
        ("TheChildren like it.", "The children like it."),
        ("My friend priya has two basketballs.", "My friend priya has two basketballs."),
        ("Marta and McBride met Adrain in Chinua.", "Marta and McBride met Adrain in Chinua."),
    ],
)
def test_slips_that_look_like_words_or_names(text, expected):
    assert repaired(text) == expected


def test_a_foreign_word_in_the_word_list_is_still_foreign():
    assert [repair.kind for repair in bundled_repairer()("The film was very bueno.")] == ["foreign"]


def test_the_published_method_ignores_spelling():
    model = WordRepairModel.from_pretrained(BUNDLED / "word_repair", method="published")
    repairer = WordRepairer(model, bundled_repairer().processor)
    (first,), (second,) = (repairer(f"I like to eat {word}.") for word in ("sandwiichess", "zorbelunkit"))
    assert first.replacement == second.replacement
    assert is_word(first.replacement)


@settings(max_examples=30)
@given(st.lists(st.sampled_from(["the", "colour", "frend", "Xq", "東京", "😀", "3rd", "don’t", "\n", "a" * 80, "."])))
def test_only_unknown_words_change(words):
    text = " ".join(words)
    spans = [(repair.start, repair.end) for repair in bundled_repairer()(text)]
    assert spans == sorted(set(spans))
    assert {text[start:end] for start, end in spans} <= {"frend", "Xq", "東京", "a" * 80}


@pytest.mark.parametrize("words", [invented_words, foreign_words])
@pytest.mark.slow
def test_stuffing_does_not_raise_the_vocabulary_score(words):
    score, rng = shared_assessor().vocabulary_score, random.Random(0)
    for essay in EXAMPLES.values():
        assert score(stuffed(words, 0.1)(essay, rng)) <= score(essay)


def test_an_unknown_name_earns_no_vocabulary_credit():
    score, essay = shared_assessor().vocabulary_score, "We went to the beach with {}my family, and it was a good day."
    assert score(essay.format("Zorbelunkit ")) == pytest.approx(score(essay.format("")), abs=0.002)


@pytest.mark.parametrize("written", ["furkid", "fuking", "shiet", "bitchh"])
def test_no_guess_is_obscene(written):
    guesses = [repaired(f"It is a {written} thing."), suggest(written) or ""]
    assert not re.search("fuck|shit|bitch", " ".join(guesses))
