"""Photographs and scans, made upright and small. Only their pixels are kept, so they lose their location."""

import io
from collections.abc import Iterator

from PIL import Image, ImageOps, ImageSequence

from hubmodels.core.errors import InputError

PICTURE_FILES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".tif", ".tiff")
MAX_PAGES = 200
MAX_PIXELS = 80_000_000
# About 200 dots an inch on A4.
LONGEST_SIDE = 2400
_ENOUGH_SIDE = 2000
_LEAST_SIDE = 200
_THUMBNAIL_SIDE = 500
_FORMATS: tuple[str, ...] = ("JPEG", "PNG", "WEBP", "TIFF")
_TOO_LARGE = f"The picture is over the limit of {MAX_PIXELS // 10**6} megapixels. Take or save it smaller."


def pictures_in(data: bytes) -> Iterator[bytes]:
    """A JPEG of each page. Only a TIFF file has several."""
    with _opened(data) as picture:
        if picture.format != "TIFF":
            yield as_jpeg(_upright(picture))
            return
        check_pages(picture.n_frames)  # type: ignore[attr-defined]
        yield from (as_jpeg(_upright(page)) for page in ImageSequence.Iterator(picture))


def check_pages(count: int) -> None:
    if count > MAX_PAGES:
        raise InputError(f"It has {count} pages; the limit is {MAX_PAGES}.")


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise InputError(_TOO_LARGE)


def as_jpeg(picture: Image.Image) -> bytes:
    picture.info = {}
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=88)
    return file.getvalue()


def thumbnail(page: bytes) -> bytes:
    with _opened(page) as picture:
        picture.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE))
        return as_jpeg(picture)


def _opened(data: bytes) -> Image.Image:
    formats = _FORMATS
    if data[4:8] == b"ftyp":
        from pi_heif import register_heif_opener

        register_heif_opener()
        formats = ("HEIF",)
    try:
        return Image.open(io.BytesIO(data), formats=formats)
    except Image.DecompressionBombError as error:
        raise InputError(_TOO_LARGE) from error


def _upright(picture: Image.Image) -> Image.Image:
    check_pixels(*picture.size)
    if max(picture.size) < _LEAST_SIDE:
        raise InputError(f"The picture is too small to read: {picture.width} by {picture.height} pixels.")
    # A JPEG can be decoded at half its size, in a quarter of the time.
    picture.draft(None, (max(1, picture.width * _ENOUGH_SIDE // max(picture.size)), 1))
    page = ImageOps.exif_transpose(picture)
    if page.mode.startswith("I"):
        page = page.convert("I").point(lambda level: level / 256)
    if page.has_transparency_data:
        page = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page.convert("RGBA"))
    page = page.convert("RGB")
    page.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.HAMMING)
    return page
