"""What a student is told, as plain text in words that an A2 reader knows."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from hubmodels.assessment.records import Assessment, Comment, CriterionMark, Remark, shown_mark
from hubmodels.core.scales import Scale, weak_notice
from hubmodels.reports.examples import example_of
from hubmodels.reports.focus import MECHANICS, TOPICS_TAUGHT, Focus, focus_on, remaining
from hubmodels.reports.options import SheetOptions
from hubmodels.reports.pieces import drawing_of, is_gap
from hubmodels.reports.spoilers import Spoilers
from hubmodels.reports.teaching import reason_for
from hubmodels.text.counting import count_words
from hubmodels.text.edits import Edit, Flag, corrections
from hubmodels.text.normalise import plain
from hubmodels.text.screening import is_too_short

NONE_FOUND = "We found no mistakes, but there may still be some."
REMARKS_SHOWN = 3
REWRITES_SHOWN = 3
WHOSE_MARKS = {
    "teacher": "Your teacher gave these marks.",
    "accepted": "A computer helped with these marks, and your teacher agreed.",
    "fitted": "A computer gave these marks. It learned from your teacher’s marks for other texts.",
}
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
_CONTEXT_CHARACTERS = 60
_QUOTED_WORDS = 5
_QUOTES = 4
# A sentence with no mark to act on is starred only if its chance of being right is under this.
_PROBABLY_WRONG = 0.35


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def shared_names(names: Iterable[str]) -> set[str]:
    return {name for name, count in Counter(names).items() if count > 1}


def shown_name(record: Assessment, shared: Collection[str]) -> str:
    """Whose essay it is. Namesakes are told apart by their essays' ids."""
    if record.name and record.name not in shared:
        return record.name
    return record.id if record.name in record.id else f"{record.name} ({record.id})"


def trait_name(trait: str) -> str:
    return _TRAIT_NAMES.get(trait, trait)


def scores_in_words(record: Assessment, scales: Mapping[str, Scale]) -> dict[str, str]:
    scores = record.shown_scores
    return {trait_name(trait): scales[trait].with_total(shown_mark(score)) for trait, score in scores.items()}


def score_caution(record: Assessment, scales: Mapping[str, Scale]) -> str:
    return weak_notice({trait: scales[trait] for trait in record.shown_scores if trait not in record.overruled}) or ""


def marks_in_words(record: Assessment, scales: Mapping[str, Scale], options: SheetOptions) -> str:
    """The level and scores on one line, as far as the teacher shows them."""
    marks = {"Level": record.shown_level} if options.shows_level and record.shown_level else {}
    marks |= scores_in_words(record, scales) if options.shows_scores else {}
    caution = score_caution(record, scales) if options.shows_scores else ""
    return f"{' · '.join(f'{name} {mark}' for name, mark in marks.items())} {caution}".strip()


def mark_in_words(mark: CriterionMark) -> str:
    is_number = mark.mark == f"{mark.value:g}"
    return f"{mark.mark} / {mark.out_of:g}" if is_number else mark.mark


def grade_in_words(record: Assessment, options: SheetOptions) -> list[str]:
    """A line for the total and for each criterion, if the student may see them."""
    grade = record.shown_grade
    if grade is None or not options.shows_scores:
        return []
    lines = [f"{name}: {mark_in_words(mark)}. {mark.descriptor}".strip() for name, mark in grade.criteria.items()]
    return [*lines, f"Total: {grade.shown}. {WHOSE_MARKS[grade.source]}"]


def what_went_well(record: Assessment, options: SheetOptions) -> list[str]:
    """Only what was checked."""
    quotations = ((remark.text, quoted(record.text, *remark.spans[0])) for remark in record.praise)
    found = [f"{praise}: {words}." for praise, words in quotations if words not in record.end_comment]
    words = count_words(record.own_text)
    if (options.fewest_words or options.most_words) and not any(r.kind.startswith("too-") for r in record.remarks):
        found.append(f"Your text has the right number of words for the task ({words}).")
    written = f" {' '.join(word.strip('.,;:!?') for word in plain(record.own_text).casefold().split())} "
    if covered := [phrase for phrase in record.key_phrases if f" {plain(phrase).casefold()} " in written]:
        found.append(f"You wrote about {', '.join(f'“{phrase}”' for phrase in covered[:_QUOTES])}.")
    return found


