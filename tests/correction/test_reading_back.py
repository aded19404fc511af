"""What reading a corrected sentence does to its edits, its flags and its state."""

from types import SimpleNamespace

import pytest

from hubmodels.correction.corrector import Corrector
from hubmodels.correction.fluent_mode import fluent
from hubmodels.correction.linking import linked
from hubmodels.correction.proposals import Opinion
from hubmodels.correction.proposers.rule_based import EditProposer
from hubmodels.models import CorrectorConfig
from hubmodels.models.predictor import Reading
from hubmodels.text.edits import Edit, SentenceState, apply_edits, corrections
from tests.correction.proposers import Scripted, network, offering

WEIGHTS = {
    "read_edits": network(1.0, back_doubt=-1, back_doubt_before=-1, back_doubt_after=-1),
    "places": network(-1.0, back_doubt=1),
    "sentences": network(1.0, back_doubt=-1),
}
IN_CHARGE = "She is in charge for prepare it."


def tagger(*wrong_phrases):
    """Doubts the last word of each of these phrases. It keeps what it has read in `seen`."""

    def opinion(sentence):
        forms = sentence.segment.forms
        reader.seen.append(sentence.segment.view)
        beginnings = [" ".join(forms[: place + 1]) for place in range(len(forms))]
        return Opinion([], [*(0.9 if words.endswith(wrong_phrases) else 0.0 for words in beginnings), 0.0])

    reader = SimpleNamespace(name="tagger", seen=[], read=lambda texts: [opinion(s) for text in texts for s in text])
    return reader


def outcome(text, proposers, readers, weights=WEIGHTS):
    (found,) = Corrector([*readers, *proposers], readers=readers, weights=weights).minimal([Reading(text)])
    flagged = [text[flag.start : flag.end] for flag in found.flags]
    return apply_edits(text, found.edits), flagged, [sentence.state for sentence in found.sentences]


def test_each_sentence_is_clean_mended_or_unfinished_and_only_changed_ones_are_read_again():
    reader = tagger("He go", "be pleasure")
    text = "We ran.  He go home.\nIt will be pleasure."
    assert outcome(text, [offering("a", ("go", "goes", 0.9))], [reader]) == (
        text.replace("go", "goes"),
        ["pleasure"],
        ["clean", "mended", "unfinished"],
    )
    assert reader.seen[3:] == ["He goes home."]


def test_an_edit_that_leaves_its_place_wrong_becomes_a_flag():
    reader = tagger("charge for", "for prepare")
    half = offering("a", ("prepare", "preparing", 0.9))
    assert outcome(IN_CHARGE, [half], [reader]) == (IN_CHARGE, ["for prepare"], ["unfinished"])


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (("prepare", "preparing"), ("for(?= preparing)", "of")),
        (("for", "of"), ("(?<=of )prepare", "preparing")),
        (("for prepare", "to preparing"), ("to(?= preparing)", "of")),
        (("for ", ""), ("(?<=charge )prepare", "of preparing")),
    ],
)
def test_what_is_read_back_can_complete_an_edit(first, then):
    readers = [tagger("charge for", "charge to", "charge prepare", "of prepare"), offering("second", (*then, 0.8))]
    expected = "She is in charge of preparing it."
    assert outcome(IN_CHARGE, [offering("a", (*first, 0.9))], readers) == (expected, [], ["mended"])
    assert readers[0].seen[-1] == expected


def test_an_edit_is_withdrawn_after_the_one_that_it_needed():
    text = "There is big old cat here."
    both = offering("a", ("is", "are", 0.9), ("cat", "cats", 0.9))
    assert outcome(text, [both], [tagger("There are", "is big old cats")])[0] == text
    assert outcome(text, [both], [tagger("is big old cats")])[0] == "There are big old cats here."


def test_a_sentence_is_judged_as_it_is_printed_not_as_it_was_first_tried():
    reader = tagger("He go", "a cats")
    text = "He go to the shop to buy a cat."
    proposer = offering("a", ("go", "goes", 0.9), ("cat", "cats", 0.9))
    assert outcome(text, [proposer], [reader]) == (text.replace("go", "goes"), [], ["mended"])
    assert reader.seen[-1] == text.replace("go", "goes")


@pytest.mark.parametrize(("offer", "expected"), [("an", "She had an apple."), ("my", "She had a apple.")])
def test_that_a_rule_fits_is_evidence(offer, expected):
    weights = {"read_edits": network(-0.5, rule_is_sure=1)}
    assert outcome("She had a apple.", [offering("a", (r"\ba\b", offer, 0.3))], [], weights)[0] == expected


def test_a_certain_rule_is_heard_however_unlikely_its_edit_seems_at_first():
    weights = {"edits": network(-3.0), "read_edits": network(-2.0, first=1)}
    unsure = offering("a", ("buyed", "bought", 0.9))
    assert outcome("I buyed it.", [unsure], [], weights)[0] == "I buyed it."
    assert outcome("I buyed it.", [EditProposer("b", unsure.find, is_certain=True)], [], weights)[0] == "I bought it."


def test_a_run_on_that_is_read_in_parts_is_one_sentence_and_as_bad_as_its_worst_part():
    text = "we went to the park and " * 20 + "he go home."
    (found,) = Corrector([reader := tagger("he go")], readers=[reader], weights=WEIGHTS).minimal([Reading(text)])
    assert [(s.start, s.end, s.state) for s in found.sentences] == [(0, len(text), "unfinished")]


def test_fluent_mode_keeps_its_rewrites_and_reads_them_back():
    text = "He go home. She go out."
    reader = tagger("He go", "She going")
    rewriters = {"forward": Scripted({"He go home.": "He goes home.", "She go out.": "She going out."})}
    corrector = Corrector([reader], readers=[reader], weights=WEIGHTS)
    (found,) = fluent(corrector, [Reading(text)], rewriters, lambda s: [0.1] * len(s), CorrectorConfig())
    assert apply_edits(text, found.edits) == "He goes home. She going out."
    assert [sentence.state for sentence in found.sentences] == ["mended", "unfinished"]


def test_only_edits_that_need_each_other_are_one_correction():
    text = "Hi. I would like that you give she the book."
    that, give, she = (text.index(word) for word in ("that", "give", "she"))
    edits = [Edit(that, that + 5, ""), Edit(give, give, "to "), Edit(she, she + 3, "her")]
    sentences = [SentenceState(0, 3, "clean"), SentenceState(4, len(text), "mended")]
    found = linked(text, edits, sentences, [tagger("that you to", "give she")])
    assert [len(correction) for correction in corrections(found)] == [2, 1]
