import random
from dataclasses import replace

from hubmodels.assessment.progress import LEVEL, Measure, Work, class_changes, histories, student_changes
from hubmodels.assessment.records import Assessment, Level, Score
from hubmodels.text.edits import Edit


def written(errors, words=200, score=3.0, level="B1"):
    edits = [Edit(2 * n, 2 * n + 1, "b", rule="agreement", code="Agr") for n in range(errors)]
    scores = {"grammar": Score(score, score - 0.7, score + 0.7)}
    return Assessment("", "a " * words, Level(level, {level: 1.0}), scores, edits=edits)


def term(*assignments):
    return histories([Work("", essays, ["grammar"]) for essays in assignments])


def real(changes):
    return {change.measure.name or "level" for change in changes if change.is_real}


def own(*essays):
    return real(student_changes(term(*({"Ana": essay} for essay in essays))["Ana"]))


def test_a_small_difference_is_noise_and_a_large_one_is_a_change():
    assert own(written(8), written(4, score=3.4, level="B2")) == set()
    assert own(written(40, score=2), written(3, score=4.2, level="C2")) == {"level", "grammar", "all", "agreement"}


def test_more_essays_show_a_smaller_change():
    assert own(written(12), written(4)) == set()
    assert own(*[written(12)] * 4, *[written(4)] * 4) == {"all", "agreement"}


def test_errors_are_counted_against_length():
    assert own(written(10, words=100), written(60, words=600)) == set()


def test_a_teachers_scores_alone_give_no_measure_of_noise():
    low, high = (replace(written(0), scores={"grammar": Score(n, n, n)}) for n in (3, 3.5))
    assert own(low, high) == set()


def test_an_assignment_that_was_not_corrected_is_not_free_of_errors():
    assert own(written(40), written(0)) == set()


def test_a_class_is_compared_with_itself():
    steady = {str(n): written(2 + n % 3) for n in range(10)}
    weak = {f"weak {n}": written(30) for n in range(10)}
    assert real(class_changes(list(term(steady | weak, steady).values()))) == set()
    better = {student: written(26 + n % 3) for n, student in enumerate(weak)}
    assert real(class_changes(list(term(weak, better).values()))) == {"all", "agreement"}


def test_chance_is_seldom_called_a_change():
    rng = random.Random(0)

    def essay():
        return written(sum(rng.random() < 0.05 for _ in range(200)), score=rng.gauss(3, 0.2))

    assert sum(bool(own(essay(), essay())) for _ in range(200)) <= 10


def test_a_level_is_followed_as_it_was_shown():
    beginner = replace(written(5), cefr=Level("A1", {"A1": 0.5, "A2": 0.3, "B1": 0.2}))
    between = replace(written(5), cefr=Level("A2", {"A1": 0.4, "A2": 0.45, "B1": 0.15}))
    readings = term({"Ana": beginner}, {"Ana": beginner}, {"Ana": between})["Ana"][Measure(LEVEL)]
    assert [reading.value for reading in readings.values()] == [0, 0, 0.5]


def test_a_note_of_a_few_words_is_no_part_of_a_trend():
    history = term({"Ana": written(40), "Ben": written(9)}, {"Ana": written(0, words=5), "Ben": written(9)})["Ana"]
    assert all(list(readings) == [0] for readings in history.values())
    assert student_changes(history) == []
