"""Calls that choose, import and edit an assignment's rubric."""

import re
from dataclasses import asdict
from typing import Annotated

from pydantic import BaseModel, Field

from hubmodels.assessment.grades import as_number
from hubmodels.classroom.storage import rubrics
from hubmodels.core.errors import InputError
from hubmodels.rubric.presets import one_mark, presets
from hubmodels.rubric.rubrics import INFORMANTS, MAX_POINTS, Band, Criterion, Informant, Rubric, Totalling, informant_of
from hubmodels.rubric.tables import read_rubric
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Id, Json, Text, call

_NUMBER = r"\s*(\d{1,6}(?:[.,]\d+)?)\s*"
_POINTS = re.compile(rf"{_NUMBER}(?:(?:[-–]|to){_NUMBER})?")


class TypedBand(BaseModel):
    """`points` is a mark or a range of them, as in "13-16"."""

    points: Text
    label: Text = ""
    descriptor: Text = ""

    def read(self, criterion: str) -> Band:
        found = _POINTS.fullmatch(self.points)
        if not found:
            raise InputError(f"“{self.points}” is not the points for a band of {criterion}. Write 4, or 13-16.")
        ends = [as_number(end) for end in found.groups() if end]
        return Band(min(ends), max(ends), self.descriptor.strip(), self.label.strip())


class TypedCriterion(BaseModel):
    """With no `informed_by`, that is guessed from the name."""

    name: Text
    bands: list[TypedBand]
    weight: Text = "1"
    informed_by: Informant | None = None
    key: Text = ""

    def read(self) -> Criterion:
        name = self.name.strip()
        weight = re.fullmatch(rf"{_NUMBER}%?\s*", self.weight)
        if not weight:
            raise InputError(f"“{self.weight}” is not a weight for {name}. Write a number, such as 2.")
        bands = sorted((band.read(name) for band in self.bands), key=lambda band: band.low)
        return Criterion(name, tuple(bands), as_number(weight[1]), self.informed_by or informant_of(name), self.key)


class TypedRubric(BaseModel):
    """A rubric as the editor's boxes hold it, with the best band first."""

    name: Text
    criteria: list[TypedCriterion]
    totalling: Totalling = "sum"

    def read(self) -> Rubric:
        return Rubric(self.name.strip(), tuple(criterion.read() for criterion in self.criteria), self.totalling)


def _as_typed(rubric: Rubric) -> Json:
    def band(found: Band) -> Json:
        points = f"{found.low:g}" if found.low == found.high else f"{found.low:g}-{found.high:g}"
        return {"points": points, "label": found.label, "descriptor": found.descriptor}

    criteria = [
        asdict(found) | {"weight": f"{found.weight:g}", "bands": list(map(band, reversed(found.bands)))}
        for found in rubric.criteria
    ]
    return {"name": rubric.name, "criteria": criteria, "totalling": rubric.totalling}


@call
def rubric_of(desk: Desk, assignment_id: Id) -> Json | None:
    """`typed` is for the editor, and `grid` for marking: each criterion's marks, as they are written."""
    rubric = desk.store.assignment(assignment_id).rubric
    if rubric is None:
        return None
    grid = [
        {
            "name": criterion.name,
            "marks": [{"value": value, "written": rubric.written(criterion, value)} for value in criterion.marks],
            "bands": criterion.bands,
        }
        for criterion in rubric.criteria
    ]
    return {"typed": _as_typed(rubric), "grid": grid, "best": rubric.written_total(rubric.out_of)}


@call
def rubric_choices(desk: Desk) -> Json:
    return {
        "saved": list(map(_as_typed, rubrics.saved_rubrics(desk.store))),
        "presets": list(map(_as_typed, presets())),
        "informants": INFORMANTS,
    }


@call
def use_rubric(desk: Desk, assignment_id: Id, rubric: TypedRubric | None) -> None:
    rubrics.use_rubric(desk.store, assignment_id, rubric.read() if rubric else None)


@call
def use_one_mark(desk: Desk, assignment_id: Id, out_of: Annotated[int, Field(ge=1, le=MAX_POINTS)]) -> None:
    rubrics.use_rubric(desk.store, assignment_id, one_mark(out_of))


@call
def import_rubric(desk: Desk, assignment_id: Id, name: Text, content: bytes) -> None:
    rubrics.use_rubric(desk.store, assignment_id, read_rubric(name, content))


@call
def forget_rubric(desk: Desk, name: Text) -> None:
    rubrics.forget_rubric(desk.store, name)
