"""Public models fetched on first use. Once they are on disk, nothing here touches the network."""

import json
from pathlib import Path
from typing import Any

from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

from .activity import activity
from .errors import ModelUnavailableError

BUNDLED = Path(__file__).parents[1] / "weights"

_CONFIG, _SHARD_INDEX = "config.json", "model.safetensors.index.json"
_MODEL_FILES = (
    "generation_config.json tokenizer.json tokenizer_config.json special_tokens_map.json added_tokens.json "
    f"vocab.json vocab.txt merges.txt spiece.model sentencepiece.bpe.model model.safetensors {_SHARD_INDEX}"
).split()
# A scorer's own word vectors, which no bundled checkpoint has.
_OPTIONAL_FILES = ["words.json", "word_vectors.safetensors"]


def model_folder(name: str | Path) -> Path:
    """A local folder holding the model `name`, which is a folder already or a Hub id."""
    if Path(name).is_dir():
        return Path(name)
    finished = cache_folder() / "fetched" / str(name).replace("/", "--")
    try:
        # Even with `local_files_only`, `hf_hub_download` calls the Hub for its telemetry.
        config = try_to_load_from_cache(str(name), _CONFIG)
        if isinstance(config, str) and (finished.exists() or constants.HF_HUB_OFFLINE):
            return _with_weights(Path(config).parent)
    except (LocalEntryNotFoundError, ValueError):
        pass  # The Hub's cache was cleared since, or this is no Hub id, which the next step will say.
    try:
        with activity(f"Downloading {name}") as bar:
            folder = _with_weights(_fetch(str(name), bar))
    except Exception as error:
        raise unavailable(f"'{name}' (not a folder, so taken as a Hugging Face model)", error) from error
    # The Hub's cache cannot tell an interrupted download from a finished one without asking the Hub.
    finished.parent.mkdir(parents=True, exist_ok=True)
    finished.touch()
    return folder


def _fetch(name: str, bar: Any) -> Path:
    """File by file, as `from_pretrained` does: a mirror or a school's proxy may serve files but not list them."""
    config = Path(hf_hub_download(name, _CONFIG))
    for file in dict.fromkeys([*_MODEL_FILES, *_own_files(_model_type(config))]):
        try:
            hf_hub_download(name, file, tqdm_class=bar)
        except (HfHubHTTPError, LocalEntryNotFoundError) as error:
            refusal = error if isinstance(error, HfHubHTTPError) else error.__cause__
            if not (isinstance(refusal, HfHubHTTPError) and refusal.response.status_code == 404):
                raise
    if (index := config.with_name(_SHARD_INDEX)).exists():
        for shard in sorted(set(json.loads(index.read_bytes())["weight_map"].values())):
            hf_hub_download(name, shard, tqdm_class=bar)
    return config.parent


def _own_files(model_type: str) -> list[str]:
    """A checkpoint of one of our kinds may have any file that the bundled one has."""
    folders = [config.parent for config in BUNDLED.glob(f"*/{_CONFIG}") if _model_type(config) == model_type]
    files = [path.relative_to(folder).as_posix() for folder in folders for path in folder.rglob("*.*")]
    return [*files, *_OPTIONAL_FILES] if files else []


def _model_type(config: Path) -> str:
    return json.loads(config.read_bytes()).get("model_type", "")


def _with_weights(folder: Path) -> Path:
    if not any(folder.rglob("*.safetensors")):
        raise LocalEntryNotFoundError("it has no safetensors weights")
    return folder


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
