"""The functions that `import hubmodels` offers."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.checkpoints import Checkpoints
from hubmodels.assessment.records import Assessment
from hubmodels.core.errors import InputError
from hubmodels.core.scales import OUTPUTS
from hubmodels.documents import Document


def assess(
    texts: str | Iterable[str] | Mapping[str, str],
    *,
    only: str | Collection[str] = OUTPUTS,
    mode: str = "minimal",
    effort: str = "quick",
    prompt: str | None = None,
    checkpoints: Checkpoints | None = None,
) -> list[Assessment]:
    """One record per text, in order. A mapping's keys are the ids; otherwise they count from "1".

    `only` picks from "cefr", "scores" and "edits". `mode` is "minimal" (confident edits only) or
    "fluent" (a fuller rewrite). With the `prompt` that the students answered, a text that copies it
    or strays from it gets a warning. Models stay loaded between calls.
    With `effort` "careful", a larger model, which is a 3 GB download, reads the sentences that are still unfinished.
    """
    texts = [texts] if isinstance(texts, str) else texts
    named = texts.items() if isinstance(texts, Mapping) else enumerate(texts, 1)
    documents = [Document(str(name), text) for name, text in named]
    for document in documents:
        if not isinstance(document.text, str):
            raise InputError(f"Text {document.id} is a {type(document.text).__name__}, not a string.")
    wanted = [name.strip() for name in only.split(",")] if isinstance(only, str) else only
    assessor = shared_assessor(checkpoints)
    return list(assessor.assess(assessor.compared(documents, prompt), wanted, mode, effort))


def shared_assessor(checkpoints: Checkpoints | None = None) -> Assessor:
    return _assessor(checkpoints or Checkpoints())


_assessor = lru_cache(1)(Assessor)
