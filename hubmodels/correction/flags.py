"""Places that seem wrong, but have no sure fix."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hubmodels.correction.candidates import Candidate, Evidence, doubts_around, style_of
from hubmodels.correction.guards import protected_tokens
from hubmodels.correction.proposals import Proposal, Sentence
from hubmodels.text.edits import LIKELY, Flag

_LEAST_DOUBT = 0.15
_TYPES = {
    "Sp": "R:SPELL", "P": "R:PUNCT", "Cap": "R:ORTH", "Art": "R:DET", "Agr": "R:VERB:SVA", "T": "R:VERB:TENSE",
    "VF": "R:VERB:FORM", "Prep": "R:PREP", "Num": "R:NOUN:NUM", "WF": "R:MORPH", "WO": "R:WO", "Pron": "R:PRON",
    "Miss": "M:OTHER", "Extra": "U:OTHER",
}  # fmt: skip


def places_of(proposal: Proposal) -> range:
    """A missing word counts against the next."""
    return proposal.old or range(proposal.old.start, proposal.old.start + 1)


def open_places(sentence: Sentence, candidates: Sequence[Candidate], chosen: Sequence[Proposal]) -> dict[int, Evidence]:
    """The tokens that some proposer doubts and no edit mends, each with the evidence against it."""
    closed = protected_tokens(sentence.segment) | {place for proposal in chosen for place in places_of(proposal)}
    doubts = {name: opinion.doubts for name, opinion in sentence.opinions.items() if opinion.doubts}
    forms, found = sentence.segment.forms, {}
    for place in range(len(forms)):
        if place not in closed and any(row[place] >= _LEAST_DOUBT for row in doubts.values()):
            found[place] = {
                **style_of(forms),
                **{f"{name}_{k}": v for name, row in doubts.items() for k, v in doubts_around(row, place, place + 1)},
                "all_fixes": sum(c.confidence for c in candidates if place in places_of(c.proposal)),
                # The edit next door may be the whole mend.
                "beside_edit": any(p.old.start - 1 <= place <= p.old.stop for p in chosen),
                "near_edit": any(p.old.start - 3 <= place <= p.old.stop + 2 for p in chosen),
                "is_mark": not forms[place][0].isalnum(),
            }
    return found


def is_flagged(evidence: Evidence, confidence: float, least: float) -> bool:
    """Near an edit a hint is not enough, since the edit may be what the doubt was about."""
    is_non_word = evidence.get("speller_doubt", 0.0) > 1
    return is_non_word or confidence >= (max(least, LIKELY) if evidence["near_edit"] else least)


def flags_at(sentence: Sentence, places: Mapping[int, float | None]) -> list[Flag]:
    """Neighbouring tokens make one flag, as sure as its surest. A misspelling stays alone, with its own advice."""
    text, run = sentence.reading.text, list[Flag]()
    for place, confidence in places.items():
        flag = replace(_flag(sentence, place), confidence=confidence)
        if run and place - 1 in places and "Sp" not in (flag.code, run[-1].code):
            start, confidence = run[-1].start, confidence and max(confidence, run[-1].confidence or 0)
            wording = f"Check “{' '.join(text[start : flag.end].split())}”."
            run[-1] = Flag(start, flag.end, "R:OTHER", wording, code="WW", confidence=confidence)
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
