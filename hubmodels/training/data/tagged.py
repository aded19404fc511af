"""Texts and their corrected forms, as the tagger's windows with a tag on every word and gap."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from hubmodels.models.tagger.processing_tagger import TaggerProcessor, Window, passage_words
from hubmodels.models.tagger.tags import DERIVE, KEEP, OTHER, Tags, tags_between
from hubmodels.text.passages import passages
from hubmodels.training.data.pairs import Pair

# A learner may paste one sentence, so the tagger must also work with no context.
_ALONE_SHARE = 0.5
_WORD_TAGS, _GAP_TAGS = 400, 120


class Tagged(NamedTuple):
    window: Window
    tags: Tags


def tagged_windows(processor: TaggerProcessor, pairs: Iterable[Pair], seed: int) -> Iterator[Tagged]:
    rng, longest = random.Random(seed), processor.config.window_pieces
    sizes = iter(lambda: 0 if rng.random() < _ALONE_SHARE else rng.randint(longest // 3, longest), None)
    for source, target in pairs:
        found = list(passages(source))
        old, new = passage_words(source, found), passage_words(target, list(passages(target)))
        tags, start = tags_between(list(chain(*old)), list(chain(*new))), 0
        for window in processor.windows(source, found, sizes):
            stop = start + len(window.words)
            gaps = tags.gaps[start : stop + 1]
            # Between two windows, a missing mark belongs to the first and a missing word to the second.
            gaps[0], gaps[-1] = gaps[0] * _is_word(gaps[0]), gaps[-1] * (not _is_word(gaps[-1]))
            yield Tagged(window, Tags(tags.words[start:stop], gaps))
            start = stop


def _is_word(tag: str) -> bool:
    return tag[:1].isalnum() or tag.startswith("$")


def commonest_tags(examples: Sequence[Tagged]) -> tuple[list[str], list[str]]:
    """The word tags and the gap tags that are worth learning."""

    def commonest(tags: Iterable[str], count: int, always: list[str]) -> list[str]:
        counts = Counter(tag for tag in tags if tag != KEEP and tag.isprintable() and tag not in always)
        return always + [tag for tag, _ in counts.most_common(count - len(always))]

    return (
        commonest((tag for example in examples for tag in example.tags.words), _WORD_TAGS, [OTHER, DERIVE]),
        commonest((tag for example in examples for tag in example.tags.gaps), _GAP_TAGS, [OTHER]),
    )
