"""What a student did well, in their own words."""

from functools import partial

from hubmodels.assessment.records import Assessment, Remark
from hubmodels.core.scales import CEFR_LEVELS
from hubmodels.rules.praise import Structure, praise, structures_in, well_spelt_word
from hubmodels.text.edits import Flag
from hubmodels.text.parsing import parse


def strengths(record: Assessment) -> list[Remark]:
    """Up to two structures that the student used rightly or, failing those, a long word that they spelt rightly."""
    text = record.own_text
    structures = structures_in(parse(text)) if record.structures is None else record.structures
    # A teacher's comment may be a complaint, so its words are not praised.
    marks = [*record.marked_places, *(Flag(comment.start, comment.end, "", "") for comment in record.comments)]
    marks += [Flag(start, end, "", "") for start, end in record.doubtful]
    ranked = partial(praise, text, marks=marks, sentences=record.sentences)
    if record.cefr and record.cefr.shown_levels[0] in CEFR_LEVELS[2:]:
        # From B1 on, praise for what every beginner can do would be a slight, so it is a last resort.
        harder = [used for used in structures if not used.is_elementary]
        found = ranked(harder) or ranked(structures)[:1]
    else:
        found = ranked(structures)
    if not found and (word := well_spelt_word(text, marks)):
        return [Remark("spelling", "Good spelling of a long word", [list(word)])]
    return [Remark(used.rule, f"Good use of {used.name}", [[used.start, used.end]]) for used in _best_two(found)]


def _best_two(ranked: list[Structure]) -> list[Structure]:
    """The second must quote other words than the first."""
    apart = [used for used in ranked[1:] if used.end <= ranked[0].start or ranked[0].end <= used.start]
    return ranked[:1] + apart[:1]
