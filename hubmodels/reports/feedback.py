"""What a student is told, as plain text in words that an A2 reader knows."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from hubmodels.assessment.records import Assessment, Comment, Remark, shown_mark
from hubmodels.core.scales import Scale, weak_notice
from hubmodels.reports.focus import TOPICS_TAUGHT, Focus, Mark, focus_on
from hubmodels.reports.options import SheetOptions
from hubmodels.rules.praise import praise
from hubmodels.text.edits import Edit, Flag
from hubmodels.text.normalise import plain
from hubmodels.text.parsing import parse

NONE_FOUND = "We found no mistakes, but there may still be some."
REMARKS_SHOWN = 3
_TRAIT_NAMES = {
    "cohesion": "Joining ideas",
    "syntax": "Sentences",
    "vocabulary": "Words",
    "phraseology": "Words together",
    "grammar": "Grammar",
    "conventions": "Spelling, punctuation",
}
_HOW_TO_READ = {
    "corrected": "The right words are next to each mistake.",
    "coded": "The code above each mistake helps you to fix it.",
    "underlined": "Each mistake is underlined. Can you fix it?",
}
_SURE_LEVEL = 0.9
_CONTEXT_WORDS = 5
_CONTEXT_CHARACTERS = 60
_QUOTED_WORDS = 5
_QUOTES = 4
_PRAISED = 2


@dataclass(frozen=True)
class Example:
    """An error, with the words on either side of it."""

    before: str
    wrong: str
    after: str
    place: Mark


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def shared_names(names: Iterable[str]) -> set[str]:
    return {name for name, count in Counter(names).items() if count > 1}


def shown_name(record: Assessment, shared: Collection[str]) -> str:
    """Whose essay it is. Namesakes are told apart by their essays' ids."""
    if record.name and record.name not in shared:
        return record.name
    return record.id if record.name in record.id else f"{record.name} ({record.id})"


def example_of(text: str, place: Mark) -> Example:
    """It stays inside the line."""
    before = text[max(0, place.start - _CONTEXT_CHARACTERS) : place.start].rpartition("\n")[2]
    after = text[place.end : place.end + _CONTEXT_CHARACTERS].partition("\n")[0]
    left, right = before.split(" "), after.split(" ")
    before = "… " * (len(left) > _CONTEXT_WORDS + 1) + " ".join(left[-_CONTEXT_WORDS - 1 :])
    after = " ".join(right[: _CONTEXT_WORDS + 1]) + " …" * (len(right) > _CONTEXT_WORDS + 1)
    return Example(before, text[place.start : place.end], after, place)


def level_in_words(record: Assessment) -> str:
    """As "B1, maybe B2". A teacher's own level has no doubt."""
    if record.cefr is None:
        return ""
    level, chances = record.cefr.level, record.cefr.probabilities
    others = [other for other in chances if other != level]
    if "cefr" in record.overruled or not others or chances.get(level, 0) >= _SURE_LEVEL:
        return level
    return f"{level}, maybe {max(others, key=chances.__getitem__)}"


def trait_name(trait: str) -> str:
    return _TRAIT_NAMES.get(trait, trait)


def scores_in_words(record: Assessment, scales: Mapping[str, Scale]) -> dict[str, str]:
    scores = record.scores or {}
    return {trait_name(trait): scales[trait].with_total(shown_mark(score)) for trait, score in scores.items()}


def score_caution(record: Assessment, scales: Mapping[str, Scale]) -> str:
    return weak_notice({trait: scales[trait] for trait in record.scores or () if trait not in record.overruled}) or ""


def marks_in_words(record: Assessment, scales: Mapping[str, Scale], options: SheetOptions) -> str:
    """The level and scores on one line, as far as the teacher shows them."""
    marks = {"Level": level_in_words(record)} if options.shows_level and record.cefr else {}
    marks |= scores_in_words(record, scales) if options.shows_scores else {}
    caution = score_caution(record, scales) * options.shows_scores
    return f"{' · '.join(f'{name} {mark}' for name, mark in marks.items())} {caution}".strip()


def praise_for(record: Assessment) -> list[Remark]:
    """Words that the teacher commented on are not praised, since the comment may be a complaint."""
    marks = [*record.marked_places, *(Flag(comment.start, comment.end, "", "") for comment in record.comments)]
    found = praise(parse(record.own_text), marks)[:_PRAISED]
    return [Remark(used.rule, f"Good use of {used.structure}", [[used.start, used.end]]) for used in found]


