import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubmodels.assessment.carrying_over import carried_over
from hubmodels.assessment.drafts import revision
from hubmodels.assessment.records import FATES, Assessment
from hubmodels.text.edits import Edit, Flag, SentenceState, apply_edits
from hubmodels.text.sentences import sentence_spans


def draft(marked, state=None):
    """From "He [go|goes|Agr] home". The replacement "?" makes a flag, and the code "teacher" a teacher's mark."""
    text = ""
    record = Assessment("a", "")
    for index, piece in enumerate(re.split(r"\[(.*?)\]", marked)):
        if index % 2:
            piece, right, code = [*piece.split("|"), "WW"][:3]
            span = len(text), len(text) + len(piece)
            if right == "?":
                record.flags.append(Flag(*span, "", "", code=code, by_teacher=code == "teacher"))
            else:
                record.edits.append(Edit(*span, right, code=code, by_teacher=code == "teacher"))
        text += piece
    for span in sentence_spans(text):
        sentence = SentenceState(*span, "clean")
        own = "unfinished" if any(map(sentence.holds, record.flags)) else "clean"
        own = "mended" if own == "clean" and any(map(sentence.holds, record.edits)) else own
        record.sentences.append(replace(sentence, state=state or own))
    return replace(record, text=text, corrected=apply_edits(text, record.edits))


def compared(first, second):
    return revision(first, carried_over(first, second))


def fates(first, second, state=None):
    found = compared(draft(first), draft(second, state))
    return {fate: [mark.replacement for mark in some] for fate in FATES if (some := getattr(found, fate))}


def marks(record):
    return [(record.text[m.start : m.end], getattr(m, "replacement", None), m.by_teacher) for m in record.marked_places]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("He [go|goes] to school.", "He goes to school."),
        ("He [go|goes|Agr] to school.", "He went to school."),
        ("I [has|have] it.", "I have it."),
        ("She is [|a ]doctor in Lima.", "She is a doctor in Lima."),
        ("We discussed [about |]the plan.", "We discussed the plan."),
        ("We played after school[|.]", "We played after school."),
        ("I like tea[ ,|,|P] but not coffee.", "I like tea, but not coffee."),
        ("I like [football.it|football. It] is fun.", "I like football. It is fun."),
        ("[However|However,] we stayed at home.", "However, we stayed at home."),
        ("[i|I|Cap] like it here.", "I like it here."),
        ("I [go always|always go] by bus.", "I always go by bus."),
        ("We found the [hotel it|hotel. It] was very small.", "We found the hotel. It was very small."),
        ("We found the [hotel it|hotel. It] was very small.", "We found the hotel.\n\nIt was very small."),
        ("I stayed at home[. Because| because] I was ill.", "I stayed at home because I was ill."),
        ("The student [go|goes|Agr] to school.", "The students go to school."),
        ("My wife [she|?|Pron] is angry.", "My wife is angry."),
        ("My [wife she|wife|Extra] is angry.", "My wife is angry."),
        ("Then [she |]she left the room.", "Then she left the room."),
        ("My [scool|?|Sp] is near the park.", "My school is near the park."),
        ("He [go|goes] to school.", "Every morning he goes to school with his best friend."),
    ],
)
def test_a_mended_place_is_fixed(first, second):
    assert list(fates(f"It is Monday.\n{first}", f"It is Monday.\n{second}")) == ["fixed"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("He [go|goes] to school. It is far.", "It is far."),
        ("He [go|goes] to school. It is far.", "It is far. We swim every day."),
        ("It is far, and he [go|goes] there by bus.", "It is far."),
        ("I like my [beatiful|beautiful|Sp] town.", "I like my town."),
        ("He [go|goes] to school.", ""),
    ],
)
def test_deleting_is_not_fixing(first, second):
    assert list(fates(first, second)) == ["removed"]


def test_a_deleted_sentence_does_not_borrow_its_neighbours_fix():
    assert fates("He [go|A] to the big school. He [go|goes] to the big park.", "He goes to the big park.") == {
        "fixed": ["goes"],
        "removed": ["A"],
    }


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("He [go|goes] to school.", "He [going|goes] to school."),
        ("He [go|goes] to school.", "He go to school."),
        ("He go to school.", "He [go|goes] to school."),
        ("He go to the old school.", "He [go|goes] to the old school by bus."),
        ("I asked, but he not [come|came].", "I asked, but he [not came|did not come]."),
        ("He [go|goes] to the old school.", "He go to the old school by bus."),
        ("My [scool|school|Sp] is near.", "My new scool is near."),
        ("She is [|a ]doctor in Lima.", "She is [|a ]doctor in Cusco."),
    ],
)
def test_an_error_that_stays_is_remaining_even_if_only_one_draft_marks_it(first, second):
    assert list(fates(first, second, "unfinished")) == ["remaining"]


def test_neighbouring_marks_have_their_own_fates():
    first = "He [go|goes|Agr] [|to |Prep]school [evry|every|Sp] day."
    second = "He goes school [evry|every|Sp] day. It [are|is] far."
    assert fates(first, second) == {"fixed": ["goes"], "remaining": ["to ", "every"], "new": ["is"]}


