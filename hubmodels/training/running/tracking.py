"""A tracker that needs no service and no further package."""

import json
from pathlib import Path
from typing import Any

from accelerate.tracking import GeneralTracker, on_main_process


class JsonLinesTracker(GeneralTracker):
    name = "jsonl"
    requires_logging_directory = False

    def __init__(self, path: Path) -> None:
        self.tracker = path
        super().__init__()

    def store_init_configuration(self, values: dict[str, Any]) -> None:
        self.log({"options": values})

    @on_main_process
    def log(self, values: dict[str, Any], step: int | None = None, **kwargs: Any) -> None:
        self.tracker.parent.mkdir(parents=True, exist_ok=True)
        with self.tracker.open("a", encoding="utf-8") as file:
            file.write(json.dumps({"step": step, **values}) + "\n")
