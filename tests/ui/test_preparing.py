from threading import Event
from types import SimpleNamespace

from playwright.sync_api import expect

from hubmodels.core.activity import activity, current_activity
from hubmodels.core.errors import ModelUnavailableError
from hubmodels.ui import preparing

APP = """
import pathlib, time, webbrowser
from hubmodels.assessment.assessor import Assessor
from hubmodels.core.activity import activity
from hubmodels.ui import launch

def prepare(self):
    with activity("Downloading <ana>/model"):
        while pathlib.Path(__file__).exists():
            time.sleep(0.1)

Assessor.prepare, webbrowser.open = prepare, lambda address: None
launch(inbrowser=True)
"""


def test_the_page_follows_a_download_and_then_says_why_it_failed():
    begun, go_on = Event(), Event()

    def prepare():
        with activity("Downloading ana/model") as bar:
            bar(total=990e6, initial=100e6, disable=True).update(200e6)
            begun.set()
            go_on.wait()
            raise ModelUnavailableError("Could not download ana/model.")

    outcome = preparing.start(SimpleNamespace(prepare=prepare))
    begun.wait()
    assert preparing.news(outcome).startswith("Downloading ana/model: 300 of 990 MB.")
    go_on.set()
    outcome.exception()
    assert (preparing.news(outcome), current_activity()) == ("Could not download ana/model.", "")


def test_the_banner_shows_while_the_models_come_and_then_goes(serve, browser, tmp_path):
    (app := tmp_path / "app.py").write_text(APP)
    with serve(app) as address, browser.new_page() as page:
        page.goto(address)
        banner = page.get_by_text("Downloading <ana>/model.")
        expect(banner).to_be_visible()
        app.unlink()
        expect(banner).to_be_hidden()
