"""What to tell a student about a place that is wrong, from the tags that might mend it."""

from functools import lru_cache

from hubmodels.models.tagger import tags
from hubmodels.text.word_classes import CLOSED_CLASSES

# Below this share of the probability, naming a kind of error would be a guess.
_SURE_SHARE = 0.6
_CODES = {
    tags.SPELL: "Sp", tags.JOIN: "Sp", tags.CAPITAL: "Cap", tags.LOWER: "Cap", tags.SWAP: "WO", tags.MOVE: "WO",
    tags.DERIVE: "WF", tags.ADVERB: "WF", tags.ADJECTIVE: "WF", tags.POSSESSIVE: "P", "$NNS": "Num", "$NN": "Num",
    "$VBZ": "Agr", "$VBD": "T", "$VBG": "VF", "$VB": "VF", "$VBN": "VF",
}  # fmt: skip
_CLASSES = {
    "Art": CLOSED_CLASSES["article"],
    "Prep": CLOSED_CLASSES["preposition"],
    "VF": CLOSED_CLASSES["auxiliary"],
    "Pron": set("i me you he him she her it we us they them who which".split()),
}
_CHECKS = {
    "Sp": "Check the spelling of", "Cap": "Check the capital letters in", "WO": "Check the word order near",
    "WF": "Check the form of", "Num": "Check the ending of", "Agr": "Check the ending of", "T": "Check the tense of",
    "VF": "Check the verb", "Art": "Check the article", "Prep": "Check the preposition", "Pron": "Check the pronoun",
    "P": "Check the punctuation at", "Extra": "Check whether you need",
}  # fmt: skip
_MISSING = {"P": "A punctuation mark", "Art": "An article", "Prep": "A preposition", "Pron": "A pronoun"}


@lru_cache(20_000)
def code_of_tag(tag: str, word: str) -> str:
    """`word` is empty for a gap."""
    if tag in _CODES:
        return _CODES[tag]
    subject = word.lower() if tag == tags.DELETE else tag
    if not subject[0].isalnum() and subject != tags.OTHER:
        return "P"
    for code, members in _CLASSES.items():
        if subject in members and (not word or word.lower() in members):
            return code
    return "Extra" if tag == tags.DELETE else "WW" if word else "Miss"


def hint_for(code: str, share: float, word: str, *, is_missing: bool, is_at_end: bool) -> tuple[str, str]:
    if is_missing and not (code == "WO" and share >= _SURE_SHARE):
        code = code if share >= _SURE_SHARE and code in _MISSING else "Miss"
        return code, f"{_MISSING.get(code, 'Something')} may be missing {'after' if is_at_end else 'before'} “{word}”."
    if share >= _SURE_SHARE and code in _CHECKS:
        return code, f"{_CHECKS[code]} “{word}”."
    return "WW" if word[0].isalnum() else "P", f"“{word}” may be wrong here."
