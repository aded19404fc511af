"""From files to pages, and which pages make one essay. Nothing is read here."""

import io
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from hubmodels.documents import ReadingOptions, preview_files, read_documents
from hubmodels.documents.pdf_files import ScanError, pdf_prose

HARD = Path(__file__).parent / "hard-files"
SENTENCE = "We went to the market on Sunday and bought some fish for our dinner."


def saved(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def photos(*names):
    return {name: saved(Image.new("L", (300 + number, 400)), "JPEG") for number, name in enumerate(names)}


def pile(count):
    first, *others = (Image.new("L", (100, 140), number) for number in range(count))
    return saved(first, "PDF", save_all=True, append_images=others)


def essays(files, each=None):
    found = preview_files(files, ReadingOptions(pages_each=each))
    assert found.error is None
    return {document.id: [found.pages[digest].name for digest in document.pages] for document in found.documents}


def only_page(name, content):
    (page,) = preview_files({name: content}).pages.values()
    return page.picture


def test_a_photograph_is_turned_upright_and_loses_its_location():
    exif = Image.Exif()
    exif[0x0112] = 6
    exif[0x010F] = "SecretPhone"
    exif[0x8825] = {1: "N", 2: (51.0, 30.0, 0.0)}
    options = {"exif": exif, "comment": "SecretNote", "xmp": b"SecretPlace"}
    kept = only_page("a.JPG", saved(Image.new("RGB", (4800, 3000)), "JPEG", **options))
    assert b"Secret" not in kept
    assert not Image.open(io.BytesIO(kept)).getexif()
    assert Image.open(io.BytesIO(kept)).size == (1500, 2400)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clear.png", saved(Image.new("RGBA", (300, 400)), "PNG")),
        ("deep.png", saved(Image.new("I;16", (300, 400), 60000), "PNG")),
        ("really-a-png.jpg", saved(Image.new("1", (300, 400), 1), "PNG")),
        ("print.jpeg", saved(Image.new("CMYK", (300, 400)), "JPEG")),
        ("a.webp", saved(Image.new("RGB", (300, 400), "white"), "WEBP")),
        ("a.tif", saved(Image.new("1", (300, 400), 1), "TIFF")),
        ("a.HEIC", (HARD / "page.heic").read_bytes()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_paper_is_light_however_it_was_saved(name, content):
    assert 200 < np.median(Image.open(io.BytesIO(only_page(name, content)))) <= 255


def png_that_claims(side):
    content = saved(Image.new("L", (300, 300)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (png_that_claims(9000), "80 megapixels"),
        (png_that_claims(60000), "80 megapixels"),
        (saved(Image.new("L", (40, 40)), "PNG"), "too small"),
        (saved(Image.effect_noise((300, 300), 50), "JPEG")[:2000], "damaged"),
        (b"not a picture", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_picture_costs_only_its_own_marks(content, cause):
    good, bad = preview_files({"a.txt": SENTENCE.encode(), "b.png": content}).documents
    assert good.problem is None
    assert cause in bad.problem


def test_what_needs_text_at_once_refuses_a_picture(tmp_path):
    (tmp_path / "a.txt").write_text(SENTENCE)
    (tmp_path / "b.jpg").write_bytes(photos("b")["b"])
    assert "picture" in read_documents([tmp_path])[1].problem


def text_pdf(lines, mode=0):
    """With a picture behind the lines, which are unseen in `mode` 3."""
    shown = " ".join(f"({line}) Tj 0 -14 Td" for line in lines)
    stream = f"q 600 0 0 800 0 0 cm /I Do Q BT /F 10 Tf {mode} Tr 50 700 Td {shown} ET"
    return f"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R /Resources
<</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>> /XObject <</I 5 0 R>>>>>> endobj
4 0 obj <</Length {len(stream)}>> stream
{stream}
endstream endobj
5 0 obj <</Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8 /Length 1>> stream
~
endstream endobj
trailer <</Root 1 0 R>>""".encode()


def test_a_pdf_is_read_from_its_pictures_only_if_its_text_cannot_be_trusted():
    lines = [SENTENCE, "Mi frend liks futbol and he plai it evry day wit me in de park.", "Then we go home."]
    shifted = ["".join(chr(ord(c) + 3) if c.isalpha() and c < "x" else c for c in line) for line in lines]
    assert pdf_prose(text_pdf(lines)).text.startswith(SENTENCE)
    for content in (text_pdf(lines, mode=3), text_pdf(shifted)):
        with pytest.raises(ScanError):
            pdf_prose(content)
        assert essays({"a.pdf": content}) == {"a": ["a"]}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ana Ruiz 2.jpg", "Ana Ruiz 1.jpg", "Bo.jpg"], {"Ana Ruiz": ["Ana Ruiz 1", "Ana Ruiz 2"], "Bo": ["Bo"]}),
        (["Ana.jpg", "Ana (2).jpg"], {"Ana": ["Ana", "Ana (2)"]}),
        (["07_p1.jpg", "07_p2.jpg", "08_p1.jpg"], {"07": ["07_p1", "07_p2"], "08_p1": ["08_p1"]}),
        (["Ana/IMG_7.jpg", "Ana/IMG_8.jpg", "Bo/1.jpg"], {"Ana": ["Ana/IMG_7", "Ana/IMG_8"], "Bo": ["Bo/1"]}),
        (["IMG_1.jpg", "IMG_2.jpg"], {"IMG_1": ["IMG_1"], "IMG_2": ["IMG_2"]}),
        (["essay1.jpg", "essay2.jpg"], {"essay1": ["essay1"], "essay2": ["essay2"]}),
        (["9B/IMG_1.jpg", "9B/IMG_2.jpg"], {"9B/IMG_1": ["9B/IMG_1"], "9B/IMG_2": ["9B/IMG_2"]}),
        (["photos/1.jpg", "photos/2.jpg"], {"photos/1": ["photos/1"], "photos/2": ["photos/2"]}),
        (["Maria 14.jpg", "Maria 27.jpg"], {"Maria 14": ["Maria 14"], "Maria 27": ["Maria 27"]}),
    ],
)
def test_files_are_one_essay_only_where_their_names_say_so(names, expected):
    assert essays(photos(*names)) == expected


def test_a_school_system_says_whose_pages_they_are():
    names = [f"{who}_assignsubmission_file/IMG_{n}.jpg" for who, n in [("Ana_1", 10), ("Ana_1", 9), ("Bo_2", 9)]]
    ana, bo = essays(photos(*names), each="1").values()
    assert (ana, bo) == (["Ana (1): IMG_9.jpg", "Ana (1): IMG_10.jpg"], ["Bo (2)"])


def test_a_pile_is_split_as_the_teacher_says_and_never_by_guessing():
    files = {"9B.pdf": pile(7)}
    assert preview_files(files).error.option == "pages_each"
    assert [len(pages) for pages in essays(files, "0").values()] == [7]
    assert {name: len(pages) for name, pages in essays(files, "3,2").items()} == {"9B p1": 3, "9B p4": 2, "9B p6": 2}
    assert "9B p7 has only 1 of 2" in preview_files(files, ReadingOptions(pages_each="2")).notices[0]
    assert "not a number of pages" in str(preview_files(files, ReadingOptions(pages_each="two")).error)
    assert list(essays(photos("IMG_1.jpg", "IMG_2.jpg", "IMG_3.jpg", "IMG_4.jpg"), "2")) == ["IMG_1", "IMG_3"]


@pytest.mark.slow
def test_a_class_with_no_pictures_imports_no_reader():
    code = "import sys, hubmodels.classroom.marking.command, hubmodels.ui.desk.routes; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"cv2", "rapidocr", "pi_heif", "hubmodels.models.pages"} & set(modules)
