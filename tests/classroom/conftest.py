import pytest

from hubmodels.classroom.intake.arrivals import add_essays
from hubmodels.classroom.marking.background import Marker
from hubmodels.classroom.storage.store import Store
from hubmodels.documents import Document, Submissions


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("HUBMODELS_HOME", str(tmp_path / "home"))
    return Store.open()


@pytest.fixture
def marker(fake_assessor):
    return Marker(fake_assessor)


@pytest.fixture
def add(store):
    """Adds essays, each a Document or a name and a text, and gives the assignment's id."""

    def added(*essays, title="Sport", class_name="9B"):
        documents = [e if isinstance(e, Document) else Document(e[0], e[1], name=e[0], row=2) for e in essays]
        assignment = store.assignment_named(class_name, title)
        add_essays(store, assignment.id, Submissions(documents=documents))
        return assignment.id

    return added


@pytest.fixture
def mark(store, marker):
    def marked(assignment_id):
        marker.start(store, assignment_id)
        marker.wait()
        assert store.assignment(assignment_id).failure == ""
        return store.essays(assignment_id)

    return marked
