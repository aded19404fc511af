"""From proposals to edits and flags, with proposers that say what they are told to."""

import math
import re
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
from hubmodels.correction.proposers.rule_based import EditProposer
from hubmodels.correction.proposers.speller import SpellingProposer
from hubmodels.models import CorrectorConfig
from hubmodels.models.corrector.processing_corrector import Rewrite
from hubmodels.models.predictor import Reading
from hubmodels.models.word_repair.repairing import bundled_repairer
from hubmodels.text.edits import Edit, apply_edits
from hubmodels.training.correcting.tuning import fitted


def offering(name, *offers):
    def find(reading):
        for wrong, right, probability in offers:
            yield from (
                Edit(*found.span(), right, confidence=probability) for found in re.finditer(wrong, reading.text)
            )

    return EditProposer(name, find)


class Scripted:
    """A rewriter whose pieces are words. It is sure of all but those in `shares`."""

    def __init__(self, rewrites, shares=None):
        self.rewrites, self.shares, self.seen = rewrites, shares or {}, []

    def greedy(self, sentences, boldness=0.0, doubts=()):
        self.seen += sentences
        return [self._rewrite(self.rewrites.get(sentence, sentence)) for sentence in sentences]

    def _rewrite(self, text):
        pieces = list(re.finditer(r" ?\w+|.", text))
        scores = [math.log(self.shares.get(piece[0].strip(), 1.0)) for piece in pieces]
        return Rewrite(text, [*(piece.end() for piece in pieces), len(text) + 1], [*scores, 0.0])


def doubting(words):
    def read(texts):
        return [Opinion([], [words.get(f, 0.0) for f in [*s.segment.forms, ""]]) for text in texts for s in text]

    return SimpleNamespace(name="doubter", read=read)


def corrected(text, *proposers, **options):
    (found,) = Corrector(proposers, **options).minimal([Reading(text)])
    return apply_edits(text, found.edits)


def test_any_number_of_proposers_each_add_their_edits():
    proposers = offering("a", ("buyed", "bought", 0.9)), offering("b", (r"\bi\b", "I", 0.8)), offering("c")
    assert corrected("Then i buyed  bread.\nIt was good.", *proposers) == "Then I bought  bread.\nIt was good."


def test_one_edit_from_two_proposers_is_one_candidate_however_they_cut_it():
    proposers = offering("a", ("want go", "want to go", 0.9)), offering("b", ("go", "to go", 0.5))
    (found,) = Corrector(proposers).minimal([Reading("I want go home.")])
    assert [(edit.replacement.strip(), edit.confidence) for edit in found.edits] == [("to", 0.7)]


def test_rival_fixes_add_up():
    rivals = offering("a", ("don't", "doesn't", 0.45), ("don't", "didn't", 0.4))
    assert corrected("He don't like it.", rivals) == "He doesn't like it."
    assert corrected("He don't like it.", offering("a", ("don't", "doesn't", 0.45))) == "He don't like it."


def test_two_mends_of_one_agreement_are_never_both_made():
    proposers = offering("a", ("friend", "friends", 0.7)), offering("b", ("want", "wants", 0.8))
    assert corrected("My friend want a dog.", *proposers) == "My friend wants a dog."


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
    assert corrected(text, offering("a", (*surer, 0.9)), offering("b", (*other, 0.7))) == expected


@pytest.mark.parametrize(("share", "expected"), [(0.4, "There are big cats."), (0.01, "There is big cat.")])
def test_the_parts_of_one_change_of_number_stand_or_fall_together(share, expected):
    rewriter = Scripted({"There is big cat.": "There are big cats."}, {"are": share, "cats": 0.9})
    assert corrected("There is big cat.", RewriteProposer(rewriter)) == expected


def test_a_dropped_word_is_as_likely_as_what_comes_instead():
    rewriter = Scripted({"We discussed about it.": "We discussed it."}, {"it": 0.6})
    (found,) = Corrector([RewriteProposer(rewriter)]).minimal([Reading("We discussed about it.")])
    assert [edit.confidence for edit in found.edits] == [0.6]


def test_a_certain_proposer_outweighs_a_doubtful_combiner():
    never = {"hidden": {"bias": [0.0]}, "output": [0.0], "bias": -3.0}
    unsure, weights = offering("a", ("buyed", "bought", 0.9)), {"edits": never, "flags": never}
    assert corrected("I buyed it.", unsure, weights=weights) == "I buyed it."
    assert corrected("I buyed it.", EditProposer("b", unsure.find, is_certain=True), weights=weights) == "I bought it."


