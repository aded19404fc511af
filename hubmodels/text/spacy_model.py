"""spaCy's English model, fetched on first use."""

import asyncio
import hashlib
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from huggingface_hub import constants

from hubmodels.core.activity import activity
from hubmodels.core.downloads import cache_folder, unavailable

SPACY_MODEL = "en_core_web_md"
_SPACY_VERSION = "3.8.0"
_SPACY_URL = f"https://conda.anaconda.org/conda-forge/noarch/spacy-model-{SPACY_MODEL}-3.8.0-pyhd8ed1ab_0.conda"
_SPACY_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
_SPACY_BYTES = 30_413_130


def spacy_model_folder() -> Path:
    """spaCy's model from conda-forge: PyPI does not carry it."""
    package = cache_folder() / f"{SPACY_MODEL}-{_SPACY_VERSION}"
    if not package.exists():
        try:
            _fetch_spacy_model(package)
        except Exception as error:
            raise unavailable(f"spaCy's {SPACY_MODEL}", error) from error
    return package / "site-packages" / SPACY_MODEL / package.name


def _fetch_spacy_model(package: Path) -> None:
    from rattler.networking import Client
    from rattler.package_streaming import download_to_writer, extract

    if constants.HF_HUB_OFFLINE:
        raise ConnectionError("HF_HUB_OFFLINE is set")
    package.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=package.parent) as scratch:
        archive, unpacked = Path(scratch, "model.conda"), Path(scratch, "unpacked")
        with (
            archive.open("wb") as file,
            activity("Downloading spaCy’s English model") as bar,
            bar.wrapattr(file, "write", total=_SPACY_BYTES, desc=SPACY_MODEL, file=sys.stderr) as writer,
            # A thread of its own, because a notebook or the app already runs an event loop.
            ThreadPoolExecutor(1) as pool,
        ):
            pool.submit(asyncio.run, download_to_writer(Client(), _SPACY_URL, writer)).result()
        if hashlib.sha256(archive.read_bytes()).hexdigest() != _SPACY_SHA256:
            raise ValueError("the download is damaged")
        extract(archive, unpacked)
        if not package.exists():  # Another process may have finished first.
            unpacked.rename(package)
