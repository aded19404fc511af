"""Patterns of words, as regular expressions over a text's words and tags.

A pattern is items with spaces between them. An item is `words`, `/TAGS` or `words/TAGS`, each a regular expression
for one token, with short forms written out, `_` for any word and `~` for the rest of a tag. `name=` before an item
hands its token to the pattern's function, and a last `?` or `*` makes it optional or repeats it up to three times.
`!item` says that the next token is not that, and `^` is the start of a sentence.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from spacy.tokens import Doc, Span

from hubmodels.rules.quoting import opens_sentence
from hubmodels.rules.syntax import PERSONAL
from hubmodels.rules.tokens import full_form
from hubmodels.rules.vocabulary import BE_FORMS

Found = TypeVar("Found")
_ITEM = re.compile(r"(?P<not>!)?(?:(?P<name>\w+)=)?(?P<words>[^/]*?)(?:/(?P<tags>.*?))?(?P<times>[?*])?")


def any_of(words: Iterable[str]) -> str:
    """A list of words as one item."""
    return "|".join(sorted(words))


SUBJECT = any_of(PERSONAL)
PERSON = any_of(PERSONAL - {"it"})
BE = any_of(BE_FORMS)
DETERMINER = "a|an|the|my|your|his|her|our|their|some|this|these"
ADVERB = "also|always|never|often|really|usually|sometimes|just|still|only|even"
STOP = r"[.,;!]"
MODAL = "can|could|must|should|will|would|might|may"
OBJECT = f"{DETERMINER}|me|him|us|them|it"
# Hands its last word to the function as `subject`.
NOUN_PHRASE = f"{DETERMINER}|that? /JJ~* /NN|NNP? subject=/NN~|PRP"


class Patterns(Generic[Found]):
    """As a decorator, gives patterns to a function, which returns what it finds in a match or None."""

    def __init__(self) -> None:
        self._functions: list[tuple[re.Pattern[str], Callable[..., Found | None]]] = []

    def __call__(self, *patterns: str) -> Callable[[Callable[..., Found | None]], Callable[..., Found | None]]:
        def register(function: Callable[..., Found | None]) -> Callable[..., Found | None]:
            self._functions += [(re.compile("".join(map(_item, text.split()))), function) for text in patterns]
            return function

        return register

    def find(self, doc: Doc) -> Iterator[tuple[Span, Found]]:
        parts = []
        indices = {}
        length = 0
        for token in doc:
            word = "not" if token.lower_ == "nt" else re.sub(r"[ /^]", "_", full_form(token))
            opening = " ^/" if token.is_sent_start and opens_sentence(token) else ""
            part = f"{opening} {word}/{token.tag_}"
            indices[length] = indices[length + part.rindex(" ")] = token.i
            parts.append(part)
            length += len(part)
        line = "".join(parts) + " "
        indices[length] = len(doc)
        for pattern, function in self._functions:
            for match in pattern.finditer(line):
                named = {name: doc[indices[match.start(name)]] if match[name] else None for name in pattern.groupindex}
                if (found := function(**named)) is not None:
                    yield doc[indices[match.start()] : indices[match.end()]], found


def _item(text: str) -> str:
    if text == "^":
        return r" \^/"
    item = _ITEM.fullmatch(text)
    assert item is not None
    assert not re.search(r"s\?\|.*s\?$", text), f"The last ? of {text} makes the whole item optional."
    words = r"[^ /^]+" if item["words"] in ("", "_") else item["words"]
    tags = (item["tags"] or "~").replace("~", "[^ ]*")
    token = f" (?:{words})/(?:{tags})(?= )"
    if item["not"]:
        return f"(?!{token})"
    group = f"(?P<{item['name']}>{token})" if item["name"] else f"(?:{token})"
    return group + {"*": "{0,3}", "?": "?", None: ""}[item["times"]]
