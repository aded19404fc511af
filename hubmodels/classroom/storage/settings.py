"""An assignment's settings. The command and the desk both fill this one record."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from hubmodels.classroom.storage.database import from_json, to_json
from hubmodels.core.grading import Grading
from hubmodels.core.scales import OUTPUTS
from hubmodels.documents import ReadingOptions
from hubmodels.reports.options import SheetOptions
from hubmodels.rubric.rubrics import Rubric

Part = TypeVar("Part")


@dataclass(frozen=True)
class Task:
    """What the students were asked to write, and what the models are asked for."""

    prompt: str | None = None
    only: tuple[str, ...] = OUTPUTS
    mode: Literal["minimal", "fluent"] = "minimal"
    effort: Literal["quick", "careful"] = "quick"


@dataclass(frozen=True)
class Sources:
    """What a command named outside the store: checkpoints by their kind, and the first drafts' output folder."""

    checkpoints: Mapping[str, str | list[str]] = field(default_factory=dict)
    previous_folder: str | None = None


@dataclass(frozen=True)
class Criteria:
    """What the teacher marks the essays on."""

    rubric: Rubric | None = None


_PARTS: tuple[Any, ...] = (Task, Sources, Criteria, Grading, SheetOptions, ReadingOptions)


@dataclass(frozen=True)
class Settings:
    """`given` holds only what the teacher chose, by the names of the parts' fields. The rest has its default."""

    given: Mapping[str, Any] = field(default_factory=dict)

    def given_for(self, part: Any) -> dict[str, Any]:
        return {found.name: self.given[found.name] for found in fields(part) if found.name in self.given}

    def part(self, kind: type[Part]) -> Part:
        return from_json(kind, to_json(self.given_for(kind)))

    def changed(self, **changes: Any) -> "Settings":
        """Refuses a name or a value that no part takes."""
        settings = Settings({**self.given, **changes})
        for kind in _PARTS:
            settings.part(kind)
        if unknown := changes.keys() - {found.name for kind in _PARTS for found in fields(kind)}:
            raise TypeError(f"There is no setting called {min(unknown)}.")
        return settings

    def without(self, part: Any) -> "Settings":
        return Settings({name: value for name, value in self.given.items() if name not in self.given_for(part)})
