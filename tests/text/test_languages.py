import pytest

from hubmodels.text.languages import is_foreign_sentence
from hubmodels.text.screening import cautions, language_warnings
from hubmodels.ui.examples import EXAMPLES

ESSAY = EXAMPLES["Phones at school"]
PARAGRAPHS = [
    "El fin de semana fui a la playa con mi familia. Comimos pescado y nadamos en el mar. Fue genial.",
    "Le week-end dernier, je suis allé à la plage avec ma famille. Nous avons mangé du poisson.",
    "Am Wochenende bin ich mit meiner Familie an den Strand gefahren und wir haben viel gegessen.",
    "Geçen hafta sonu ailemle birlikte plaja gittim ve orada çok güzel bir gün geçirdik.",
    "В выходные я ездил с семьёй на море, и мы много плавали.",
    "上个周末我和家人一起去了海边，我们玩得很开心。",
]


@pytest.mark.parametrize("paragraph", PARAGRAPHS, ids=lambda text: text[:6])
def test_a_paragraph_in_another_language_is_the_one_warning(paragraph):
    (warning,) = cautions(f"{ESSAY}\n\n{paragraph}")
    assert "another language" in warning
    assert paragraph[:12] in warning


@pytest.mark.parametrize(
    "sentence",
    [
        "We ate arroz con pollo.",
        "I met José García de la Vega in San José.",
        "My abuela and my tía make comida for us.",
        "Mi frend lik futbol an he pley evry day.",
        "Adiós!",
    ],
)
def test_english_with_foreign_words_is_english(sentence):
    assert not is_foreign_sentence(sentence)


def test_a_saying_gets_no_warning():
    assert language_warnings(f"{ESSAY} Más vale tarde que nunca.") == []
