"""Templates, cover blocks and copies."""

import random
from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest

from hubmodels.assessment.comparisons import SHARED_WITH_CLASS, with_comparisons
from hubmodels.assessment.records import Assessment
from hubmodels.assessment.templates import leave_template_alone, shared_passages
from hubmodels.documents import Document
from hubmodels.text.edits import Edit, apply_edits

TASK = "Imagine that a friend like you want to visit. He like old towns.\nWrite 100 words.\nYour answer:"
WORDS = (
    "the a my we and to of in is was have go see like town river park friend school house day good old small".split()
)


def essay(seed, sentences=5):
    rng = random.Random(seed)
    return " ".join(" ".join(rng.choices(WORDS, k=10)).capitalize() + "." for _ in range(sentences))


def compared(texts, prompt=None):
    documents = [Document(name, text, name="Ana Ruiz") for name, text in texts.items()]
    return with_comparisons(documents, prompt, lambda: SimpleNamespace(embed=lambda text: np.ones(1)))


def own(texts, prompt=None):
    return [document.own_text.strip() for document in compared(dict(zip("abcdefgh", texts, strict=False)), prompt)]


@pytest.mark.parametrize("task", [TASK, TASK.replace(". He", ".\nHe").upper(), f"1. {TASK}", TASK.split("\n")[0]])
@pytest.mark.parametrize("joint", ["\n\n", "\r\n", " "])
def test_the_prompt_is_set_aside(task, joint):
    (document,) = compared({"a": task + joint + essay(1)}, TASK)
    assert (document.own_text.strip(), document.notes) == (essay(1), ())


def test_text_that_most_of_the_class_has_is_the_task_only_once_the_teacher_says_so():
    closing = "Now check your work for spelling before you hand it in."
    texts = {name: f"{TASK}\n\n{essay(n)}\n\n{closing}" for n, name in enumerate("abc")} | {"d": essay(9)}
    documents = compared(texts)
    assert [document.own_text for document in documents] == list(texts.values())
    assert [any(SHARED_WITH_CLASS in note for note in d.notes) for d in documents] == [True, True, True, False]
    passages = shared_passages(documents, None)
    assert passages == [(TASK, 3), (closing, 3)]
    prompt = "\n\n".join(passage.text for passage in passages)
    confirmed = compared(texts, prompt)
    assert [(d.own_text.strip(), d.notes) for d in confirmed] == [(essay(n), ()) for n in (0, 1, 2, 9)]
    assert shared_passages(confirmed, prompt) == []


def test_three_of_five_who_copy_are_marked_and_warned():
    texts = {name: f"{essay(20, 8)} {essay(n, 2)}" for n, name in enumerate("abc")} | {"d": essay(8), "e": essay(9)}
    documents = compared(texts)
    assert [document.set_aside for document in documents] == [()] * 5
    assert ["near-duplicate" in " ".join(document.notes) for document in documents] == [True] * 3 + [False] * 2


def test_a_formula_that_the_class_was_taught_is_no_copy():
    texts = {name: f"{essay(n)}\nI look forward to hearing from you soon." for n, name in enumerate("abcd")}
    assert [document.notes for document in compared(texts)] == [()] * 4


@pytest.mark.parametrize(
    ("texts", "prompt"),
    [
        ([f"Dear Sir or Madam,\n{essay(n)}\nYours faithfully," for n in range(5)], None),
        ([essay(1)] * 5, None),
        ([f"{essay(1)} It is number {n}." for n in range(5)], None),
        ([f"{TASK}\n{essay(n)}" if n < 3 else essay(n) for n in range(7)], None),
        ([f"{essay(1)} He like old towns. {essay(2)}"], TASK),
        ([f"Old towns\n{essay(1)}"], TASK),
        (
            [
                f"3 May 2026\nDear Sam,\n{essay(1)}",
                f"Teacher\n{essay(2)}",
                f"My name is Ana.\nClass is fun.\n{essay(3)}",
            ],
            None,
        ),
    ],
    ids=["greeting", "copies", "versions", "minority", "quotation", "title", "openings"],
)
def test_a_students_own_words_stay(texts, prompt):
    assert own(texts, prompt) == texts


@pytest.mark.parametrize(
    "cover",
    [
        "Name: Ana Ruiz\nDate: 3 May 2026\nWord count: 152",
        "Ana Ruiz\n\n03/05/2026\n\n152 words",
        "Bo Li\nMs Lee\nEnglish 101\nMay 3rd, 2026",
        "Name\n\nBo Li\n\nWord count\n\n152",
        "Name: Bo Li\tClass: 9B\tDate: ________",
        "Ruiz, Ana",
    ],
)
def test_a_cover_block_is_set_aside(cover):
    assert own([f"{cover}\n\nMy town\n\n{essay(1)}\n\n(152 words)\n"]) == [f"My town\n\n{essay(1)}"]


