import random

import numpy as np
import pytest

from hubmodels.text.order import ORDER_MEASURES, bundled_detector, order_measures
from hubmodels.text.screening import cautions
from hubmodels.training.data.reshaped import shuffled
from hubmodels.training.recipes.order import fit_detector


def essay(first, second):
    return (
        f"Many people wonder about hobbies. I believe that hobbies matter.\n\n"
        f"Firstly, {first} are cheap. My cousin collects {first}. His {first} fill a cupboard. "
        f"Old {first} gain value. Shops sell {first} everywhere. Children swap {first} happily.\n\n"
        f"Secondly, {second} are healthy. Doctors recommend {second}. Even {second} indoors help. "
        f"Evening {second} improve sleep. Neighbours enjoy {second} together. Nobody regrets {second}.\n\n"
        "In conclusion, choose wisely. Thank you for reading."
    )


ESSAYS = [essay(*random.Random(n).sample(["stamps", "coins", "walks", "games"], 2)) for n in range(29)]
DETECTOR = fit_detector(ESSAYS[:9], ESSAYS[9:], seed=0)
WEIGHTS = DETECTOR.terms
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


def test_a_fitted_detector_tells_shuffled_sentences_from_written_ones():
    assert not DETECTOR.is_shuffled(UNSEEN.replace("Thank you for reading.", "In conclusion, thank you for reading."))
    assert all(DETECTOR.is_shuffled(one.text) for one in shuffled([UNSEEN] * 20, 1))


def test_the_warning_names_many_shufflings_of_a_well_built_essay():
    assert cautions(UNSEEN) == []
    warned = ["sentences seem to be shuffled" in " ".join(cautions(one.text)) for one in shuffled([UNSEEN] * 40, 0)]
    assert np.mean(warned) > 0.4


def test_a_few_sentences_are_never_called_shuffled():
    assert not bundled_detector().is_shuffled("Yours faithfully. In conclusion, no. Secondly, it rains. Dear Sir.")
