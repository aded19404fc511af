"""Drafts an end comment from what was checked: one strength, how the task was met, and one target.

It never gives a correction's answer, since the comment is also on the sheets that hide those.
"""

from collections.abc import Sequence
from dataclasses import replace

from hubmodels.assessment.letters import LETTER_FAULTS
from hubmodels.assessment.records import Assessment, Remark, TaskPoint
from hubmodels.reports.examples import example_of
from hubmodels.reports.feedback import counted, quoted
from hubmodels.reports.focus import MECHANICS, Topic, focus_on, is_beginner, sureness
from hubmodels.reports.options import SheetOptions
from hubmodels.text.counting import count_words
from hubmodels.text.edits import Edit
from hubmodels.text.screening import is_too_short

# A comment points only to a mistake that is at least this sure.
_SURE = 0.85
_MOST_NAMED = 2
_LENGTH_FAULTS = ("too-short", "too-long")

# Each pair has the wordings for a beginner, and then those for other students.
_Wordings = tuple[Sequence[str], Sequence[str]]
_STRENGTH: _Wordings = (
    ("{words} is good English. Well done!", "Good work: {words} is right.", "I like {words}. It is good English."),
    (
        "You use {what} well in {words}.",
        "Well done for {words}, a good use of {what}.",
        "In {words}, you use {what} correctly.",
    ),
)
_FORM = ("You know how to use {what}, as in {words}.", "I am glad to see {what} in {words}.")
_SPELLING = ("You spell {words} correctly. Well done!", "Good spelling of the long word {words}.")
_ALL_POINTS: _Wordings = (
    ("You wrote about all {count} points of the task.", "All {count} points of the task are in your text."),
    ("You cover all {count} points of the task.", "Your text deals with each of the task’s {count} points."),
)
_ONE_POINT: _Wordings = (
    ("You wrote about this point: {point}.", "Your text has this point from the task: {point}."),
    ("You deal with the point {point}.", "Your text covers the point {point}."),
)
_MISSING: _Wordings = (("Your text does not have {points}.",), ("Your text does not cover {points}.",))
_ADD_POINTS: _Wordings = (
    ("Next time, read the task again at the end. Did you write about every point?",),
    (
        "Next time, tick each point of the task as you answer it.",
        "Your target: plan a part of your text for each point.",
    ),
)
_RULE: _Wordings = (
    ("Next, work on this: {title} Look at {words}", "One thing to learn now: {title} Check {words}"),
    (
        "Your next target: {title} Start with {words}",
        "One thing to work on now: {title} Look again at {words}",
        "To improve, study this rule: {title} You need it in {words}",
        "For your next text, focus on one rule: {title} Check {words}",
    ),
)
_STRETCH: _Wordings = (
    ("Next time, try three new words.", "Next time, add one more idea, and join it with “because” or “so”."),
    (
        "Next time, try three words or phrases that are new to you.",
        "Next time, try a kind of sentence that is new to you.",
    ),
)


def drafted_comment(record: Assessment, options: SheetOptions, place: int) -> str:
    """For a finished record. Its `place` in the class picks the wording, so that neighbours' comments differ."""
    return _Draft(record, options, place).text()


class _Draft:
    def __init__(self, record: Assessment, options: SheetOptions, place: int) -> None:
        self.record = record
        self.options = options
        self.place = place
        self.missing = [point for point in record.task_points if point.is_sure and not point.is_answered]

    def text(self) -> str:
        return " ".join(filter(None, [self._strength(), self._task(), self._target()]))

    def _worded(self, wordings: _Wordings, **facts: object) -> str:
        choices = wordings[0] if is_beginner(self.record) else wordings[1]
        return choices[self.place % len(choices)].format(**facts)

    def _remark(self, kinds: Sequence[str]) -> Remark | None:
        return next((remark for remark in self.record.remarks if remark.kind in kinds), None)

    def _strength(self) -> str:
        """In an unfinished sentence the words may be well formed and yet not what was meant, so it says less."""
        if not self.record.praise:
            return ""
        praise = self.record.praise[0]
        words = quoted(self.record.text, *praise.spans[0])
        if praise.kind == "spelling":
            return self._worded((_SPELLING, _SPELLING), words=words)
        start = praise.spans[0][0]
        is_unfinished = any(s.start <= start < s.end and s.state == "unfinished" for s in self.record.sentences)
        what = praise.text.removeprefix("Good use of ")
        return self._worded((_FORM, _FORM) if is_unfinished else _STRENGTH, words=words, what=what)

    def _task(self) -> str:
        """It states only the ticks that the teacher has seen or that are sure, and counts them only if all are."""
        points = self.record.task_points
        answered = [point for point in points if point.is_sure and point.is_answered]
        if len(points) > 1 and answered == points:
            return self._worded(_ALL_POINTS, count=len(points)).replace("all 2", "both").replace("All 2", "Both")
        if len(points) > 1 and self.missing == points:
            return "Your text does not answer the points of the task."
        said = []
        if answered:
            said.append(self._worded(_ONE_POINT, point=_named(max(answered, key=lambda point: point.chance))))
        if self.missing:
            names = " or ".join(map(_named, self.missing[:_MOST_NAMED]))
            others = len(self.missing) - _MOST_NAMED
            named = f"the point {names}" + (f", or {counted(others, 'other point')}" if others > 0 else "")
            said.append(self._worded(_MISSING, points=named))
        return " ".join(said) or self._form()

    def _form(self) -> str:
        """With no point to speak of, what else the task asked for."""
        has_limit = self.options.fewest_words or self.options.most_words
        if has_limit and not self._remark(_LENGTH_FAULTS):
            return f"Your text is the right length for the task ({count_words(self.record.own_text)} words)."
        if self.options.is_letter and not self._remark(LETTER_FAULTS):
            return "Your text has a greeting and closing words, as the task needs."
        return ""

    def _target(self) -> str:
        if self.missing:
            return self._worded(_ADD_POINTS)
        if remark := self._remark(_LENGTH_FAULTS):
            return remark.text
        if is_too_short(self.record.own_text):
            return "Next time, write more. Add a reason or an example to each idea."
        topics = (_sure_part(topic) for topic in focus_on(self.record, self.options).topics if topic.rule)
        quotable = (topic for topic in topics if topic.corrections and not example_of(self.record, topic).is_scrap)
        topic = next(quotable, None)
        is_slip = topic is None or (len(topic.corrections) == 1 and topic.code in MECHANICS)
        if is_slip and self.record.remarks:
            return f"One thing for next time: {self._pointed(self.record.remarks[0])}"
        if topic:
            words = example_of(self.record, topic).words.strip()
            return self._worded(_RULE, title=_as_sentence(f"“{topic.title}”"), words=_as_sentence(f"“{words}”"))
        return self._worded(_STRETCH)

    def _pointed(self, remark: Remark) -> str:
        """On the sheet a remark stands beside its words. Here it must quote them."""
        if not remark.text.startswith(("This ", "These ")) or remark.kind == "informal-words":
            return remark.text
        return f"look at {quoted(self.record.text, remark.spans[0][0], remark.spans[-1][1])}. {remark.text}"


def _sure_part(topic: Topic) -> Topic:
    sure = [found for found in topic.corrections if sureness(found) >= _SURE and isinstance(found[0], Edit)]
    return replace(topic, corrections=sure)


def _named(point: TaskPoint) -> str:
    return f"“{point.point.rstrip('.')}”"


def _as_sentence(quotation: str) -> str:
    return quotation if quotation.endswith((".”", "?”", "!”")) else f"{quotation}."
