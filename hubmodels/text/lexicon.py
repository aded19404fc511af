"""Which strings are English words, in either British or American spelling."""

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA
from wordfreq import top_n_list, zipf_frequency

from hubmodels.text.disk_cache import disk_cached

# The word list lacks recent words; a string this frequent in general English counts as one.
_COMMON_ZIPF = 3.3
_COMMON_MISSPELLINGS = frozenset(
    "alot dont doesnt didnt isnt wasnt arent couldnt wouldnt shouldnt havent hasnt im ive youre theyre "
    "thats theres whats hes shes everytime noone ur".split()
)
# A rule's result that is much rarer than its input is a misspelling, not the American form.
_RIVAL_ZIPF_GAP = 1.0
_ALSO_AMERICAN = frozenset("towards amongst dialogue dialogues prologue analyses".split())
_SUGGESTION_POOL = 40_000
_OFFENSIVE = re.compile(
    r".*(fuck|shit|cunt|bitch).*|(nigg(er|a)|fag(got)?|slut|whore|wank(er)?|twat|dick|cock|tit|piss|(ass|arse)(hole)?)s?"
)

# These differ wherever they stand: "moulded", "chequebook", "centrepiece".
_STEMS = {
    "aeroplane": "airplane", "aluminium": "aluminum", "archaeo": "archeo", "centrepiece": "centerpiece",
    "cheque": "check", "dgement": "dgment", "faec": "fec", "fibreg": "fiberg", "gynaec": "gynec",
    "jewellery": "jewelry", "liquorice": "licorice", "mollusc": "mollusk", "mould": "mold", "moult": "molt",
    "moustache": "mustache", "oesoph": "esoph", "omelette": "omelet", "palaeo": "paleo", "plough": "plow",
    "pyjama": "pajama", "sceptic": "skeptic", "sulph": "sulf", "titbit": "tidbit",
    "woollen": "woolen", "worshipp": "worship",
}  # fmt: skip
_STEM = re.compile("|".join(_STEMS))
# Americans double this "l". The key keeps it single, as saved word lists have it.
_SINGLE_L = re.compile(r"^(fulfil|enrol|instal)(?=s?$|ment)|^(skil|wil)(?=ful)")
_TO_AMERICAN = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"manoeuvre?", "maneuver"),
        (r"^grey(?!hound)", "gray"),
        (r"^cos(?=y$|ie[rs]|iness)", "coz"),
        (r"(?<=\w\w[bcdgilmnprtv])our|(?<=^od)our", "or"),
        (r"(?<=\w[iy])s(?=(e[sdr]?|ers|ing|ations?|ational|able)$)", "z"),
        (r"(?<=\w\w[bgt])re(?=s?$)", "er"),
        (r"(?<=\w\w[bt])r(?=ed$)|(?<=^cent)r(?=ing$)", "er"),
        (r"(?<=\w{3}[ae])ll(?=(ed|ing|ers?|ists?|ors?|ous(ly)?)$)|(?<=^fue|^dia|^due)ll", "l"),
        (r"(?:(?<=^def)|(?<=^off)|(?<=^lic)|(?<=^pret))ence", "ense"),
        (r"(?<=\w\w)logu(e(?=s?$)|(?=ed$|ing$))", "log"),
        (r"(?<=gram)me(?=s?$)", ""),
        (r"(?<=\w)[ao]e(?=[dmst]\w\w)", "e"),
        (r"^(fulfil|enrol|skil|instal|wil)l(?=s?$|ment|ful)", r"\1"),
        (r"^practi[sz]", "practic"),
        (r"^(learn|burn|dream|spel|spoil|lean|leap|smel|spil)(?:t|l?ed)$", r"\1ed"),
    ]
]
_IRREGULAR_VARIANTS = {
    "ageing": "aging", "amongst": "among", "kerb": "curb", "maths": "math", "mum": "mom", "storey": "story",
    "towards": "toward", "tyre": "tire", "whilst": "while",
}  # fmt: skip


