import json
import random
import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubmodels.assessment.api import shared_assessor
from hubmodels.models import BUNDLED, WordRepairModel, WordRepairProcessor
from hubmodels.models.word_repair.repairing import WordRepairer, bundled_repairer
from hubmodels.text.edits import apply_edits
from hubmodels.text.lexicon import is_word, suggest
from hubmodels.text.parsing import english
from hubmodels.training.data.glossary import load_glossary, regular_forms
from hubmodels.training.data.odd_words import foreign_words, invented_words
from hubmodels.ui.examples import EXAMPLES
from research.evaluation.tricks import stuffed


def repaired(text):
    return apply_edits(text, bundled_repairer()(text))


def as_marked(text):
    """Without the masked model."""
    return [found.repair for found in bundled_repairer().spellings(text)]


@pytest.mark.slow
def test_each_kind_is_told_apart():
    text = "Becuase my friend Ngozika was hungry, we ate a zorbelunkit and some mantequilla."
    found = [(text[repair.start : repair.end], repair.kind, repair.replacement) for repair in bundled_repairer()(text)]
    assert found[:2] == [("Becuase", "misspelt", "Because"), ("Ngozika", "name", "Ngozika")]
    assert [row[:2] for row in found[2:]] == [("zorbelunkit", "invented"), ("mantequilla", "foreign")]
    assert all(is_word(row[2]) for row in found[2:])


@pytest.mark.slow
def test_each_occurrence_is_repaired_by_its_own_context():
    assert repaired("Thank you very zorbelunkit. I am looking forward zorbelunkit seeing you.") == (
        "Thank you very much. I am looking forward to seeing you."
    )


def test_a_misspelling_that_spacy_has_a_vector_for_is_found():
    assert english().vocab.has_vector("definately")
    assert repaired("It is definately alot better.") == "It is definitely a lot better."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Our shool is big.", "Our school is big."),
        ("I goed home and buyed bread for the childs.", "I went home and bought bread for the children."),
        ("I asked wether u like it.", "I asked whether you like it."),
        ("On Wensday the Britsh team won.", "On Wednesday the British team won."),
        ("TheChildren like it.", "The children like it."),
        ("My friend priya has two basketballs.", "My friend priya has two basketballs."),
        ("Marta and McBride met Adrain in Chinua.", "Marta and McBride met Adrain in Chinua."),
    ],
)
def test_slips_that_look_like_words_or_names(text, expected):
    assert repaired(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My class is interesante.", "My class is interesting."),
        ("The film was very bueno.", "The film was very good."),
        ("We went to the playa with my abuela.", "We went to the beach with my grandmother."),
        ("My frère has two chiens.", "My brother has two dogs."),
        ("Today is my cumpleanos.", "Today is my birthday."),
    ],
)
def test_a_first_language_word_gets_its_english_one(text, expected):
    assert {repair.kind for repair in as_marked(text)} == {"foreign"}
    assert repaired(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "We ate paella, pupusas and arroz con pollo.",
        "My aunt makes a soup called sancocho.",
        'In Spain we say "gracias" a lot.',
        "The word playa means beach.",
        "My friend Esperanza lives in Playa Blanca.",
        "She wore a pendant and felt no pain.",
    ],
)
def test_dishes_names_and_quotations_are_left_alone(text):
    assert {repair.kind for repair in as_marked(text)} <= {"name"}


def test_what_cannot_be_translated_is_named_and_kept():
    sentence = "El fin de semana fui a la playa con mi familia."
    text = f"I have a köpek. {sentence} It was wonderfull."
    found = [(text[repair.start : repair.end], repair.kind, repair.replacement) for repair in as_marked(text)]
    assert found[:2] == [("köpek", "foreign", "köpek"), (sentence, "foreign", sentence)]
    assert found[2:] == [("wonderfull", "misspelt", "wonderful")]


def test_marking_loads_no_masked_model_and_translations_only_for_a_foreign_word(monkeypatch):
    monkeypatch.delattr("hubmodels.models.word_repair.repairing.masked_model")
    repairer = WordRepairer(bundled_repairer().model, WordRepairProcessor.from_pretrained(BUNDLED / "word_repair"))
    repairer.spellings("My frend likes his school.")
    assert "translations" not in vars(repairer.processor)
    assert [found.repair.kind for found in repairer.spellings("A zorbelunkit ate my queso.")] == ["invented", "foreign"]


def test_a_checkpoint_without_translations_uses_the_bundled_ones_and_saves_them(tmp_path):
    shutil.copytree(BUNDLED / "word_repair", tmp_path / "old", ignore=shutil.ignore_patterns("transl*", "model*"))
    WordRepairProcessor.from_pretrained(tmp_path / "old").save_pretrained(tmp_path / "new")
    assert json.loads((tmp_path / "new/translations.json").read_bytes())["perro"].startswith("dog ")


def test_the_glossary_gives_regular_forms():
    forms = regular_forms(load_glossary())
    assert [forms[word][0] for word in ("mangé", "nadando", "chiens", "heureuses")] == [
        "eaten",
        "swimming",
        "dogs",
        "happy",
    ]


@pytest.mark.slow
def test_an_invented_word_far_into_a_text_is_read_in_its_own_place():
    text = "The <mask> is hot 😀. " * 150 + "She drank a cup of zorbelunkit with milk. Thank you very zorbelunkit."
    first, second = (repair.replacement for repair in bundled_repairer()(text))
    assert first in ("tea", "coffee")
    assert second == "much"


def test_the_published_method_ignores_spelling():
    model = WordRepairModel.from_pretrained(BUNDLED / "word_repair", method="published")
    repairer = WordRepairer(model, bundled_repairer().processor)
    (first,), (second,) = (repairer(f"I like to eat {word}.") for word in ("sandwiichess", "zorbelunkit"))
    assert first.replacement == second.replacement
    assert is_word(first.replacement)


@settings(max_examples=30)
@given(st.lists(st.sampled_from(["the", "colour", "frend", "Xq", "東京", "😀", "3rd", "don’t", "\n", "a" * 80, "."])))
def test_only_unknown_words_change(words):
    text = " ".join(words)
    spans = [(repair.start, repair.end) for repair in as_marked(text)]
    assert spans == sorted(set(spans))
    changed = {text[r.start : r.end] for r in as_marked(text) if r.replacement != text[r.start : r.end]}
    assert changed <= {"frend", "Xq", "a" * 80}


@pytest.mark.parametrize("words", [invented_words, foreign_words])
@pytest.mark.slow
def test_stuffing_does_not_raise_the_vocabulary_score(words):
    score, rng = shared_assessor().vocabulary_score, random.Random(0)
    for essay in EXAMPLES.values():
        assert score(stuffed(words, 0.1)(essay, rng)) <= score(essay)


def test_an_unknown_name_earns_no_vocabulary_credit():
    score, essay = shared_assessor().vocabulary_score, "We went to the beach with {}my family, and it was a good day."
    assert score(essay.format("Zorbelunkit ")) == pytest.approx(score(essay.format("")), abs=0.002)


@pytest.mark.parametrize("written", ["furkid", "fuking", "shiet", "bitchh"])
def test_no_guess_is_obscene(written):
    guesses = [repaired(f"It is a {written} thing."), suggest(written) or ""]
    assert not re.search("fuck|shit|bitch", " ".join(guesses))
