import random

import pytest

from hubmodels.text.counting import count_words, word_spans


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("", 0),
        ("- , ... — • 🙂", 0),
        ("I like tea , coffee - and milk .", 6),
        ("It rained—we left--quickly", 5),
        ("a well-known twenty-one-year-old", 3),
        ("don't don’t don´t the boys' toys", 6),
        ("It costs $1,000.50 at 10:30 on 3/4/2020", 7),
        ("I left school.We ate apples,pears(and figs)", 9),
        ("the U.S.A. at 5 p.m., e.g. today", 7),
        ("Write to ana.diaz@mail.example.es or see https://example.org/a?b=1 or example.com.", 8),
        ("cafe\u0301 naïve", 2),
    ],
)
def test_words_are_counted_as_a_teacher_counts_them(text, count):
    assert count_words(text) == count


def test_spans_leave_out_the_marks():
    text = '"Well-known," she said.'
    assert [text[start:end] for start, end in word_spans(text)] == ["Well-known", "she", "said"]


def test_the_spacing_around_marks_never_changes_the_count():
    chance = random.Random(0)
    for _ in range(200):
        words = chance.choices(["we", "don't", "well-known", "school", "Ana"], k=chance.randint(1, 12))
        gaps = chance.choices([" ", ",", " , ", ".", " . ", " - ", "—", "\n", "!", "..."], k=len(words))
        assert count_words("".join(word + gap for word, gap in zip(words, gaps, strict=True))) == len(words)
