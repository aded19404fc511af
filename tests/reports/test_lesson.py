import hashlib
from dataclasses import replace

import docx
import lxml.html
import pytest

from hubmodels.assessment.records import Comment
from hubmodels.reports.lesson import Lesson
from hubmodels.reports.options import SheetOptions
from hubmodels.reports.practice import BANK, Exercise
from hubmodels.rules import RULES
from tests.reports.essays import essay

CLASS = [
    essay(
        "My brother [like|likes|agreement] loud [musik|music|spelling]. She is [|a |article-singular]nurse.",
        name="Ana Ruiz",
    ),
    essay("The shop [open|opens|agreement] at nine. It [sell|sells|agreement] fresh bread.", name="Bo Chen"),
    essay(
        "Our dog [sleep|sleeps|agreement] all day. " + "We saw two [bird|birds|plural-after-quantity]. " * 9,
        name="Cy Diaz",
    ),
]


def stages(*records, **choices):
    lesson = Lesson()
    for record in records:
        lesson.add(record)
    return lesson.plan(SheetOptions(**choices)).stages


def items(*records, **choices):
    return [item for stage in stages(*records, **choices) for item in stage.items]


def own_items(*records, **choices):
    return [item for item in items(*records, **choices) if not item.is_made_up]


def key(item):
    return item.before + item.right + item.after


def test_rules_are_ranked_by_students_not_by_errors_and_name_who_needs_them(tmp_path, write):
    write(CLASS, tmp_path)
    report = lxml.html.parse(tmp_path / "class-report.html")
    assert report.xpath("//h3/text()")[:2] == [
        "Agr: Subject and verb agree (3 students)",
        "Num: Plurals after numbers and many (1 student)",
    ]
    assert "Who needs it: Bo Chen ×2, Ana Ruiz, Cy Diaz" in report.xpath("//p/text()")


@pytest.mark.parametrize(("focus", "rules"), [((), 3), (("Agr", "Art"), 2), (("Sp",), 1)])
def test_it_fills_45_minutes_from_an_opener_to_writing(focus, rules):
    plan = stages(*CLASS, focus=focus)
    assert sum(stage.minutes for stage in plan) == 45
    assert [len(stage.items) for stage in plan] == [rules, *[3, 4] * rules, 0, 0, 0]
    assert [stage.title for stage in (plan[0], *plan[-3:])] == ["Warm up", "Write", "Check", "Your own text"]
    taught = [rule for stage in plan for rule in RULES.values() if rule.title == stage.title]
    assert plan[-3].notes[-rules:] == [BANK[rule.id].task for rule in taught]


def test_a_grammar_need_of_a_few_comes_before_everyones_spelling_and_commas():
    slips = "It is [realy|really|double-letters] [nise|nice|spelling][ ,|,|spaces] [i|I|capital-i] think. " * 3
    grammar = "You must [to ||no-to]see it. We [goed|went|irregular-verb] there."
    records = [essay(slips + (grammar if number < 4 else ""), name=f"S{number}") for number in range(14)]
    titles = {stage.title for stage in stages(*records)}
    assert {rule for rule in RULES if RULES[rule].title in titles} == {"no-to", "irregular-verb", "capital-i"}


def test_an_item_has_one_error_and_is_otherwise_corrected():
    assert [(item.prompt, key(item)) for item in own_items(CLASS[0], focus=("Agr",))] == [
        ("My brother like loud music.", "My brother likes loud music.")
    ]


def test_edits_that_need_each_other_are_one_items_error():
    (item,) = own_items(essay("I would like [that ||verb-to|1]you [|to |VF|1]help me."))
    assert (item.prompt, key(item)) == ("I would like that you help me.", "I would like you to help me.")


def test_no_item_is_anothers_key():
    keys = list(map(key, items(*CLASS)))
    assert len(keys) == len(set(keys)) == 24
    assert len(own_items(*CLASS)) == 6


@pytest.mark.parametrize(
    "text",
    [
        "My friend Lucy [like|likes|agreement] music.",
        "Mark [like|likes|agreement] loud music.",
        "My friend [lucy|Lucy|capital-names] likes music.",
        "My friend Generic_Name [like|likes|agreement] music.",
        "My brother [like|likes|agreement] the [musics|?|uncountable].",
        "My brother [like|likes|agreement] musik a lot.",
        "My brother [like|likes|agreement] that shit.",
        "It [is|was|past-simple] very bad.",
        "We saw [|the |the-known]dogs there.",
    ],
)
def test_a_sentence_with_a_name_a_second_error_or_none_to_see_gives_way_to_made_up_ones(text):
    assert own_items(essay(text)) == []
    assert len(items(essay(text))) >= 8


def test_a_past_tense_is_an_item_if_the_sentence_says_when():
    assert len(own_items(essay("We [walk|walked|past-simple] there last night."))) == 1


def test_a_key_must_have_read_back_as_right():
    record = essay("My brother [like|likes|agreement] loud music.")
    (sentence,) = record.sentences
    assert len(own_items(replace(record, sentences=[replace(sentence, confidence=0.99)]))) == 1
    for doubted in ([], [replace(sentence, state="unfinished")], [replace(sentence, confidence=0.6)]):
        assert own_items(replace(record, sentences=doubted)) == []
    assert own_items(replace(record, comments=[Comment(16, 20, "Another word?")])) == []


@pytest.mark.parametrize(
    ("question", "answer", "gap"),
    [
        ("She is good nurse.", "She is a good nurse.", ("good", "a good")),
        ("We discussed about the plan.", "We discussed the plan.", ("about the", "the")),
        ("However we stayed.", "However, we stayed.", ("However", "However,")),
        ("We have two cat.", "We have two cats.", ("cat", "cats")),
        ("We found it it was small.", "We found it. It was small.", ("it it", "it. It")),
        ("I like tea , but not milk.", "I like tea, but not milk.", ("tea ,", "tea,")),
    ],
)
def test_a_gap_holds_whole_words(question, answer, gap):
    exercise = Exercise.between(question, answer)
    assert (exercise.wrong, exercise.right) == gap
    assert (exercise.question, exercise.answer) == (question, answer)


def test_an_unticked_item_stays_unticked_when_its_corrections_change():
    (item,) = own_items(essay("My brother [like|likes|agreement] loud musics."))
    changed = essay("My brother [like|loves|agreement] loud [musics|music|uncountable].")
    assert [found.is_left_out for found in own_items(changed, left_out=(item.id,))] == [True]
    stored_by_the_release = hashlib.sha256(b"Our dog sleep all day.|Our dog sleeps all day.").hexdigest()[:6]
    assert [key(i) for i in items(*CLASS, left_out=(stored_by_the_release,)) if i.is_left_out] == [
        "Our dog sleeps all day."
    ]


def test_the_word_file_and_unticking(tmp_path, write):
    first = own_items(*CLASS)[0]
    write(CLASS, tmp_path / "all")
    write(CLASS, tmp_path / "some", options=SheetOptions(left_out=(first.id,)))
    whole, fewer = (
        "\n".join(paragraph.text for paragraph in docx.Document(tmp_path / name / "lesson.docx").paragraphs)
        for name in ("all", "some")
    )
    handout, _, teachers = whole.partition("For the teacher: 45 minutes")
    assert all(item.prompt in handout and key(item) in teachers for item in items(*CLASS))
    assert first.prompt not in fewer
    assert [item for item in items(*CLASS) if key(item) not in fewer] == [first]
    assert len(fewer.splitlines()) == len(whole.splitlines()) - 2
    assert not any(name in whole for name in ("Ana", "Chen", "Diaz"))