def seen_missing(record: Assessment) -> list[str]:
    """The only points that a student may be told are missing."""
    return [point.point for point in record.task_points if point.is_seen and not point.is_answered]


def ticks_in_words(record: Assessment) -> list[str]:
    """The task's points, each with a tick that is sure, or a tick or cross that the teacher has seen."""
    ticked = [f"✓ {point.point}" for point in record.task_points if point.is_answered and point.is_sure]
    missing = [f"✗ Not in your text: {point}" for point in seen_missing(record)]
    # A list with a gap would tell the student of a missing point all the same.
    return [*ticked, *missing] if len(ticked) + len(missing) == len(record.task_points) else missing


def quoted(text: str, start: int, end: int) -> str:
    """A long passage is given by its two ends."""
    words = text[start:end].split()
    if len(words) > 2 * _QUOTED_WORDS + 1:
        words[_QUOTED_WORDS:-_QUOTED_WORDS] = ["…"]
    return f"“{' '.join(words)}”"


def pointer(text: str, remark: Remark) -> str:
    """The words that a remark is about. A single word comes with its neighbours, so that it can be found."""
    if remark.kind == "overused-link":
        return ""  # It names its word, whose neighbours would only be scraps.
    spans = ((s, e) if len(text[s:e].split()) > 2 else _with_neighbours(text, s, e) for s, e in remark.spans[:_QUOTES])
    more = " …" if len(remark.spans) > _QUOTES else ""
    return ", ".join(quoted(text, *span) for span in spans) + more


def _with_neighbours(text: str, start: int, end: int) -> tuple[int, int]:
    before = text[max(0, start - _CONTEXT_CHARACTERS) : start]
    after = text[end : end + _CONTEXT_CHARACTERS]
    left = before.rpartition("\n")[2].split(" ")[-2:]
    right = after.partition("\n")[0].split(" ")[:2]
    return start - len(" ".join(left)), end + len(" ".join(right))


def teachers_notes(record: Assessment, style: str) -> list[Comment]:
    """Their comments, and their reasons for their own marks, unless those would give away an answer."""
    own = (mark for mark in record.marked_places if mark.by_teacher and mark.explanation)
    told = [Comment(m.start, m.end, m.explanation) for m in own if style == "corrected" or not isinstance(m, Edit)]
    return sorted([*record.comments, *told], key=lambda note: (note.start, note.end))


def unfinished_ends(record: Assessment, focus: Focus) -> list[int]:
    """Where each sentence ends that may still be wrong once the sheet's marks are dealt with."""
    shown = {(mark.start, mark.end) for mark in focus.marks}
    hidden = [mark for mark in record.errors if (mark.start, mark.end) not in shown]
    starts = [mark.start for mark in hidden]
    ends = []
    for sentence in record.sentences:
        near = hidden[bisect_left(starts, sentence.start) : bisect_right(starts, sentence.end)]
        is_marked = any(map(sentence.holds, focus.marks))
        is_doubted = is_marked or (sentence.confidence or 0.0) < _PROBABLY_WRONG
        if (sentence.state == "unfinished" and is_doubted) or any(map(sentence.holds, near)):
            ends.append(sentence.end)
    return ends


def guide(record: Assessment, focus: Focus, style: str, is_corrected: bool) -> str:
    """How to read the marked text."""
    lines = [_HOW_TO_READ[style]] if focus.marks else []
    unanswered = [mark for mark in focus.marks if style != "corrected" or isinstance(mark, Flag)]
    blanks = [mark for mark in unanswered if not record.text[mark.start : mark.end].strip()]
    if style == "corrected" and unanswered:
        lines.append("A line under a word means: check it.")
    if any(map(is_gap, blanks)):
        lines.append("^ means that something is missing.")
    drawings = (drawing_of(record.text[mark.start : mark.end], mark) for mark in focus.marks if style == "corrected")
    if not all(map(is_gap, blanks)) or any("␣" in drawn.old + drawn.new for drawn in drawings):
        lines.append("␣ shows a space.")
    if focus.hides_some:
        lines.append("Only some mistakes are marked.")
    elif is_corrected:
        lines.append("There may be other mistakes that are not marked." if focus.marks else NONE_FOUND)
    if unfinished_ends(record, focus):
        lines.append("A sentence with * may need more work.")
    if record.doubtful:
        lines.append("A computer read your page. It may have read the grey words wrongly: they are not your mistakes.")
    if record.unsure_forms and is_corrected:
        lines.append("Punctuation and most capital letters were not checked.")
    return " ".join(lines)


