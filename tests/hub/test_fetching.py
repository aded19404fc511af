"""Models from a mirror that serves files but does not list them, and WordNet from its package."""

import hashlib
import io
import json
import tarfile

import pytest

from hubmodels.core.downloads import BUNDLED, PINNED, model_folder
from hubmodels.core.errors import ModelUnavailableError
from hubmodels.documents.dictionaries import wordnet

FETCH = """
import sys
from hubmodels.core.downloads import model_folder
folder = model_folder("ana/model")
print(*sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*")))
"""
SHARDED = {
    "config.json": b'{"model_type": "t5"}',
    "model.safetensors.index.json": json.dumps({"weight_map": {"a": "1.safetensors", "b": "2.safetensors"}}).encode(),
    **{name: name.encode() for name in ("1.safetensors", "2.safetensors", "tokenizer.json")},
}
ADAPTED = {
    "config.json": (BUNDLED / "corrector/config.json").read_bytes(),
    **{f"left_to_right/{name}": name.encode() for name in ("adapter_config.json", "adapter_model.safetensors")},
}


@pytest.fixture
def fetch(hub, tmp_path):
    hub.is_mirror = True
    return lambda: hub.python("-c", FETCH, HF_HOME=str(tmp_path), HF_HUB_CACHE=str(tmp_path / "hub"))


@pytest.mark.parametrize("files", [SHARDED, ADAPTED], ids=["sharded", "adapted"])
def test_all_that_is_needed_is_fetched_once_and_no_pickle(files, hub, fetch):
    hub.repos["models/ana/model"] = files | {"pytorch_model.bin": b"", "onnx/model.onnx": b""}
    first = fetch()
    assert first.stdout.split() == sorted(files), first.stderr
    hub.repos.clear()
    assert fetch().stdout == first.stdout


def test_a_download_that_failed_midway_is_finished_later(hub, fetch):
    hub.repos["models/ana/model"], hub.failing = SHARDED, {"tokenizer.json"}
    assert "Could not download 'ana/model'" in fetch().stderr
    hub.failing = set()
    assert fetch().stdout.split() == sorted(SHARDED)


def test_a_model_keeps_to_the_commit_first_fetched_when_the_cache_is_moved_on(hub, fetch, tmp_path):
    hub.repos["models/ana/model"] = SHARDED
    first = fetch().stdout
    hub.repos.clear()
    move_main(tmp_path / "hub/models--ana--model")
    assert fetch().stdout == first != ""


def test_a_base_without_its_tokenizer_is_refused(hub, fetch, tmp_path):
    hub.repos["models/ana/model"] = {name: content for name, content in SHARDED.items() if name != "tokenizer.json"}
    assert "it has no tokenizer" in fetch().stderr
    (tmp_path / "config.json").write_bytes(SHARDED["config.json"])
    with pytest.raises(ModelUnavailableError, match="has no tokenizer"):
        model_folder(tmp_path)


def move_main(repository):
    """As another program does that fetches only the weights of a later commit."""
    (later := repository / "snapshots" / ("f" * 40)).mkdir(parents=True)
    for file in ("config.json", "model.safetensors"):
        (later / file).write_text('{"model_type": "roberta"}')
    (repository / "refs").mkdir(exist_ok=True)
    (repository / "refs/main").write_text(later.name)


def test_a_pinned_base_loads_only_from_its_commit_and_only_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    name = "FacebookAI/roberta-base"
    move_main(repository := tmp_path / "models--FacebookAI--roberta-base")
    (pinned := repository / "snapshots" / PINNED[name].commit).mkdir()
    for file in PINNED[name].files:
        with pytest.raises(ModelUnavailableError, match=f"Could not download {name}"):
            model_folder(name)
        (pinned / file).touch()
    assert model_folder(name) == pinned


def test_every_base_of_a_bundled_model_is_pinned():
    configs = [json.loads(path.read_bytes()) for path in BUNDLED.glob("*/config.json")]
    bases = {config[key] for config in configs for key in ("base_model", "language_model") if key in config}
    assert {"FacebookAI/roberta-base"} <= bases <= set(PINNED)


def test_wordnet_is_unpacked_only_from_a_whole_package(tmp_path, monkeypatch):
    (tmp_path / "data.noun").write_text("dog")
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:xz") as archive:
        archive.add(tmp_path / "data.noun", "./usr/share/wordnet/data.noun")
    members = {"debian-binary": b"2.0\n", "data.tar.xz": packed.getvalue()}
    package = b"!<arch>\n" + b"".join(
        f"{name:16}{0:<12}{0:<6}{0:<6}{644:<8}{len(content):<10}`\n".encode() + content
        for name, content in members.items()
    )
    (tmp_path / "wordnet.deb").write_bytes(package)
    monkeypatch.setattr("huggingface_hub.constants.HF_HOME", str(tmp_path))
    monkeypatch.setattr(wordnet, "_INSTALLED", tmp_path / "absent")
    monkeypatch.setattr(wordnet, "_PACKAGE", (tmp_path / "wordnet.deb").as_uri())
    with pytest.raises(ModelUnavailableError, match="damaged"):
        wordnet.wordnet_folder()
    monkeypatch.setattr(wordnet, "_PACKAGE_SHA256", hashlib.sha256(package).hexdigest())
    assert (wordnet.wordnet_folder() / "data.noun").read_text() == "dog"
