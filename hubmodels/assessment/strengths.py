"""What a student did well, in their own words."""

from hubmodels.assessment.records import Assessment, Remark
from hubmodels.rules.praise import praise, structures_in, well_spelt_word
from hubmodels.text.edits import Flag
from hubmodels.text.parsing import parse

_MOST = 2


def strengths(record: Assessment) -> list[Remark]:
    """Up to two structures that the student used rightly or, failing those, a long word that they spelt rightly."""
    text = record.own_text
    structures = structures_in(parse(text)) if record.structures is None else record.structures
    # A teacher's comment may be a complaint, so its words are not praised.
    marks = [*record.marked_places, *(Flag(comment.start, comment.end, "", "") for comment in record.comments)]
    marks += [Flag(start, end, "", "") for start, end in record.doubtful]
    found = praise(text, structures, marks, record.sentences)[:_MOST]
    if not found and (word := well_spelt_word(text, marks)):
        return [Remark("spelling", "Good spelling of a long word", [list(word)])]
    return [Remark(used.rule, f"Good use of {used.name}", [[used.start, used.end]]) for used in found]
