"""Errors that need no model. A learner's parse is unreliable, so checks look at words, and stay silent in doubt."""

from hubmodels.rules.breaking import slips_of
from hubmodels.rules.catalogue import RULES
from hubmodels.rules.checks import (  # noqa: F401 (they register their checks)
    agreement,
    comparisons,
    nouns,
    phrases,
    questions,
    sentence_ends,
    sentences,
    sound_alikes,
    tenses,
    verbs,
    words,
)
from hubmodels.rules.checks.registry import check
from hubmodels.text.edits import Edit
from hubmodels.text.parsing import ParsedText


def certain_edits(written: ParsedText) -> list[Edit]:
    """Edits in order, with `rule` and `code`. Of two that overlap, the longer stays."""
    text = written.text
    found = [slip for _, fix in check.find(written.doc) for slip in slips_of(written, fix)]
    edits: list[Edit] = []
    for fix in sorted(found, key=lambda fix: (fix.start, -fix.end)):
        # In "he show's", the ending is there already, after a stray apostrophe.
        doubles_ending = RULES[fix.rule].code == "Agr" and fix.wrong.endswith(("s's", "s’s"))
        if not doubles_ending and (not edits or edits[-1].end <= fix.start):
            right = fix.wrong.replace("'", "’") if "'" in fix.wrong and "’" in text else fix.wrong
            right = right.upper() if text[max(0, fix.start - 10) : fix.end + 10].isupper() else right
            edits.append(Edit(fix.start, fix.end, right, rule=fix.rule, code=RULES[fix.rule].code))
    return edits
