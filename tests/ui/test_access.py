"""Who reaches which classes, through the desk's routes."""

import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import gradio as gr
import pytest
from gradio.routes import App
from starlette.testclient import TestClient

from hubmodels.classroom.marking.background import Marker
from hubmodels.classroom.storage.store import Store
from hubmodels.ui import shell
from hubmodels.ui.desk import access as access_module
from hubmodels.ui.desk.access import Access
from hubmodels.ui.desk.calls import CALLS
from hubmodels.ui.desk.routes import server_options
from hubmodels.ui.transfers import forget_closed_pages

PAGE, OTHER_PAGE = "a" * 48, "b" * 48


@pytest.fixture
def access(fake_assessor, tmp_path):
    (store := Store(tmp_path / "classes.sqlite")).assignment_named("Kept", "Sport")
    return Access(Marker(fake_assessor), store, password="", max_upload_bytes=10**6)


@pytest.fixture
def client(access):
    """It calls the app in this process, with no socket."""
    app = App.create_app(gr.Blocks(), app_kwargs=server_options(access))
    return TestClient(app, "http://127.0.0.1:7860", headers={"X-Desk-Token": access.token})


def call(client, name, /, page=PAGE, headers=(), **arguments):
    return client.post(f"/desk/call/{name}", json=arguments, headers={"X-Desk-Page": page, **dict(headers)})


def classes(client, page=PAGE, headers=()):
    return [found["name"] for found in call(client, "classes", page, headers).json()["classes"]]


@pytest.mark.parametrize("token", ["", "0" * 48])
def test_without_a_password_the_store_needs_the_secret_in_the_address(client, token):
    assert classes(client) == classes(client, headers={"Via": "1.1 proxy"}) == ["Kept"]
    assert {call(client, name, headers={"X-Desk-Token": token}).status_code for name in CALLS} == {401}
    assert client.post("/desk/call/backup", json={}).status_code == 404


def test_the_ticket_that_starts_the_browser_works_once(client, access):
    address = f"/desk/enter/{access.ticket}"
    tries = [client.get(tried, follow_redirects=False) for tried in ("/desk/enter/guess", address, address)]
    assert [answer.headers["location"] for answer in tries] == ["/", f"/?token={access.token}", "/"]


def test_with_a_password_no_call_works_before_signing_in(client, access):
    access.password = "secret"
    client.app.auth = access.sign_in
    assert call(client, "backup").status_code == 401
    client.post("/login", data={"username": "teacher", "password": "secret"})
    assert classes(client, headers={"X-Desk-Token": ""}) == ["Kept"]
    assert "Another site" in call(client, "classes", headers={"Origin": "http://127.0.0.1:8000"}).json()["error"]


def test_each_wrong_password_holds_up_the_next_try(access, monkeypatch):
    access.password = "secret"
    events = []
    give_way = asyncio.sleep

    async def wait(seconds):
        events.append("waits")
        await give_way(0)
        events.append("has waited")

    async def sign_in(password):
        events.append(await access.sign_in("any", password))

    async def all_at_once():
        await asyncio.gather(*map(sign_in, ["a", "b", "secret"]))

    monkeypatch.setattr(asyncio, "sleep", wait)
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one.
        thread.submit(asyncio.run, all_at_once()).result()
    assert events == ["waits", "has waited", False] * 2 + [True]


def test_gradio_forgets_what_a_closed_page_sent(client):
    sessions = client.app.state_holder
    sessions["open"].config_values[1] = sessions["closed"].config_values[1] = {"props": {"value": "An essay."}}
    sessions["closed"].is_closed = True
    forget_closed_pages(client.app)
    assert list(sessions.session_data) == list(sessions.time_last_used) == ["open"]


@pytest.mark.parametrize("says_goodbye", [True, False])
def test_a_visitors_class_is_their_own_and_is_freed_with_their_page(client, access, monkeypatch, says_goodbye):
    access.kept = None
    made = call(client, "new_assignment", class_name="Mine", title="Sport").json()
    assert (classes(client), classes(client, OTHER_PAGE)) == (["Mine"], [])
    assert call(client, "assignment", OTHER_PAGE, assignment_id=made).status_code == 410
    held = weakref.ref(access.desk({"x-desk-page": PAGE}).store)
    if says_goodbye:
        client.post("/desk/leave", headers={"X-Desk-Page": PAGE})
    else:
        monkeypatch.setattr(access_module, "IDLE_SECONDS", -1)
        access.sweep()
    gc.collect()
    assert held() is None


def test_an_automatic_backup_is_restored_by_its_name_alone(client, access):
    access.kept.keep_daily_backup()
    call(client, "new_assignment", class_name="Later", title="Sport")
    assert call(client, "restore_automatic_backup", name="../classes").status_code == 400
    (name,) = call(client, "automatic_backups").json()
    call(client, "restore_automatic_backup", name=name)
    assert classes(client) == ["Kept"]


def test_bad_calls_get_a_message(client):
    headers = {"X-Desk-Page": PAGE, "Content-Type": "application/octet-stream"}
    upload = client.post("/desk/call/add_upload", content=b"{}\n" + bytes(10**6), headers=headers)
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
def test_where_classes_are_kept(fake_assessor, tmp_path, monkeypatch, capsys, options, password, keeps):
    given = {}
    monkeypatch.setattr(gr.Blocks, "launch", lambda _, **arguments: (given.update(arguments), "http://here/", None))
    monkeypatch.setattr(gr.Blocks, "block_thread", lambda _: None)
    monkeypatch.setenv("HUBMODELS_HOME", str(tmp_path))
    monkeypatch.setenv("HUBMODELS_PASSWORD", password)
    shell.launch(fake_assessor, **options)
    assert (tmp_path / "classes.sqlite").exists() == keeps
    assert bool(given["auth"]) == bool(password)
    assert ("http://here/?token=" in capsys.readouterr().out) == (keeps and not password)
