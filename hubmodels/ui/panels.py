"""Pages about one assignment, beside its review. Each is plain HTML from the server."""

from collections.abc import Callable
from dataclasses import dataclass

from hubmodels.classroom.storage.store import Assignment, Store

Form = dict[str, list[str]]


@dataclass(frozen=True)
class Panel:
    """`change` gets every named input of the `html` when one changes, as a form would post them.

    A `<button data-file="NAME">` saves what `file` gives for that name.
    """

    title: str
    html: Callable[[Store, Assignment], str]
    change: Callable[[Store, Assignment, Form], None] | None = None
    file: Callable[[Store, Assignment, str], bytes] | None = None
