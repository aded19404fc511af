"""Word files and zips that have the same bytes whenever they have the same content."""

import io
import re
import zipfile
from collections.abc import Mapping
from typing import Any

from docx.oxml.ns import qn

AUTHOR = "hubmodels"
# Word 2013 and later. With a lower mode, Word opens the file in compatibility mode.
_WORD_MODE = "15"
_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parts_of(document: Any) -> dict[str, bytes]:
    """The files inside a python-docx document."""
    document.core_properties.author = AUTHOR
    document.core_properties.comments = ""
    (mode,) = document.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']")
    mode.set(qn("w:val"), _WORD_MODE)
    document.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as package:
        return {name: package.read(name) for name in package.namelist()}


def zipped(files: Mapping[str, bytes], onto: bytes = b"") -> bytes:
    """With no dates inside. The files are added to those of the zip `onto`."""
    with zipfile.ZipFile(file := io.BytesIO(onto), "a") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def writable(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", re.sub("\r\n?|[\v\f]", "\n", text))
