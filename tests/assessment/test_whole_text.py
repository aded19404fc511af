import textwrap

from hypothesis import given
from hypothesis import strategies as st

from hubmodels.assessment.whole_text import remarks_on

VARIED = (
    "My town is small, and it has a lovely market by the river. When the weather is good, people eat outside. "
    "There is a castle, which children love. "
)


def found(text, **task):
    return {r.kind: (r.text, [text[start:end] for start, end in r.spans]) for r in remarks_on(text, **task)}


def test_a_varied_text_gets_no_remark():
    assert found(f"{VARIED * 2}\n\n{VARIED}", is_formal=True, fewest=50, most=100) == {}


def test_length_against_the_limit():
    text, words = found("One two three four five six.", most=4)["too-long"]
    assert (text[:45], words) == ("You wrote 6 words. The task asks for 4 or les", ["five six."])
    assert "7 or more" in found("One two three four five six.", fewest=7)["too-short"][0]
    assert found("One two three four five six.", fewest=6, most=6) == {}


def test_paragraphs():
    assert "one-paragraph" in found(VARIED * 7)
    assert found(f"Dear Sam,\n{VARIED * 10}")["long-paragraph"][0].startswith("This paragraph has 280 words.")
    assert "lone-sentences" in found((VARIED * 2).replace(". ", ".\n\n"))


def test_hard_wrapped_lines_and_lists_are_not_taken_for_paragraphs():
    assert found(textwrap.fill(VARIED * 10, 70)) == {}
    assert found("".join(f"- {sentence}.\n" for sentence in (VARIED * 2).split(". ")[:-1])) == {}


def test_a_long_sentence_but_not_two_with_a_cramped_full_stop():
    half = "we walked along the river and saw boats and birds and old men fishing " * 2
    assert found(f"It was hot. Later {half}{half}too.")["long-sentence"][0].startswith("This sentence has 58 words.")
    assert "long-sentence" not in found(f"Later {half}too.Then {half}too.")


def test_monotony_and_missing_links():
    text = "I have a dog. I walk to school. I like maths. I play chess. My sister is ten."
    remarks = found(text)
    assert remarks["same-start"][1] == ["I have a", "I walk to", "I like maths.", "I play chess."]
    assert remarks["short-sentences"][1] == remarks["few-links"][1] == [text]
    assert "few-links" not in found(text.replace("maths", "maths becouse it is fun"))


def test_an_overused_link():
    text = "".join(f"{who} stayed because it rained. " for who in ["We", "They", "He", "She", "Tom", "You"])
    assert found(text)["overused-link"][1] == ["because"] * 6
    assert "overused-link" not in found(text.replace("because it rained", "because of rain"))
    assert "overused-link" not in found(text + f"\n{VARIED}" * 20)


def test_informal_words_only_in_a_formal_task_and_only_the_students_own():
    text = "The kids don't care. My friend Guy said “I'm gonna win”. Tom's kidney is fine."
    assert found(text) == {}
    remarks = found(text, is_formal=True)
    assert (remarks["informal-words"][1], remarks["short-forms"][1]) == (["kids"], ["don't"])


@given(
    st.lists(st.sampled_from(["I", "go", "and", "So", "ok", "don't", ".", ".", "\n", "“", "…", "İ", "-"]), max_size=90)
)
def test_every_remark_points_to_words(words):
    text = " ".join(words)
    for remark in remarks_on(text, is_formal=True, fewest=20, most=40):
        assert remark.spans
        assert all(text[start:end].strip() for start, end in remark.spans)


def test_dashes_and_stray_commas_are_not_words():
    text = "I am eighteen - I left school - and I like cats , dogs , and goats ."
    assert found(text, fewest=13, most=13) == {}
    assert found(text, fewest=14)["too-short"][0].startswith("You wrote 13 words.")


def test_every_short_form_is_informal_but_an_owner_is_not():
    text = "It's a good job. Let’s meet. Who's Ana's boss? Here's my number. We'd come at two o'clock, but we can´t."
    assert found(text, is_formal=True)["short-forms"][1] == ["It's", "Let’s", "Who's", "Here's", "We'd", "can´t"]
