"""Who reaches which classes, through the desk's routes."""

import gc
import weakref

import gradio as gr
import pytest
from gradio.routes import App
from starlette.testclient import TestClient

from hubmodels.classroom.marking.background import Marker
from hubmodels.classroom.storage.store import Store
from hubmodels.ui import shell
from hubmodels.ui.desk import access as access_module
from hubmodels.ui.desk.access import Access
from hubmodels.ui.desk.routes import server_options

PAGE, OTHER_PAGE = "a" * 48, "b" * 48


@pytest.fixture
def access(fake_assessor, tmp_path):
    (store := Store(tmp_path / "classes.sqlite")).assignment_named("Kept", "Sport")
    return Access(Marker(fake_assessor), store, has_password=False, max_upload_bytes=10**6)


@pytest.fixture
def client(access):
    """It calls the app in this process, with no socket."""
    return TestClient(App.create_app(gr.Blocks(), app_kwargs=server_options(access)), "http://127.0.0.1:7860")


def call(client, name, page=PAGE, headers=(), **arguments):
    return client.post(f"/desk/call/{name}", json=arguments, headers={"X-Desk-Page": page, **dict(headers)})


def classes(client, page=PAGE, headers=()):
    return [found["name"] for found in call(client, "classes", page, headers).json()["classes"]]


def test_without_a_password_only_this_computers_own_pages_see_the_store(client):
    assert classes(client) == classes(client, headers={"Host": "[::1]:7860"}) == ["Kept"]
    assert classes(client, headers={"Host": "school.example"}) == []
    assert classes(client, headers={"X-Forwarded-For": "192.0.2.1"}) == []
    assert "Another site" in call(client, "classes", headers={"Origin": "http://127.0.0.1:8000"}).json()["error"]
    assert client.post("/desk/call/backup", json={}).status_code == 404


def test_with_a_password_no_call_works_before_signing_in(client, access):
    client.app.auth, access.has_password = lambda _, password: password == "secret", True
    assert call(client, "backup").status_code == 401
    client.post("/login", data={"username": "teacher", "password": "secret"})
    assert classes(client, headers={"X-Forwarded-For": "192.0.2.1"}) == ["Kept"]


@pytest.mark.parametrize("says_goodbye", [True, False])
def test_a_visitors_class_is_their_own_and_is_freed_with_their_page(client, access, monkeypatch, says_goodbye):
    access.kept = None
    made = call(client, "new_assignment", class_name="Mine", title="Sport").json()
    assert (classes(client), classes(client, OTHER_PAGE)) == (["Mine"], [])
    assert call(client, "assignment", OTHER_PAGE, assignment_id=made).status_code == 410
    held = weakref.ref(access.desk({}, PAGE).store)
    if says_goodbye:
        client.post("/desk/leave", headers={"X-Desk-Page": PAGE})
    else:
        monkeypatch.setattr(access_module, "IDLE_SECONDS", -1)
        access.sweep()
    gc.collect()
    assert held() is None


def test_bad_calls_get_a_message(client):
    upload = client.post(
        "/desk/call/add_upload?assignment_id=1&name=a", content=bytes(10**6 + 1), headers={"X-Desk-Page": PAGE}
    )
    assert upload.json() == {"error": "That is over the limit of 1 MB."}
    assert "20000" in call(client, "save_comment", text="a" * 20_001).json()["error"]
    assert call(client, "essay", essay_id=2**70).status_code == 400
    assert "Give the class a name" in call(client, "new_assignment", class_name=" ", title="A").json()["error"]


@pytest.mark.parametrize(
    ("options", "password", "keeps"),
    [
        ({}, "", True),
        ({"host": "0.0.0.0"}, "", False),
        ({"host": "0.0.0.0"}, "x", True),
        ({"hosted": True}, "x", False),
    ],
)
@pytest.mark.slow
def test_where_classes_are_kept(fake_assessor, tmp_path, monkeypatch, options, password, keeps):
    given = {}
    monkeypatch.setattr(gr.Blocks, "launch", lambda _, **arguments: given.update(arguments))
    monkeypatch.setenv("HUBMODELS_HOME", str(tmp_path))
    monkeypatch.setenv("HUBMODELS_PASSWORD", password)
    shell.launch(fake_assessor, **options)
    assert (tmp_path / "classes.sqlite").exists() == keeps
    assert [given["auth"]("any", tried) for tried in ("x", "y")] == [True, False] if password else not given["auth"]
