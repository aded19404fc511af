"""Reads an assignment's pages, and saves each as it is done, so that a run that is stopped loses one at most."""

from hubmodels.assessment.assessor import Assessor
from hubmodels.classroom.intake import pairing
from hubmodels.classroom.storage import pages
from hubmodels.classroom.storage.store import Store


def unread_pages(store: Store, assignment_id: int) -> list[int]:
    """A file that waits for the teacher is read only once they make it an essay."""
    query = """
        SELECT pages.id FROM pages JOIN essays ON essays.id = essay_id
        WHERE assignment_id = ? AND state = 'essay' AND transcript IS NULL ORDER BY essay_id, pages.id"""
    return [page_id for (page_id,) in store.rows(query, assignment_id)]


def read_page(store: Store, assessor: Assessor, page_id: int) -> None:
    """The teacher may delete or move the page meanwhile."""
    for (picture,) in store.rows("SELECT picture FROM pages WHERE id = ? AND transcript IS NULL", page_id):
        transcript, upright = assessor.models.pages.read(picture)
        with store.transaction():
            for (essay_id,) in store.rows("SELECT essay_id FROM pages WHERE id = ? AND transcript IS NULL", page_id):
                pages.save_transcript(store, page_id, transcript, upright)
                pages.update_document(store, essay_id)
                file = store.file(essay_id)
                if not file.document.is_unread:
                    store.text_changed(essay_id, keeps_places=True)
                    pairing.link_redrafts(store, store.assignment(file.assignment_id))
