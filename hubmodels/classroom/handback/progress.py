"""Follows each student through a term, in the store or across output folders."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from hubmodels.assessment.progress import Work
from hubmodels.assessment.records import Assessment
from hubmodels.classroom.handback.drafts import name_key, read_results
from hubmodels.classroom.intake import roster
from hubmodels.classroom.storage.store import Store
from hubmodels.core.errors import InputError
from hubmodels.core.notices import listed
from hubmodels.reports.class_files import is_assessed
from hubmodels.reports.progress_page import ProgressReport


def stored_progress(store: Store, class_id: int) -> tuple[ProgressReport, list[str]]:
    """Scores are compared only on the scale that the latest assignment used."""
    assignments = store.assignments(class_id)
    firsts = [assignment for assignment in assignments if assignment.previous_id is None]
    latest = {trait: scale for assignment in firsts for trait, scale in assignment.scales.items()}
    term = []
    for assignment in firsts:
        essays = store.essays(assignment.id, has_profiles=False)
        traits = [trait for trait, scale in assignment.scales.items() if scale == latest[trait]]
        term.append(_work(assignment.title, ((str(e.student_id), e.record) for e in essays if e.is_marked), traits))
    students = store.students(class_id)
    sharing = Counter(student.name for student in students)
    names = {str(s.id): s.name + f" ({s.school_id or s.id})" * (sharing[s.name] > 1) for s in students}
    notes = _second_drafts([assignment.title for assignment in assignments if assignment.previous_id is not None])
    if unsure := [group[0].name for group in roster.likely_matches(store, class_id)]:
        notes.append(f"Not followed until you confirm their names on the class’s page in the app: {listed(unsure)}.")
    return ProgressReport([work for work in term if work.essays], names), notes


def folders_progress(folders: Sequence[Path], *, confirms_names: bool) -> tuple[ProgressReport, list[str]]:
    """The folders are in the order that the essays were written."""
    if len({folder.resolve() for folder in folders}) < max(2, len(folders)):
        raise InputError("Give two or more different folders that “hubmodels assess” wrote, the oldest first.")
    runs = {folder: list(filter(is_assessed, read_results(folder))) for folder in folders}
    redrafts = [folder for folder, records in runs.items() if 2 * sum(bool(r.revision) for r in records) > len(records)]
    runs = {folder: records for folder, records in runs.items() if folder not in redrafts}
    keys, notes = _student_keys(list(runs.values()), confirms_names)
    term, names = [], dict[str, str]()
    for (folder, records), own in zip(runs.items(), keys, strict=True):
        traits = [trait for record in records for trait in record.scores or ()]
        term.append(_work(_title(folder), zip(own, records, strict=True), traits))
        names |= {key: record.name or record.id for key, record in zip(own, records, strict=True)}
    sharing = Counter(names.values())
    names = {key: name + f" ({key.removeprefix('id ')})" * (sharing[name] > 1) for key, name in names.items()}
    return ProgressReport(term, names), [*_second_drafts(list(map(_title, redrafts))), *notes]


def _title(folder: Path) -> str:
    return (folder.resolve().parent if folder.is_file() else folder.resolve()).name


def _work(title: str, essays: Iterable[tuple[str, Assessment]], traits: Sequence[str]) -> Work:
    """Of a student's several files, the longest is the essay."""
    assessed = ((student, record) for student, record in essays if is_assessed(record))
    return Work(title, dict(sorted(assessed, key=lambda pair: len(pair[1].own_text.split()))), traits)


def _second_drafts(titles: Sequence[str]) -> list[str]:
    return [f"Second drafts were written with the corrections, so they are left out: {listed(titles)}."] * bool(titles)


def _student_keys(runs: Sequence[Sequence[Assessment]], confirms_names: bool) -> tuple[list[list[str]], list[str]]:
    """A key for each record, and notes on who could not be followed."""
    ids: dict[str, set[str]] = {}
    namesakes, appearances = set[str](), Counter[str]()
    for records in runs:
        owners = {(name_key(record), record.student_id or record.id) for record in records}
        counts = Counter(name for name, _ in owners)
        appearances.update(counts.keys())
        namesakes |= {name for name, count in counts.items() if count > 1}
        for record in (record for record in records if record.student_id):
            ids.setdefault(name_key(record), set()).add(record.student_id)
    namesakes |= {name for name, found in ids.items() if len(found) > 1}

    def key(run: int, record: Assessment) -> str:
        name = name_key(record)
        if record.student_id:
            return f"id {record.student_id}"
        if not confirms_names or name in namesakes:
            return f"{record.id} in assignment {run + 1}"
        return f"id {min(ids[name])}" if name in ids else f"name {name}"

    unsure = {name_key(r): r.name or r.id for records in runs for r in records if not r.student_id}
    notes = _unmatched(
        {name: shown for name, shown in unsure.items() if appearances[name] > 1}, namesakes, confirms_names
    )
    return [[key(run, record) for record in records] for run, records in enumerate(runs)], notes


def _unmatched(names: Mapping[str, str], namesakes: set[str], confirms_names: bool) -> list[str]:
    notes = []
    if shared := [shown for name, shown in names.items() if name in namesakes]:
        notes.append(f"These names belong to more than one student, so they are not followed: {listed(shared)}.")
    if not confirms_names and (single := [shown for name, shown in names.items() if name not in namesakes]):
        notes.append(
            f"These students have no school id, and are not followed until you confirm with --match-names that "
            f"each name is one person: {', '.join(single)}."
        )
    return notes
