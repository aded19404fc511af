"""How the store knows a text when it comes again, and how one essay's warning points to another essay."""

import hashlib
import re
from collections.abc import Mapping

from hubmodels.documents import Document
from hubmodels.text.normalise import plain

# Characters for private use, which no message has.
_MENTION = re.compile("\ue000(\\d+)\ue001")


def digest_of(text: str) -> str:
    """The same whatever a file's format did to spaces and quotation marks. A blank text has none."""
    words = plain(text)
    return hashlib.sha256(words.encode()).hexdigest() if words else ""


def digest_of_document(document: Document) -> str:
    """An essay on paper is known by its pages, since its text comes later and can be changed."""
    return digest_of(" ".join(document.pages) if document.pages else document.text)


def mention(essay_id: int) -> str:
    """Stands for an essay in a stored warning, so that a name that is changed or deleted leaves no trace."""
    return f"\ue000{essay_id}\ue001"


def with_labels(note: str, labels: Mapping[int, str]) -> str:
    return _MENTION.sub(lambda found: labels.get(int(found[1]), "an essay that was removed"), note)
