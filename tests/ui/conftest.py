import csv
import io
import re
import shutil
import socket
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from hubmodels.classroom.storage.store import Store
from tests.ui.teacher import CLASS, FIRST_MARKING_MS, PAGES, new_assignment

_BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
_OFFLINE = "--disable-quic --disable-background-networking --disable-component-update --disable-sync".split()
_TIMEOUT_MS = 30_000
expect.set_options(timeout=_TIMEOUT_MS)


class FakeApp:
    """fake_app.py, which can be killed and started again at the same address."""

    def __init__(self, serve, folder):
        self.serve, self.address, self.hold, self.uploads = serve, None, folder / "hold", folder / "uploads"
        self.settings = {"HUBMODELS_HOME": folder / "home", "HOLD": self.hold, "GRADIO_TEMP_DIR": self.uploads}
        self.settings["PAGES"] = "||".join(PAGES)
        self.settings["PYTHONPATH"] = Path(__file__).parents[2]
        # Not Gradio's usual port, which another app could take during a restart.
        with socket.create_server(("127.0.0.1", 0)) as unused:
            self.settings["GRADIO_SERVER_PORT"] = unused.getsockname()[1]

    def start(self):
        settings = {name: str(value) for name, value in self.settings.items()}
        self.serving = self.serve(Path(__file__).with_name("fake_app.py"), **settings)
        self.address = self.serving.__enter__()
        self.root = self.address.partition("?")[0]
        self.desk = self.address.replace("/?", "/alone?")

    def kill(self):
        self.serving.__exit__(None, None, None)


@pytest.fixture(scope="session")
def app(serve, tmp_path_factory):
    (app := FakeApp(serve, tmp_path_factory.mktemp("app"))).start()
    yield app
    app.kill()


@pytest.fixture(scope="module")
def browser():
    if _BROWSER is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=_BROWSER, args=_OFFLINE)


@pytest.fixture
def open_page(browser, app):
    """No page may raise an error or ask another host for anything."""
    faults, pages = [], []

    def opened(address=None, width=1440, **options):
        pages.append(page := browser.new_page(viewport={"width": width, "height": 860}, **options))
        page.set_default_timeout(_TIMEOUT_MS)
        page.route(re.compile(f"^(?!{re.escape(app.root)})"), lambda r: (faults.append(r.request.url), r.abort()))
        page.on("pageerror", lambda error: "/desk/" in (error.stack or "") and faults.append(error.stack))
        page.goto(address or app.desk)
        return page

    yield opened
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def whole_page(app, open_page):
    """With Gradio's tabs and styles."""
    return open_page(app.address)


@pytest.fixture
def store(app):
    """The app's own, for changes such as the command makes."""
    return Store(app.settings["HUBMODELS_HOME"] / "classes.sqlite")


@pytest.fixture
def table():
    def file(name, rows):
        csv.writer(text := io.StringIO()).writerows(rows)
        return {"name": name, "mimeType": "text/csv", "buffer": text.getvalue().encode()}

    return file


@pytest.fixture
def marked(table, request):
    """Marks a class of the test's own, and leaves Ana's essay open."""

    def mark(page, title="Sport", shown=("likes", "rabbits"), rows=CLASS):
        new_assignment(page, f"Class {zlib.crc32(request.node.name.encode())}", title)
        page.locator("#dk-upload").set_input_files(table("class.csv", rows))
        page.get_by_role("button", name="Mark the class").click()
        expect(page.locator(".dk-text ins")).to_have_text(list(shown), timeout=FIRST_MARKING_MS)
        return page

    return mark


@pytest.fixture
def too_wide():
    """Whatever sticks out of the window."""
    return lambda page: page.evaluate(
        """[...document.querySelectorAll("#desk *, .hm-result")]
        .filter((part) => part.offsetParent && part.getBoundingClientRect().right > innerWidth + 1)
        .map((part) => part.className)"""
    )
