import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubmodels import HubmodelsError, explain
from hubmodels.cli import main
from hubmodels.correction.explanations import explain_edits
from hubmodels.rules import CODES, RULES
from hubmodels.text.edits import Edit, apply_edits
from hubmodels.text.parsing import parse

MARK = re.compile(r"\[(.*?)>(.*?)\]")


def explained(marked):
    """Each [old>new] is one edit, as a corrector would give it."""
    text, edits, shift = MARK.sub(r"\1", marked), [], 0
    for found in MARK.finditer(marked):
        start = found.start() - shift
        edits.append(Edit(start, start + len(found[1]), found[2]))
        shift += len(found[0]) - len(found[1])
    result = explain_edits(parse(text), edits)
    assert apply_edits(text, result) == MARK.sub(r"\2", marked)
    return result


@pytest.mark.parametrize(
    ("marked", "rule", "phrase"),
    [
        ("I [dont>don't] like fish.", "apostrophe-short-form", "Write “don't”, not “dont”"),
        ("I don[>']t like fish.", "apostrophe-short-form", "Write “don't”, not “dont”"),
        ("She [do>does]n't like it.", "agreement", "Write “doesn't”, not “don't”: with “she”"),
        ("She [dont>doesn't] like it.", "agreement", "with “she”"),
        ("I like football.[it> It] is fun.", "spaces", "a space after a full stop, and start the next sentence with a"),
        ("I went to Japan [for>to] see the trees.", "purpose", "to say why"),
        ("Playing games [are>is] fun.", "agreement-long-subject", "“Playing games”"),
        ("I think that travel [make>makes] us open.", "agreement", "“travel” is singular"),
        ("I am [boring>bored] in class.", "ed-ing-adjectives", "-ed says how someone feels"),
        ("It is better [>to ]take the train.", "verb-to", "“it is” and an adjective"),
        ("My friends Lucy, Tom and Anna [lives>live] here.", "agreement", "plural"),
        ("I [payed>paid].", "spelling-endings", "spelling"),
        ("I was born [in>on] 12 March.", "preposition-time", "“on” with dates"),
        ("Instead of [to >][forbid>forbidding] phones, teach us.", "ing-after-preposition", "not “to forbid”"),
        ("I look forward to [see>seeing] you.", "ing-after-preposition", "the preposition “to”"),
        ("We are used to [get>getting] up early.", "ing-after-preposition", "the preposition “to”"),
        ("The teacher gave us [many>a lot of] [homeworks>homework].", "uncountable", "cannot count “homework”"),
        ("I [have seen>saw] that film last night.", "past-simple", "“last night” is a finished time"),
        ("We swam and had a picnic. Then it [starts>started] to rain.", "past-simple", "stay in the past"),
        ("I have studied English [since>for] three years.", "preposition-time", "how long"),
        ("I [am not>don't] agree with this.", "be-with-verb", "made with “do”"),
        ("It [is >][depend>depends] on the weather.", "be-with-verb", "main verb"),
        ("This is the book that I bought[ it>] yesterday.", "said-twice", "“book” is already the object"),
        ("I don't know where [is >]the station[> is].", "question-order", "not a direct question"),
        ("I [have>am] 15[ years>].", "set-phrase", "age"),
        ("The film was long, [>so ]we left.", "comma-splice", "a comma alone"),
        ("I love cooking[,>.] [it>It] calms me.", "comma-splice", "Write “cooking. It”, not “cooking, it”"),
        ("Although it was raining, [but >]we played.", "said-twice", "“Although”"),
        ("I left [becuase>because] it rained.", "spelling", "their order is not"),
        ("I left[ >], sadly.", "spaces", "Remove the space after “left”"),
        ("He is taller [then>than] me.", "sound-alikes", "“than” compares two things"),
        ("I saw [the >]the dog.", "said-twice", "twice"),
        ("I am writing [for>to] complain.", "purpose", "to say why"),
        ("I asked him if he [can>could] help.", "modal-in-past", "“can” becomes “could”"),
        ("For [instances>instance], we swim.", "singular", "the phrase is “for instance”"),
        ("I know [your>you are] busy.", "sound-alikes", "means “you are”"),
        ("They [>have ]been here for years.", "present-perfect", "present perfect"),
        ("You soon get [use>used] to running.", "set-phrase", "“get used to”"),
        ("She [>was ]supposed to work.", "set-phrase", "“be supposed to”"),
        ("I agree [on>with] what he wrote.", "word-preposition", "“agree” goes with “with”"),
        ("It depends [>on ]how you live.", "word-preposition", "goes with “on”"),
        ("That job will make [your>you] sad.", "pronoun-form", "after a verb"),
        ("She gave me good [advise>advice].", "noun-or-verb", "noun"),
        ("I would like [that >]you [>to ]send me a new one.", "verb-to", "with no “that”"),
        ("He wants [that she comes>her to come] early.", "verb-to", "with no “that”"),
        ("I suggest you [to >]go by bus.", "suggest", "no “to”"),
        ("She suggested [me to>that I] take a taxi.", "suggest", "no “to”"),
        ("We would suggest [you to take>taking] a coat.", "suggest", "-ing"),
        ("My uncle is living in [german>Germany].", "country-or-people", "“Germany” is the place"),
        ("I love [Japan>Japanese] food.", "country-or-people", "“Japanese” is for the people and things"),
        ("I [waked>woke] up early.", "irregular-verb", "“wake” is an irregular verb"),
        ("I bought two [expensives>expensive] tickets.", "adjective", "no plural"),
        ("Why [you didn't>didn't you] tell me?", "question-order", "“didn't” comes before the subject"),
        ("The bed was [discomfortable>uncomfortable].", "negative-prefix", "“comfortable” starts with un-"),
        ("He was [unhonest>dishonest] with us.", "negative-prefix", "starts with dis-"),
        ("It is [unresponsible>irresponsible] to drive so fast.", "negative-prefix", "starts with ir-"),
        ("Last weekend[，>, ]I visited her.", "english-marks", "its own mark"),
        ("We bought apples[、>, ]pears and grapes.", "english-marks", "its own mark"),
        ("She lives here[。>. ]We like her.", "english-marks", "its own mark"),
        ("Do you like fruit[？>?]", "english-marks", "its own mark"),
        ("I live far from home, which [make>makes] me sad.", "agreement", "singular"),
        ("You [must>should] try the soup.", "modal-meaning", "advice"),
        ("The bus is cheaper than [use>using] a car.", "ing-as-noun", "two activities"),
        ("They help students [understanding>understand] the facts.", "base-form", "after “help”"),
        ("I like [very much this game>this game very much].", "word-place", "straight after “like”"),
        ("Swimming has [been always>always been] my sport.", "word-place", "after “has”"),
        ("This is the town in [what>which] I live.", "relative-pronoun", "“which”"),
        ("Ana and [me>I] called her name.", "pronoun-form", "the subject"),
        ("I would like to come[>,] too.", "comma-extra-information", "at the end"),
        ("I take the bus[>,] as petrol is dear.", "comma-extra-information", "adds a reason"),
        ("I have [much>a lot of] homework today.", "much-many", "questions and negatives"),
        ("A few minutes [after>later], we left.", "confused-words", "“later”"),
        ("The end of the film was very [sorry>sad].", "confused-words", "“not happy”"),
        ("Ask [a other>another] person.", "word-breaks", "one word"),
        ("[Now a day>Nowadays], we all drive.", "word-breaks", "one word"),
    ],
)
def test_one_error_gets_one_true_reason(marked, rule, phrase):
    (edit,) = explained(marked)
    assert (edit.rule, edit.code) == (rule, RULES[rule].code)
    assert phrase in edit.explanation


