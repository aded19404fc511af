import pytest

from hubmodels.models import BUNDLED, VocabularyProcessor
from hubmodels.text.parsing import parse
from hubmodels.text.pattern_levels import PATTERN_EXAMPLES, patterns_to_try
from hubmodels.text.profile import mtld, vocabulary_profile
from hubmodels.text.verb_patterns import verb_groups
from hubmodels.ui.words import patterns_html, profile_html


def profile(text):
    return vocabulary_profile(parse(text), VocabularyProcessor.from_pretrained(BUNDLED / "vocabulary").word_lists)


def test_words_get_their_lemmas_levels_and_the_rest_get_none():
    text = "Maria’s  children\nbought 3 colours, zorbelunkit and a algorithm."
    found = profile(text)
    levels = {text[word.start : word.end]: word.level for word in found.words}
    assert levels.pop("algorithm") not in ("A1", "A2", "B1")
    assert levels == dict.fromkeys(["children", "bought", "colours", "and", "a"], "A1")
    assert sum(found.levels.values()) == pytest.approx(1, abs=0.01)
    assert list(found.coverage.values()) == sorted(found.coverage.values())
    assert (found.academic, found.mtld, found.overused) == (["algorithm"], None, {})


def test_mtld_matches_a_worked_example():
    # Forwards, "a b a" closes a factor and "c d" adds none. Backwards none closes, and the ratio ends at 4/5.
    assert mtld(list("abacd")) == pytest.approx((5 / 1 + 5 / (0.2 / 0.28)) / 2)


def test_overused_words_are_counted_by_lemma():
    text = "It is a nice town. The park is nice, the shops are nicer, and the people are nice."
    assert profile(text).overused == {"nice": 4}


def test_students_text_stays_text():
    text = "I like <img src=x> & <b>cats</b>."
    for page in (profile_html(text, profile(text)), patterns_html(parse(text), "A1")):
        assert "&lt;" in page
        assert "<img" not in page
        assert "<b>" not in page


@pytest.mark.parametrize("level", PATTERN_EXAMPLES)
def test_each_example_shows_its_own_pattern(level):
    missed = [name for name, text in PATTERN_EXAMPLES[level].items() if name not in verb_groups(parse(text).doc)]
    assert missed == []


def test_the_patterns_to_try_are_the_next_levels_unused_ones():
    assert set(patterns_to_try("A1", ["will"])) == set(PATTERN_EXAMPLES["A2"]) - {"will"}
    assert patterns_to_try("C2", []) == PATTERN_EXAMPLES["C1"]


def test_common_academic_words_count_as_academic():
    text = "My friends research and analyse the data at home, and find evidence for a theory and a method."
    assert profile(text).academic == ["research", "analyse", "data", "evidence", "theory", "method"]


def test_the_verb_patterns_colours_have_a_key():
    assert '<span class="hm-C2">C2</span>' in patterns_html(parse("I run."), "A1")


def test_a_saved_word_list_knows_both_spellings():
    found = profile("will skill trouble omelette omelet meagre meager fulfil fulfill")
    levels = [word.level for word in found.words]
    assert "unlisted" not in levels
    assert levels[3::2] == levels[4::2]


def test_everyday_words_are_not_called_hard():
    text = "i think that learning is fun, and i have friendly teachers. Sometimes i need energy."
    levels = {text[word.start : word.end]: word.level for word in profile(text).words}
    assert [levels[word] for word in ("i", "learning", "friendly", "Sometimes")] == ["A1", "A1", "A2", "A2"]
    assert levels["energy"] == "B1"
