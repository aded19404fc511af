"""What stands between raw text and a model's tensors. Everything that runs a model goes through its predictor."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import Any, ClassVar, Generic, Self, TypeVar

import torch

from hubmodels.core.devices import best_device
from hubmodels.core.downloads import BUNDLED, model_folder
from hubmodels.core.errors import ModelUnavailableError
from hubmodels.core.registry import ALL_KINDS, Kind
from hubmodels.text.parsing import ParsedText, parse

Result = TypeVar("Result")
# For each kind's name, a folder or Hub id; for an ensemble, several.
Chosen = Mapping[str, Any]


@dataclass
class Reading:
    """A text with what has been worked out about it, so that several predictors share one parse and one encoding."""

    text: str
    # Work that has begun in the background. Calling it waits for the result.
    started: dict[Hashable, Callable[[], Any]] = field(default_factory=dict)

    @cached_property
    def parsed(self) -> ParsedText:
        return parse(self.text)


class Predictors:
    """The owner of a set of models. `models["cefr"]` is that kind's predictor, loaded once, on first use."""

    def __init__(self, chosen: Chosen | None = None) -> None:
        """A kind that is not `chosen` gets its bundled checkpoint."""
        self._chosen = {name: BUNDLED / name for name in ALL_KINDS} | dict(chosen or {})
        self._loaded: dict[str, Any] = {}
        self._lock = RLock()

    def __getitem__(self, name: str) -> Any:
        if name not in self._loaded:
            with self._lock:
                if name not in self._loaded:
                    self._loaded[name] = self._load(name)
        return self._loaded[name]

    def _load(self, name: str) -> Any:
        predictor = ALL_KINDS[name].predictor_class.load(ALL_KINDS[name], self._chosen)
        predictor.models = self
        return predictor


class Predictor(Generic[Result]):
    """`predict` gives a `result`, which is a dataclass, for each input."""

    result: ClassVar[type]
    # Marks come with cautions about odd texts.
    gives_marks: ClassVar[bool] = False
    # Otherwise a text is not refused for having too few English words, as a list of misspellings has.
    needs_english: ClassVar[bool] = True
    default_device = staticmethod(best_device)

    def __init__(self, model: Any, processor: Any) -> None:
        self.model = model
        self.processor = processor

    @cached_property
    def models(self) -> Predictors:
        """Where to get another model: the owner that loaded this one or, as in a pipeline, the bundled ones."""
        return Predictors()

    @classmethod
    def load(cls, kind: Kind, chosen: Chosen) -> Self:
        with checkpoint_folder(kind, chosen[kind.name]) as folder:
            model = kind.model_class.from_pretrained(folder).to(cls.default_device())
            return cls.from_model(model, kind.processor_class.from_pretrained(folder))

    @classmethod
    def from_model(cls, model: Any, processor: Any) -> Self:
        """Around a model that is loaded already, as a pipeline's is."""
        return cls(model, processor)

    @property
    def bases(self) -> list[str]:
        """The public models that it fetches when it first needs them."""
        return []

    def start(self, readings: Sequence[Reading]) -> None:
        """Begin whatever part of `predict` can go on in the background."""

    def predict(self, texts: Sequence[Any], **options: Any) -> list[Result]:
        """Each text is a string or a `Reading`. It should have passed `screening.refusal`."""
        readings = [Reading(text) if isinstance(text, str) else text for text in texts]
        with torch.no_grad():
            return self._predict(readings, **options) if readings else []

    def _predict(self, readings: Sequence[Reading]) -> list[Result]:
        """One by one, so that no neighbour can sway a result. A model that gains from batches overrides this."""
        return [self._predict_one(reading) for reading in readings]

    def _predict_one(self, reading: Reading) -> Result:
        raise NotImplementedError

    def as_data(self, result: Any) -> dict[str, Any]:
        """A result as pipelines and routes give it."""
        return asdict(result)


@contextmanager
def checkpoint_folder(kind: Kind, name: str | Path) -> Iterator[Path]:
    """The checkpoint's folder, if it holds the right kind of model. A failure to load it is worded for users."""
    folder, config_class = model_folder(name), kind.model_class.config_class
    try:
        if config_class.get_config_dict(folder)[0].get("model_type") != config_class.model_type:
            raise ModelUnavailableError(f"{name} is not a {config_class.model_type} checkpoint.")
        yield folder
    except ModelUnavailableError:
        raise
    except OSError as error:
        raise ModelUnavailableError(f"Could not load {name}: {error}") from error
