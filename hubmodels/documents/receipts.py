"""Blackboard's downloads. Each attempt has a receipt, which names the student and holds any answer that they typed."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from hubmodels.documents.decoding import decode
from hubmodels.documents.sources import Source

# The word "attempt" is in the teacher's language.
_ATTEMPT = re.compile(
    r"(?P<attempt>.+_(?P<user>[^_]+)_(?P<word>[^\W\d_]+)_\d{4}(-\d\d){5})(_.+|(?P<receipt>(?i:\.txt)))"
)
_STUDENT = re.compile(r"[^:：\n]+[:：] *(?P<name>.*) \((?P<user>[^()\n]+)\)\n")
_LABEL = re.compile(r"\n\n[^\n<>:：]{1,40}[:：] *(?=\n)")
_TAG = re.compile(r"</?[a-z][^<>]*>")
_NOTHING_TYPED = "There is no student submission text"
_NOTICE_WORDS = 20


class Student(NamedTuple):
    name: str
    user: str


def blackboard_files(sources: Sequence[Source]) -> list[tuple[Source, Student | None]]:
    """The files with whose each is, if it is Blackboard's. A receipt gives way to the answer in it, if there is one."""
    attempts = [(source, _ATTEMPT.fullmatch(source.name.name)) for source in sources]
    with_files = {_key(source, found) for source, found in attempts if found and not found["receipt"]}
    receipts = {_key(s, found): text for s, found in attempts if found and found["receipt"] and (text := _receipt(s))}
    files: list[tuple[Source, Student | None]] = []
    for source, found in attempts:
        receipt = receipts.get(_key(source, found)) if found else None
        if found and receipt and (named := _STUDENT.match(receipt)):
            student = Student(named["name"].strip(), named["user"])
            if not found["receipt"]:
                files.append((source, student))
                continue
            has_files = _key(source, found) in with_files
            if (typed := _typed(receipt, has_files)) or not has_files:
                files.append((_as_file(source, typed), student))
        else:
            is_attempt = found and found["word"] == "attempt"
            files.append((source, Student("", found["user"]) if found and is_attempt else None))
    return files


def _key(source: Source, found: re.Match[str]) -> PurePosixPath:
    return source.origin.with_name(found["attempt"])


def _receipt(source: Source) -> str:
    try:
        text = "".join(f"{line.rstrip()}\n" for line in decode(source.read()).splitlines())
    except Exception:  # It is read again as an essay, and its row says what is wrong.
        return ""
    return text if _LABEL.search(text) else ""


def _typed(receipt: str, has_files: bool) -> str:
    """In every language the answer is the first section, and the comments and the list of files are the last two."""
    labels = list(_LABEL.finditer(receipt))
    end = labels[max(1, len(labels) - 2)].start() if len(labels) > 1 else len(receipt)
    typed = receipt[labels[0].end() : end].strip()
    is_notice = has_files and not _TAG.search(typed) and len(typed.split()) < _NOTICE_WORDS
    return "" if is_notice or typed.startswith(_NOTHING_TYPED) else typed


def _as_file(receipt: Source, typed: str) -> Source:
    data = typed.encode("utf-8-sig" if typed else "utf-8", "replace")
    name = receipt.name.with_suffix(".html" if _TAG.search(typed) else ".txt")
    return replace(receipt, name=name, size=len(data), open=partial(io.BytesIO, data))
