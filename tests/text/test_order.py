import random

import numpy as np
import pytest

from hubmodels.text.order import ORDER_MEASURES, order_measures
from hubmodels.training.data.reshaped import shuffled
from hubmodels.training.scoring.order_terms import fit_order_terms


def essay(first, second):
    return (
        f"Many people wonder about hobbies. I believe that hobbies matter.\n\n"
        f"Firstly, {first} are cheap. My cousin collects {first}. His {first} fill a cupboard. "
        f"Old {first} gain value. Shops sell {first} everywhere. Children swap {first} happily.\n\n"
        f"Secondly, {second} are healthy. Doctors recommend {second}. Even {second} indoors help. "
        f"Evening {second} improve sleep. Neighbours enjoy {second} together. Nobody regrets {second}.\n\n"
        "In conclusion, choose wisely. Thank you for reading."
    )


WEIGHTS = fit_order_terms([essay(*random.Random(n).sample(["stamps", "coins", "walks", "games"], 2)) for n in range(9)])
UNSEEN = essay("marbles", "dances")


def test_every_measure_prefers_the_written_order_and_is_nothing_for_a_random_one():
    written = np.array(order_measures(UNSEEN, WEIGHTS))
    mixed = np.array([order_measures(one.text, WEIGHTS) for one in shuffled([UNSEEN] * 200, 0)])
    assert (written > np.quantile(mixed, 0.75, axis=0)).all()
    assert (np.abs(mixed.mean(0)) < mixed.std(0) / 3).all()


def test_a_conclusion_put_first_is_out_of_place():
    *body, conclusion = UNSEEN.split("\n\n")
    moved = order_measures("\n\n".join([conclusion, *body]), WEIGHTS)
    assert moved[0] < order_measures(UNSEEN, WEIGHTS)[0] / 2


@pytest.mark.parametrize("text", ["", "One. Two.", "1. 2. 3. 4. 5. 6.", "Yes. " * 9, "Cats purr. Dogs bark.\n" * 200])
def test_any_text_has_finite_measures(text):
    measures = order_measures(text, WEIGHTS)
    assert len(measures) == len(ORDER_MEASURES)
    assert np.isfinite(measures).all()


def test_short_texts_teach_no_order():
    assert fit_order_terms(["One. Two."]) is None