@pytest.mark.parametrize(
    ("marked", "rules"),
    [
        ("We [was happy because the weather were>were happy because the weather was] sunny.", ["agreement"] * 2),
        ("My [frend want>friend wants] a dog.", ["spelling", "agreement"]),
        ("Then [i has>I have] lunch.", ["capital-i", "agreement"]),
        ("We went [>to the ]beach.", ["preposition-place", "the-known"]),
    ],
)
def test_separate_errors_are_separate_corrections(marked, rules):
    assert [edit.rule for edit in explained(marked)] == rules


@pytest.mark.parametrize(
    ("marked", "code", "explanation"),
    [
        ("It was a [big>serious] mistake.", "WW", "Write “serious”, not “big”."),
        ("I bought [the stuff>clothes].", "WW", "Write “clothes”, not “the stuff”."),
        ("He gave [>Ana ]a book[ Ana>].", "WO", "Write “Ana a book”, not “a book Ana”."),
        # The correction is wrong, so no rule can give back what was written.
        ("My brother [likes>like] tennis.", "WF", "Write “like”, not “likes”."),
        ("I ate [an>a] apple.", "Art", "Write “a”, not “an”."),
    ],
)
def test_where_no_rule_fits_the_fix_stands_alone(marked, code, explanation):
    assert [(edit.rule, edit.code, edit.explanation) for edit in explained(marked)] == [(None, code, explanation)]


@pytest.mark.parametrize(
    ("marked", "error_type"),
    [
        ("My brother [like>likes] tennis.", "R:VERB:SVA"),
        ("She [don't>doesn't] know.", "R:VERB:SVA"),
        ("I want [>to ]go home.", "M:VERB:FORM"),
        ("I [buyed>bought] a hat.", "R:VERB:INFL"),
        ("I saw [the >]the dog.", "U:DET"),
        ("I left.[> ]Then it rained.", "R:ORTH"),
        ("Where [you do>do you] live?", "R:WO"),
    ],
)
def test_errant_types_stay(marked, error_type):
    assert [edit.type for edit in explained(marked)] == [error_type]


def test_a_missing_space_is_one_correction_beside_an_apostrophe_too():
    for marked in ("They [don'tknow>don't know] it.", "[I'mhappy>I'm happy] now.", "I [havea>have a] dog."):
        (edit,) = explained(marked)
        assert edit.replacement == MARK.search(marked)[2]


