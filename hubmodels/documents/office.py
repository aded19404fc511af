"""The zip that a .docx, .xlsx, .odt or .ods file is."""

import io
import posixpath
import re
import zipfile

from docx.oxml import parse_xml
from lxml import etree

from hubmodels.core.errors import InputError

MAX_XML_BYTES = 50_000_000
LOCKED = "It is locked with a password. Save a copy without one."
# Office keeps a locked file, as it does a .doc, in this older container.
OLD_CONTAINER = bytes.fromhex("d0cf11e0")
# "Strict Open XML" is the usual markup under other names, which python-docx and openpyxl do not know.
_STRICT = re.compile(rb'(?<=["\'])http://purl\.oclc\.org/ooxml/(\w+)/')
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"


def office_file(data: bytes) -> io.BytesIO:
    """Refuses one that is locked, or that would unpack to a huge size."""
    if data.startswith(OLD_CONTAINER):
        raise InputError(LOCKED)
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        text = sum(part.file_size for part in package.infolist() if part.file_size > 2 * part.compress_size)
        if text > MAX_XML_BYTES:
            raise InputError(f"Its text unpacks to over the limit of {MAX_XML_BYTES // 10**6} MB.")
        names = package.namelist()
        manifest = "META-INF/manifest.xml"
        index = "_rels/.rels"
        if "encrypted-package" in names or (manifest in names and b"encryption-data" in package.read(manifest)):
            raise InputError(LOCKED)
        if index in names and _STRICT.search(package.read(index)):
            return _as_transitional(package)
    return io.BytesIO(data)


def _as_transitional(package: zipfile.ZipFile) -> io.BytesIO:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in package.namelist():
            copy.writestr(name, _STRICT.sub(_TRANSITIONAL, package.read(name)))
    return file


def without_broken_links(file: io.BytesIO) -> io.BytesIO:
    """Word opens a file that points to a missing part, such as a lost picture. python-docx does not."""
    with zipfile.ZipFile(file) as package:
        names = set(package.namelist())
        mended = {}
        for name in (name for name in names if name.endswith(".rels")):
            folder = posixpath.dirname(posixpath.dirname(f"/{name}"))
            links = parse_xml(package.read(name))
            for link in list(links):
                target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
                if link.get("TargetMode") != "External" and target not in names:
                    links.remove(link)
                    mended[name] = links
        if not mended:
            return file
        with zipfile.ZipFile(whole := io.BytesIO(), "w") as copy:
            for name in names:
                copy.writestr(name, etree.tostring(mended[name]) if name in mended else package.read(name))
    return whole
