import pytest

from hubmodels.text.sentences import sentence_spans
from hubmodels.training.data import reshaped

TEXT = "\n\n".join(" ".join(f"We saw {n} boats in port {part} that day." for n in range(9)) for part in "ABC")
ESSAYS = [{"text": f"{TEXT} It was day {n}.", "level": n % 2} for n in range(8)]


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize("seed", range(3))
def test_each_form_keeps_to_its_writer(seed):
    excerpts, joins = (list(make(ESSAYS, seed)) for make in (reshaped.excerpts, reshaped.joins))
    assert (len(excerpts), len(joins)) == (8, 2)
    for text, (place,) in excerpts:
        assert text in ESSAYS[place]["text"]
        assert 30 <= len(text.split()) < 80
    for text, places in joins:
        assert len({ESSAYS[place]["level"] for place in places}) == 1
        assert text == "\n\n".join(ESSAYS[place]["text"] for place in places)


def test_shuffling_moves_sentences_and_nothing_else():
    ((text, _),) = reshaped.shuffled([TEXT, "Too short. To shuffle."], 0)
    assert text != TEXT
    assert sorted(sentences(text)) == sorted(sentences(TEXT))
    assert [len(sentences(part)) for part in text.split("\n\n")] == [9, 9, 9]


def test_only_an_essay_with_edits_has_a_corrected_form():
    essays = [{"text": "Fine."}, {"text": "He go.", "edits": [{"start": 3, "end": 5, "replacement": "goes"}]}]
    assert list(reshaped.corrected(essays)) == [("He goes.", (1,))]


def test_a_crop_is_an_essays_first_words_and_a_short_essay_has_none():
    essays = [{"text": "Too short."}, *ESSAYS]
    crops = list(reshaped.crops(essays, 0))
    assert [place for _, (place,) in crops] == list(range(1, len(essays)))
    assert all(essays[place]["text"].startswith(text) and 40 <= len(text.split()) <= 90 for text, (place,) in crops)
