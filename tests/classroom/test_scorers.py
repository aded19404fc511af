import json
from pathlib import Path

import pytest

from hubmodels.classroom.storage import scorers
from hubmodels.cli import main
from hubmodels.core.errors import InputError
from hubmodels.models.scorer.key_phrases import phrase_matches
from hubmodels.reports.word_packages import zipped

RELEASED = Path(__file__).parents[1] / "released/files/fitted"


def test_a_saved_scorer_is_never_replaced_or_deleted_while_in_use(store, add):
    archive = scorers.packed(RELEASED)
    other = zipped({"config.json": b'{"traits": ["mark"]}', "model.safetensors": b""})
    saved = [scorers.save_scorer(store, "Mine", content) for content in (archive, archive, other)]
    assert [scorer.name for scorer in saved] == ["Mine", "Mine", "Mine (2)"]
    store.update_assignment(add(("Ana", "Text.")), scorer_id=saved[0].id)
    with pytest.raises(InputError, match="in use for Sport"):
        scorers.delete_scorer(store, saved[0].id)


@pytest.mark.parametrize(
    "archive", [b"", zipped({"essay.txt": b"Hello"}), zipped({"config.json": b"[]", "model.safetensors": b""})]
)
def test_other_files_are_not_scorers(store, archive):
    with pytest.raises(InputError, match="not a scorer"):
        scorers.save_scorer(store, "Mine", archive)


@pytest.mark.slow
def test_the_command_takes_a_scorers_zip_and_the_app_goes_on_with_it(store, add, mark, fake_models, tmp_path):
    (tmp_path / "mine.zip").write_bytes(scorers.packed(RELEASED))
    text = "He like the garden and the old piano."
    (tmp_path / "ana.csv").write_text(f"name,text\nAna,{text}\n")
    flags = [
        "--scorer",
        str(tmp_path / "mine.zip"),
        "--out",
        str(tmp_path / "out"),
        "--class",
        "9B",
        "--title",
        "Sport",
    ]
    assert main(["assess", str(tmp_path / "ana.csv"), *flags]) == 0
    first, late = mark(add(("Ben", text)))
    assert list(first.record.scores) == json.loads((RELEASED / "config.json").read_text())["traits"]
    assert late.record.scores == first.record.scores


@pytest.mark.parametrize(
    ("phrase", "text", "words"),
    [
        ("hate", "I love my town.", []),
        ("Cuban culture", "They like their town.", []),
        ("love of nature", "A bag of apples.", []),
        ("cell membrane", "Water crosses the Membranes of each cell.", ["cell", "membranes"]),
        ("cell membrane", "My cell is small. A membrane is thin.", ["cell"]),
        ("child's color", "The children chose colours.", ["children", "colours"]),
    ],
)
def test_a_key_phrase_matches_only_its_own_words_in_one_sentence(phrase, text, words):
    assert phrase_matches([phrase], text) == {phrase: words}
