import re

from hubmodels.assessment.records import Assessment, Level
from hubmodels.rules import RULES
from hubmodels.text.edits import Edit, Flag, SentenceState, apply_edits
from hubmodels.text.sentences import sentence_spans

# Enough right words for a text to get a level.
PADDING = (
    " The weather there was calm, and the journey seemed short. Later we found a small café beside the river,"
    " where our parents were already waiting with some hot soup."
)


def essay(marked, level="B1", name="Ana", **fields):
    """From "He [go|goes|agreement] home".

    A mark with the replacement "?" is a flag. One with a code in place of a rule has no rule. A fourth part is a group.
    """
    text, edits, flags = "", [], []
    for index, piece in enumerate(re.split(r"\[(.*?)\]", marked)):
        if index % 2:
            piece, right, rule, *group = piece.split("|")
            span = (len(text), len(text) + len(piece))
            kind = {"rule": rule, "code": RULES[rule].code} if rule in RULES else {"code": rule}
            if right == "?":
                flags.append(Flag(*span, "R:OTHER", f"Check “{piece}”.", **kind))
            else:
                kind["group"] = int(group[0]) if group else None
                edits.append(Edit(*span, right, "R:OTHER", f"Write “{right}”.", 0.9, **kind))
        text += piece
    sentences = [
        SentenceState(*span, _state(SentenceState(*span, "clean"), edits, flags)) for span in sentence_spans(text)
    ]
    marks = {"corrected": apply_edits(text, edits), "edits": edits, "flags": flags, "sentences": sentences}
    return Assessment(**{"id": name, "name": name} | marks | fields, text=text, cefr=Level(level, {level: 0.95}))


def _state(sentence, edits, flags):
    if any(map(sentence.holds, flags)):
        return "unfinished"
    return "mended" if any(map(sentence.holds, edits)) else "clean"
