"""Which checkpoints to use, and the one owner of the models that are loaded from them."""

import hashlib
import json
import logging
from collections.abc import Collection, Iterator
from dataclasses import asdict, make_dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import hubmodels
from hubmodels.assessment.answering import ANSWERING_MODEL, answering_model
from hubmodels.assessment.task_points import PointFinder
from hubmodels.assessment.topic import MULTILINGUAL_MODEL, TOPIC_MODEL, TopicModel, sentence_encoder
from hubmodels.core.downloads import BUNDLED, known_snapshot, model_folder
from hubmodels.core.errors import ModelUnavailableError
from hubmodels.core.registry import ALL_KINDS, KINDS, models_behind
from hubmodels.documents.dictionaries.wordnet import wordnet_folder
from hubmodels.models.predictor import Predictors
from hubmodels.text.parsing import english

if TYPE_CHECKING:
    from hubmodels.models.pages.reader import PageReader

log = logging.getLogger(__name__)
_FIELDS = [(name, str | Path, BUNDLED / name) for name in ALL_KINDS]
# Where a config names a public model that it builds on.
_BASE_SETTINGS = ("base_model", "language_model")


class Checkpoints(make_dataclass("Checkpoints", _FIELDS, frozen=True)):  # type: ignore[misc]
    """A folder or a Hub id under the name of each model to swap. A list of correctors forms an ensemble."""

    def __hash__(self) -> int:
        return hash(tuple(tuple(self.of(name)) for name in ALL_KINDS))

    def of(self, name: str) -> list[str | Path]:
        chosen = getattr(self, name)
        return [chosen] if isinstance(chosen, str | Path) else list(chosen)

    def fingerprint(self, only: Collection[str]) -> str:
        """Changes with the package's version, any file of the checkpoints behind these outputs, and their bases."""
        # The version stands for the bundled careful corrector, so that a change of effort makes no result stale.
        effort = "quick" if self.careful == BUNDLED / "careful" else "careful"
        names = (name for output in sorted(only) for name in models_behind([output], effort))
        digest = hashlib.sha256(hubmodels.__version__.encode())
        for folder in (model_folder(checkpoint) for name in names for checkpoint in self.of(name)):
            for path in sorted([*folder.rglob("*.safetensors"), *folder.glob("*.json")]):
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
            digest.update(ascii(list(_base_versions(folder))).encode())
        return digest.hexdigest()


def _base_versions(checkpoint: Path) -> Iterator[object]:
    """Each base's commit or, for one in a folder, which is too large to read each time, its files' stamps."""
    try:
        config = json.loads((checkpoint / "config.json").read_bytes())
    except (OSError, ValueError):
        return  # Loading it will say what is wrong.
    for base in filter(None, map(config.get, _BASE_SETTINGS)):
        if Path(base).is_dir():
            stamps = (path.stat() for path in sorted(Path(base).glob("*.safetensors")))
            yield [(stamp.st_size, stamp.st_mtime_ns) for stamp in stamps]
        elif snapshot := known_snapshot(base):
            yield snapshot.commit


class LoadedModels(Predictors):
    """Our predictors, as in `models["cefr"]`, and the public models that read a text against its task."""

    def __init__(self, checkpoints: Checkpoints, lender: "LoadedModels | None" = None) -> None:
        """With a `lender`, only the scorer is loaded here, and the rest are the lender's."""
        super().__init__(asdict(checkpoints))
        self.checkpoints = checkpoints
        self._lender = lender

    def __getitem__(self, name: str) -> Any:
        if self._lender and name != "scorer":
            return self._lender[name]
        return super().__getitem__(name)

    @property
    def topic(self) -> TopicModel:
        return sentence_encoder(TOPIC_MODEL)

    @property
    def point_finder(self) -> PointFinder:
        return PointFinder(self.topic, answering_model())

    @property
    def pages(self) -> "PageReader":
        from hubmodels.models.pages.reader import page_reader  # Only a class with pictures pays for OpenCV.

        return page_reader()

    def with_scorer(self, scorer: str | Path) -> "LoadedModels":
        """The same models with another scorer. That is loaded at once, so its folder may then go."""
        other = type(self)(replace(self.checkpoints, scorer=scorer), lender=self)
        other["scorer"]
        return other

    def download(self) -> None:
        """Fetch everything that any command or tab would fetch on first use, and what marking needs first."""
        english()
        bases = [base for kind in KINDS for base in self[kind].bases]
        for name in (*bases, ANSWERING_MODEL, TOPIC_MODEL, MULTILINGUAL_MODEL):
            model_folder(name)
        try:
            wordnet_folder()
        except ModelUnavailableError as error:
            log.warning("%s\nOnly dictionary similarity uses it. Everything else will work.", error)
