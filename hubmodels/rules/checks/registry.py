"""The checks, each under the patterns that it looks at."""

from spacy.tokens import Span, Token

from hubmodels.rules.error_patterns import ErrorPattern, error
from hubmodels.rules.token_patterns import Patterns

# An error pattern read backwards: it puts the right words in place of the learner's.
Fix = ErrorPattern
check: Patterns[Fix] = Patterns()


def fix(rule: str, place: Token | Span, right: str | None) -> Fix:
    return error(rule, place, right, "")
