"""Proposals from word repair, which ranks spellings by context, sound and learners' slips."""

import re
from collections.abc import Iterator, Sequence

from hubmodels.correction.proposals import Opinion, Proposal, Sentence
from hubmodels.correction.segments import Segment
from hubmodels.models.word_repair.repairing import Spellings, WordRepairer
from hubmodels.text.lexicon import is_word, zipf

# A guess is shown as a hint only if it is right about four times in five.
_HINT_PROBABILITY = 0.7
_SURE_TRANSLATION = 0.5
_NEGATIVE_PREFIXES = ("un", "in", "im", "ir", "il", "dis")
_NEGATIVE = re.compile(rf"(?:{'|'.join(_NEGATIVE_PREFIXES)})([a-z]{{4,}})")
# A wrong prefix makes a word that is hardly ever written, where the right one makes a far commoner one.
_RARE_ZIPF = 2.0
_PREFIX_ZIPF_GAP = 1.0
_PREFIX_PROBABILITY = 0.95


class SpellingProposer:
    name = "speller"

    def __init__(self, repairer: WordRepairer) -> None:
        self.repairer = repairer

    def read(self, texts: Sequence[Sequence[Sentence]]) -> list[Opinion]:
        opinions = []
        for text in texts:
            found = {word.repair.start: word for word in self.repairer.spellings(text[0].reading.text)}
            opinions += [_opinion(sentence, found) for sentence in text]
        return opinions


def _opinion(sentence: Sentence, by_start: dict[int, Spellings]) -> Opinion:
    segment = sentence.segment
    found = {
        place: spellings
        for place, token in enumerate(segment.tokens)
        if (spellings := by_start.get(token.start))
        and spellings.repair.kind != "name"
        and not segment.is_stand_in(place)
    }

    def hint(place: int) -> tuple[str, str] | None:
        if place not in found:
            return None
        word = segment.forms[place]
        meant = [guess for guess, probability in found[place].guesses if probability >= _HINT_PROBABILITY]
        if found[place].repair.kind == "foreign":
            question = f" Did you mean “{meant[0]}”?" if meant else ""
            return "WW", f"“{word}” does not seem to be an English word.{question}"
        advice = f"Did you mean “{meant[0]}”?" if meant else "Check it in a dictionary."
        return "Sp", f"“{word}” may be spelt wrongly. {advice}"

    proposals = list(_with_right_prefixes(segment))
    doubts = [0.0] * (len(segment.forms) + 1)
    for place, spellings in found.items():
        # A rare word that looks like a slip may yet be meant.
        doubts[place] = 0.4 if is_word(segment.forms[place]) else 1.0
        for guess, probability in spellings.guesses:
            is_translation = spellings.repair.kind == "foreign" and probability >= _SURE_TRANSLATION
            word = guess.lower() if segment.is_upper_case else guess
            proposals.append(Proposal(range(place, place + 1), word, probability, is_translation))
    return Opinion(proposals, doubts, hint=hint)


def _with_right_prefixes(segment: Segment) -> Iterator[Proposal]:
    """Offer "impolite" for "unpolite", whose nearest spelling has the opposite meaning."""
    for place, form in enumerate(segment.forms):
        found = _NEGATIVE.fullmatch(form.lower())
        if found and zipf(found[0]) < _RARE_ZIPF and is_word(found[1]):
            # "In" is spelt "im" before these letters, unless it means "inside", as in "inpatient".
            prefixes = [prefix for prefix in _NEGATIVE_PREFIXES if prefix != "in" or found[1][0] not in "bmp"]
            meant = max((prefix + found[1] for prefix in prefixes), key=zipf)
            if is_word(meant) and zipf(meant) >= zipf(found[0]) + _PREFIX_ZIPF_GAP:
                word = meant.capitalize() if form[0].isupper() else meant
                yield Proposal(range(place, place + 1), word, _PREFIX_PROBABILITY, is_certain=True)
