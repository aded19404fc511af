from collections import Counter
from itertools import combinations

import pytest

from hubmodels.core.errors import InputError
from hubmodels.text.edits import Edit
from hubmodels.training.data import levelled
from hubmodels.training.data.corpora import load_ellipse, load_pelic, load_write_and_improve
from hubmodels.training.data.correction_sets import untokenise
from hubmodels.training.data.pairs import Pair, portion, sentence_pairs
from hubmodels.training.data.split import assign_part


def assert_no_shared_writer(corpus):
    assert all(len(part) for part in corpus.values())
    for first, second in combinations(corpus.values(), 2):
        assert set(first["group"]).isdisjoint(second["group"])


def test_the_split_never_changes():
    parts = Counter(assign_part(f"writer {number}") for number in range(1000))
    assert parts == {"train": 825, "dev": 99, "calibration": 76}


def test_no_writer_is_on_two_sides(made_up_data):
    corpus = load_write_and_improve(made_up_data)
    assert_no_shared_writer(corpus)
    assert sum(map(len, corpus.values())) == 144


def test_the_real_split(corpora):
    corpus = load_write_and_improve(corpora)
    assert_no_shared_writer(corpus)
    assert (len(corpus["test"]), sum(map(len, corpus.values()))) == (300, 3300 - 183)


def test_pelic_keeps_first_versions_by_writer(tmp_path):
    rows = [f"{n},w{n // 4},{2 + n % 4},{n % 3},{1 + (n % 5 == 0)},Text {n}." for n in range(200)]
    (tmp_path / "p.csv").write_text("\n".join(["answer_id,anon_id,level_id,question_id,version,text", *rows]))
    corpus = load_pelic(tmp_path / "p.csv")
    assert_no_shared_writer(corpus)
    assert sum(map(len, corpus.values())) == 160
    assert set(corpus["train"]["level"]) == {1, 2, 3, 4}


def test_a_missing_corpus_says_where_to_look(tmp_path):
    with pytest.raises(InputError, match=r"docs/training\.md"):
        load_ellipse(tmp_path)


def essay(text, level=0, question="q"):
    return {"text": text, "level": level, "question": question}


def test_cleaning():
    essays = [essay("I like dogs."), essay("i like  dogs."), essay("A big red dog.")]
    assert levelled.clean(essays) == essays[:1]


def test_longest_first_balancing_spreads_over_questions():
    common = [essay("a " * 9), essay("a " * 8), essay("a " * 2, question="r"), essay("a")]
    rare = [essay("b", 1), essay("b b", 1)]
    assert levelled.balance(common + rare, "longest", 0) == [common[0], common[2], rare[1], rare[0]]


@pytest.mark.slow
def test_augmentation_doubles_the_rarest_level(tiny_gpt2):
    essays = [essay("I like my big dog."), essay("I like my small cat."), essay("We walked to the park.", 1)]
    *kept, added = levelled.augment(essays, tiny_gpt2, 0)
    assert (kept, added["level"]) == (essays, 1)
    assert added["text"] != essays[2]["text"]


def test_sentence_pairs():
    edits = [{"start": 7, "end": 7, "replacement": "to"}]
    assert sentence_pairs([{"text": "I want go. It is late.", "edits": edits}]) == [
        Pair("I want go.", "I want to go."),
        Pair("It is late.", "It is late."),
    ]


def test_benchmark_tokens_survive_around_edits():
    sentence = untokenise('He do n\'t like " well-known " songs ( sadly ) .'.split())
    assert sentence.text == 'He don\'t like "well-known" songs (sadly).'
    assert sentence.tokenised([]) == " ".join(sentence.tokens)
    edits = [Edit(3, 8, "doesn't"), Edit(32, 32, ",")]
    assert sentence.tokenised(edits) == 'He does n\'t like " well-known " songs , ( sadly ) .'


@pytest.mark.parametrize(("splits", "expected"), [(False, "a long-term plan"), (True, "a long - term plan")])
def test_an_added_hyphen_is_tokenised_as_the_benchmark_does(splits, expected):
    assert untokenise("a long term plan".split(), splits_hyphens=splits).tokenised([Edit(6, 7, "-")]) == expected


def test_runs_that_skip_earlier_pairs_see_each_pair_once():
    stages = [[Pair(f"{name}{number}", "") for number in range(size)] for name, size in (("a", 30), ("b", 70))]
    runs = [portion(stages, skip, count) for skip, count in ((0, 10), (10, 33), (43, 500))]
    assert list(map(len, runs[0])) == [3, 7]
    for place, stage in enumerate(stages):
        assert sorted(pair for run in runs for pair in run[place]) == sorted(stage)
    with pytest.raises(InputError, match="only 100 pairs"):
        portion(stages, 100, 1)
