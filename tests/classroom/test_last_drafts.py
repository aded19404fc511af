import json

import pytest

from hubmodels.assessment.records import Assessment
from hubmodels.classroom.folders.results import read_results
from hubmodels.classroom.handback.drafts import among_results
from hubmodels.core.errors import InputError
from hubmodels.documents import Document

CATS = "I have two cats and they sleep on my bed all day."
TOWN = "My town is near the sea, so we often swim after school."


def pairs(documents, earlier):
    found, notes = among_results(documents, earlier)
    return {documents[place].id: record.id for place, record in found.items()}, notes


def test_moodles_number_changes_but_the_name_does_not():
    earlier = [Assessment("Ana Ruiz (1)", CATS, name="Ana Ruiz"), Assessment("Bo Chen (2)", TOWN, name="Bo Chen")]
    documents = [Document("ANA RUIZ (2)", CATS, name="ANA RUIZ"), Document("Cy Diaz (1)", TOWN, name="Cy Diaz")]
    found, (note,) = pairs(documents, earlier)
    assert found == {"ANA RUIZ (2)": "Ana Ruiz (1)"}
    assert note.startswith("Cy Diaz (1): no earlier draft")


def test_the_schools_id_counts_only_with_a_name_that_agrees():
    earlier = [Assessment("a", CATS, name="Ana Ruiz", student_id="7")]
    assert pairs([Document("b", TOWN, name="Ruiz Vega, Ana", student_id="7")], earlier)[0] == {"b": "a"}
    assert pairs([Document("b", CATS, name="Ana Ruiz", student_id="8")], earlier)[0] == {}
    found, notes = pairs([Document("b", CATS, name="Abe New", student_id="7")], earlier)
    assert (found, notes[0][:38]) == ({}, "Ana Ruiz and Abe New have the same id,")


def test_namesakes_are_told_apart_by_their_words_or_not_at_all():
    earlier = [Assessment("1", CATS, name="Mina Park"), Assessment("2", TOWN, name="Mina Park")]

    def minas(*texts):
        return pairs([Document(str(n), text, name="Mina Park") for n, text in enumerate(texts, 1)], earlier)[0]

    assert minas(TOWN, CATS) == {"1": "2", "2": "1"}
    assert minas("Something else, written from the start.") == minas(CATS, CATS) == {}


def test_a_row_number_is_nobodys_name():
    earlier = [Assessment("class-1", CATS)]
    assert pairs([Document("class-1", TOWN, row=2, cells={"text": TOWN})], earlier)[0] == {}
    assert pairs([Document("class-1", CATS, row=2, cells={"text": CATS})], earlier)[0] == {"class-1": "class-1"}


def test_a_refused_text_is_no_draft():
    assert pairs([Document("ana", CATS)], [Assessment("ana", "", warnings=["The text is empty."])])[0] == {}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "has no results.jsonl"),
        ("{", "Line 2"),
        ("[]", "Line 2"),
        ('{"format": 1}', "Line 2"),
        ('{"format": 9}', "later"),
    ],
)
def test_a_folder_that_cannot_be_read_says_why(tmp_path, content, message):
    if content:
        (tmp_path / "results.jsonl").write_text(json.dumps(Assessment("a", CATS).to_dict()) + "\n" + content)
    with pytest.raises(InputError, match=message):
        read_results(tmp_path)