def test_guards_veto_every_proposer():
    text = "I paid 12 euros to Wojciech."
    assert corrected(text, offering("a", ("12", "twelve", 1.0), ("Wojciech", "William", 1.0))) == text


def test_a_slow_proposer_reads_only_the_doubtful_sentences():
    rewriter = Scripted({})
    corrected("We ran. He walk. It rained.", doubting({"walk": 0.6}), slow=[RewriteProposer(rewriter)], min_doubt=0.2)
    assert rewriter.seen == ["He walk."]


def test_a_sure_error_with_no_sure_fix_is_a_flag_with_a_code():
    flags = fitted([({"doubter_doubt": n / 10}, n > 10) for n in range(21)], 2, penalty=0.01)
    weights = {"edits": {"hidden": {"bias": [0.0]}, "output": [0.0], "bias": 3.0}, "flags": flags}
    proposers = [doubting({"does": 0.9, "go": 0.9, "nice": 0.3, "Tom": 0.9}), offering("a", ("go", "goes", 1.0))]
    text = "She go out with nice Tom and does mistakes."
    (found,) = Corrector(proposers, weights=weights).minimal([Reading(text)])
    assert [(text[flag.start : flag.end], flag.code) for flag in found.flags] == [("does", "WW")]


def test_the_combiner_learns_what_it_is_shown():
    judged = [({"a": a, "b": b}, a != b) for a in (0, 1) for b in (0, 1)] * 30
    rated = combine(fitted(judged, 6, penalty=0.01), [{"a": 1}, {"b": 1, "unheard of": 5}, {}, {"a": 1, "b": 1}])
    assert rated == pytest.approx([1, 1, 0, 0], abs=0.05)


def test_only_misspellings_are_flagged():
    text = "Wojciech's neighbour and my neighbor saw a beautifull qzxvw at www.exampel.org."
    (found,) = Corrector([SpellingProposer(bundled_repairer())], min_confidence=math.inf).minimal([Reading(text)])
    assert [text[flag.start : flag.end] for flag in found.flags] == ["beautifull", "qzxvw"]
    assert "“beautiful”" in found.flags[0].explanation


def test_fluent_mode_starts_from_the_likely_edits():
    rewriter, config = Scripted({}), CorrectorConfig(spelling_first=True, max_rounds=1)
    corrector, text = Corrector([SpellingProposer(bundled_repairer())]), "Becouse my techer, Xiaoyu, is frendly."
    (found,) = fluent(corrector, [Reading(text)], {"forward": rewriter}, lambda s: [0.1] * len(s), config)
    assert rewriter.seen == [apply_edits(text, found.edits)] == ["Because my teacher, Xiaoyu, is friendly."]


WORDS = st.sampled_from("the a cat cats go goes I i Tom don't , . ? \" - ( 12 é 🙂 to".split())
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
    (found,) = Corrector([proposer], can_read=str.isascii).minimal([Reading(text)])
    assert all(first.end <= second.start for first, second in pairwise(found.edits))
    for kept in ("\n", "🙂", "é"):
        assert apply_edits(text, found.edits).count(kept) >= text.count(kept)


@pytest.mark.parametrize(
    ("text", "offer", "expected"),
    [
        ("She had a X-ray.", (r"\ba\b", "an", 0.2), "She had an X-ray."),
        ("She had a X-ray.", (r"\ba\b", "an", 0.05), "She had a X-ray."),
        ("She had a scan.", (r"\ba\b", "the", 0.2), "She had a scan."),
    ],
)
def test_an_unsure_edit_is_made_only_if_a_rule_proves_it(text, offer, expected):
    (found,) = Corrector([offering("model", offer)]).minimal([Reading(text)])
    assert apply_edits(text, found.edits) == expected


def test_a_word_that_is_not_english_needs_a_less_sure_respelling():
    text, speller = (
        "It is convinient to walk.",
        offering("speller", ("convinient", "convenient", 0.3), ("walk", "work", 0.3)),
    )
    (found,) = Corrector([speller]).minimal([Reading(text)])
    assert apply_edits(text, found.edits) == "It is convenient to walk."


@pytest.mark.parametrize(("offer", "expected"), [("third", "My forth reason."), ("fourth", "My fourth reason.")])
def test_a_number_may_be_respelt_but_not_made_up(offer, expected):
    text = "My forth reason."
    (found,) = Corrector([offering("model", ("forth", offer, 0.9))]).minimal([Reading(text)])
    assert apply_edits(text, found.edits) == expected
