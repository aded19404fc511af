import pytest

from hubmodels.text.word_classes import are_forms_of_one_word


@pytest.mark.parametrize("pair", ["live lives", "life lives", "goed went", "child children", "leave left"])
def test_forms_of_one_word(pair):
    first, second = pair.split()
    assert are_forms_of_one_word(first, second)
    assert are_forms_of_one_word(second, first)
    assert not are_forms_of_one_word(first, "table")