@pytest.mark.parametrize(
    "dialogue",
    [
        "Teacher: Good morning\nStudent: Hello\nTeacher: Where is you homework?\nStudent: I forgetted it.",
        "At school\n\nTeacher: Why you are late?\nAna: The bus not come.",
        "Student: I am sorry.\nDoctor: Sit down, please.",
    ],
)
def test_a_dialogue_is_no_cover_block(dialogue):
    assert own([dialogue, f"Name: Bo Li\n{dialogue}"]) == [dialogue, dialogue]


@pytest.mark.parametrize(
    "references",
    [
        "References\nLee, A. (2019). The ports of Spain. Harbour Press.\nWHO (n.d.). Clean water.",
        "WORKS CITED:\r\n\r\nLee, Ana. The Ports of Spain. Harbour Press, 2019.",
        "## Sources\n- https://example.org/ports\n- The town's site, www.example.org",
        "Bibliography\n[1] A. Lee, The ports of Spain and how\nthey grew\n[2] B. Li, Boats and the men who\nbuilt them",
    ],
)
def test_a_reference_list_is_set_aside(references):
    assert own([f"{essay(1)}\n\n{references}\n"]) == [essay(1)]


@pytest.mark.parametrize(
    "section",
    [
        "Sources\nMost of our power come from coal. In 2019, we built a dam.",
        "References\nMy last employer can tell you about me.",
    ],
)
def test_a_heading_over_the_students_own_words_is_no_reference_list(section):
    assert own([f"{essay(1)}\n\n{section}"]) == [f"{essay(1)}\n\n{section}"]


@pytest.mark.parametrize(
    ("frame", "is_cited"),
    [
        ('He found that "{}" (Lee, 2019, p. 4).', True),
        ("It is said that “{}.” (Lee 45)", True),
        ("One study says ‘{}’ [3].", True),
        ('Lee (2019) says, "It is so. {}."', True),
        ('According to the BBC, "{}".', True),
        ('As Mark Twain said, "{}."', True),
        ('"{}" - Mark Twain', True),
        ("Lee is clear:\n\n{}. (Lee, 2019)\n", True),
        ('Tom said, "{}."', False),
        ('She writes "{}" (I was sad).', False),
        ('Lee (2019) is right. I told him, "{}."', False),
        ('"One" (Lee, 2019), but {} and "two" (Lee, 2019).', False),
    ],
)
def test_a_cited_quotation_is_never_corrected(frame, is_cited):
    text = "I has read it.\n" + frame.format("it don't matter")
    edits = [Edit(2, 5, "have", "", ""), Edit(text.index("don't"), text.index(" matter"), "doesn't", "", "")]
    record = Assessment("a", text, edits=edits, corrected=apply_edits(text, edits))
    leave_template_alone(record)
    assert record.edits == (edits[:1] if is_cited else edits)
    assert record.corrected == apply_edits(text, record.edits)


def test_a_files_name_is_a_cover_only_if_it_is_a_persons():
    documents = [Document(name, f"{name}\n{essay(n)}") for n, name in enumerate(["Bo Ruiz", "My Summer Holyday"])]
    assert [document.set_aside for document in with_comparisons(documents, None, None)] == [((0, 7),), ()]


def test_a_template_with_no_answer_gets_no_marks():
    (document,) = compared({"a": f"Name: Bo Li\n{TASK}"}, TASK)
    assert "Nothing was written" in document.problem


@pytest.mark.slow
def test_what_is_set_aside_is_neither_scored_nor_corrected(fake_assessor):
    body, head = f"She like it. {essay(1)}", f"Name: i becouse\n{TASK}\n\n"
    whole, alone = fake_assessor.assess(compared({"whole": head + body}, TASK) + compared({"alone": body}))
    assert (whole.cefr, whole.scores, whole.warnings) == (alone.cefr, alone.scores, alone.warnings)
    assert (whole.text, whole.corrected) == (head + body, head + alone.corrected)
    assert min(place.start for place in whole.marked_places) >= len(head)


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_an_essay_inside_a_longer_one_is_found_in_any_order(order):
    texts = [("short", essay(1)), ("long", f"{essay(2, 20)} {essay(1)}"), ("other", essay(3))]
    notes = {document.id: document.notes for document in compared(dict(texts[place] for place in order))}
    cause = "The text is a near-duplicate of another: {}."
    assert notes == {"short": (cause.format("long"),), "long": (cause.format("short"),), "other": ()}


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_shared_text_counts_for_all_who_use_it(order):
    texts = [("a", f"{essay(2, 20)} {essay(1)}"), ("b", essay(1)), ("c", f"{essay(1)} {essay(3, 1)}")]
    notes = {d.id: d.notes[0].partition(": ")[2] for d in compared(dict(texts[place] for place in order))}
    assert notes == {"a": "b, c.", "b": "a, c.", "c": "a, b."}


def test_a_whole_year_with_one_text_is_warned():
    assert all("near-duplicate" in d.notes[0] for d in compared({str(n): essay(1) for n in range(200)}))
