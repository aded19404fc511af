"""Finds the essays under the paths that a user names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from natsort import natsorted

from hubmodels.documents.decoding import decode
from hubmodels.documents.delimited import read_delimited
from hubmodels.documents.json_lines import read_json_lines
from hubmodels.documents.records import Columns, Document
from hubmodels.errors import InputError

MAX_FILE_BYTES = 100_000_000
_TABLE_READERS = {".csv": read_delimited, ".tsv": read_delimited, ".jsonl": read_json_lines, ".ndjson": read_json_lines}
_TEXT_SUFFIXES = (".txt", ".text", ".md")
_CLUTTER = (".", "~$", "__macosx", "thumbs.db", "desktop.ini")


def read_documents(paths: Sequence[Path], columns: Columns | None = None, skip: Sequence[Path] = ()) -> list[Document]:
    """Every essay, in order. `skip` names files that a folder may hold but that are not essays.

    Among several files, one that cannot be read becomes a document with a `problem`, so that it
    shows in the gradebook and the rest are marked. If none can be read, that is an error.
    """
    skipped = {path.resolve() for path in skip}
    files = {file.resolve(): (file, name) for path in paths for file, name in _files(path, skipped)}
    stems = Counter(name.with_suffix("") for _, name in files.values())
    documents, failures = [], []
    for file, name in files.values():
        label = (name.with_suffix("") if stems[name.with_suffix("")] == 1 else file).as_posix()
        try:
            documents += _read(file, label, columns or Columns())
        except (InputError, OSError) as error:
            failures.append(f"Could not read {file.name}. {getattr(error, 'strerror', None) or error}")
            documents.append(Document(label, "", failures[-1]))
    if len(failures) == len(files):
        raise InputError("\n".join(failures) or f"There are no files in {', '.join(map(str, paths))}.")
    return _noting_shared_ids(documents)


def _files(path: Path, skipped: set[Path]) -> Iterator[tuple[Path, Path]]:
    """Each file, with its name inside the folder given."""
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if not path.is_dir():
        if path.resolve() in skipped:
            raise InputError(f"The results would replace {path}. Choose another output folder.")
        yield path, Path(path.name)
        return
    for file in natsorted(path.rglob("*"), key=lambda found: found.as_posix().casefold()):
        name = file.relative_to(path)
        is_clutter = any(part.casefold().startswith(_CLUTTER) for part in name.parts)
        if file.is_file() and not is_clutter and file.resolve() not in skipped:
            yield file, name


def _read(file: Path, label: str, columns: Columns) -> list[Document]:
    suffix = file.suffix.lower()
    if suffix not in (*_TABLE_READERS, *_TEXT_SUFFIXES):
        raise InputError("hubmodels reads .txt, .csv, .tsv and .jsonl files. Save it as one of those.")
    if file.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"It is over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it into parts.")
    text = decode(file.read_bytes())
    return [Document(label, text)] if suffix in _TEXT_SUFFIXES else _TABLE_READERS[suffix](text, label, columns)


def _noting_shared_ids(documents: list[Document]) -> list[Document]:
    counts = Counter(document.id for document in documents)
    return [
        replace(document, notes=(*document.notes, "Another text has the same id."))
        if counts[document.id] > 1
        else document
        for document in documents
    ]
