"""Views of an essay's words: the vocabulary profile, the verb patterns and the tagger's doubts."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from hubmodels.core.scales import CEFR_LEVELS
from hubmodels.reports.rendering import macros
from hubmodels.text.parsing import ParsedText
from hubmodels.text.pattern_levels import PATTERN_LEVELS, pattern_name, patterns_to_try
from hubmodels.text.profile import UNLISTED, Profile
from hubmodels.text.verb_patterns import find_verb_patterns, verb_groups

VIEWS = macros("ui/words.html")
# The least probability of error for each shade, darkest first.
_SHADES = {"likely": 0.75, "probable": 0.5, "possible": 0.25}


def profile_html(text: str, profile: Profile | None) -> Markup:
    if not (profile and profile.words):
        return Markup()
    spans = [(word.start, word.end, word.level, word.level) for word in profile.words]
    coverage = {f"top {int(band):,}": share for band, share in profile.coverage.items()}
    overused = [f"{word} ({count} times)" for word, count in profile.overused.items()]
    return VIEWS.vocabulary(text, profile, spans, coverage, overused)


def patterns_html(text: ParsedText, level: str) -> Markup:
    names = {index: match.pattern for match in find_verb_patterns(text.doc) for index in match.tokens}
    spans = [
        (text.starts[index], text.ends[index], PATTERN_LEVELS.get(name, UNLISTED), pattern_name(name))
        for index, name in sorted(names.items())
    ]
    groups = verb_groups(text.doc)
    used = [(pattern_name(n), PATTERN_LEVELS.get(n, ""), len(found), ", ".join(found)) for n, found in groups.items()]
    unused = [(pattern_name(n), PATTERN_LEVELS[n], example) for n, example in patterns_to_try(level, groups).items()]
    return VIEWS.patterns(text.text, spans, (*CEFR_LEVELS, UNLISTED), used, unused)


def doubts_html(text: str, doubts: Sequence[Mapping[str, Any]]) -> Markup:
    """`doubts` are the error-detection pipeline's words."""
    spans = []
    for doubt in doubts:
        probability = doubt["probability"]
        if shade := next((shade for shade, least in _SHADES.items() if probability >= least), None):
            spans.append((doubt["start"], doubt["end"], shade, f"{probability:.0%} likely to be wrong"))
    return VIEWS.doubts(text, spans, _SHADES)
