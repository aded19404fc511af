"""Public models fetched on first use. Once they are on disk, nothing here touches the network."""

import asyncio
import hashlib
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from huggingface_hub import constants, snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError

from .errors import ModelUnavailableError

_MODEL_FILES = ["*.json", "*.safetensors", "merges.txt", "spiece.model"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*"]
_COMPLETE_MARKS = ("config.json", "*.safetensors")

SPACY_MODEL = "en_core_web_md"
_SPACY_VERSION = "3.8.0"
_SPACY_URL = f"https://conda.anaconda.org/conda-forge/noarch/spacy-model-{SPACY_MODEL}-3.8.0-pyhd8ed1ab_0.conda"
_SPACY_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
_SPACY_BYTES = 30_413_130


def model_folder(name: str | Path) -> Path:
    """A local folder holding the model `name`, which is a folder already or a Hub id."""
    if Path(name).is_dir():
        return Path(name)
    finished = cache_folder() / "fetched" / str(name).replace("/", "--")
    try:
        if finished.exists():
            return _snapshot(str(name), offline=True)
    except LocalEntryNotFoundError:
        pass  # The Hub's cache was cleared since.
    try:
        folder = _snapshot(str(name), offline=False)
    except Exception as error:
        raise _unavailable(f"'{name}' (not a folder, so taken as a Hugging Face model)", error) from error
    # The Hub's cache cannot tell an interrupted download from a finished one without asking the Hub.
    finished.parent.mkdir(parents=True, exist_ok=True)
    finished.touch()
    return folder


def _snapshot(name: str, *, offline: bool) -> Path:
    folder = Path(
        snapshot_download(name, allow_patterns=_MODEL_FILES, ignore_patterns=_OTHER_RUNTIMES, local_files_only=offline)
    )
    if not all(any(folder.rglob(pattern)) for pattern in _COMPLETE_MARKS):
        raise LocalEntryNotFoundError(f"{name} has no config.json with safetensors weights")
    return folder


def cache_folder() -> Path:
    """Beside the Hub's cache, so that `HF_HOME` moves everything at once."""
    return Path(constants.HF_HOME) / "hubmodels"


def spacy_model_folder() -> Path:
    """spaCy's model from conda-forge: PyPI does not carry it."""
    package = cache_folder() / f"{SPACY_MODEL}-{_SPACY_VERSION}"
    if not package.exists():
        try:
            _fetch_spacy_model(package)
        except Exception as error:
            raise _unavailable(f"spaCy's {SPACY_MODEL}", error) from error
    return package / "site-packages" / SPACY_MODEL / package.name


def _fetch_spacy_model(package: Path) -> None:
    from rattler.networking import Client
    from rattler.package_streaming import download_to_writer, extract
    from tqdm.auto import tqdm

    if constants.HF_HUB_OFFLINE:
        raise ConnectionError("HF_HUB_OFFLINE is set")
    package.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=package.parent) as scratch:
        archive, unpacked = Path(scratch, "model.conda"), Path(scratch, "unpacked")
        with (
            archive.open("wb") as file,
            tqdm.wrapattr(file, "write", total=_SPACY_BYTES, desc=SPACY_MODEL, file=sys.stderr) as writer,
            # A thread of its own, because a notebook or the app already runs an event loop.
            ThreadPoolExecutor(1) as pool,
        ):
            pool.submit(asyncio.run, download_to_writer(Client(), _SPACY_URL, writer)).result()
        if hashlib.sha256(archive.read_bytes()).hexdigest() != _SPACY_SHA256:
            raise ValueError("the download is damaged")
        extract(archive, unpacked)
        if not package.exists():  # Another process may have finished first.
            unpacked.rename(package)


def _unavailable(what: str, error: Exception) -> ModelUnavailableError:
    cause = (str(error).strip().splitlines() or [type(error).__name__])[0]
    return ModelUnavailableError(
        f"Could not download {what}: {cause}\n"
        "The first run needs the internet. Connect and run `hubmodels download` once, or copy the folder "
        f"{constants.HF_HOME} from a computer where you have. After that hubmodels works offline."
    )
