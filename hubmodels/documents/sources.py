"""The files under the paths that a user names. Archives are read in memory, so no entry is ever written out."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import IO

from natsort import natsorted

from hubmodels.core.errors import InputError
from hubmodels.core.notices import OptionError
from hubmodels.documents.decoding import NAME_PAGES, decoded, note_encoding
from hubmodels.documents.records import Account

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_ESSAYS = 20_000
# A download may hold a student's own archive, but no deeper one.
_MAX_DEPTH = 2
_CLUTTER = (".", "~$", "__macosx", "thumbs.db", "desktop.ini")
_DOTTED_TITLE = re.compile(r"\.[. ]|\.[^\W_][^.]* [^.]*\.\w+$")
_DOTTED_ESSAY = re.compile(r"\.[^\W_].*\.\w+")
# Left in an output folder, so that a later run does not mark its contents.
OUTPUT_MARK = ".hubmodels"
_LOCKED_FLAG = 1
_UTF8_FLAG = 1 << 11


class LimitError(InputError):
    """Stops the whole run, where any other fault costs only one file its marks."""


@dataclass(frozen=True)
class Source:
    """`name` is the file's path inside the folder or archive given, and `origin` is its whole path."""

    name: PurePosixPath
    origin: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def suffix(self) -> str:
        return self.name.suffix.lower()

    def read(self) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise InputError(f"It is over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it into parts.")
        if not self.size and self.suffix not in (".txt", ".text", ".md", ".csv", ".tsv"):
            raise InputError("The file is empty.")
        with self.open() as file:
            return file.read(self.size)  # An entry that lies about its size gets no more than it declared.


def check_count(count: int) -> None:
    if count > MAX_ESSAYS:
        raise LimitError(
            f"There are over {MAX_ESSAYS:,} essays, which is the limit for one run. Split them into parts."
        )


def sources_under(paths: Sequence[Path], skip: Sequence[Path]) -> list[Source]:
    """`skip` names files that a folder may hold but that are not essays."""
    skipped = {path.resolve() for path in skip}
    files = {file.resolve(): (file, name) for path in paths for file, name in _files(path, skipped)}
    return [file_source(file, name) for file, name in files.values()]


def sources_in_memory(files: Mapping[str, bytes]) -> list[Source]:
    """As the files of a folder."""
    named = natsorted(((_tidy(name), data) for name, data in files.items()), key=lambda file: _order(file[0]))
    return [Source(name, name, len(data), partial(io.BytesIO, data)) for name, data in named if not _is_clutter(name)]


@contextmanager
def unpacked(files: Sequence[Source], encoding: str | None, account: Account) -> Iterator[list[Source]]:
    """The files, with each archive's entries in its place. They can be read until the block ends."""
    sources: list[Source] = []
    with ExitStack() as archives:
        unpacker = _Unpacker(archives, encoding, account)
        for file in files:
            # The one archive that a teacher names is like a folder: its own name is not part of any id.
            sources += unpacker.expand(file, keeps_name=len(files) > 1)
            check_count(len(sources))
        yield sources


def file_source(file: Path, name: Path) -> Source:
    return Source(_tidy(name.as_posix()), _tidy(file.as_posix()), file.stat().st_size, lambda: file.open("rb"))


def _tidy(name: str) -> PurePosixPath:
    """A Mac spells accents in names as two characters, and some Windows archivers use backslashes."""
    name = unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode("utf-8")).replace("\\", "/")
    return PurePosixPath(*(part for part in name.split("/") if part != ".."))


def _order(name: PurePath) -> str:
    return name.as_posix().casefold()


def _is_clutter(name: PurePath) -> bool:
    """A hidden or system file. Of the names that start with a dot, those that read as a title are essays."""
    *folders, file = name.parts
    is_titled = _DOTTED_TITLE.match(file) or (_DOTTED_ESSAY.fullmatch(file) and "_assignsubmission_" in str(name))
    return any(part.casefold().startswith(_CLUTTER) for part in (folders if is_titled else name.parts))


def _files(path: Path, skipped: set[Path]) -> Iterator[tuple[Path, Path]]:
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if not path.is_dir():
        if path.resolve() in skipped:
            raise InputError(f"The results would replace {path}. Choose another output folder.")
        yield path, Path(path.name)
        return
    outputs = [mark.parent for mark in path.rglob(OUTPUT_MARK) if mark.parent != path]
    for file in natsorted(path.rglob("*"), key=_order):
        name = file.relative_to(path)
        is_output = file.resolve() in skipped or any(map(file.is_relative_to, outputs))
        if file.is_file() and not _is_clutter(name) and not is_output:
            yield file, name


@dataclass
class _Unpacker:
    archives: ExitStack
    encoding: str | None
    account: Account
    unpacked_bytes: int = 0

    def expand(self, source: Source, keeps_name: bool, depth: int = 1) -> Iterator[Source]:
        """An archive's entries. Any other file, and an archive that will not open, comes back as it is."""
        archive = self._archive(source, depth) if source.suffix == ".zip" and depth <= _MAX_DEPTH else None
        if archive is None:
            yield source
            return
        listing = archive.infolist()
        named = zip(self._names(listing, source), listing, strict=True)
        entries = [(_tidy(name), entry) for name, entry in named if not name.endswith(("/", "\\"))]
        entries = [(name, entry) for name, entry in entries if name.parts and not _is_clutter(name)]
        check_count(len(entries))
        self.unpacked_bytes += sum(entry.file_size for _, entry in entries)
        if self.unpacked_bytes > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES // 10**9} GB"
            raise LimitError(f"{source.name.name} unpacks to over the limit of {limit}. Split it into parts.")
        if not entries:
            yield source
        for name, entry in natsorted(entries, key=lambda found: _order(found[0])):
            inside = source.name.with_suffix("") / name if keeps_name else name
            found = Source(inside, source.origin / name, entry.file_size, partial(_open_entry, archive, entry))
            yield from self.expand(found, keeps_name=True, depth=depth + 1)

    def _archive(self, source: Source, depth: int) -> zipfile.ZipFile | None:
        try:
            # A class's download may be larger than the limit for one file.
            file = self.archives.enter_context(source.open()) if depth == 1 else io.BytesIO(source.read())
            return self.archives.enter_context(zipfile.ZipFile(file))
        except Exception:  # Its row says that it is damaged.
            return None

    def _names(self, listing: Sequence[zipfile.ZipInfo], source: Source) -> list[str]:
        """Without saying so, a Mac writes names in UTF-8, and Windows in its own code page."""
        unmarked = [e.orig_filename for e in listing if not (e.flag_bits & _UTF8_FLAG or e.orig_filename.isascii())]
        try:
            found = decoded("\n".join(unmarked).encode("cp437"), self.encoding, NAME_PAGES)
        except InputError as error:
            cause = f"The names of the files in {source.name.name} are in an unknown encoding. Choose another."
            raise OptionError(cause, "encoding") from error
        note_encoding(self.account, f"The list of files in {source.name.name}", found, self.encoding)
        names = dict(zip(unmarked, found.text.split("\n"), strict=False))
        return [names.get(entry.orig_filename, entry.filename) for entry in listing]


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _LOCKED_FLAG:
        raise InputError("Its archive is locked with a password. Unzip it first.")
    return archive.open(entry)
