from threading import Event
from types import SimpleNamespace

from hubmodels.core.activity import activity, current_activity
from hubmodels.core.errors import ModelUnavailableError
from hubmodels.ui import preparing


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
