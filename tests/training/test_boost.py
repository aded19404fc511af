from dataclasses import dataclass, field

import pytest

from hubmodels.training.correcting.boost import Booster, BoostSettings
from hubmodels.training.data.pairs import Pair

PAIRS = [Pair(f"wrong {n}", f"right {n}") for n in range(10)]
FLUENCY = {"right": 0.2, "native": 0.2, "nearly": 0.195, "missed": 0.1, "invented": 0.1}


@dataclass
class Scripted:
    word: str
    lessons: list = field(default_factory=list)

    def learn(self, stages):
        self.lessons.append([pair for stage in stages for pair in stage])

    def n_best(self, sentences, n):
        return [[f"{word} {sentence.split()[1]}" for word in ("right", "nearly", self.word)] for sentence in sentences]


def train(native=(), **settings):
    corrector, generator = Scripted("missed"), Scripted("invented")

    def fluency(sentences):
        return [FLUENCY[sentence.split()[0]] for sentence in sentences]

    Booster(corrector, lambda: generator, fluency, BoostSettings(**settings)).train([PAIRS], native, 3, False)
    return corrector.lessons, generator.lessons


def words(texts):
    return {text.split()[0] for text in texts}


@pytest.mark.parametrize(
    ("method", "added", "generator_passes"),
    [("none", set(), 0), ("back", {"invented"}, 1), ("self", {"missed"}, 0), ("dual", {"invented", "missed"}, 2)],
)
def test_each_method_adds_its_own_pairs_past_the_sigma_filter(method, added, generator_passes):
    lessons, generator_lessons = train(method=method)
    assert lessons[0] == PAIRS
    assert words(pair.source for pair in lessons[-1]) == {"wrong", *added}
    assert words(pair.target for pair in lessons[-1]) == {"right"}
    assert len(generator_lessons) == generator_passes


def test_in_dual_boost_the_generator_learns_the_correctors_misses():
    assert words(pair.target for pair in train(method="dual")[1][0]) == {"wrong", "missed"}


def test_sigma_cap_and_budget():
    assert "nearly" in words(pair.source for pair in train(method="self", sigma=1.01)[0][-1])
    assert len(train(method="self", cap=0.3)[0][-1]) == 13
    assert [len(lesson) for lesson in train(method="dual", budget=10)[0]] == [10, 10, 10]


def test_native_text_is_learnt_as_it_is_and_with_invented_errors():
    lesson = train(native=["native 1"], method="back", cap=2)[0][-1]
    assert {Pair("native 1", "native 1"), Pair("invented 1", "native 1")} <= set(lesson)
