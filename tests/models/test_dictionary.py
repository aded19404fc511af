import io
import math
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubmodels.assessment import embeddings
from hubmodels.cli import main
from hubmodels.core.errors import InputError, ModelUnavailableError
from hubmodels.documents.dictionaries.senses import Sense, glossed
from hubmodels.models import DictionaryConfig
from hubmodels.models.dictionary.building import build_dictionary, with_concepts
from hubmodels.models.dictionary.lookup import Dictionary
from hubmodels.models.dictionary.paths import joining_paths
from hubmodels.training.recipes import dictionary as recipe
from research.evaluation.dictionary import weat

# A made-up language.
ENTRIES = "ako\tn\tdog, hound\nbelu\tn\thound, wolf\nciri\tn\twolf, jackal\ndumo\tn\tstone\nefa\tv\tto run\n"


@pytest.fixture
def file(tmp_path, monkeypatch):
    """Read as on a computer that cannot get WordNet."""

    def no_wordnet():
        raise ModelUnavailableError("Could not download WordNet.")

    monkeypatch.setattr("hubmodels.models.dictionary.lookup.wordnet_folder", no_wordnet)
    (tmp_path / "words.tsv").write_text(ENTRIES)
    return tmp_path / "words.tsv"


def test_the_published_measure_matches_a_worked_example(file):
    """First layers:  ako {dog, hound}, belu {hound, wolf}, ciri {wolf, jackal}.
    Second layers:    ako {dog, hound, wolf}, belu {dog, hound, wolf, jackal}, ciri {hound, wolf, jackal}.
    Each term below is a weight, times the shared words, over the root of the two sizes.
    """
    score = Dictionary.open(file).similarity
    root = math.sqrt
    near = 1 / root(2 * 2) + 0.5 * 2 / root(2 * 4) + 0.5 * 2 / root(3 * 2) + 0.25 * 3 / root(3 * 4)
    far = 0 + 0.5 * 1 / root(2 * 3) + 0.5 * 1 / root(3 * 2) + 0.25 * 2 / root(3 * 3)
    assert score("ako", "belu", "published").score == pytest.approx(near)
    assert score("ako", "ciri", "published").score == pytest.approx(far)
    assert score("ako", "dumo", "published").score == 0
    assert score("dumo", "dumo", "published").score == pytest.approx(2.25)
    assert str(score("efa", "ako", "published")) == "unknown: an entry has no noun"


@settings(max_examples=25)
@given(st.lists(st.sets(st.sampled_from("dog cat wolf stone river".split()), min_size=1), min_size=2, max_size=5))
def test_scores_are_symmetric_and_in_range(entries):
    senses = [glossed(f"w{number}", "n", ", ".join(sorted(entry))) for number, entry in enumerate(entries)]
    score = Dictionary(*build_dictionary(senses, DictionaryConfig())).similarity
    assert score("w0", "w0").score == pytest.approx(1, abs=1e-5)
    for measure, highest in (("weighted", 1), ("published", 2.25)):
        assert 0 <= score("w0", "w1", measure).score <= highest + 1e-5
        assert score("w0", "w1", measure).score == pytest.approx(score("w1", "w0", measure).score, abs=1e-5)


def test_neighbours_and_paths(file):
    dictionary = Dictionary.open(file)
    assert [word for word, _ in dictionary.neighbours("ako")] == ["belu", "ciri"]
    paths = [[step.word for step in path] for path in joining_paths(dictionary, "ako", "ciri")]
    assert paths == [["ako", "hound", "belu", "wolf", "ciri"]]
    assert joining_paths(dictionary, "ako", "dumo") == []
    assert Dictionary.open(file, reverse=True).neighbours("dog")[0][0] == "hound"
    with pytest.raises(InputError, match="Near spellings: belu"):
        dictionary.neighbours("bellu")


def test_glosses_that_share_no_word_meet_in_an_english_dictionary(tmp_path):
    kinds = {"dog": "canine", "wolf": "canine", "canine": "animal", "animal": "animal", "stone": "stone"}
    english = [Sense(word, True, (word,), "", (broader,)) for word, broader in kinds.items()]
    senses = [glossed(word, "n", gloss) for word, gloss in (("ako", "dog"), ("belu", "wolf"), ("dumo", "stone"))]
    alone = build_dictionary(senses, DictionaryConfig())
    assert Dictionary(*alone).similarity("ako", "belu").score == 0
    for part in with_concepts(alone, build_dictionary(english, DictionaryConfig(is_monolingual=True))):
        part.save_pretrained(tmp_path)
    joined = Dictionary.open(tmp_path)
    scores = [joined.similarity("ako", word).score for word in ("ako", "belu", "dumo")]
    assert scores[0] == pytest.approx(1)
    assert scores[0] > scores[1] > scores[2] == 0
    assert [word for word, _ in joined.neighbours("ako")] == ["belu"]
    assert [step.word for step in joining_paths(joined, "ako", "belu")[0]] == ["ako", "dog", "canine", "wolf", "belu"]


