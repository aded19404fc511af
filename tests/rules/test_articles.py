import pytest

from hubmodels.rules.forms import indefinite_article


@pytest.mark.parametrize(
    "words",
    ["an hour", "a university", "an FBI", "an 18", "a 7", "a uniqe", "an honets", "an umbrela", "a Europian", "a zzyx"],
)
def test_a_word_gets_the_article_of_its_first_sound_even_if_it_is_misspelt(words):
    article, word = words.split()
    assert indefinite_article(word) == article
