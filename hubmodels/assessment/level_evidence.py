"""What in a text speaks for its level and what holds it back, for a teacher to check the level against."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from hubmodels.assessment.records import Assessment
from hubmodels.core.scales import CEFR_LEVELS
from hubmodels.rules import RULES
from hubmodels.text.parsing import parse
from hubmodels.text.pattern_levels import PATTERN_LEVELS, pattern_name
from hubmodels.text.verb_patterns import find_verb_patterns

_STRUCTURES_SHOWN = 4
_WORDS_SHOWN = 8
_ERRORS_SHOWN = 4

IsClean = Callable[[int, int], bool]


def level_evidence(record: Assessment) -> dict[str, list[str]]:
    """Lines under their headings. A heading with nothing to show is left out."""
    if record.cefr is None or record.cefr.level not in CEFR_LEVELS:
        return {}
    is_clean = _unmarked(record)
    found = {
        "Hardest structures": _structures(record, is_clean),
        "Hardest words": _words(record, is_clean),
        "Errors that hold it back": _errors(record, record.cefr.level),
    }
    return {heading: lines for heading, lines in found.items() if lines}


def _unmarked(record: Assessment) -> IsClean:
    marks = record.marked_places
    reach = list(accumulate((mark.end for mark in marks), max))
    return lambda start, end: (nearest := bisect_left(reach, start)) == len(marks) or marks[nearest].start > end


@lru_cache(32)
def _verb_groups(text: str) -> list[tuple[str, int, int]]:
    """Cached, since the review screen asks again after every change."""
    parsed = parse(text)
    matches = (match for match in find_verb_patterns(parsed.doc) if match.pattern in PATTERN_LEVELS)
    return [(m.pattern, parsed.starts[min(m.tokens)], parsed.ends[max(m.tokens)]) for m in matches]


def _structures(record: Assessment, is_clean: IsClean) -> list[str]:
    examples: dict[str, str] = {}
    for pattern, start, end in _verb_groups(record.own_text):
        if is_clean(start, end):
            examples.setdefault(pattern, " ".join(record.text[start:end].split()))
    hardest = sorted(examples, key=PATTERN_LEVELS.__getitem__, reverse=True)[:_STRUCTURES_SHOWN]
    return [f"{PATTERN_LEVELS[pattern]}: {pattern_name(pattern)}, “{examples[pattern]}”" for pattern in hardest]


def _words(record: Assessment, is_clean: IsClean) -> list[str]:
    by_level: dict[str, dict[str, None]] = {}
    for word in record.vocabulary.words if record.vocabulary else ():
        if word.level in CEFR_LEVELS and is_clean(word.start, word.end):
            by_level.setdefault(word.level, {})[record.text[word.start : word.end].lower()] = None
    lines = []
    for level, found in sorted(by_level.items(), reverse=True)[:2]:
        more = f" (and {len(found) - _WORDS_SHOWN} more)" if len(found) > _WORDS_SHOWN else ""
        lines.append(f"{level}: {', '.join(list(found)[:_WORDS_SHOWN])}{more}")
    return lines


def _errors(record: Assessment, level: str) -> list[str]:
    """Those against rules that a course teaches by this level."""
    broken = (RULES[mark.rule] for mark in record.errors if mark.rule in RULES)
    basic = Counter(rule for rule in broken if rule.level <= level)
    return [f"{rule.level}: {rule.title} ({count})" for rule, count in basic.most_common(_ERRORS_SHOWN)]
