import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubmodels.assessment.letters import is_letter_task, letter_remarks

BODY = "I saw your advert for a summer job, and I would love to work with you. I can start in June."


def faults(text, *, is_formal=False):
    return [remark.kind for remark in letter_remarks(text, text, is_formal=is_formal)]


@pytest.mark.parametrize(
    ("greeting", "sign_off"),
    [
        ("Dear Sir or Madam,", "Yours faithfully,\nMin Kim"),
        ("Dear Sir,", "Sincerely,\nMin"),
        ("12 Park Road\n3 May\n\nDear Ms Lee", "Your sinceraly"),
        ("DEAR MR LEE", "YOURS SINCERELY"),
        ("Dear Madam Lee,", "Yours sincerely"),
        ("To whom it may concern:", "Kind regards,\nMin Kim\nHead of the student council"),
        ("Mr Lee,", "Thank you.\nBest wishes, Min"),
        ("Hi Sam!", "Lots of love,\nMin\nP.S. Please say hello to your mother and to all the others from me."),
        ("Sam,", "See you soon!"),
        ("Dear Sam,", "Love from Min"),
    ],
)
@pytest.mark.parametrize("line_break", ["\n", "\r\n\r\n"])
def test_a_letter_that_opens_and_closes_well_gets_no_remark(greeting, sign_off, line_break):
    assert faults(f"{greeting}\n{BODY}\n{sign_off}".replace("\n", line_break)) == []


def test_a_letter_on_one_line():
    assert faults(f"Dear Mr Lee, {BODY} Yours sincerely, Min Kim") == []


@pytest.mark.parametrize(
    ("text", "is_formal", "kinds"),
    [
        (BODY, False, ["no-greeting", "no-sign-off"]),
        (f"Dear Mr Lee,\n{BODY} I love shops.", False, ["no-sign-off"]),
        (f"Hi guys,\n{BODY}\nCheers,\nMin", True, ["greeting-tone", "sign-off-tone"]),
        (f"Hey Sam,\n{BODY}\nYours faithfully", False, ["greeting-tone"]),
        (f"Dear Mr Lee,\n{BODY}\nBye!", False, ["sign-off-tone"]),
        (f"Dear Mr Lee,\n{BODY}\nYours faithfully", False, ["sign-off-tone"]),
        (f"Dear Sir,\n{BODY}\nYours sincerely", False, ["sign-off-tone"]),
    ],
)
def test_each_fault(text, is_formal, kinds):
    assert faults(text, is_formal=is_formal) == kinds


def test_a_greeting_that_the_task_supplied_is_not_missing():
    text = f"Dear Sir,\n{BODY}\nYours faithfully"
    assert list(letter_remarks(text.replace("Dear Sir,", " " * 9), text, is_formal=True)) == []


def test_what_makes_a_task_a_letter():
    letter = f"Dear Sam,\n{BODY}"
    assert is_letter_task("Write a short e-mail to your friend.", [BODY])
    assert is_letter_task(None, [letter, letter, BODY])
    assert not is_letter_task("Is a letter better than an e-mail? Write an essay.", [letter, BODY, BODY])
    assert not is_letter_task(None, [f"Hello everyone!\n{BODY}"])


@given(st.lists(st.sampled_from(["Dear", "Hi", "Sir", "Mr", "Yours", "love", "faithfully", ",", ".", " ", "\n", "Bo"])))
def test_every_remark_points_to_words(pieces):
    text = " ".join(pieces)
    for remark in letter_remarks(text, text, is_formal=True):
        assert all(text[start:end].strip() for start, end in remark.spans)
