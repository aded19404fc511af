"""From proposals to edits and flags, with proposers that say what they are told to."""

import math
from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubmodels.correction.combiner import combine
from hubmodels.correction.corrector import Corrector
from hubmodels.correction.fluent_mode import fluent
from hubmodels.correction.proposals import Opinion, Proposal
from hubmodels.correction.proposers.rewriting import RewriteProposer
from hubmodels.correction.proposers.speller import SpellingProposer
from hubmodels.models import CorrectorConfig
from hubmodels.models.predictor import Predictors, Reading
from hubmodels.text.edits import apply_edits
from hubmodels.training.correcting.tuning import fitted
from tests.correction.proposers import Scripted, corrected, doubting, network, offering


def test_any_number_of_proposers_each_add_their_edits():
    proposers = offering("a", ("buyed", "bought", 0.9)), offering("b", (r"\bi\b", "I", 0.8)), offering("c")
    assert corrected("Then i buyed  bread.\nIt was good.", *proposers) == "Then I bought  bread.\nIt was good."


@pytest.mark.parametrize("slip", [",and", " ,and"])
@pytest.mark.parametrize(("offers", "link"), [((), "and"), ([("and", "but", 0.9)], "but")])
def test_a_missing_space_is_added_where_a_run_on_is_cut(slip, offers, link):
    half = "we walk to the old park by the river " * 4
    text = f"Then {half.strip()}{slip} {half}again."
    expected = f"Then {half.strip()}, {link} {half}again."
    assert corrected(text, offering("a", *offers)) == expected


def test_one_edit_from_two_proposers_is_one_candidate_however_they_cut_it():
    proposers = offering("a", ("want go", "want to go", 0.9)), offering("b", ("go", "to go", 0.5))
    (found,) = Corrector(proposers).minimal([Reading("I want go home.")])
    assert [(edit.replacement.strip(), edit.confidence) for edit in found.edits] == [("to", 0.7)]


@pytest.mark.parametrize(
    ("text", "surer", "other", "expected"),
    [
        ("My friend want a dog.", ("want", "wants"), ("friend", "friends"), "My friend wants a dog."),
        ("She said me that.", ("said", "told"), ("(?=me)", "to "), "She told me that."),
        ("She said me that.", ("(?=me)", "to "), ("said", "told"), "She said to me that."),
        ("We has a freind.", ("has", "have"), ("freind", "friend"), "We have a friend."),
    ],
)
def test_rival_fixes_are_never_both_made(text, surer, other, expected):
    assert corrected(text, offering("a", (*surer, 0.9)), offering("b", (*other, 0.8))) == expected


@pytest.mark.parametrize(
    ("text", "surer", "other", "expected"),
    [
        ("In my opinion the school is good.", (" the", ","), ("(?<=opinion)", ","), "In my opinion, school is good."),
        ("I like helping the others.", ("the(?= )", "with"), ("(?=the )", "with "), "I like helping with others."),
        ("They have time, if they work.", ("have", "had"), ("(?=,)", "."), "They had time, if they work."),
        ("She have have a bath.", ("(?<=She )have", "had"), ("have(?= a)", "had"), "She had had a bath."),
        ("At 5 p.m. we eats.", ("eats", "eat"), ("(?= we)", ","), "At 5 p.m., we eat."),
    ],
)
def test_no_word_or_mark_is_doubled_unless_english_allows_it(text, surer, other, expected):
    assert corrected(text, offering("a", (*surer, 0.9), (*other, 0.7))) == expected


def test_a_dropped_word_is_as_likely_as_what_comes_instead():
    rewriter = Scripted({"We discussed about it.": "We discussed it."}, {"it": 0.6})
    (found,) = Corrector([RewriteProposer(rewriter)]).minimal([Reading("We discussed about it.")])
    assert [edit.confidence for edit in found.edits] == [0.6]


def test_guards_veto_every_proposer():
    text = "I paid 12 euros to Wojciech."
    assert corrected(text, offering("a", ("12", "twelve", 1.0), ("Wojciech", "William", 1.0))) == text


def test_a_slow_proposer_reads_only_the_doubtful_sentences():
    rewriter = Scripted({})
    corrected("We ran. He walk. It rained.", doubting({"walk": 0.6}), slow=[RewriteProposer(rewriter)], min_doubt=0.2)
    assert rewriter.seen == ["He walk."]


def test_a_sure_error_with_no_sure_fix_is_a_flag_with_a_code():
    flags = fitted([({"doubter_doubt": n / 10}, n > 10) for n in range(21)], 2, penalty=0.01)
    weights = {"edits": {"hidden": {"bias": [0.0]}, "output": [0.0], "bias": 3.0}, "places": flags}
    proposers = [doubting({"does": 0.9, "go": 0.9, "nice": 0.3, "Tom": 0.9}), offering("a", ("go", "goes", 1.0))]
    text = "She go out with nice Tom and does mistakes."
    (found,) = Corrector(proposers, weights=weights).minimal([Reading(text)])
    assert [(text[flag.start : flag.end], flag.code) for flag in found.flags] == [("does", "WW")]


