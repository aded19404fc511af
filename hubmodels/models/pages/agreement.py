"""Makes one line of two readers' lines, and says which of its words are sure.

The small reader garbles letters, but follows the ink. The large one writes English whatever the ink says. Where
they differ, each scores both readings and those between them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice, pairwise, product
from typing import TYPE_CHECKING

import regex
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from wordfreq import top_n_list

from hubmodels.models.pages.small_reader import Letters, compared_form
from hubmodels.text.lexicon import can_suggest, is_word, zipf

if TYPE_CHECKING:
    from hubmodels.models.pages.large_reader import Look

WORD = regex.compile(r"[\p{L}\d]+(?:['’-][\p{L}\d]+)*")
_MOST_BLENDS = 32
_NEIGHBOURS = 60
_RIVALS = 2
_KNOWN_WORDS = 30_000


@dataclass(frozen=True)
class Place:
    """A word's ink, from `left` to `right` along its line, and what each reader saw. It may be several words.

    `before` and `after` are its punctuation. Each reading has the small reader's log-probability in `ink`, and the
    large one's in `sense`.
    """

    left: float
    right: float
    before: str
    after: str
    small: str
    large: str
    ink: dict[str, float] = field(default_factory=dict)
    sense: dict[str, float] = field(default_factory=dict)
    large_after: str = ""


def places_in(letters: Letters, look: "Look") -> list[Place]:
    written = look.read(letters.text)
    small = list(WORD.finditer(letters.text))
    large = list(WORD.finditer(written))
    if not large:
        large = small
        written = letters.text
    places = []
    beginnings = []
    for own, other in _paired(small, large):
        start = own[0].start()
        end = own[-1].end()
        following = written[other[-1].end() :]
        place = Place(
            *extent(letters, start, end),
            before=regex.search(r"(?<=^|\s)[^\w\s]*$|$", letters.text[:start])[0],
            after=regex.match(r"\s*[^\w\s]+(?!\w)|[^\w\s]*", letters.text[end:])[0].strip(),
            small=letters.text[start:end],
            large=written[other[0].start() : other[-1].end()],
            large_after=regex.match(r"\W*", following)[0].strip(),
        )
        place = replace(place, ink=_rivals(place, letters))
        places.append(place)
        beginnings += [(written[: other[0].start()] + reading, following) for reading in place.ink]
    senses = iter(look.fits(beginnings) if beginnings else [])
    return [replace(place, sense={reading: float(next(senses)) for reading in place.ink}) for place in places]


def extent(letters: Letters, start: int, end: int) -> tuple[float, float]:
    """Where along the line some characters are, out to halfway to the next ones."""
    before = len(letters.text[:start].rstrip())
    after = len(letters.text) - len(letters.text[end:].lstrip())
    left = (letters.places[before - 1] + letters.places[start]) / 2 if before else 0
    right = (letters.places[end - 1] + letters.places[after]) / 2 if after < len(letters.text) else 1
    return float(left), float(right)


def _paired(small: Sequence[regex.Match], large: Sequence[regex.Match]) -> Iterator[tuple[Sequence, Sequence]]:
    """The two lines' words in step, parted wherever both have a space."""
    if not small:
        return
    first, second = (" ".join(compared_form(word[0]) for word in words) for words in (small, large))
    cuts = [(0, 0)]
    for block in Levenshtein.opcodes(first, second).as_matching_blocks():
        for space in regex.finditer(" ", first[block.a : block.a + block.size]):
            cuts.append((first.count(" ", 0, block.a + space.end()), second.count(" ", 0, block.b + space.end())))
    for (start, other_start), (end, other_end) in pairwise([*cuts, (len(small), len(large))]):
        yield small[start:end], large[other_start:other_end]


def _rivals(place: Place, letters: Letters) -> dict[str, float]:
    """Both readings, and the few others that fit the ink best, each with its fit."""
    given = {compared_form(reading): reading for reading in (_cased(place.small, place.large), place.large)}
    others: dict[str, str] = {}
    if len(given) > 1:
        found = [*_blends(place.small.lower(), place.large.lower()), *(w for g in given for w in _neighbours(g))]
        others = {compared_form(reading): _cased(reading, place.large) for reading in found}
    readings = list(dict.fromkeys((given | others | given).values()))
    fits = dict(zip(readings, map(float, letters.fits(readings, place.left, place.right)), strict=True))
    likeliest = sorted(readings[len(given) :], key=lambda reading: -fits[reading] - 2 * commonness(reading))
    return {reading: fits[reading] for reading in (*given.values(), *likeliest[:_RIVALS])}


def _blends(first: str, second: str) -> Iterator[str]:
    """With some letters from each: "preind" and "friend" give "freind"."""
    parts = (
        dict.fromkeys((first[step.src_start : step.src_end], second[step.dest_start : step.dest_end]))
        for step in Levenshtein.opcodes(first, second)
    )
    blends = (" ".join("".join(chosen).split()) for chosen in islice(product(*parts), _MOST_BLENDS))
    return filter(None, blends)


def _neighbours(reading: str) -> list[str]:
    reach = 1 + len(reading) // 4
    near = process.extract(reading, _known_words(), scorer=Levenshtein.distance, score_cutoff=reach, limit=_NEIGHBOURS)
    return [word for word, _, _ in near]


@cache
def _known_words() -> list[str]:
    return [word for word in top_n_list("en", _KNOWN_WORDS) if word.isalpha() and is_word(word) and can_suggest(word)]


def _cased(reading: str, model: str) -> str:
    if model.isupper() and len(model) > 1:
        return reading.upper()
    return reading.capitalize() if model[0].isupper() else reading.lower()


def commonness(reading: str) -> float:
    """That of its rarest word, from 0 for one that is not English to 4."""
    words = regex.findall(r"[\p{L}\d']+", reading)
    return min((min(4.0, zipf(word)) if is_word(word) or word.isdigit() else 0.0 for word in words), default=0.0)
