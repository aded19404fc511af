"""Edits as tags. A tag is the right word itself or, with a "$", a change that suits many words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from lemminflect import getAllInflections, getAllLemmas
from rapidfuzz.distance import Indel

from hubmodels.text.lexicon import is_word

KEEP, DELETE, CAPITAL, LOWER, JOIN, SWAP = "", "$DELETE", "$CAPITAL", "$LOWER", "$JOIN", "$SWAP"
# These say what kind of error it is, and leave the fix to another proposer.
OTHER, SPELL, MOVE, DERIVE = "$OTHER", "$SPELL", "$MOVE", "$DERIVE"
ADVERB, ADJECTIVE, POSSESSIVE = "$ADVERB", "$ADJECTIVE", "$POSSESSIVE"
STOPS = frozenset(".!?")
_INFLECTIONS = {"NNS": "NOUN", "NN": "NOUN"} | dict.fromkeys(("VBZ", "VBG", "VB", "VBD", "VBN"), "VERB")
_CHANGES = (ADVERB, ADJECTIVE, POSSESSIVE, *(f"${name}" for name in _INFLECTIONS))
# Their forms are learnt one by one.
_AUXILIARIES = frozenset("am is are was were be been being do does did has have had".split())
_MOVE_REACH = 6
# A longer change is a rewording, whose single words have no fix of their own.
_MAX_BLOCK = 3


@dataclass
class Tags:
    """One for each word, and one for each gap: before the first word, and after each."""

    words: list[str]
    gaps: list[str]


def changed(word: str, tag: str) -> str | None:
    """`word` after `tag`, or None if that takes more than this word to say."""
    if tag in (CAPITAL, LOWER):
        return word[0].upper() + word[1:] if tag == CAPITAL else word.lower()
    new = _changed(word.lower(), tag) if tag.startswith("$") else tag
    return new[0].upper() + new[1:] if new and word[0].isupper() and word.partition("'")[0] != "I" else new


@lru_cache(20_000)
def _changed(word: str, tag: str) -> str | None:
    if tag == POSSESSIVE:
        return word.removesuffix("s") + "'s"
    if tag == ADVERB:
        guesses = [word + "ly", word[:-1] + "ily", word[:-1] + "y", word + "ally"]
    elif tag == ADJECTIVE:
        guesses = [word[:-3] + "y", word[:-2], word[:-1] + "e", word[:-4]] * word.endswith("ly")
    elif kind := _INFLECTIONS.get(tag[1:]):
        lemmas = getAllLemmas(word, kind).get(kind, ())
        tables = [getAllInflections(lemma, kind) for lemma in lemmas]
        # The tables leave out a participle that is the same as the past.
        forms = [table.get(tag[1:]) or table.get("VBD", ()) * (tag == "$VBN") for table in tables]
        return next((form for found in forms for form in found[:1] if form != word), None)
    else:
        return None
    return next((guess for guess in guesses if len(guess) > 2 and guess != word and is_word(guess)), None)


def tags_between(old: Sequence[str], new: Sequence[str]) -> Tags:
    """The tags that turn one list of words into another."""
    tags = Tags([KEEP] * len(old), [KEEP] * (len(old) + 1))
    before, after = [word.lower() for word in old], [word.lower() for word in new]
    blocks: list[tuple[range, range]] = []
    for step in Indel.opcodes(before, after):
        source, target = range(step.src_start, step.src_end), range(step.dest_start, step.dest_end)
        if step.tag == "equal":
            for place, other in zip(source, target, strict=True):
                # A capital that comes or goes with a full stop is no error of its own.
                if old[place] != new[other] and (_opens(old, place) == _opens(new, other) or new[other] == "I"):
                    tags.words[place] = CAPITAL if new[other][0].isupper() > old[place][0].isupper() else LOWER
        elif blocks and blocks[-1][0].stop == source.start:
            blocks[-1] = range(blocks[-1][0].start, source.stop), range(blocks[-1][1].start, target.stop)
        else:
            blocks.append((source, target))
    for source, target in blocks:
        _tag_block(tags, source.start, [before[i] for i in source], [after[i] for i in target])
    _tag_moves(tags, before)
    return tags


def _opens(words: Sequence[str], place: int) -> bool:
    return place == 0 or words[place - 1] in STOPS or words[place - 1].isspace()


def _tag_block(tags: Tags, start: int, old: list[str], new: list[str]) -> None:
    if len(old) == 2 and new == ["".join(old)]:
        tags.words[start] = JOIN
    elif len(old) == 1 and "".join(new).replace("-", "") == old[0]:
        tags.words[start] = _word_tag(old[0], " ".join(new))
    elif old and new and max(len(old), len(new)) > _MAX_BLOCK:
        tags.words[start : start + len(old)] = [OTHER] * len(old)
    else:
        for before, after in _paired(tuple(old), tuple(new))[1]:
            if before:
                tags.words[start] = _word_tag(before, after) if after else DELETE
                start += 1
            else:
                tags.gaps[start] = f"{tags.gaps[start]} {after}".lstrip(" ")


def _paired(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[float, list[tuple[str, str]]]:
    """The cheapest way to set the words side by side, with "" opposite one that is added or dropped."""

    @cache
    def rest(i: int, j: int) -> tuple[float, list[tuple[str, str]]]:
        if i == len(old) or j == len(new):
            pairs = [(word, "") for word in old[i:]] + [("", word) for word in new[j:]]
            return len(pairs), pairs
        is_alike = old[i][0].isalnum() == new[j][0].isalnum()
        cost = 0.5 if _word_tag(old[i], new[j]) in _CHANGES else 1.5 - Indel.normalized_similarity(old[i], new[j])
        steps = [(cost if is_alike else 1.9, 1, 1), (1.0, 1, 0), (1.0, 0, 1)]
        return min(
            (price + rest(i + a, j + b)[0], [(old[i] * a, new[j] * b), *rest(i + a, j + b)[1]]) for price, a, b in steps
        )

    return rest(0, 0)


def _word_tag(old: str, new: str) -> str:
    if old.isalpha() and not is_word(old) and "'" not in new:
        return SPELL
    if old in _AUXILIARIES or new in _AUXILIARIES or "'" in old:
        return new
    return next((tag for tag in _CHANGES if _changed(old, tag) == new and old not in ("it", "let")), new)


def _tag_moves(tags: Tags, words: Sequence[str]) -> None:
    """Dropping a word that belongs elsewhere would do harm."""
    for place in (place for place, tag in enumerate(tags.words) if tag == DELETE and words[place].isalpha()):
        for gap in range(max(0, place - _MOVE_REACH), min(len(tags.gaps), place + _MOVE_REACH + 1)):
            if tags.gaps[gap] == words[place] and gap in (place - 1, place + 2):
                tags.words[place], tags.gaps[gap] = KEEP, KEEP
                tags.words[min(place, gap)] = SWAP
                break
            if words[place] in tags.gaps[gap].split() and words[place] not in ("the", "a", "to", "of"):
                tags.words[place], tags.gaps[gap] = MOVE, MOVE
                break


def nearest_tag(tag: str, word: str, known: Sequence[str] | dict[str, int]) -> str:
    """`tag`, or the kind of error if it is too rare to be one of the `known`."""
    if tag in known:
        return tag
    return DERIVE if word and word[:4].lower() == tag[:4] and DERIVE in known else OTHER