@pytest.mark.parametrize(
    ("marked", "false_claim"),
    [
        (
            "If we use social medias we can see people talking about their lifes or using drugs and drugs "
            "[makes>make] the person to lose more their mind.",
            "“we”",
        ),
        ("I am interested to [learn>learning] French.", "preposition"),
        ("She was eager to [start>starting] her job.", "preposition"),
        ("As a child I used to [get>getting] up early.", "preposition"),
        ("Please sit down [in>on] the sofa.", "“down”"),
        ("Than they may not like who you are[>,] then you are hurt.", "comes first"),
        ("It's so pretty if you see it from the sky[>,] even at night.", "comes first"),
        ("If we don't take it seriously how[>,] we are going to learn.", "comes first"),
        ("He said, “Go on. [you>You] can do it.”", "subject"),
        ("We are getting solutions [with>to] the problems.", "place"),
        ("I didn't [stoped>stop] there.", "spelt"),
    ],
)
def test_a_near_miss_is_not_given_a_false_reason(marked, false_claim):
    (edit,) = explained(marked)
    assert false_claim not in edit.explanation


def test_joined_edits_keep_the_lower_confidence_and_split_ones_their_own():
    text = "I enjoy to play chess. My frend want it."
    edits = [Edit(8, 11, "", confidence=0.9), Edit(11, 15, "playing", confidence=0.6)]
    edits.append(Edit(26, 36, "friend wants", confidence=0.7))
    assert [edit.confidence for edit in explain_edits(parse(text), edits)] == [0.6, 0.7, 0.7]


@pytest.mark.parametrize(
    ("text", "new", "confidence", "rule"),
    [
        ("We got up late.", "get", 0.9, "present-simple"),
        ("We got up late.", "get", 0.45, None),
        ("He get up late.", "gets", 0.45, "agreement"),
        ("We gto up late.", "got", 0.45, "spelling"),
    ],
)
def test_a_doubtful_fix_gets_a_reason_only_if_the_text_proves_it(text, new, confidence, rule):
    (edit,) = explain_edits(parse(text), [Edit(3, 6, new, confidence=confidence)])
    assert edit.rule == rule
    assert (":" in edit.explanation) == (rule is not None)


PARTS = "the|a|cat|cats|'s|go|went|is|I|He|to|of|and|,|.|?|-|don't|more|big|very|\n|  |😀|é|’|12|\u200b".split("|")
TEXTS = st.lists(st.tuples(st.sampled_from(PARTS), st.sampled_from([" ", " ", " ", ""])), max_size=8).map(
    lambda parts: "".join(map("".join, parts))
)


@pytest.mark.slow
@settings(max_examples=200, derandomize=True, deadline=None)
@given(TEXTS, TEXTS, st.lists(st.integers(0, 30), min_size=4, max_size=4))
def test_any_changes_give_the_same_text_and_one_line_each(text, other, cuts):
    a, b, c, d = sorted(min(cut, len(text)) for cut in cuts)
    given_edits = [Edit(a, b, other[:3]), Edit(c, d, other[3:9])]
    for edits, wanted in (
        (explain(text, other), other),
        (explain_edits(parse(text), given_edits), apply_edits(text, given_edits)),
    ):
        assert apply_edits(text, edits) == wanted
        for edit in edits:
            assert re.fullmatch(r"[MRU](:[A-Z]+)+", edit.type)
            assert edit.code in CODES
            assert re.fullmatch(r"[A-Z].+\.", edit.explanation)
            assert "None" not in edit.explanation
            assert "“”" not in edit.explanation


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(HubmodelsError, match="limit"):
        explain("word " * 30_000, "word")


def test_the_command_writes_a_line_for_each_line(monkeypatch, capsys):
    pairs = "\ufeffHe go home.\tHe goes home. \r\n\r\nFine.\tFine.\t\r\n  \r\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(pairs.encode())))
    assert main(["explain"]) == 0
    first, empty, same = map(json.loads, capsys.readouterr().out.splitlines())
    (edit,) = first["edits"]
    assert [edit[key] for key in ("start", "end", "replacement", "rule", "code")] == [3, 5, "goes", "agreement", "Agr"]
    assert empty["edits"] == same["edits"] == []


@pytest.mark.parametrize(("line", "cause"), [("a;b", "Line 2 has no tab"), ("a\tb\tc", "Line 2 has 3 columns")])
def test_the_command_names_a_bad_line_and_writes_nothing(tmp_path, capsys, line, cause):
    (tmp_path / "pairs.tsv").write_text(f"a\tb\n{line}\n")
    assert main(["explain", str(tmp_path / "pairs.tsv")]) == 1
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out


def test_two_verbs_are_two_corrections_though_one_becomes_the_other():
    text = "My kids was very sad because the pool is closed."
    edits = explain_edits(parse(text), [Edit(8, 11, "were"), Edit(38, 40, "was")])
    assert [text[edit.start : edit.end] for edit in edits] == ["was", "is"]


def test_a_mark_is_never_said_to_follow_a_word_that_is_removed():
    found = explained("In my town[ is>][>,] there [>are ]not many parks.")
    assert any(edit.explanation.startswith("Add a comma after “town”") for edit in found)
