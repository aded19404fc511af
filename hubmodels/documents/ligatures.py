"""Mends the words of a PDF that gives a ligature the code of another character, as in "EducaOon"."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product

import regex
from wordfreq import zipf_frequency

_LIGATURES = ("ti", "tt", "ft", "tf", "fi", "fl", "ff", "tti", "ffi", "ffl")
_PUNCTUATION = ".,;:!?'’\"()-–—"
_WORD_ZIPF = 2.5
_COMMON_ZIPF = 4.0
_MAX_WORD_CHARACTERS = 30
_MAX_IN_A_WORD = 4
_LONG_WORD = 7


def with_ligatures_mended(text: str) -> str:
    stand_ins = _stand_ins(text)
    if not stand_ins:
        return text
    word = rf"[\p{{L}}{regex.escape(''.join(stand_ins))}]*\p{{L}}"
    return regex.sub(word, lambda found: _mended(found[0], stand_ins), text)


def _stand_ins(text: str) -> dict[str, list[str]]:
    """For each character, the ligatures that would turn it into real words, from the likeliest down."""
    mended: dict[tuple[str, str], set[str]] = {}
    for word in dict.fromkeys(token.strip(_PUNCTUATION) for token in text.split()):
        if len(word) > _MAX_WORD_CHARACTERS or _frequency(word) >= _WORD_ZIPF:
            continue
        for character in dict.fromkeys(regex.findall(r"(?<=\p{L}).(?=\p{Ll})", word)):
            for ligature in _LIGATURES:
                if _frequency(whole := word.replace(character, ligature)) >= _WORD_ZIPF:
                    mended.setdefault((character, ligature), set()).add(whole.lower())
    found: dict[str, list[str]] = {}
    for (character, ligature), words in sorted(mended.items(), key=lambda item: -len(item[1])):
        if _is_proven(character, ligature, words, text):
            found.setdefault(character, []).append(ligature)
    return found


def _is_proven(character: str, ligature: str, words: Collection[str], text: str) -> bool:
    """A student's own slips, such as "leter" or "informason", must stay."""
    if character.lower() in ligature or character in "'’":
        return False
    if character.islower():
        # A font that has the ligature uses it everywhere, so the pair is never spelt out.
        return len(words) >= 3 and ligature not in text
    # Two short words with no space after a mark, as in "no.on", can fit by chance.
    is_telling = character not in _PUNCTUATION or max(map(len, words)) >= _LONG_WORD
    return len(words) >= 2 or (is_telling and ligature not in text)


def _mended(word: str, stand_ins: Mapping[str, Sequence[str]]) -> str:
    if not 0 < sum(character in stand_ins for character in word) <= _MAX_IN_A_WORD:
        return word
    # Where a bracket stands for "ti", "(me" is far likelier to be "time" than to open an aside.
    opened = stand_ins.get(word[0], [""])[0] + word[1:]
    if word[0] in _PUNCTUATION and len(word) > 2 and _frequency(opened) >= _COMMON_ZIPF:
        return opened
    readings = product(*([character, *stand_ins.get(character, ())] for character in word))
    best = max(map("".join, readings), key=_frequency)
    if _frequency(best) >= max(_WORD_ZIPF, _frequency(word) + 1):
        return best
    if word.isalpha() and zipf_frequency(word, "en") >= _WORD_ZIPF:
        return word  # Such as "YouTube".

    def spelt_out(found: regex.Match[str]) -> str:
        return stand_ins.get(found[0], [found[0]])[0]

    # The word is misspelt as well, or rare.
    return regex.sub(rf"(?<=\p{{Ll}})[^\p{{Ll}}{regex.escape(_PUNCTUATION)}](?=\p{{Ll}})", spelt_out, word)


def _frequency(word: str) -> float:
    """0 for anything with a symbol or a capital inside it."""
    word = word.lstrip(_PUNCTUATION)
    return zipf_frequency(word, "en") if word.isalpha() and word[1:] == word[1:].lower() else 0.0
