"""The English words that a string might be a misspelling of, and how it differs from each."""

import re
from functools import lru_cache
from typing import NamedTuple

from lemminflect import getAllInflections
from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein
from wordfreq import top_n_list

from hubmodels.text.disk_cache import disk_cached
from hubmodels.text.lexicon import can_suggest, is_ordinary_word, is_word, zipf
from hubmodels.text.unknown_words import foreign_zipf

MAX_CANDIDATES = 24
MAX_SLIPS = 15
_POOL = 60_000
_LONGEST = 30
_COMMON_ZIPF = 3.3
_SPLIT_ZIPF = 3.5
_REGULAR_ENDINGS = (("ed", "VERB", "VBD"), ("s", "NOUN", "NNS"))
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        ("ph|v", "f"), ("ght", "t"), ("[ts]i(?=[oa])|[sc]h|c(?=[eiy])|z", "s"), ("[cq]", "k"), ("x", "ks"),
        ("j", "g"), ("^[aeiouy]+", "_"), ("[aeiouyhw']", ""), (r"(.)\1+", r"\1"),
    ]
]  # fmt: skip


class Candidate(NamedTuple):
    word: str
    features: tuple[float, ...]
    slips: tuple[str, ...]


def _sound(word: str) -> str:
    """Roughly its consonants as heard, so that "fisical" meets "physical"."""
    for pattern, sound in _SOUNDS:
        word = pattern.sub(sound, word)
    return word


@disk_cached
def _pool() -> list[str]:
    words = (word for word in top_n_list("en", _POOL) if re.fullmatch("[a-z]+('[a-z]+)?", word) and is_word(word))
    return [word for word in words if is_ordinary_word(word) or zipf(word) >= _COMMON_ZIPF]


@disk_cached
def _by_sound() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for word in _pool():
        groups.setdefault(_sound(word), []).append(word)
    return groups


@lru_cache(500)
def candidates(written: str) -> list[Candidate]:
    """For a lower-case string, likeliest first by a rough rule. Two words that ran together are one candidate."""
    if len(written) > _LONGEST:
        return []
    reach, sound = min(4, 1 + len(written) // 3), _sound(written)
    near = process.extract(written, _pool(), scorer=OSA.distance, score_cutoff=reach, limit=150)
    halves = ((written[:cut], written[cut:]) for cut in range(1, len(written) - 1))
    pairs = [" ".join(pair) for pair in halves if all(map(_can_be_half, pair))]
    found = {word for word, _, _ in near} | {*_by_sound().get(sound, ()), *pairs}

    def promise(word: str) -> tuple[float, str]:
        likeness = 1.5 * (_sound(word) == sound) + (word[0] == written[0])
        return zipf(word) + likeness - 2 * OSA.distance(written, word), word

    found = {word for word in found if word != written and all(map(can_suggest, word.split()))}
    best = sorted(found, key=promise, reverse=True)[:MAX_CANDIDATES]
    return [Candidate(word, _features(written, word), _slips(written, word)) for word in best]


def _can_be_half(word: str) -> bool:
    """A short string is too often a word by chance."""
    return zipf(word) > _SPLIT_ZIPF - (len(word) > 5) and is_word(word)


def irregular_form(written: str) -> str | None:
    """What a word should be that has a regular ending it does not take: "went" for "goed"."""
    for ending, kind, tag in _REGULAR_ENDINGS:
        if written.endswith(ending) and not is_word(written):
            stem = written.removesuffix(ending)
            for base in (stem, stem + "e", stem[:-1] * (stem[-1:] == stem[-2:-1])):
                forms = getAllInflections(base, kind).get(tag, ()) if base and zipf(base) >= _COMMON_ZIPF else ()
                if forms and not any(form.endswith(ending) and form.startswith(base[:-1]) for form in forms[:1]):
                    return forms[0]
    return None


def _features(written: str, word: str) -> tuple[float, ...]:
    """Each is scaled to about one."""
    slips, sounds = OSA.distance(written, word), OSA.distance(_sound(written), _sound(word))
    return (
        slips / 2,
        3 * slips / len(written),
        zipf(word) - 4,
        written[0] == word[0],
        written[-1] == word[-1],
        sounds == 0,
        sounds / 2,
        sorted(written) == sorted(word),
        len(written) / 8,
        zipf(written) / 2,
        foreign_zipf(written) / 3,
        " " in word,
        is_ordinary_word(word),
    )


def _slips(written: str, word: str) -> tuple[str, ...]:
    """Each letter that was changed: alone, with the letter before it, and with the one after."""
    slips, padded = [], f"^{word}$"
    for edit in Levenshtein.editops(word, written):
        operation, meant_at, typed_at = edit.tag, edit.src_pos, edit.dest_pos
        meant = word[meant_at] if operation != "insert" else ""
        slip = f"{meant}>{written[typed_at] if operation != 'delete' else ''}"
        slips += [slip, f"{padded[meant_at]}|{slip}", f"{slip}|{padded[meant_at + 1 + len(meant)]}"]
    return tuple(slips[:MAX_SLIPS])
