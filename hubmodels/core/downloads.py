"""Public models fetched on first use. Once they are on disk, nothing here touches the network."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

from .activity import activity
from .errors import ModelUnavailableError

BUNDLED = Path(__file__).parents[1] / "weights"
HANDWRITING_MODEL = "microsoft/trocr-base-handwritten"
HANDWRITING_SIZE = "1.3 GB"


class Snapshot(NamedTuple):
    """One commit of a Hub model, and the files that loading it needs."""

    commit: str
    files: Sequence[str]


_CONFIG = "config.json"
_SHARD_INDEX = "model.safetensors.index.json"
_COMMON = (_CONFIG, "tokenizer.json", "tokenizer_config.json", "model.safetensors")
_ROBERTA = (*_COMMON, "vocab.json", "merges.txt")
_GPT2 = (*_ROBERTA, "generation_config.json")
_T5 = (*_COMMON, "generation_config.json", "special_tokens_map.json", "spiece.model")
_MINILM = (*_COMMON, "special_tokens_map.json")
# Heads and adapters, users' own too, fit only the weights that they were trained on. So a pin must never move.
PINNED = {
    "FacebookAI/roberta-base": Snapshot("e2da8e2f811d1448a5b465c236feacd80ffbac7b", _ROBERTA),
    "distilbert/distilgpt2": Snapshot("2290a62682d06624634c1f46a6ad5be0f47f38aa", _GPT2),
    "openai-community/gpt2": Snapshot("607a30d783dfa663caf39e06633721c8d4cfcd7e", _GPT2),
    "google/flan-t5-small": Snapshot("0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab", _T5),
    "google/flan-t5-base": Snapshot("7bcac572ce56db69c1ea7c8af255c5d7c9672fc2", _T5),
    "google/flan-t5-large": Snapshot("0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a", _T5),
    "sentence-transformers/all-MiniLM-L6-v2": Snapshot(
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", (*_MINILM, "vocab.txt")
    ),
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": Snapshot(
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42", (*_MINILM, "sentencepiece.bpe.model")
    ),
    HANDWRITING_MODEL: Snapshot(
        "eaacaf452b06415df8f10bb6fad3a4c11e609406",
        (_CONFIG, "tokenizer_config.json", "special_tokens_map.json", "vocab.json", "merges.txt", "model.safetensors"),
    ),
}

_VOCABULARIES = ("tokenizer.json", "vocab.json", "vocab.txt", "spiece.model", "sentencepiece.bpe.model")
_POSSIBLE_FILES = (*_VOCABULARIES, *_GPT2, *_T5, "added_tokens.json", _SHARD_INDEX)
# A scorer's own word vectors, which no bundled checkpoint has.
_OPTIONAL_FILES = ["words.json", "word_vectors.safetensors"]


def model_folder(name: str | Path) -> Path:
    """A local folder holding the whole of the model `name`, which is a folder already or a Hub id."""
    if Path(name).is_dir():
        if _lacks_tokenizer(Path(name)):
            raise ModelUnavailableError(f"{name} has no tokenizer. Save the model's tokenizer into that folder.")
        return Path(name)
    name = str(name)
    snapshot = known_snapshot(name)
    try:
        folder = _cached(name, snapshot) if snapshot else _cached_by_others(name)
        if folder:
            return folder
        with activity(f"Downloading {name}") as bar:
            return _fetch(name, snapshot, bar) if snapshot else _fetch_latest(name, bar)
    except Exception as error:
        what = name if snapshot else f"'{name}' (not a folder, so taken as a Hugging Face model)"
        raise unavailable(what, error) from error


def is_on_disk(name: str) -> bool:
    """Whether a pinned model can be loaded with no download."""
    return _cached(name, PINNED[name]) is not None


def known_snapshot(name: str) -> Snapshot | None:
    """The pinned snapshot, or else the one that was first fetched. Other programs move the shared cache's `main`."""
    if name in PINNED:
        return PINNED[name]
    try:
        return Snapshot(**json.loads(_receipt(name).read_bytes()))
    except (OSError, ValueError):
        return None


def _receipt(name: str) -> Path:
    """Written after a whole download: the Hub's cache cannot tell that from an interrupted one."""
    return cache_folder() / "fetched" / name.replace("/", "--")