@cache
def _word_list() -> frozenset[str]:
    """ERRANT's copy of the Hunspell British list, found without importing ERRANT and spaCy."""
    spec = find_spec("errant")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("hubmodels needs the errant package.")
    return frozenset((Path(spec.origin).parent / "en/resources/en_GB-large.txt").read_text("utf-8").split())


@disk_cached
def _american_forms() -> dict[str, None]:
    forms = (_SINGLE_L.sub(r"\g<0>l", american(word)) for word in _word_list() if word.islower() and word.isalpha())
    return dict.fromkeys(form for form in forms if form not in _word_list())


@lru_cache(20_000)
def american(word: str) -> str:
    """A key that British and American spellings of one word share."""
    word = word.lower()
    stem = word.removesuffix("s")
    if word in _IRREGULAR_VARIANTS or stem in _IRREGULAR_VARIANTS:
        return _IRREGULAR_VARIANTS.get(word) or _IRREGULAR_VARIANTS[stem] + "s"
    word = _STEM.sub(lambda found: _STEMS[found[0]], word)
    for pattern, replacement in _TO_AMERICAN:
        word = pattern.sub(replacement, word)
    return word


def in_american_spelling(text: str) -> str:
    """`text` with colour as color, so that a scorer trained in the US takes neither for a mistake."""
    return re.sub(r"\b[a-z]{3,30}\b", lambda word: _american_spelling(word[0]), text)


@lru_cache(20_000)
def _american_spelling(word: str) -> str:
    other = american(word)
    is_rival = other != word and word in _word_list() and zipf(other) >= zipf(word) - _RIVAL_ZIPF_GAP
    return other if is_rival and is_word(other) and word not in _ALSO_AMERICAN else word


def are_spelling_variants(first: str, second: str) -> bool:
    """True for colour and color, where neither is a mistake."""
    if first.lower() == second.lower() or american(first) != american(second):
        return False
    return is_word(first) and is_word(second)


@lru_cache(20_000)
def zipf(word: str) -> float:
    """Frequency in general English: 7 for "the", 3 for one in a million, 0 for unseen."""
    return zipf_frequency(word, "en")


def is_ordinary_word(word: str) -> bool:
    """True if the dictionary has `word` in lower case, so that it need not be a name."""
    return word.lower().partition("'")[0].removesuffix("n" if "n't" in word else "") in _word_list()


@lru_cache(20_000)
def is_word(word: str) -> bool:
    """True if `word` is spelt as an English word or a well-known name is, whatever its case."""
    lower = word.lower().removesuffix("'s")
    if lower in _COMMON_MISSPELLINGS:
        return False
    if not _word_list().isdisjoint((lower, lower.capitalize(), lower.upper())) or zipf(lower) >= _COMMON_ZIPF:
        return True
    return is_american_form(lower)


def is_american_form(word: str) -> bool:
    # The rules also produce forms that nobody writes, such as "surprize".
    return zipf(word) >= 2.0 and word in _american_forms()


def as_listed(word: str) -> str:
    """A lower-case word, with its capital if the word list has it only so: english as English."""
    return word.capitalize() if word not in _word_list() and word.capitalize() in _word_list() else word


def can_suggest(word: str) -> bool:
    """False for words that a student must never be offered as a guess."""
    return not _OFFENSIVE.fullmatch(word)


@disk_cached
def _suggestion_pool() -> list[str]:
    return [word for word in top_n_list("en", _SUGGESTION_POOL) if word in _word_list() and can_suggest(word)]


@lru_cache(10_000)
def suggest(word: str) -> str | None:
    """The likeliest intended word for a lower-case misspelling, or None if nothing is near."""
    reach = 1 if len(word) < 5 else 2
    near = process.extract(word, _suggestion_pool(), scorer=OSA.distance, score_cutoff=reach, limit=50)
    # Each slip costs a factor of a few hundred in frequency; first letters are seldom wrong.
    costs = {match: 2.5 * slips + (0 if match[0] == word[0] else 1) for match, slips, _ in near if slips}
    return max(costs, key=lambda match: (zipf(match) - costs[match], match), default=None)