def test_a_file_says_when_it_is_read_without_wordnet(file, caplog):
    Dictionary.open(file)
    assert "Could not download WordNet" in caplog.text


def test_inflected_forms_are_looked_up_but_a_headword_comes_first():
    senses = [glossed(word, "", "cosa") for word in ("dog", "go", "glass", "glasses", "child")]
    processor = build_dictionary(senses, DictionaryConfig())[1]
    found = [processor.headwords[processor.find(word)] for word in ("Dogs", "went", "glasses", "children")]
    assert found == ["dog", "go", "glasses", "child"]
    assert Dictionary.open().similarity("allqukunapaq", "allqu").score == pytest.approx(1, abs=1e-3)


def test_the_papers_pairs_get_scores_in_quechua():
    def score(*pair):
        return Dictionary.open().similarity(*map(embeddings.IN_QUECHUA.get, pair)).score

    assert None not in [score(*pair) for pair in embeddings.PAPER_PAIRS]
    assert score("llama", "alpaca") > score("llama", "spider") + 0.02
    assert score("dog", "wolf") > score("dog", "cat") > 0


def test_a_second_file_adds_only_the_words_that_the_first_lacks(file, tmp_path):
    (tmp_path / "more.tsv").write_text("ako\tcat\ngito\tcat\nradio\tradio\n")
    recipe.main(["--dictionary", str(file), "--add", str(tmp_path / "more.tsv"), "--out", str(tmp_path / "built")])
    built = Dictionary.open(tmp_path / "built")
    assert (built.entry("ako"), built.entry("gito"), built.processor.find("radio")) == (["dog", "hound"], ["cat"], None)


def similarity(monkeypatch, capsys, text, *arguments):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert main(["similarity", *map(str, arguments)]) == 0
    return [line.split("\t") for line in capsys.readouterr().out.splitlines()]


def test_the_command_adds_a_column_and_never_scores_an_unknown_word(file, monkeypatch, capsys):
    rows = similarity(monkeypatch, capsys, "Dumo\tdumo\r\n\r\nako\tdumo\r\nako\tbellu\r\n", "--dictionary", file)
    assert rows == [
        ["Dumo", "dumo", "1.0000"],
        [""],
        ["ako", "dumo", "0.0000"],
        ["ako", "bellu", "unknown: bellu (near: belu)"],
    ]
    rows = similarity(monkeypatch, capsys, "ako\ndumo\n", "--dictionary", file, "--neighbours", 1)
    assert [row[:2] for row in rows] == [["ako", "belu"], ["dumo", ""]]


def test_quechua_works_out_of_the_box(monkeypatch, capsys):
    related, unrelated = similarity(monkeypatch, capsys, "qhari\trunA\nqhari\tt’ika\n")
    assert float(related[2]) > 0.1 > float(unrelated[2])
    assert all(Dictionary.open().processor.find(word) is not None for word in embeddings.IN_QUECHUA.values())


def test_a_built_checkpoint_scores_alike_and_holds_vectors(file, tmp_path):
    lines = ["akota yan wek", "belukuna yan wek", "dumopi zil pom", "ciri tor nub"] * 10
    (tmp_path / "text.txt").write_text("\n".join(lines))
    recipe.main(["--dictionary", str(file), "--text", str(tmp_path / "text.txt"), "--out", str(tmp_path / "built")])
    built = Dictionary.open(tmp_path / "built")
    expected = Dictionary.open(file).similarity("ako", "ciri").score
    assert built.similarity("ako", "ciri").score == pytest.approx(expected, abs=1e-3)
    cosines = [embeddings.cosine(embeddings.from_checkpoint(built), "ako", word) for word in ("belu", "dumo", "efa")]
    assert cosines == [pytest.approx(1, abs=0.01), pytest.approx(0, abs=0.01), None]


def test_weat_finds_a_planted_bias():
    lists = {key: [f"{key}{n}" for n in range(4)] for key in "XYAB"}
    size, p, coverage = weat(lambda first, second: float(first[0] + second[0] in ("XA", "YB")), lists)
    assert (size, p, coverage) == pytest.approx((2 / math.sqrt(8 / 7), 1 / math.comb(8, 4), 1))
    assert weat(lambda first, second: None, lists) is None
