"""Places that seem wrong, but have no sure fix."""

from collections.abc import Mapping
from dataclasses import replace

from hubmodels.correction.candidates import Evidence, doubts_around, scaled, style_of
from hubmodels.correction.decision import Decision
from hubmodels.correction.guards import protected_tokens
from hubmodels.correction.proposals import Sentence
from hubmodels.correction.proposers.speller import SpellingProposer
from hubmodels.text.edits import LIKELY, Flag

_LEAST_DOUBT = 0.15
_LEAST_DOUBT_NEAR_EDIT = 0.2
_NEAR = 3
_TYPES = {
    "Sp": "R:SPELL", "P": "R:PUNCT", "Cap": "R:ORTH", "Art": "R:DET", "Agr": "R:VERB:SVA", "T": "R:VERB:TENSE",
    "VF": "R:VERB:FORM", "Prep": "R:PREP", "Num": "R:NOUN:NUM", "WF": "R:MORPH", "WO": "R:WO", "Pron": "R:PRON",
    "Miss": "M:OTHER", "Extra": "U:OTHER",
}  # fmt: skip


def open_places(decision: Decision) -> dict[int, Evidence]:
    """The tokens that no edit mends and that are doubted, before or after the edits, each with the evidence."""
    sentence = decision.sentence
    forms = sentence.segment.forms
    made = [candidate.proposal for candidate in decision.made]
    closed = protected_tokens(sentence.segment) | {place for proposal in made for place in proposal.places}
    doubts = {name: opinion.doubts for name, opinion in sentence.opinions.items() if opinion.doubts}
    style = style_of(forms)
    found = {}
    for place in (place for place in range(len(forms)) if place not in closed):
        back_doubt = decision.read_back.doubt_at(place)
        fixes = [candidate for candidate in decision.candidates if place in candidate.proposal.places]
        distance = min((proposal.distance_to(range(place, place + 1)) for proposal in made), default=len(forms) + 3)
        if distance < _NEAR:
            # The edit may be the whole mend, so only the corrected sentence can tell.
            is_doubted = back_doubt >= _LEAST_DOUBT_NEAR_EDIT
        else:
            is_doubted = (
                bool(fixes) or back_doubt >= _LEAST_DOUBT or any(row[place] >= _LEAST_DOUBT for row in doubts.values())
            )
        if not is_doubted and not is_non_word(sentence, place):
            continue
        found[place] = {
            **style,
            **{f"{name}_{k}": v for name, row in doubts.items() for k, v in doubts_around(row, place, place + 1)},
            "back_doubt": scaled(back_doubt),
            "all_fixes": sum(fix.confidence for fix in fixes),
            "all_fixes_at_first": sum(fix.first_confidence for fix in fixes),
            "has_certain_fix": any(fix.is_certain for fix in fixes),
            "beside_edit": distance == 0,
            "near_edit": distance < _NEAR,
            "is_mark": not forms[place][0].isalnum(),
        }
    return found


def is_non_word(sentence: Sentence, place: int) -> bool:
    """A word that is not English is flagged whatever the combiner says."""
    speller = sentence.opinions.get(SpellingProposer.name)
    return speller is not None and speller.doubts[place] > LIKELY


def flags_at(sentence: Sentence, places: Mapping[int, float | None]) -> list[Flag]:
    """Neighbouring tokens make one flag, as sure as its surest. A misspelling stays alone, with its own advice."""
    text = sentence.reading.text
    run: list[Flag] = []
    for place, confidence in places.items():
        flag = replace(_flag(sentence, place), confidence=confidence)
        if run and place - 1 in places and "Sp" not in (flag.code, run[-1].code):
            start = run[-1].start
            confidence = confidence and max(confidence, run[-1].confidence or 0)
            words = " ".join(text[start : flag.end].split())
            wording = f"Check the words and their order in “{words.rstrip('.,;:!? ') or words}”."
            code = "WO" if "WO" in (flag.code, run[-1].code) else "WW"
            run[-1] = Flag(start, flag.end, _TYPES.get(code, "R:OTHER"), wording, code=code, confidence=confidence)
        else:
            run.append(flag)
    return run


def _flag(sentence: Sentence, place: int) -> Flag:
    token = sentence.segment.tokens[place]
    # A later proposer is more of a specialist.
    hints = (opinion.hint(place) for opinion in reversed(sentence.opinions.values()) if opinion.hint)
    code, wording = next(filter(None, hints), ("WW", f"“{token.form}” may be wrong here."))
    return Flag(
        token.start, token.end, _TYPES.get(code, "R:OTHER"), wording, "spelling" if code == "Sp" else None, code
    )
