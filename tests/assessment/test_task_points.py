import pytest

from hubmodels.assessment.general_points import wording_for
from hubmodels.assessment.records import Assessment, TaskPoint
from hubmodels.assessment.task_points import weighed
from hubmodels.assessment.task_wording import listed_points, question_for


@pytest.mark.parametrize(
    ("point", "question"),
    [
        ("Say when you can travel.", "Does the writer say when they can travel?"),
        ("You should ask for your money back", "Does the writer ask for their money back?"),
        ("Explains why it matters to you", "Does the writer explain why it matters to them?"),
        ("why you are writing", "Does the writer say why they are writing?"),
        ("Where did you go?", 'Does the writer answer the question "Where did you go?"'),
        ("the cost of your trip", "Does the writer mention the cost of their trip?"),
    ],
)
def test_a_point_becomes_a_question(point, question):
    assert question_for(point) == question


@pytest.mark.parametrize(
    ("prompt", "points"),
    [
        (
            "In your letter:\n• say when\n•explain why\n- Write 140-190 words.\n- Use a formal style",
            ("say when", "explain why"),
        ),
        ("Notes\n1. transport\n2) rivers\n3. ........ (your own idea)", ("transport", "rivers")),
        ("Choose one title.\n1. My town\n2. My school", ()),
        ("Write about two of the following:\n- food\n- sport\n- music", ()),
        ("Should schools ban phones? Give reasons.", ()),
    ],
)
def test_the_points_that_a_prompt_lists(prompt, points):
    assert listed_points(prompt) == points


def test_an_answer_counts_for_less_where_the_whole_class_gets_a_higher_one():
    def tick(answer):
        return TaskPoint("a point", "missing", 0, 1, {"nearness": 0.6, "lead": 0.3, "answer": answer})

    assert weighed([tick(0.5), *[tick(0.5)] * 9])[0].is_answered
    assert not weighed([tick(0.5), *[tick(3.0)] * 9])[0].is_answered


@pytest.mark.parametrize(("chance", "is_seen", "met"), [(0.4, False, 1), (0.02, False, 0), (0.4, True, 0)])
def test_a_narrow_miss_lowers_no_grade_until_the_teacher_has_seen_it(chance, is_seen, met):
    point = TaskPoint("a point", "missing", 0, 1, chance=chance, is_seen=is_seen)
    assert Assessment("1", "Text.", task_points=[point]).task_met == met


@pytest.mark.parametrize(
    ("point", "answer", "other"),
    [
        ("Give reasons for your opinion.", "It is good because it is cheap.", "I think it is good."),
        ("Use examples from your own experience", "For example, I walk to work.", "I walk to work."),
        ("Describe the problems", "The shower didn’t work.", "The shower was new."),
    ],
)
def test_a_general_point_is_known_by_the_wording_of_its_answer(point, answer, other):
    assert wording_for(point).search(answer)
    assert not wording_for(point).search(other)


@pytest.mark.parametrize("point", ["Give your opinion of the food", "Say why you chose tennis", "Describe it"])
def test_a_point_with_a_subject_is_not_answered_by_wording_alone(point):
    assert wording_for(point) is None
