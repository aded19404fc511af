"""Our model-written glossary of everyday French and Spanish words, and their regular forms."""

from pathlib import Path

from lemminflect import getAllInflections

# From a foreign word to its English words, likeliest first.
Glossary = dict[str, list[str]]

_FILE = Path(__file__).with_name("glossary.txt")
_SHORTEST_STEM = 3
# For each ending of a listed word, the endings of its forms by the English form that they call for.
_VERB_ENDINGS = {
    "er": {
        "VB": "e es ent ons ez era o en emos",
        "VBD": "ait ais aient í ió ía ían ieron",
        "VBN": "é ée és ées ido",
        "VBG": "ant iendo",
    },
    "ir": {
        "VB": "is it issent ent o e es en imos",
        "VBD": "ait í ió ía ían ieron",
        "VBN": "i ie ido",
        "VBG": "issant ant iendo",
    },
    "re": {"VB": "s ent ons ez", "VBD": "ait ais aient", "VBN": "u ue", "VBG": "ant"},
    "ar": {"VB": "o a as an amos", "VBD": "é ó aba aban aron", "VBN": "ado ada ados", "VBG": "ando"},
}
_ADJECTIVE_ENDINGS = {"": "e s es", "o": "a as", "eux": "euse euses"}
_NOUN_ENDINGS = {"": "s es x", "ón": "ones", "z": "ces", "al": "aux"}


def load_glossary() -> Glossary:
    lines = [line for line in _FILE.read_text("utf-8").splitlines() if not line.startswith("#")]
    glossary: Glossary = {}
    for entry in (entry for line in lines for entry in line.split(";")):
        english, foreign = entry.split(":")
        for word in foreign.split():
            glossary[word] = list(dict.fromkeys([*glossary.get(word, ()), *english.split()]))
    return glossary


def regular_forms(glossary: Glossary) -> Glossary:
    """Forms that the glossary does not list. It does not say a word's language, so many are no word of either."""
    forms: Glossary = {}
    for word, translations in glossary.items():
        for english in translations:
            for form, inflected in _forms(word, english):
                if form not in glossary and inflected not in forms.setdefault(form, []):
                    forms[form].append(inflected)
    return forms


def _forms(word: str, english: str) -> list[tuple[str, str]]:
    inflections = {tag: forms[0] for tag, forms in getAllInflections(english).items()}
    changes = []
    if "VB" in inflections:
        past = {"VBN": inflections.get("VBD", english)}
        for ending, by_tag in _VERB_ENDINGS.items():
            changes += [(ending, new, (past | inflections).get(tag, english)) for tag, new in by_tag.items()]
    if "JJ" in inflections or not inflections:
        changes += [(ending, new, english) for ending, new in _ADJECTIVE_ENDINGS.items()]
    elif "NNS" in inflections:
        changes += [(ending, new, inflections["NNS"]) for ending, new in _NOUN_ENDINGS.items()]
    return [
        (word.removesuffix(ending) + new_ending, inflected)
        for ending, new_endings, inflected in changes
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM
        for new_ending in new_endings.split()
    ]
