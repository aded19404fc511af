"""What no proposer may change, with near misses that it may."""

import pytest

from hubmodels.correction.corrector import Corrector
from hubmodels.correction.proposers.speller import SpellingProposer
from hubmodels.models.predictor import Predictors, Reading
from tests.correction.proposers import corrected, offering

WAS = offering("a", (r"\bwas\b", "were", 1.0))


@pytest.mark.parametrize(
    "text",
    [
        'He says, "We was hungry" (p. 41).',
        "He says, “It rained. We was hungry.” (Okoro 41)",
        "He says, 'We was hungry and didn't eat' (Okoro & Lind, 2019, pp. 4-6).",
        'Okoro (2019) writes that "we was hungry".',
        'He says, "We was hungry" [3].',
        "I agree.\n\nWorks Cited\nOkoro, Ada. We was hungry. Lagos: Northgate, 2019.",
        "I agree.\n\nSources:\nWhen we was young, https://example.org/young",
    ],
)
def test_what_is_copied_from_a_source_is_left_alone(text):
    assert corrected(f"They was there. {text}", WAS) == f"They were there. {text}"


@pytest.mark.parametrize(
    "text",
    [
        'I said, "We was hungry" (it rained).',
        'In 2019 I said, "We was hungry".',
        "They was hungry (Okoro, 2019).",
        'He says "no" (p. 4), but they was sure, and say "yes" (p. 5).',
        "Sources\nThey was on the table.",
        "The students' bags was there, and the teachers' (2019) too.",
    ],
)
def test_the_students_own_words_beside_a_source_are_corrected(text):
    assert corrected(text, WAS) == text.replace("was", "were")


def test_a_list_of_references_has_no_sentences():
    text = "I agree.\n\nReferences\nOkoro, A. (2019). Later bells. Northgate."
    (found,) = Corrector([WAS]).minimal([Reading(text)])
    assert [text[sentence.start : sentence.end] for sentence in found.sentences] == ["I agree."]


@pytest.mark.parametrize(
    ("text", "old", "new", "is_made"),
    [
        ("Hard Times is long.", "is", "are", False),
        ("Many Students is late.", "is", "are", True),
        ("I saw The Pursuit of Happyness twice.", "Happyness", "Happiness", False),
        ("I think Happyness matters.", "Happyness", "Happiness", True),
        ("We read Of Mice and Men today.", "Of", "of", False),
        ("He is unpolite.", "unpolite", "polite", False),
        ("It is anormal.", "anormal", "normal", False),
        ("He is unpolite.", "unpolite", "impolite", True),
        ("I ask what is he/she doing.", "is he", "he is", False),
        ("I ask what is he/she doing.", "is he/she", "he/she is", True),
        ("I ask his/her freind/partner.", "freind", "friend", True),
    ],
)
def test_titles_negatives_and_alternatives_keep_their_meaning(text, old, new, is_made):
    proposer = offering("a", (rf"\b{old}\b", new, 1.0))
    assert corrected(text, proposer) == (text.replace(old, new) if is_made else text)


@pytest.mark.parametrize(
    ("word", "expected"),
    [("unpatient", "impatient"), ("unlegal", "illegal"), ("dishappy", "unhappy"), ("unkind", "unkind")],
)
def test_a_wrong_negative_prefix_gets_the_right_one(word, expected):
    speller = SpellingProposer(Predictors()["word_repair"].repairer)
    assert corrected(f"That is {word}.", speller) == f"That is {expected}."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Well，they was late。Why？", "Well, they were late. Why?"),
        ("I like figs、pears（a lot）， too！ Yes", "I like figs, pears (a lot), too! Yes"),
        ("I wrote 北京，上海 there.", "I wrote 北京，上海 there."),
    ],
)
def test_full_width_marks_among_english_words_become_english_ones(text, expected):
    assert corrected(text, WAS) == expected


def test_a_short_form_is_not_cut_in_two():
    text = "I know we we're late."
    assert corrected(text, offering("a", (r"we(?='re)", "", 1.0))) == text
    assert corrected(text, offering("a", (r"we (?=we)", "", 1.0))) == "I know we're late."
