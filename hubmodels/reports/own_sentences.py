"""The class's own sentences that are safe to print as exercises, with their keys."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from hubmodels.assessment.records import Assessment
from hubmodels.reports.focus import Mark, Topic, sureness
from hubmodels.reports.practice import BANK, Exercise
from hubmodels.text.edits import Edit, SentenceState, apply_edits, corrections
from hubmodels.text.lexicon import can_suggest, is_ordinary_word, is_word

# A key is printed as right, so it takes more than a sentence that is probably mended.
_SURE_SENTENCE = 0.8
_SURE_EDIT = 0.8
_MOST_CORRECTIONS = 2
_LENGTHS = range(4, 19)
_PLAIN_SENTENCES = re.compile(r"[A-Z](?:[A-Za-z\d'-]|[,;:.?!]? )*[.?!]")
_LEANS_ON_ANOTHER = re.compile(r"(And|But|So|Or|Because|Which|Like|Such)\b")
_SAYS_IT_IS_PAST = re.compile(r"\b(yesterday|ago|last (night|week|weekend|month|year|summer|winter))\b", re.IGNORECASE)
_NOT_PERSONAL = frozenset(
    "I I'm I've I'll I'd TV English Spanish French German Chinese Japanese Italian Arabic American British Internet "
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March July September October "
    "November December Christmas".split()
)
_OPENERS = frozenset(
    "a an the this that these those my our your his her their he she it we you they there some many most every all "
    "in on at for if when last yesterday today now then also however please thank".split()
)
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")


@dataclass(frozen=True)
class OwnSentence:
    """`written` is the sentence as the student wrote it. The exercise has every correction made but one."""

    exercise: Exercise
    written: str
    confidence: float


def nameless_openers(records: Sequence[Assessment]) -> set[str]:
    """The words that can open a sentence without being a name. Mark and Rose are words too."""
    small = {word for record in records for word in _WORD.findall(record.text) if word.islower()}
    names = {word for record in records for word in _WORD.findall(f"{record.name or record.id}".lower())}
    return (small - names) | _OPENERS


def own_sentences(record: Assessment, topic: Topic, openers: Collection[str]) -> Iterator[OwnSentence]:
    """Each has an error of this topic that shows in the sentence alone, and a key that read back as right."""
    for correction in topic.corrections:
        sentence = next((found for found in record.sentences if found.holds(correction[0])), None)
        if sentence is None or not _is_checked(record, sentence):
            continue
        edits = list(filter(sentence.holds, record.edits))
        written = corrected_sentence(record.text, sentence, [])
        question = corrected_sentence(record.text, sentence, [edit for edit in edits if edit not in correction])
        answer = corrected_sentence(record.text, sentence, edits)
        is_decent = all(map(can_suggest, _WORD.findall(question.lower())))
        if question != answer and is_decent and _shows_alone(topic, question) and _is_printable(answer, openers):
            yield OwnSentence(Exercise.between(question, answer), written, sentence.confidence or _SURE_SENTENCE)


def _is_checked(record: Assessment, sentence: SentenceState) -> bool:
    """A teacher's comment may be about an error that nobody mended."""
    is_sure = sentence.confidence is None or sentence.confidence >= _SURE_SENTENCE
    is_commented = any(note.start <= sentence.end and sentence.start <= note.end for note in record.comments)
    if sentence.state != "mended" or not is_sure or is_commented:
        return False
    touching: list[Mark] = [m for m in record.marked_places if m.start <= sentence.end and sentence.start <= m.end]
    is_inside = all(isinstance(m, Edit) and sentence.start <= m.start and m.end <= sentence.end for m in touching)
    return is_inside and len(corrections(touching)) <= _MOST_CORRECTIONS and sureness(touching) >= _SURE_EDIT


def corrected_sentence(text: str, sentence: SentenceState, edits: Sequence[Edit]) -> str:
    moved = (replace(edit, start=edit.start - sentence.start, end=edit.end - sentence.start) for edit in edits)
    return " ".join(apply_edits(text[sentence.start : sentence.end], moved).split())


def _shows_alone(topic: Topic, question: str) -> bool:
    """Whether a reader can see the error with no other sentence. "It is very bad." is wrong only in a story."""
    if topic.key == "past-simple":
        return bool(_SAYS_IT_IS_PAST.search(question))
    return not BANK[topic.key].needs_context


def _is_printable(sentences: str, openers: Collection[str]) -> bool:
    """Short, whole, in decent English words, and with no capital that could be a name's."""
    flat = sentences.replace("’", "'")
    if len(flat.split()) not in _LENGTHS or not _PLAIN_SENTENCES.fullmatch(flat) or _LEANS_ON_ANOTHER.match(flat):
        return False
    for found in _WORD.finditer(flat):
        word = found[0]
        opens = found.start() == 0 or flat[found.start() - 2] in ".?!"
        is_small = word.islower() or (opens and word == word.capitalize() and word.lower() in openers)
        is_common = is_small and is_word(word) and is_ordinary_word(word) and can_suggest(word.lower())
        if not (is_common or word in _NOT_PERSONAL):
            return False
    return not re.search(r"\d{5}| [,;:.?!]", flat)