def what_went_well(record: Assessment, options: SheetOptions) -> list[str]:
    """Only what was checked."""
    found = [f"{remark.text}: {quoted(record.text, *remark.spans[0])}." for remark in record.praise]
    words = len(record.own_text.split())
    if (options.fewest_words or options.most_words) and not any(r.kind.startswith("too-") for r in record.remarks):
        found.append(f"Your text has the right number of words for the task ({words}).")
    written = f" {' '.join(word.strip('.,;:!?') for word in plain(record.own_text).casefold().split())} "
    if covered := [phrase for phrase in record.key_phrases if f" {plain(phrase).casefold()} " in written]:
        found.append(f"You wrote about {', '.join(f'“{phrase}”' for phrase in covered[:_QUOTES])}.")
    return found


def quoted(text: str, start: int, end: int) -> str:
    """A long passage is given by its two ends."""
    words = text[start:end].split()
    if len(words) > 2 * _QUOTED_WORDS + 1:
        words[_QUOTED_WORDS:-_QUOTED_WORDS] = ["…"]
    return f"“{' '.join(words)}”"


def pointer(text: str, remark: Remark) -> str:
    """The words that a remark is about. A single word comes with its neighbours, so that it can be found."""
    spans = ((s, e) if len(text[s:e].split()) > 2 else _with_neighbours(text, s, e) for s, e in remark.spans[:_QUOTES])
    return ", ".join(quoted(text, *span) for span in spans) + " …" * (len(remark.spans) > _QUOTES)


def _with_neighbours(text: str, start: int, end: int) -> tuple[int, int]:
    before, after = text[max(0, start - _CONTEXT_CHARACTERS) : start], text[end : end + _CONTEXT_CHARACTERS]
    left, right = before.rpartition("\n")[2].split(" ")[-2:], after.partition("\n")[0].split(" ")[:2]
    return start - len(" ".join(left)), end + len(" ".join(right))


def teachers_notes(record: Assessment, style: str) -> list[Comment]:
    """Their comments, and their reasons for their own marks, unless those would give away an answer."""
    own = (mark for mark in record.marked_places if mark.by_teacher and mark.explanation)
    told = [Comment(m.start, m.end, m.explanation) for m in own if style == "corrected" or not isinstance(m, Edit)]
    return sorted([*record.comments, *told], key=lambda note: (note.start, note.end))


def guide(text: str, focus: Focus, style: str, is_corrected: bool) -> str:
    """How to read the marked text."""
    lines = [_HOW_TO_READ[style]] if focus.marks else []
    if style != "corrected" and any(not text[mark.start : mark.end].strip() for mark in focus.marks):
        lines.append("^ means that something is missing.")
    if focus.hides_some:
        lines.append("Only some mistakes are marked. Other mistakes are not marked.")
    elif is_corrected:
        lines.append("There may be other mistakes that are not marked." if focus.marks else NONE_FOUND)
    return " ".join(lines)


def fixed_in_words(record: Assessment) -> str:
    if record.revision is None:
        return ""
    if fixed := len(record.revision.fixed):
        return f"You fixed {counted(fixed, 'mistake')} from your last text."
    if record.revision.remaining:
        return "We did not find a fixed mistake yet. Look at the marks again."
    return "We compared this text with your last one."


def next_step(record: Assessment, focus: Focus, style: str) -> str:
    if focus.marks and style != "corrected":
        first = f" Start with “{focus.topics[0].title}”." if len(focus.topics) > 1 and style == "coded" else ""
        return f"Fix the {counted(len(focus.marks), 'marked place')}.{first} Then write your text again."
    if focus.topics:
        return f"Write your text again, and check every sentence for one thing: “{focus.topics[0].title}”."
    if focus.marks or record.comments or record.end_comment:
        return "Read your teacher’s notes. Then write your text again."
    if record.remarks:
        return "Read the first note about your whole text. Then write that part again."
    return "Read your text slowly, and check every verb."


def feedback_text(record: Assessment, options: SheetOptions) -> str:
    """For the feedback column of a school system's worksheet: the teacher's words first."""
    focus, text = focus_on(record, options), record.text
    lines = [record.end_comment, fixed_in_words(record)]
    lines += [f"{quoted(text, n.start, n.end)}: {n.text}" for n in teachers_notes(record, options.style)]
    if options.style == "corrected":
        own = (edit for edit in record.edits if edit.by_teacher)
        lines += [f"{quoted(text, edit.start, edit.end)} → “{edit.replacement.strip()}”" for edit in own]
    for topic in focus.topics[:TOPICS_TAUGHT]:
        example = example_of(text, topic.marks[0])
        place = plain(example.before + example.wrong + example.after)
        advice = example.place.explanation if options.style == "corrected" else topic.rule.reason if topic.rule else ""
        lines.append(f"{topic.title}: “{place}” {advice}".strip())
    lines += [f"{remark.text} {pointer(text, remark)}" for remark in record.remarks[:1]]
    return "\n".join([*filter(None, lines), f"Next step: {next_step(record, focus, options.style)}"])
