"""Settings from the command's flags, as they were typed."""

import re
from collections.abc import Mapping
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from hubmodels.classroom.storage.rubrics import saved_rubrics
from hubmodels.classroom.storage.store import Store
from hubmodels.core.errors import InputError
from hubmodels.core.grading import Grading
from hubmodels.core.registry import ALL_KINDS
from hubmodels.core.scales import OUTPUTS
from hubmodels.reports import options as read
from hubmodels.rubric.presets import preset_named, preset_names
from hubmodels.rubric.rubrics import Rubric
from hubmodels.rubric.tables import read_rubric

_AS_THEY_ARE = ("mode", "effort", "style", *(found.name for found in fields(Grading)))
_RENAMED = {
    "level": "shows_level",
    "scores": "shows_scores",
    "exams": "shows_exams",
    "formal": "is_formal",
    "letter": "is_letter",
}


def settings_from_flags(flags: Mapping[str, Any]) -> dict[str, Any]:
    """A flag that is None was not given, and gives no setting."""
    given = {flag: value for flag, value in flags.items() if value is not None}
    settings = {flag: given[flag] for flag in _AS_THEY_ARE if flag in given}
    settings |= {name: given[flag] for flag, name in _RENAMED.items() if flag in given}
    if "rubric" in given:
        rubric = rubric_from_flag(given["rubric"])
        settings["rubric"] = rubric and asdict(rubric)
    if "marks" in given:
        settings.setdefault("uses_suggestions", True)
    if "prompt" in given:
        settings["prompt"] = given["prompt"] or None
    if "only" in given:
        settings["only"] = [name for name in OUTPUTS if name in given["only"]]
    if "codes" in given:
        settings["code_names"] = read.read_code_names(given["codes"])
    if "focus" in given:
        settings["focus"] = read.read_focus(given["focus"], settings.get("code_names", {}))
    if "max_marks" in given:
        settings["max_marks"] = read.read_max_marks(given["max_marks"])
    if "words" in given:
        settings["fewest_words"], settings["most_words"] = read.read_word_limit(given["words"])
    if "points" in given:
        settings["points"] = read.read_points(given["points"])
    if "leave_out" in given:
        settings["left_out"] = re.findall(r"\w+", given["leave_out"].lower())
    if "previous" in given:
        settings["previous_folder"] = _placed(given["previous"]) or None
    if checkpoints := {kind: _placed(given[f"{kind}_model"]) for kind in ALL_KINDS if f"{kind}_model" in given}:
        settings["checkpoints"] = checkpoints
    return settings


def rubric_from_flag(name: str) -> Rubric | None:
    """A table's file, a rubric that the user has saved, a preset, or "none"."""
    if Path(name).is_file():
        return read_rubric(Path(name).name, Path(name).read_bytes())
    if name.lower() in ("", "none"):
        return None
    saved = saved_rubrics(Store.open_if_any(None))
    if found := next((rubric for rubric in saved if rubric.name.casefold() == name.casefold()), preset_named(name)):
        return found
    names = ", ".join([*preset_names(), *(rubric.name for rubric in saved)])
    raise InputError(f"{name} is neither a file nor a rubric’s name. The names are: {names}.")


def _placed(name: str | list[str]) -> Any:
    """A file or folder must be found again from wherever the next command is run."""
    if isinstance(name, list):
        return list(map(_placed, name))
    return str(Path(name).resolve()) if name and Path(name).exists() else name
