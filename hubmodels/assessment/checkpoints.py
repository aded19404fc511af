"""Which checkpoints to use, and their predictors, each loaded when first needed."""

import hashlib
from collections.abc import Collection
from dataclasses import asdict, make_dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from hubmodels.assessment.embeddings import MULTILINGUAL_MODEL
from hubmodels.assessment.topic import TOPIC_MODEL, TopicModel
from hubmodels.core.downloads import BUNDLED, model_folder
from hubmodels.core.registry import KINDS, models_behind
from hubmodels.documents.dictionaries.wordnet import wordnet_folder
from hubmodels.text.parsing import english

_FIELDS = [(name, str | Path, BUNDLED / name) for name in KINDS]


class Checkpoints(make_dataclass("Checkpoints", _FIELDS, frozen=True)):  # type: ignore[misc]
    """A folder or a Hub id under the name of each model to swap. A list of correctors forms an ensemble."""

    def __hash__(self) -> int:
        return hash(tuple(tuple(self.of(name)) for name in KINDS))

    def of(self, name: str) -> list[str | Path]:
        chosen = getattr(self, name)
        return [chosen] if isinstance(chosen, str | Path) else list(chosen)

    def fingerprint(self, only: Collection[str]) -> str:
        """Changes with any file of the checkpoints behind these outputs."""
        digest = hashlib.sha256()
        names = (name for output in sorted(only) for name in models_behind([output]))
        for folder in (model_folder(checkpoint) for name in names for checkpoint in self.of(name)):
            for path in sorted([*folder.rglob("*.safetensors"), *folder.glob("*.json")]):
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()


class LoadedModels:
    """`models["cefr"]` is that kind's predictor."""

    def __init__(self, checkpoints: Checkpoints) -> None:
        self.checkpoints = checkpoints
        self._predictors: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._predictors:
            self._predictors[name] = self._load(name)
        return self._predictors[name]

    def _load(self, name: str) -> Any:
        return KINDS[name].predictor_class.load(KINDS[name], asdict(self.checkpoints))

    @cached_property
    def topic(self) -> TopicModel:
        return TopicModel()

    def with_scorer(self, scorer: str | Path) -> "LoadedModels":
        """Loads it at once, so its folder may then go. The corrector is shared, as the encoder always is."""
        other = type(self)(replace(self.checkpoints, scorer=scorer))
        other._predictors = {"corrector": self["corrector"], "scorer": other._load("scorer")}
        return other

    def download(self) -> None:
        """Fetch everything that any command or tab would fetch on first use, and what marking needs first."""
        english()
        for name in (*(base for kind in KINDS for base in self[kind].bases), TOPIC_MODEL, MULTILINGUAL_MODEL):
            model_folder(name)
        wordnet_folder()
