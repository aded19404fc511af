"""Which reading a word gets, and whether it is sure. A student's own slip must never be mended unseen."""

from collections.abc import Sequence
from dataclasses import replace

import regex
from rapidfuzz.distance import OSA

from hubmodels.models.pages.agreement import WORD, Place, commonness, extent
from hubmodels.models.pages.layout import Found
from hubmodels.models.pages.lines import Strip
from hubmodels.models.pages.small_reader import Letters, compared_form
from hubmodels.text.lexicon import as_listed, is_word

# The small reader is surer of itself than it should be.
_INK_WEIGHT = 0.8
_COMMONNESS_WEIGHT = 1.5
# These are log-probabilities, or gaps between two.
_CLEAR_INK = -0.7
_FAINT_INK = -1.2
_SURE_LEAD = 6.0
_FAINT_DISSENT = 2.5
_MOST_DISSENT = 8.0
_SLIP_LEAD = 1.0
_SURE_TYPED = 0.8
_SURE_TYPED_NON_WORD = 0.97
# The capital of each of these has another shape, and not only another size.
_TELLING_LETTERS = "abdeghinqrt"
_SOUND_ALIKE = str.maketrans("eiouykzs", "aaaaaccc")


def chosen(place: Place) -> tuple[str, str, bool]:
    """The reading, the next likeliest, and whether it is sure."""
    scores = {
        reading: _INK_WEIGHT * fit + place.sense[reading] + _COMMONNESS_WEIGHT * commonness(reading)
        for reading, fit in place.ink.items()
    }
    best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
    seen = next(reading for reading in scores if compared_form(reading) == compared_form(place.small))
    is_clear = place.ink[seen] > _CLEAR_INK
    if not others:
        # Both readers can make the same non-word of a badly formed letter, and it would always be marked.
        return best, "", commonness(best) > 0 and place.ink[best] > _FAINT_INK
    dissent = place.ink[seen] - place.ink[best]
    may_be_slip = best != seen and dissent > _FAINT_DISSENT and _may_be_slip(seen, best)
    if may_be_slip and is_clear and dissent > place.sense[best] - place.sense[seen] + _SLIP_LEAD:
        return seen, best, False
    is_backed = best in (seen, place.large) and commonness(best) > 0 and dissent < _MOST_DISSENT
    is_sure = is_backed and not may_be_slip and scores[best] - scores[others[0]] > _SURE_LEAD
    return best, seen if may_be_slip else next((other for other in others if other == place.large), others[0]), is_sure


def _may_be_slip(seen: str, meant: str) -> bool:
    """Whether a learner could write one for the other: another word, or letters dropped, added, swapped or sounded."""
    first, second = (compared_form(reading) for reading in (seen, meant))
    if commonness(seen) > 0:
        return True
    is_swap = sorted(first) == sorted(second)
    first, second = (form.translate(_SOUND_ALIKE) for form in (first, second))
    return is_swap or OSA.distance(first, second) == abs(len(first) - len(second)) <= 2


def handwritten_words(places: Sequence[Place], strip: Strip) -> list[Found]:
    words: list[Found] = []
    for place in places:
        text, other, is_sure = chosen(place)
        if place.small[0].isupper() != place.large[0].isupper():
            text = _with_likelier_case(text, place, words)
        # It ends most lines with a full stop, whatever the ink says.
        seen_by_large = regex.match(r"[.,?!]?", place.large_after)[0] if place is not places[-1] else ""
        after = place.after or seen_by_large
        if after in (".", ",") and seen_by_large:
            after = seen_by_large
        found = Found(text, strip.box(place.left, place.right), place.before, after, not is_sure, other)
        is_small = is_sure and place.small[0] == place.large[0] == text[0] and text[0] in _TELLING_LETTERS
        found = replace(found, is_surely_small=is_small and (text == "i" or as_listed(text) != text))
        words += _parted(found) if is_sure else [found]
    return words


def _with_likelier_case(text: str, place: Place, earlier: Sequence[Found]) -> str:
    """Where the readers differ on a capital, the student is taken to be right."""
    word = text[0].lower() + text[1:]
    is_name = word == "i" or as_listed(word) != word
    opens_sentence = earlier[-1].after.endswith((".", "!", "?")) if earlier else place.small[0].isupper()
    return text[0].upper() + text[1:] if is_name or opens_sentence or text.isupper() else word


def _parted(found: Found) -> list[Found]:
    """Words that one reader ran together, each with its share of their box."""
    parts = list(regex.finditer(r"\S+", regex.sub(r" (?=[^\w\s])", "", found.text)))
    if len(parts) == 1:
        return [replace(found, text=parts[0][0])]
    left, top, right, bottom = found.box
    step = (right - left) / parts[-1].end()
    words = [
        Found(part[0], (int(left + step * part.start()), top, int(left + step * part.end()), bottom)) for part in parts
    ]
    return [replace(words[0], before=found.before), *words[1:-1], replace(words[-1], after=found.after)]


def typed_words(strip: Strip, letters: Letters) -> list[Found]:
    words = []
    for token in regex.finditer(r"\S+", letters.text):
        inner = list(WORD.finditer(token[0]))
        start, end = (inner[0].start(), inner[-1].end()) if inner else (0, len(token[0]))
        text = token[0][start:end]
        chance = letters.chances[token.start() : token.end()].min()
        is_english = all(is_word(word[0].replace("’", "'")) or word[0].isdigit() for word in inner)
        is_sure = chance > (_SURE_TYPED if is_english else _SURE_TYPED_NON_WORD)
        # In many fonts "I" and "l" are one shape.
        meant = regex.sub(r"^[l|]", "I", regex.sub(r"(?<=\p{Ll})I", "l", text))
        if meant != text and (len(text) == 1 or not is_english) and is_word(meant):
            text = meant
        box = strip.box(*extent(letters, *token.span()))
        words.append(Found(text, box, token[0][:start], token[0][end:], is_doubtful=not is_sure))
    return words
