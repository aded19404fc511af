"""Word 97 and Rich Text files."""

import re
from collections.abc import Iterator
from typing import Any

import office_oxide
from striprtf.striprtf import rtf_to_text

from hubmodels.core.errors import InputError
from hubmodels.documents.office import LOCKED
from hubmodels.documents.prose import COMMENTS, FURNITURE, HIDDEN, NOTES, OBJECTS, PICTURES, Prose, prose

_RTF_PARTS = {
    COMMENTS: r"\\annotation\b",
    NOTES: r"\\footnote\b",
    PICTURES: r"\\pict\b",
    OBJECTS: r"\\(object|mmath)\b",
    "text boxes": r"\\shptxt\b",
}
# Deleted or hidden text, up to the end of its group or the word that switches it off. striprtf would read both.
_UNSEEN = re.compile(r"(?<!\\)\\(deleted|v)(?![a-z0-9])(?:[^{}\\]|\\(?!\1[0]|plain).)*+", re.DOTALL)


def doc_prose(data: bytes) -> Prose:
    try:
        sections = office_oxide.Document.from_bytes(data, "doc").to_ir()["sections"]
    except office_oxide.OfficeOxideError as error:
        if re.search("encrypt|password", str(error), re.IGNORECASE):
            raise InputError(LOCKED) from error
        raise
    parts: dict[str, object] = {FURNITURE: any(part.get("header") or part.get("footer") for part in sections)}
    paragraphs = list(_paragraphs([section["elements"] for section in sections], parts))
    return prose(paragraphs, parts)


def _paragraphs(node: Any, parts: dict[str, object]) -> Iterator[str]:
    """Those of a tree of lists, tables and text boxes. What is left out is added to `parts`."""
    kind = node.get("type") if isinstance(node, dict) else None
    if kind in ("paragraph", "heading"):
        yield "".join("\n" if run["type"] == "line_break" else run.get("text", "") for run in node["content"])
    elif kind in ("footnote", "endnote"):
        parts[COMMENTS if node.get("marker") == "comment" else NOTES] = True
    elif kind == "image":
        parts[PICTURES] = True
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _paragraphs(child, parts)


def rtf_prose(data: bytes) -> Prose:
    if not data.lstrip().startswith(b"{\\rtf"):
        raise ValueError("Not Rich Text.")
    markup = data.decode("cp1252", "replace")
    parts: dict[str, object] = {kind: re.search(pattern, markup) for kind, pattern in _RTF_PARTS.items()}

    def unseen(found: re.Match[str]) -> str:
        if found.string.startswith("{", found.end()):
            return found[0]  # It is not known where this ends.
        if found[1] == "v" and rtf_to_text(found[0], errors="replace").strip():
            parts[HIDDEN] = True
        return ""

    markup = _UNSEEN.sub(unseen, markup)
    # striprtf would put a bar after each cell, and the address after each link.
    markup = re.sub(r"\\(nest)?cell\b", r"\\par", markup)
    markup = re.sub(r'HYPERLINK(?=\s+")', "", markup)
    text = rtf_to_text(markup, errors="replace").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return prose(text.replace("\xad", "").replace("\u2011", "-").split("\n"), parts)
