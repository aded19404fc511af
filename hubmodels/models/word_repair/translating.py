"""Words of a learner's first language: which English words they mean, and which should stay as they are."""

from collections.abc import Mapping, Sequence

from lemminflect import getAllInflections, getAllLemmas

from hubmodels.text.languages import looks_foreign
from hubmodels.text.lexicon import is_word, zipf
from hubmodels.text.tokens import Token
from hubmodels.text.unknown_words import Gap

# From a lower-case word to English words and their chances in percent, as in "house 60 home 30".
Translations = Mapping[str, str]
_EVERYDAY_ZIPF = 4.0
_OTHER_FORM_SHARE = 0.08
# A learner puts in a dictionary's infinitive for any form of a verb, but "caja" (box) never means "boxing".
_INFINITIVE_ENDINGS = ("ar", "er", "ir", "re", "rse", "en")
_VERB_FORMS = ("NNS", "VBZ", "VBD", "VBN", "VBG")
_NAMING_WORDS = frozenset("called named word dish".split())
_SAYING_WORDS = frozenset("say says known".split())
_EXPLAINING_WORDS = frozenset(["means", "meaning", "("])
_LINKING_WORDS = frozenset("à al alla au aux com con de del di du e en et y".split())


def meanings(word: str, translations: Translations) -> dict[str, float]:
    """Each English word's chance before the context is read. A learner may need another form of it."""
    fields = translations.get(word, "").split()
    listed = {english: int(percent) / 100 for english, percent in zip(fields[::2], fields[1::2], strict=True)}
    found = dict(listed)
    tags = _VERB_FORMS if word.endswith(_INFINITIVE_ENDINGS) else ("NNS",)
    for english, chance in listed.items():
        inflections = getAllInflections(english)
        for tag in tags:
            for form in filter(is_word, inflections.get(tag, ())[:1]):
                found.setdefault(form, _OTHER_FORM_SHARE * chance)
    return found


def is_beside_foreign_word(gap: Gap) -> bool:
    """Word-for-word translation would spoil a phrase."""
    return any(map(_is_foreign, [*gap.before[-1:], *gap.after[:1]]))


def is_in_foreign_name(gap: Gap) -> bool:
    """Beside a link such as those of "arroz con pollo" and "pain au chocolat"."""
    return any(token.form in _LINKING_WORDS for token in (*gap.before[-1:], gap.token, *gap.after[:1]))


def is_named(gap: Gap) -> bool:
    """Brought in as what something is called, or explained at once."""
    following = [token.form for token in gap.after[:3] if token.form not in (",", "which", "that")]
    is_explained = bool(following) and following[0] in _EXPLAINING_WORDS
    return is_explained or any(token.form.lower() in _NAMING_WORDS for token in gap.before[-1:])


def is_cited(gap: Gap) -> bool:
    """Quoted, or spoken of as a word."""
    is_quoted = any(_count(gap.before, quote) % 2 and _count(gap.after, quote) for quote in ('"', "'"))
    is_in_guillemets = _count(gap.before, "«") > _count(gap.before, "»")
    is_said = any(token.form.lower() in _SAYING_WORDS for token in gap.before[-2:])
    return is_quoted or is_in_guillemets or is_said or is_named(gap)


def _is_foreign(token: Token) -> bool:
    """Not "men" or "door", though another language uses them more."""
    word = token.form
    is_english = zipf(word) >= _EVERYDAY_ZIPF and len(word) > 2 and bool(getAllLemmas(word))
    return token.kind == "word" and word.islower() and looks_foreign(word) and not is_english


def _count(tokens: Sequence[Token], form: str) -> int:
    return sum(token.form == form for token in tokens)