def test_a_doubted_stretch_is_one_flag_that_quotes_its_words_alone():
    proposers = [doubting({"means": 0.9, "it": 0.9, ".": 0.9})]
    weights = {"places": network(-1.0, doubter_doubt=1)}
    (found,) = Corrector(proposers, weights=weights).minimal([Reading("Tell me what means it.")])
    assert [flag.explanation for flag in found.flags] == ["Check the words and their order in “means it”."]


@pytest.mark.parametrize(("first", "code"), [("WO", "WO"), ("Agr", "WW")])
def test_a_doubted_stretch_is_coded_as_word_order_if_one_of_its_words_is(first, code):
    proposers = [doubting({"means": 0.9, "it": 0.9}, lambda place: (first if place == 3 else "Pron", ""))]
    weights = {"places": network(-1.0, doubter_doubt=1)}
    (found,) = Corrector(proposers, weights=weights).minimal([Reading("Tell me what means it.")])
    assert [flag.code for flag in found.flags] == [code]


def test_the_combiner_learns_what_it_is_shown():
    judged = [({"a": a, "b": b}, a != b) for a in (0, 1) for b in (0, 1)] * 30
    rated = combine(fitted(judged, 6, penalty=0.01), [{"a": 1}, {"b": 1, "unheard of": 5}, {}, {"a": 1, "b": 1}])
    assert rated == pytest.approx([1, 1, 0, 0], abs=0.05)


def test_only_misspellings_are_flagged():
    text = "Wojciech's neighbour and my neighbor saw a beautifull qzxvw at www.exampel.org."
    (found,) = Corrector([SpellingProposer(Predictors()["word_repair"].repairer)], min_confidence=math.inf).minimal(
        [Reading(text)]
    )
    assert [text[flag.start : flag.end] for flag in found.flags] == ["beautifull", "qzxvw"]
    assert "“beautiful”" in found.flags[0].explanation


def test_fluent_mode_starts_from_the_likely_edits():
    rewriter, config = Scripted({}), CorrectorConfig(spelling_first=True, max_rounds=1)
    corrector, text = (
        Corrector([SpellingProposer(Predictors()["word_repair"].repairer)]),
        "Becouse my techer, Xiaoyu, is frendly.",
    )
    (found,) = fluent(corrector, [Reading(text)], {"forward": rewriter}, lambda s: [0.1] * len(s), config)
    assert rewriter.seen == [apply_edits(text, found.edits)] == ["Because my teacher, Xiaoyu, is friendly."]


WORDS = st.sampled_from("the a cat cats go goes I i Tom don't , . ? \" - ( 12 é 🙂 to / 。".split())
GAPS = st.sampled_from([" ", " ", " ", "", "  ", "\t", "\n", "\u00a0"])
OFFERS = st.tuples(st.integers(0, 12), st.integers(0, 2), st.lists(WORDS, max_size=2), st.floats(0.3, 1))


@settings(max_examples=300)
@given(st.lists(st.tuples(WORDS, GAPS), max_size=12), st.lists(OFFERS, max_size=6))
def test_any_proposals_give_ordered_edits_that_keep_line_breaks_and_symbols(pieces, offers):
    def opinion(sentence):
        found = [Proposal(range(start, start + size), " ".join(words), p) for start, size, words, p in offers]
        return Opinion([proposal for proposal in found if proposal.old.stop <= len(sentence.segment.forms)])

    text = "".join(word + gap for word, gap in pieces)
    proposer = SimpleNamespace(name="any", read=lambda texts: [opinion(s) for sentences in texts for s in sentences])
    (found,) = Corrector([proposer], readers=[proposer], can_read=str.isascii).minimal([Reading(text)])
    assert all(sum(sentence.holds(edit) for sentence in found.sentences) >= 1 for edit in found.edits)
    assert all(first.end <= second.start for first, second in pairwise(found.edits))
    for kept in ("\n", "🙂", "é"):
        assert apply_edits(text, found.edits).count(kept) >= text.count(kept)


@pytest.mark.parametrize(("offer", "expected"), [("third", "My forth reason."), ("fourth", "My fourth reason.")])
def test_a_number_may_be_respelt_but_not_made_up(offer, expected):
    text = "My forth reason."
    (found,) = Corrector([offering("model", ("forth", offer, 0.9))]).minimal([Reading(text)])
    assert apply_edits(text, found.edits) == expected
