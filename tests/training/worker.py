"""Runs several jobs in one `accelerate launch`, since starting one is slow, and notes what this process did."""

import json
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from accelerate import Accelerator
from accelerate.state import AcceleratorState

from hubmodels.assessment import assessor
from hubmodels.training.correcting import adapter
from hubmodels.training.recipes.corrector import TrainedAdapter
from hubmodels.training.running import loop

folder, jobs, rank = Path(sys.argv[1]), json.loads(sys.argv[2]), os.environ.get("RANK", "alone")


def spy(owner, name, describe):
    real = getattr(owner, name)

    def noted(*arguments):
        result = real(*arguments)
        with (folder / f"{name}-{rank}.jsonl").open("a") as file:
            print(json.dumps(describe(*arguments)), file=file)
        return result

    setattr(owner, name, noted)


def saved(path, weights, optimizer, progress):
    if "killed" in path.parts and not (folder / "was-killed").exists():
        (folder / "was-killed").touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return [path.parts[-3], progress.step]


spy(TrainedAdapter, "n_best", lambda self, sentences, n: list(sentences))
spy(assessor.Assessor, "assess", lambda self, documents, *options: [document.text for document in documents])
spy(loop, "save_checkpoint", saved)
if not (folder / "was-killed").exists():
    adapter.has_fast_int8 = lambda device: False  # Its rounding would blur the comparison with one process.
Accelerator.end_training = lambda self: AcceleratorState._reset_state()  # The next job needs the process group.
for module, *arguments in jobs:
    assert not import_module(f"hubmodels.{module}").main([argument.replace("RANK", rank) for argument in arguments])
