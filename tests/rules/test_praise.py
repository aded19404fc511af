import pytest

from hubmodels.assessment.records import Assessment, Comment, Level
from hubmodels.assessment.strengths import strengths
from hubmodels.rules import RULES
from hubmodels.rules.praise import praise, structures_in
from hubmodels.text.edits import Edit, Flag, SentenceState
from hubmodels.text.parsing import parse


def quoted(text, marks=(), state=None):
    sentences = [SentenceState(0, len(text), state)] if state else []
    found = praise(text, structures_in(parse(text)), marks, sentences)
    assert all(item.rule in RULES for item in found)
    return [(item.name, text[item.start : item.end]) for item in found]


@pytest.mark.parametrize(
    ("text", "structure", "words"),
    [
        ("Sadly, I've never seen the sea.", "the present perfect", "I've never seen"),
        ("If it rains, we will stay inside.", "“if” with “will”", "If it rains, we will stay"),
        ("If I had more time, I would read.", "“if” with “would”", "If I had more time, I would read"),
        ("Trains are cheaper than planes.", "a comparison with “than”", "are cheaper than"),
        ("We walked instead of driving.", "-ing after a preposition", "instead of driving"),
        ("I admire people who help others.", "“who” to say more about a person", "people who help"),
        ("Phones should be allowed in class.", "the passive", "should be allowed"),
        ("Yesterday we bought a lamp.", "an irregular verb in the past", "we bought"),
        ("I like maths because it is very easy.", "“because” to give a reason", "because it is very easy"),
        ("Last week we visited Rome.", "the past simple for a finished time", "Last week we visited"),
        ("She wants to travel.", "“to” before a second verb", "She wants to travel"),
        ("I would like to visit Peru.", "“would like” or “would love” for a wish", "I would like to visit"),
        ("Could you send me the bill?", "“would” or “could” to be polite", "Could you send me"),
        ("We play on Monday.", "“on” to say when", "on Monday"),
        ("I have an old dog.", "an adjective before its noun", "an old dog"),
        ("I am 15 years old.", "“be” to give an age", "I am 15 years old"),
    ],
)
def test_a_structure_is_named_and_quoted(text, structure, words):
    assert (structure, words) in quoted(text)


@pytest.mark.parametrize(
    "text",
    [
        "She have never seen the sea.",
        "Ive never seen the sea.",
        "Well, i have never seen the sea.",
        "I have never saw the sea.",
        "If it rain, we will stay inside.",
        "Trains are more cheap than planes.",
        "Trains are more cheaper than planes.",
        "I admire people who helps others.",
        "It is one of the best city.",
        "It is depend on the weather.",
        "We walked instead of driveing.",
        "Because it is easy.",
        "She want to travel.",
        "We play on monday.",
        "I have a old dog.",
        "It is a good advice.",
        "I got many informations.",
        "He don't like it.",
        "You can swimming.",
    ],
)
def test_wrong_english_is_not_praised_even_when_nothing_marked_it(text):
    assert quoted(text) == []


def test_a_beginner_with_no_structure_right_is_praised_for_a_word():
    text = "My familly go restaurant yesterday. Chicken is delisious, restorant big."
    edits = [Edit(3, 10, "family"), Edit(47, 56, "delicious"), Edit(58, 67, "restaurant")]
    (remark,) = strengths(Assessment("a", text, edits=edits))
    assert (remark.text, text[slice(*remark.spans[0])]) == ("Good spelling of a long word", "yesterday")


@pytest.mark.parametrize(
    ("level", "text", "expected"),
    [
        ("A2", "I have an old dog. We walk instead of driving.", ["instead of driving", "an old dog"]),
        ("B2", "I have an old dog. We walk instead of driving.", ["instead of driving"]),
        ("B2", "I have an old dog. We can swim.", ["We can swim"]),
    ],
)
def test_a_stronger_writer_is_praised_for_a_beginners_structure_only_as_a_last_resort(level, text, expected):
    found = strengths(Assessment("a", text, cefr=Level(level, {level: 1.0})))
    assert [text[slice(*remark.spans[0])] for remark in found] == expected


def test_the_same_words_are_not_praised_twice():
    assert [remark.spans for remark in strengths(Assessment("a", "I always want to learn."))] == [[[0, 22]]]


def test_words_that_the_teacher_commented_on_are_not_praised():
    assert strengths(Assessment("a", "I have an old dog."))
    assert not strengths(Assessment("a", "I have an old dog.", comments=[Comment(7, 17, "Say more.")]))


def test_nothing_is_praised_near_a_mark_or_under_a_broken_rule():
    text = "Trains are cheaper than plane. They are clean and quiet and more faster."
    assert quoted(text, [Edit(60, 65, "", rule="spelling")])
    assert not quoted(text, [Flag(24, 29, "R:NOUN:NUM", "")])
    assert not quoted(text, [Edit(60, 65, "", rule="comparing")])


@pytest.mark.parametrize("text", ["I going to school.", "I am sad because I it.", "I came because we to see him."])
def test_a_structure_that_lacks_its_verb_is_not_praised(text):
    assert not {found.rule for found in praise(text, structures_in(parse(text)), [])} & {"verb-ing", "fragment"}


@pytest.mark.parametrize(
    ("text", "structure", "words"),
    [
        ("Although the hotel was old, we slept well.", "“although” to show a contrast", "Although the hotel was old"),
        ("It is not only cheap but also fast.", "“not only” with “but also”", "not only cheap but also fast"),
        ("When we arrived, the film had started.", "the past perfect", "the film had started"),
        ("I saw a house which had no roof.", "a clause with “which” to add information", "house which had no roof"),
        ("I would be glad if you could help.", "“if” to give a condition", "if you could help"),
        ("We ran in order to catch the bus.", "“in order to” for a purpose", "in order to catch the bus"),
        ("However, nobody came.", "“However” to link two sentences", "However, nobody came"),
    ],
)
def test_a_clause_is_praised_first_but_only_in_a_sentence_that_reads_as_right(text, structure, words):
    assert quoted(text, state="clean")[0] == (structure, words)
    assert (structure, words) not in quoted(text, state="unfinished") + quoted(text)


def test_in_an_unfinished_sentence_a_form_may_be_praised_but_not_a_choice_of_tense():
    text = "I have never had an old dog."
    assert [words for _, words in quoted(text, state="clean")] == ["I have never had", "an old dog"]
    assert [words for _, words in quoted(text, state="unfinished")] == ["an old dog"]
