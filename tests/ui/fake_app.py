"""The app on fake models. While the file that HOLD names exists, only the first essay of a class is marked."""

import os
import time
from pathlib import Path

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.checkpoints import Checkpoints
from hubmodels.classroom.marking import background
from hubmodels.ui import launch
from tests.fakes import FakeModels

save_results = background.save_results


def save_and_hold(*arguments):
    save_results(*arguments)
    while "HOLD" in os.environ and Path(os.environ["HOLD"]).exists():
        time.sleep(0.05)


background.save_results = save_and_hold
assessor = Assessor(Checkpoints())
assessor.models = FakeModels(Checkpoints())
launch(assessor)
