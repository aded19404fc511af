import pytest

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
