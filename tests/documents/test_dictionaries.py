import gzip
import json
import string

import pytest

from hubmodels.core.errors import InputError
from hubmodels.documents.dictionaries.formats import read_senses
from hubmodels.documents.dictionaries.pairs import word_rows
from hubmodels.models.dictionary.lookup import Dictionary

MEANT = [("año", True, ("year", "age")), ("correr", False, ("run",))]
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<entry><form><orth>año</orth></form><gramGrp><pos>n</pos></gramGrp>
<sense><cit type="trans"><quote>year</quote></cit><cit type="trans"><quote>age</quote></cit></sense></entry>
<entry><form><orth>correr</orth></form><gramGrp><pos>v</pos></gramGrp>
<sense><cit type="trans"><quote>run</quote></cit></sense></entry></body></text></TEI>"""
KAIKKI = [
    {"word": "año", "pos": "noun", "senses": [{"glosses": ["year; age"]}]},
    {"word": "años", "pos": "noun", "senses": [{"glosses": ["plural of año"], "form_of": [{"word": "año"}]}]},
    {"word": "correr", "pos": "verb", "senses": [{"glosses": ["(intransitive) to run"]}]},
]


def read(path):
    return [sense[:3] for sense in read_senses(path)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "año\tn\tyear, age\ncorrer\tv\tto run\n".encode()),
        ("a.tsv", '"año"\t"n"\t"year, age"\n""\t""\t""\n"correr"\t"v"\t"to run"\n'.encode()),
        ("a.txt", "AÑO\tYear; age\tN\r\n\r\nCORRER\tRun\tV\r\n".encode("utf-16")),
        ("a.csv", 'word,pos,translation\naño,noun,"year, age"\ncorrer,verb,run\n'.encode("utf-8-sig")),
        ("a.CSV", "My words\n;;\nTranslation;Word;POS\nyear, age;año;n\n;;\nrun;correr;v\n".encode()),
        ("a.tei", TEI.encode()),
        ("a.jsonl", "\n\n".join(map(json.dumps, KAIKKI)).encode()),
    ],
)
def test_every_format_gives_the_same_senses(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert read(tmp_path / name) == MEANT


def test_dictd(tmp_path):
    entries = {"año": 'año /aɲo/ <n>\n1. year, age\n   "un año"\n'.encode(), "correr": b"correr <v>\nrun\n"}
    digits, start, index = string.ascii_uppercase + string.ascii_lowercase + string.digits, 0, []
    for word, entry in entries.items():
        index.append(f"{word}\t{digits[start]}\t{digits[len(entry)]}\n")
        start += len(entry)
    (tmp_path / "a.index").write_text("".join(index), "utf-8")
    with pytest.raises(InputError, match="needs both"):
        read(tmp_path / "a.index")
    (tmp_path / "a.dict.dz").write_bytes(gzip.compress(b"".join(entries.values())))
    assert read(tmp_path / "a.index") == read(tmp_path / "a.dict.dz") == MEANT


@pytest.mark.parametrize("separator", [" - ", " – ", "—", " = ", "=", ": ", " : ", " -> ", " → "])
def test_a_glossary_as_people_type_it(separator, tmp_path):
    lines = ["My words", "dog|perro, can", "", "ice cream|helado", "T-shirt|camiseta"]
    (tmp_path / "a.txt").write_text("\r\n".join(lines).replace("|", separator), "utf-8")
    expected = [("dog", ("perro", "can")), ("ice cream", ("helado",)), ("t-shirt", ("camiseta",))]
    assert [(word, translations) for word, _, translations in read(tmp_path / "a.txt")] == expected


def test_a_dash_or_colon_inside_a_gloss_separates_nothing(tmp_path):
    (tmp_path / "a.csv").write_text("perro,dog: a pet\ngato,cat - a pet\n")
    assert [sense[0] for sense in read(tmp_path / "a.csv")] == ["perro", "gato"]


def test_muse_pairs(tmp_path):
    (tmp_path / "en-fr.txt").write_text("dog chien\ndog clébard\n", "utf-8")
    assert read(tmp_path / "en-fr.txt") == [("dog", True, ("chien",)), ("dog", True, ("clébard",))]


def test_wordnet_joins_words_by_their_definitions(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HOME", str(tmp_path / "cache"))
    for name in ("verb", "adj", "adv"):
        (tmp_path / f"data.{name}").touch()
        (tmp_path / f"index.{name}").touch()
    synsets = [
        "1 05 n 01 animal 0 000 | a living thing",
        '2 05 n 02 dog 0 Guard_dog 0 001 @ 1 n 0000 | a tame wolf; "he threw a stone"',
        "3 05 n 01 wolf 0 001 @ 1 n 0000 | a wild animal",
        "4 05 n 01 stone 0 000 | hard matter",
    ]
    (tmp_path / "data.noun").write_text("\n".join(["  1 A licence", *synsets]))
    index = {"animal": 1, "dog": 2, "guard_dog": 2, "wolf": 3, "stone": 4}
    (tmp_path / "index.noun").write_text("\n".join(f"{word} n 1 0 1 0 {at}" for word, at in index.items()))
    scores = [Dictionary.open(tmp_path).similarity("dog", word).score for word in ("guard dog", "wolf", "stone")]
    assert scores[0] > scores[1] > scores[2] == 0


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.tsv", "", "no two columns"),
        ("a.tei", "<TEI><entry>", "Could not read"),
        ("a.tei", "<TEI/>", "no word with a translation"),
        ("a.jsonl", "{}\n[1]", "Line 2"),
        ("a.csv", "1,dog,perro\n2,cat,gato", "column of numbers"),
        ("a.csv", "english,spanish,french\ndog,perro,chien", "Name one 'word'"),
    ],
)
def test_a_bad_dictionary_names_the_cause(name, content, cause, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        read_senses(tmp_path / name)


def test_pairs_keep_their_lines():
    assert word_rows("Pairs\na;b\n\nc d;e;\n", 2) == [["Pairs"], ["a", "b"], [], ["c d", "e"]]
    assert word_rows('"a"\t"b ""c"""\n"d\te\n', 2) == [["a", 'b "c"'], ['"d', "e"]]
    with pytest.raises(InputError, match="Line 3"):
        word_rows("a\tb\nc\td\ne f\n", 2)


@pytest.mark.parametrize("text", ['quote\t"hello"\nb\tc\n', 'quote,"""hello"""\nb,c\n', 'quote\t"""hello"""\nb\tc\n'])
def test_real_quotation_marks_stay(text):
    assert word_rows(text, 2) == [["quote", '"hello"'], ["b", "c"]]


def test_an_essay_is_no_dictionary_but_definitions_may_be_sentences(tmp_path):
    for essay in ("My town is small.\nI like it very much.\n", "My town is small, but I like it.\nIt is old, too.\n"):
        (tmp_path / "a.txt").write_text(essay)
        with pytest.raises(InputError, match="ordinary text"):
            read_senses(tmp_path / "a.txt")
    (tmp_path / "a.txt").write_text("dog;A tame wolf that lives with people.\nice cream;A cold and sweet food.\n")
    assert [sense[0] for sense in read(tmp_path / "a.txt")] == ["dog", "ice cream"]