@pytest.mark.parametrize(
    ("first", "second", "state"),
    [
        # The corrector has missed each of these.
        ("I asked, but he not [come|?].", "I asked, but he not came.", "unfinished"),
        ("I wait [|for ]your answer.", "I wait under your answer.", "unfinished"),
        ("My sister [want|wants|Agr] a cat.", "My sister wanting a cat.", "clean"),
        ("It was a [big|serious] mistake.", "It was a tall mistake.", "clean"),
    ],
)
def test_a_students_own_attempt_is_not_ticked_unless_it_was_checked(first, second, state):
    assert list(fates(first, second, state)) == ["changed"]


def test_a_fix_that_brings_a_new_error_beside_it_is_not_ticked():
    found = fates("He gave us wrong [informations|information].", "He gave us [a |]wrong information.")
    assert found == {"changed": ["information"], "new": [""]}


def test_doubtful_advice_is_ticked_only_if_the_sentence_then_reads_right():
    first = draft("He [go|went] to school.")
    first.edits[0] = replace(first.edits[0], confidence=0.6)
    assert not compared(first, draft("He went to school.", "unfinished")).fixed
    assert compared(first, draft("He went to school.")).fixed


def test_edits_that_need_each_other_are_ticked_once_and_only_together():
    first = draft("I would like [that |]you [|to ]pay me back.")
    first.edits = [replace(edit, group=0) for edit in first.edits]
    (fixed,) = compared(first, draft("I would like you to pay me back.")).fixed
    assert fixed.now == "would like you to pay me"
    half = compared(first, draft("I would like you pay me back.", "unfinished"))
    assert not half.fixed
    assert [mark.replacement for mark in half.remaining] == ["to "]


def test_the_teachers_marks_come_back_where_the_words_still_stand():
    first = draft("It is [nice|?|teacher] here. We had a [big|heavy|teacher] rain. I [did|made|teacher] a cake.")
    later = carried_over(first, draft("Hello. I made a cake. We had a [big|large] rain. It is nice here."))
    assert marks(later) == [("big", "heavy", True), ("nice", None, True)]
    assert later.corrected == "Hello. I made a cake. We had a heavy rain. It is nice here."
    assert [sentence.state for sentence in later.sentences] == ["clean", "clean", "mended", "unfinished"]
    found = revision(first, later)
    assert (len(found.fixed), len(found.remaining), len(found.new)) == (1, 2, 0)


def test_the_teachers_own_wording_is_not_corrected():
    assert not marks(carried_over(draft("The team [be|are|teacher] ready."), draft("The team [are|is] ready.")))


def test_a_rejected_mark_is_not_made_again_unless_its_place_has_changed():
    first = draft("The team [are|is|Agr] ready. The staff [are|is|Agr] kind. She [go|goes|Agr] home.")
    rejected = first.edits[:2]
    first.edits = first.edits[2:]
    second = draft("Today is fine. The team [are|is|Agr] ready. The teacher [are|is|Agr] kind. She [go|goes|Agr] home.")
    later = carried_over(first, second, rejected)
    assert later.corrected == "Today is fine. The team are ready. The teacher is kind. She goes home."


def test_a_mark_that_the_teacher_takes_off_the_second_draft_is_not_counted():
    found = revision(draft("The team [are|is] ready."), draft("The team are ready."))
    assert not any(getattr(found, fate) for fate in FATES)


def test_a_fix_is_quoted_from_both_drafts_without_another_error():
    (fixed,) = revision(draft("My sister [want|wants] [a|an] egg."), draft("My sister wants [a|an] egg.")).fixed
    assert (fixed.was, fixed.now) == ("My sister want", "My sister wants")


SENTENCES = [
    "My brother [like|likes|Agr] loud music.",
    "We [buyed|bought|VF] a tent last year.",
    "There is [|a |Art]river behind the farm.",
    "[i|I|Cap] never swim in [the ||Art]winter.",
    "They talked for hours[ ,|,|P] then slept.",
    "Nobody knew the answer.",
    "My brother [like|likes|Agr] cold soup.",
    "The [wether|weather|Sp] was bad, so the [childs|children|Num] stayed in.",
]


@settings(deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["keep", "fix", "cut"]), min_size=8, max_size=8), st.integers(0, 99))
def test_fates_follow_what_the_student_did_in_any_order(actions, seed):
    done = list(zip(SENTENCES, actions, strict=True))
    second = [s if action == "keep" else draft(s).corrected for s, action in done if action != "cut"]
    random.Random(seed).shuffle(second)
    later = draft("\n\n".join(second))
    found = revision(draft(" ".join(SENTENCES)), later)
    expected = [sum(s.count("[") for s, action in done if action == wanted) for wanted in ("fix", "keep", "cut")]
    assert [len(found.fixed), len(found.remaining), len(found.removed), len(found.new)] == [*expected, 0]
    assert [(m.start, m.end) for m in found.remaining] == [(m.start, m.end) for m in later.marked_places]


@settings(deadline=None, derandomize=True)
@given(*[st.text(" \n.,ab", max_size=40)] * 2, st.data())
def test_any_marks_on_any_texts_get_a_fate(first, second, data):
    start = data.draw(st.integers(0, len(first)))
    edit = Edit(start, data.draw(st.integers(start, len(first))), data.draw(st.sampled_from(["", "a", ". B"])))
    earlier = Assessment("a", first, edits=[replace(edit, by_teacher=data.draw(st.booleans()))])
    later = carried_over(earlier, Assessment("a", second))
    found = revision(earlier, later)
    assert sum(len(getattr(found, fate)) for fate in FATES) == 1
    assert all(0 <= mark.start <= mark.end <= len(second) for mark in later.marked_places)
