"""Each essay's first draft, from an earlier assignment or from an output folder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hubmodels.assessment.carrying_over import carried_over
from hubmodels.assessment.records import Assessment
from hubmodels.classroom.folders.results import add_as_they_are, document_of, read_results
from hubmodels.classroom.intake import pairing, questions, roster
from hubmodels.classroom.storage.settings import Sources
from hubmodels.classroom.storage.store import Assignment, Essay, Store
from hubmodels.documents import Document
from hubmodels.reports.class_files import is_assessed


def last_drafts(store: Store, assignment: Assignment) -> tuple[dict[int, Assessment], list[str]]:
    """By essay, and notes on those that have none."""
    if folder := assignment.settings.part(Sources).previous_folder:
        essays = store.essays(assignment.id, has_profiles=False)
        drafts, notes = among_results([essay.document for essay in essays], read_results(Path(folder)))
        return {essays[place].id: record for place, record in drafts.items()}, notes
    essays = store.essays(assignment.id, has_profiles=False) if assignment.previous_id else []
    drafts = {essay.id: essay.first_draft.record for essay in essays if essay.first_draft}
    return drafts, questions.on_drafts(store, assignment)


def following(essay: Essay, draft: Assessment | None) -> Essay:
    """With the marks of a first draft that is in a folder carried over, as the store does for one of its own."""
    if draft is None or essay.first_draft or not essay.as_marked.sentences:
        return essay
    return replace(essay, as_marked=carried_over(draft, essay.as_marked))


def among_results(
    documents: Sequence[Document], earlier: Sequence[Assessment]
) -> tuple[dict[int, Assessment], list[str]]:
    """By a document's place. To name the first drafts' folder is to say that a name in both is one person."""
    store = Store(None)
    first = store.assignment_named("Class", "First")
    usable = list(filter(is_assessed, earlier))
    records = dict(zip(add_as_they_are(store, first.id, list(map(document_of, usable))), usable, strict=True))
    second_id = store.assignment_named("Class", "Second").id
    rows = add_as_they_are(store, second_id, documents)
    notes = questions.on_shared_ids(store, store.assignment(second_id))
    pairing.set_previous(store, second_id, first.id)
    roster.confirm_names(store, first.class_id)
    second = store.assignment(second_id)
    firsts = pairing.first_drafts(store, second)
    drafts = {place: records[firsts[row].id] for place, row in enumerate(rows) if row in firsts}
    return drafts, [*notes, *questions.on_drafts(store, second)]