def _cached(name: str, snapshot: Snapshot) -> Path | None:
    # Even with `local_files_only`, `hf_hub_download` calls the Hub for its telemetry.
    config = try_to_load_from_cache(name, _CONFIG, revision=snapshot.commit)
    if isinstance(config, str) and all((Path(config).parent / file).is_file() for file in snapshot.files):
        return Path(config).parent
    return None


def _cached_by_others(name: str) -> Path | None:
    """What transformers fetched, if we are offline, or what version 0.1 did, whose receipts are empty."""
    config = try_to_load_from_cache(name, _CONFIG)
    if not isinstance(config, str) or not (constants.HF_HUB_OFFLINE or _receipt(name).exists()):
        return None
    folder = Path(config).parent
    return None if _missing_part(folder) else folder


def _fetch(name: str, snapshot: Snapshot, bar: Any) -> Path:
    """File by file, as `from_pretrained` does: a mirror or a school's proxy may serve files but not list them."""
    for file in snapshot.files:
        hf_hub_download(name, file, revision=snapshot.commit, tqdm_class=bar)
    return Path(hf_hub_download(name, _CONFIG, revision=snapshot.commit)).parent


def _fetch_latest(name: str, bar: Any) -> Path:
    """Whichever files of a model the repository has. Its commit is kept to from then on."""
    folder = Path(hf_hub_download(name, _CONFIG)).parent
    commit = folder.name
    files = []
    for file in dict.fromkeys([*_POSSIBLE_FILES, *_own_files(_model_type(folder))]):
        try:
            hf_hub_download(name, file, revision=commit, tqdm_class=bar)
            files.append(file)
        except (HfHubHTTPError, LocalEntryNotFoundError) as error:
            refusal = error if isinstance(error, HfHubHTTPError) else error.__cause__
            if not (isinstance(refusal, HfHubHTTPError) and refusal.response.status_code == 404):
                raise
    if _SHARD_INDEX in files:
        files += sorted(set(json.loads((folder / _SHARD_INDEX).read_bytes())["weight_map"].values()))
    snapshot = Snapshot(commit, files)
    _fetch(name, snapshot, bar)
    if part := _missing_part(folder):
        raise LocalEntryNotFoundError(f"it has no {part}")
    _receipt(name).parent.mkdir(parents=True, exist_ok=True)
    _receipt(name).write_text(json.dumps(snapshot._asdict()), "utf-8")
    return folder


def _own_files(model_type: str) -> list[str]:
    """A checkpoint of one of our kinds may have any file that the bundled one has."""
    folders = [folder for folder in BUNDLED.iterdir() if _model_type(folder) == model_type and model_type]
    files = [path.relative_to(folder).as_posix() for folder in folders for path in folder.rglob("*.*")]
    return [*files, *_OPTIONAL_FILES] if files else []


def _model_type(folder: Path) -> str:
    """Empty if there is no readable config, which loading will report."""
    try:
        return json.loads((folder / _CONFIG).read_bytes())["model_type"]
    except (OSError, ValueError, KeyError, TypeError):
        return ""


def _missing_part(folder: Path) -> str | None:
    if not any(folder.rglob("*.safetensors")):
        return "safetensors weights"
    return "tokenizer" if _lacks_tokenizer(folder) else None


def _lacks_tokenizer(folder: Path) -> bool:
    """transformers would silently make one that knows only the special tokens. Our own kinds use their base's."""
    model_type = _model_type(folder)
    is_base = bool(model_type) and not model_type.startswith("hubmodels")
    return is_base and not any((folder / file).is_file() for file in _VOCABULARIES)


def cache_folder() -> Path:
    """Beside the Hub's cache, so that `HF_HOME` moves everything at once."""
    return Path(constants.HF_HOME) / "hubmodels"


def unavailable(what: str, error: Exception) -> ModelUnavailableError:
    cause = (str(error).strip().splitlines() or [type(error).__name__])[0]
    return ModelUnavailableError(
        f"Could not download {what}: {cause}\n"
        "The first run needs the internet. Connect and run `hubmodels download` once, or copy the folder "
        f"{constants.HF_HOME} from a computer where you have. After that hubmodels works offline."
    )
