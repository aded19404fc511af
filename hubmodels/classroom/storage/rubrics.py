"""An assignment's rubric, and those that are saved by name for next time."""

from dataclasses import asdict, replace

from hubmodels.classroom.storage.choices import choose
from hubmodels.classroom.storage.database import checked_name, from_json, to_json
from hubmodels.classroom.storage.store import Store
from hubmodels.rubric.presets import presets
from hubmodels.rubric.rubrics import Rubric


def saved_rubrics(store: Store) -> list[Rubric]:
    return [from_json(Rubric, rubric) for (rubric,) in store.rows("SELECT rubric FROM rubrics ORDER BY name")]


def use_rubric(store: Store, assignment_id: int, rubric: Rubric | None) -> None:
    """The assignment has its own copy, so saving another under the same name changes no earlier grade."""
    with store.transaction():
        if rubric and rubric not in presets():
            rubric = replace(rubric, name=checked_name(rubric.name, "rubric"))
            store.write("INSERT OR REPLACE INTO rubrics (name, rubric) VALUES (?, ?)", rubric.name, to_json(rubric))
        choose(store, assignment_id, rubric=rubric and asdict(rubric))


def forget_rubric(store: Store, name: str) -> None:
    store.write("DELETE FROM rubrics WHERE name = ?", name)
