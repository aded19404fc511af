import pytest

from tests.classroom.conftest import mark, marker, store  # noqa: F401
from tests.fakes import FakeModels, FakePageReader


@pytest.fixture
def reader(monkeypatch):
    monkeypatch.setattr(FakeModels, "pages", FakePageReader())
    return FakeModels.pages