def fixed_in_words(record: Assessment) -> str:
    if record.revision is None:
        return ""
    if fixed := len(record.revision.fixed):
        return f"You fixed {counted(fixed, 'mistake')} from your last text."
    if record.revision.remaining:
        return "We did not find a fixed mistake yet. Look at your text again."
    return "We compared this text with your last one."


def draft_counts(record: Assessment) -> dict[str, int]:
    """What became of the last draft's corrections, and how many are new, under the headings that a teacher sees."""
    assert record.revision is not None
    still_there = len(remaining(record))
    return {
        "Fixed": len(record.revision.fixed),
        "Still there": still_there,
        "New": len(corrections(record.errors)) - still_there,
        "Changed, not checked": len(record.revision.changed),
        "Cut out, not fixed": len(record.revision.removed),
    }


def still_marked(record: Assessment, focus: Focus) -> list[str]:
    """The words of each place on the sheet that was marked in the last draft too, the teacher's first."""
    shown = {(mark.start, mark.end) for mark in focus.marks}
    found = [marks for marks in remaining(record) if (marks[0].start, marks[0].end) in shown]
    found.sort(key=lambda marks: not marks[0].by_teacher)
    return [quoted(record.text, *_with_neighbours(record.text, marks[0].start, marks[-1].end)) for marks in found]


def next_step(record: Assessment, focus: Focus, style: str) -> str:
    """One thing to do, about whatever most harms this text."""
    worst = focus.topics[0] if focus.topics else None
    steps = []
    if focus.marks and style != "corrected":
        steps.append(f"Fix the {counted(focus.places, 'marked place')}.")
    is_slip = worst is None or (len(worst.corrections) == 1 and worst.code in MECHANICS)
    if missing := seen_missing(record):
        steps.append(f"Write your text again, and add this point: “{missing[0].rstrip('.')}”.")
    elif any(remark.kind == "too-short" for remark in record.remarks) or is_too_short(record.own_text):
        steps.append("Write a longer text. Add a reason or an example to each idea.")
    elif record.remarks and is_slip:
        steps.append("Read the first note about your whole text. Then write that part again.")
    elif worst:
        steps.append(f"Write your text again, and check every sentence for one thing: “{worst.title}”.")
    elif focus.marks or record.comments or record.end_comment:
        steps.append("Read your teacher’s notes. Then write your text again.")
    elif record.errors:
        steps.append("Read the sentences of your text slowly, and try to make each one better.")
    else:
        steps.append("In your next text, try three words that you have not used before.")
    return " ".join(steps)


def feedback_text(record: Assessment, options: SheetOptions) -> str:
    """For the feedback column of a school system's worksheet: the teacher's words first."""
    focus = focus_on(record, options)
    text = record.text
    lines = [record.end_comment, fixed_in_words(record)]
    lines += [f"Not in your text: {point}" for point in seen_missing(record)]
    lines += [f"{quoted(text, n.start, n.end)}: {n.text}" for n in teachers_notes(record, options.style)]
    if options.style == "corrected":
        own = (edit for edit in record.edits if edit.by_teacher)
        lines += [f"{quoted(text, edit.start, edit.end)} → “{edit.replacement.strip()}”" for edit in own]
    spoilers = Spoilers(text, focus.marks)
    for topic in focus.topics[:TOPICS_TAUGHT]:
        example = example_of(record, topic)
        advice = example.explanation if options.style == "corrected" else ""
        lines.append(f"{topic.title}: “{example.words}” {advice or reason_for(topic, spoilers)}")
    lines += [f"{remark.text} {pointer(text, remark)}".rstrip() for remark in record.remarks[:1]]
    return "\n".join([*filter(None, lines), f"Next step: {next_step(record, focus, options.style)}"])
