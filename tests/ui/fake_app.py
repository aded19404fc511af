"""The app on fake models. While the file that HOLD names exists, only the first essay of a class is marked."""

import os
import time
from pathlib import Path

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.checkpoints import Checkpoints
from hubmodels.classroom.marking.planning import Plan
from hubmodels.ui import launch
from tests.fakes import FakeModels

save = Plan.save


def save_and_hold(plan, records):
    save(plan, records)
    while records and "HOLD" in os.environ and Path(os.environ["HOLD"]).exists():
        time.sleep(0.05)


Plan.save = save_and_hold
assessor = Assessor(Checkpoints())
assessor.models = FakeModels(Checkpoints())
launch(assessor)
