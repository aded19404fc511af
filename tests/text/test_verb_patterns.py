import pytest

from hubmodels.text.parsing import parse
from hubmodels.text.verb_patterns import VERB_PATTERNS, find_verb_patterns, verb_groups

# For each pattern, a sentence that has it and a near miss that does not.
CASES = {
    "present_simple_active": ("She paints the fence.", "She painted the fence."),
    "present_simple_passive": ("The fence is painted every year.", "The fence is tall."),
    "present_continuous_active": ("She is painting the fence.", "The film is interesting."),
    "present_continuous_passive": ("The fence is being painted.", "He is being silly."),
    "present_perfect_active": ("She has painted the fence.", "She has a painted fence."),
    "present_perfect_passive": ("The fence has been painted.", "She has been busy."),
    "present_perfect_continuous_active": ("She has been painting the fence.", "She had been painting the fence."),
    "present_perfect_continuous_passive": (
        "The road has been being repaired for weeks.",
        "The road has been repaired.",
    ),
    "past_simple_active": ("She painted the fence.", "She has painted the fence."),
    "past_simple_passive": ("The fence was painted by Tom.", "The fence was tall."),
    "past_continuous_active": ("She was painting the fence.", "She is painting the fence."),
    "past_continuous_passive": ("The fence was being painted.", "The fence was painted by Tom."),
    "past_perfect_active": ("She had painted the fence.", "She had a dog."),
    "past_perfect_passive": ("The fence had been painted.", "The fence has been painted."),
    "past_perfect_continuous_active": ("She had been painting the fence.", "She had been busy."),
    "past_perfect_continuous_passive": ("The road had been being repaired for weeks.", "They had been repairing it."),
    "present_simple_active_aux": ("She does not paint fences.", "She does her homework."),
    "past_simple_active_aux": ("Did she paint the fence?", "She did her homework."),
    "present_simple_active_modal": ("She can paint the fence.", "She opened a can."),
    "present_simple_passive_modal": ("The fence must be painted.", "The fence must be tall."),
    "present_continuous_active_modal": ("She might be painting the fence.", "She might paint the fence."),
    "present_continuous_passive_modal": ("The road might be being repaired now.", "The road might be repaired."),
    "present_perfect_active_modal": ("She should have painted the fence.", "She should have a dog."),
    "present_perfect_passive_modal": ("The fence should have been painted.", "She should have been careful."),
    "present_perfect_continuous_active_modal": ("She must have been painting the fence.", "She has been painting it."),
    "present_perfect_continuous_passive_modal": (
        "The road must have been being repaired.",
        "The road must have been repaired.",
    ),
    "gerund_subject": ("Learning a language is hard work.", "The painting is old."),
    "gerund_pcomp": ("She is good at painting fences.", "She looked at the painting."),
    "gerund_xcomp": ("She enjoys painting fences.", "She wants to paint fences."),
    "will": ("She will paint the fence.", "She wrote her will."),
    "would": ("She would paint the fence.", "She could paint the fence."),
}


def patterns(sentence):
    return {match.pattern for match in find_verb_patterns(parse(sentence).doc)}


@pytest.mark.parametrize("pattern", VERB_PATTERNS)
def test_pattern_is_found_where_it_is_and_nowhere_else(pattern):
    positive, negative = CASES[pattern]
    assert pattern in patterns(positive)
    assert pattern not in patterns(negative)


def test_contractions_count_as_their_full_forms():
    found = verb_groups(parse("She’s been working, but she won't finish.").doc)
    assert found == {"present_perfect_continuous_active": ["'s been working"], "will": ["wo finish"]}
