"""Princeton's WordNet as an English dictionary: each sense's synonyms, definition and broader term."""

import hashlib
import io
import re
import tarfile
import tempfile
import urllib.request
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path

import arpy
from huggingface_hub import constants

from hubmodels.core.downloads import cache_folder
from hubmodels.core.errors import ModelUnavailableError
from hubmodels.documents.dictionaries.senses import Sense, headword_key, without_asides

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# A hypernym, an instance's class, or the adjective that another is a shade of.
_BROADER = ("@", "@i", "&")
_INSTALLED = Path("/usr/share/wordnet")
_PACKAGE = "https://deb.debian.org/debian/pool/main/w/wordnet/wordnet-base_3.0-37_all.deb"
_PACKAGE_SHA256 = "61060d960f9ada8fa120872312eccd3ecebfbab8c4579e4f5a74e1cf67620752"


def wordnet_senses(folder: Path) -> Iterator[Sense]:
    """Each word's senses come commonest first."""
    synsets = {}
    for tag, name in _FILES.items():
        for line in _lines(folder / f"data.{name}"):
            head, gloss = line.split("|", 1)
            fields = head.split()
            end = 4 + 2 * int(fields[3], 16)
            pointers = (fields[at : at + 3] for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4))
            broader = [(part.replace("s", "a"), offset) for kind, offset, part in pointers if kind in _BROADER]
            synonyms = tuple(_lemma(field) for field in fields[4:end:2])
            synsets[tag, fields[0]] = synonyms, without_asides(gloss.partition('"')[0]).lower(), broader
    for tag, name in _FILES.items():
        for fields in map(str.split, _lines(folder / f"index.{name}")):
            for offset in fields[-int(fields[2]) :]:
                synonyms, definition, broader = synsets[tag, offset]
                kinds = tuple(word for key in broader for word in synsets[key][0])
                yield Sense(_lemma(fields[0]), tag == "n", synonyms, definition, kinds)


def _lemma(field: str) -> str:
    return headword_key(re.sub(r"\(.*", "", field).replace("_", " "))


def _lines(path: Path) -> list[str]:
    """Without the licence, whose lines are indented."""
    return [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith(" ")]


def wordnet_folder() -> Path:
    """The system's copy, or else Debian's package, unpacked into the cache, which needs no root."""
    folder = _INSTALLED if (_INSTALLED / "data.noun").exists() else cache_folder() / "wordnet-3.0"
    if not folder.exists():
        try:
            _fetch(folder)
        except (OSError, HTTPException) as error:
            raise ModelUnavailableError(
                f"Could not download WordNet: {error}\nGive its dict folder, from wordnet.princeton.edu, instead."
            ) from error
    return folder


def _fetch(folder: Path) -> None:
    if constants.HF_HUB_OFFLINE:
        raise ConnectionError("HF_HUB_OFFLINE is set")
    with urllib.request.urlopen(_PACKAGE, timeout=20) as response:
        package = response.read()
    if hashlib.sha256(package).hexdigest() != _PACKAGE_SHA256:
        raise OSError("the download is damaged")
    folder.parent.mkdir(parents=True, exist_ok=True)
    contents = arpy.Archive(fileobj=io.BytesIO(package)).open(b"data.tar.xz")
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch, tarfile.open(fileobj=contents) as archive:
        (unpacked := Path(scratch, "dict")).mkdir()
        for member in archive:
            if Path(member.name).suffix[1:] in _FILES.values() and (file := archive.extractfile(member)):
                (unpacked / Path(member.name).name).write_bytes(file.read())
        unpacked.rename(folder)
