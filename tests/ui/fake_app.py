"""The app on fake models. While the file that HOLD names exists, only the first essay of a class is marked."""

import os
import time
from pathlib import Path

from starlette.responses import HTMLResponse
from starlette.routing import Route

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.checkpoints import Checkpoints
from hubmodels.classroom.marking.planning import Plan
from hubmodels.ui import shell
from hubmodels.ui.desk.tab import HEAD
from tests.fakes import FakeModels

# Gradio's page takes most of a test's time to load, so the desk is also served without it, at /alone.
ALONE = f"""<!doctype html><style>* {{ box-sizing: border-box; }}</style>{HEAD}<div id="desk"></div>
<script type="module">
import {{ mount }} from "/desk/static/main.js"; mount(document.querySelector("#desk"));</script>"""
save = Plan.save
server_options = shell.server_options


def with_the_desk_alone(access):
    options = server_options(access)
    options["routes"].append(Route("/alone", lambda _: HTMLResponse(ALONE)))
    return options


def save_and_hold(plan, records):
    save(plan, records)
    while records and "HOLD" in os.environ and Path(os.environ["HOLD"]).exists():
        time.sleep(0.05)


# The pages that test_pages.py hands in, which the fake reader knows by their width.
for text in os.environ.get("PAGES", "").split("||"):
    FakeModels.pages.image(text)

Plan.save = save_and_hold
shell.server_options = with_the_desk_alone
assessor = Assessor(Checkpoints())
assessor.models = FakeModels(Checkpoints())
shell.launch(assessor)
