import pytest

from hubmodels.text.lexicon import are_spelling_variants, is_word
from hubmodels.text.unknown_words import is_unknown

VARIANTS = (
    "skilful/skillful instalments/installments fulfils/fulfills medallist/medalist moulded/molded ploughing/plowing "
    "sceptics/skeptics greyish/grayish chequebook/checkbook acknowledgement/acknowledgment meagre/meager "
    "manoeuvring/maneuvering catalogued/cataloged archaeology/archeology cosier/cozier centring/centering"
).split()


@pytest.mark.parametrize("pair", VARIANTS)
def test_neither_british_nor_american_spelling_is_a_mistake(pair):
    british, american = pair.split("/")
    assert not is_unknown(british)
    assert not is_unknown(american)
    assert are_spelling_variants(british, american)


@pytest.mark.parametrize("word", "surprize controled occured beautifull grayhound instaled excelent".split())
def test_the_rules_for_american_spelling_excuse_no_misspelling(word):
    assert not is_word(word)
