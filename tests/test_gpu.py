"""Training and marking on a real CUDA GPU. What the CPU gives is the reference."""

import json
import os
import subprocess
import sys
from importlib import import_module

import pytest
import torch
from accelerate.state import AcceleratorState
from transformers import pipeline

import hubmodels
from hubmodels.core import devices
from hubmodels.core.registry import KINDS
from hubmodels.models.corrector.decoding import Rewriter
from hubmodels.training.running import loop
from tests.training.runs import dev_losses, flat_weights, recipe_arguments

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA GPU")]

RECIPES = ("vocabulary", "cefr", "scorer", "word_repair", "tagger", "corrector")
ON_CPU = {"ACCELERATE_USE_CPU": "1", "HUBMODELS_ENGINE": "torch"}
ESSAY = (
    "My sister want a bicycle and i want it too. Last year we buyed a boat becuase it was cheap. "
    "It is in the cocina now. Although it was expensive, my parents thinks that it have been very useful."
)


@pytest.fixture(autouse=True)
def _new_precision():
    """accelerate keeps the first precision that a process chose."""
    AcceleratorState._reset_state()
    yield
    AcceleratorState._reset_state()


@pytest.fixture
def arguments(made_up_data, tiny_roberta, tiny_t5, tmp_path):
    own = {
        "vocabulary": ["--epochs", 30],
        "cefr": ["--base-model", tiny_roberta, "--epochs", 20],
        "scorer": ["--base-model", tiny_roberta, "--epochs", 20],
        "word_repair": ["--hidden-size", 8],
        "tagger": ["--base-model", tiny_roberta, "--rank", 4, "--stages", "wi", "--epochs", 5],
        "corrector": ["--base-model", tiny_t5, "--rank", 2, "--batch-tokens", 100, "--shortlist", 50, "--tune"],
    }

    def arguments(name, out, *extra):
        return recipe_arguments(made_up_data, tmp_path, out, *own[name], *extra)

    return arguments


def train(name, arguments):
    import_module(f"hubmodels.training.recipes.{name}").main(arguments)


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


def weights(folder):
    return flat_weights(sorted(folder.rglob("*.safetensors")))


def best_dev_loss(folder):
    return min(dev_losses(folder))


@pytest.mark.parametrize("name", RECIPES)
def test_each_recipe_trains_on_the_gpu_and_as_well_in_half_precision(name, arguments, tmp_path, monkeypatch):
    used = set()
    save = loop.save_checkpoint

    def noting_devices(path, trained, *rest):
        used.update(weight.device.type for weight in trained.values())
        save(path, trained, *rest)

    monkeypatch.setattr(loop, "save_checkpoint", noting_devices)
    for precision in ("no", "bf16") if name == "corrector" else ("no", "bf16", "fp16"):
        AcceleratorState._reset_state()
        train(name, arguments(name, precision, "--mixed-precision", precision))
        assert weights(tmp_path / precision).isfinite().all()
        assert best_dev_loss(tmp_path / precision) == pytest.approx(best_dev_loss(tmp_path / "no"), rel=0.1)
    assert used == {"cuda"}


def test_the_corrector_refuses_fp16(arguments, capsys):
    with pytest.raises(SystemExit):
        train("corrector", arguments("corrector", "out", "--mixed-precision", "fp16"))
    assert "bf16" in capsys.readouterr().err


@pytest.mark.parametrize("precision", ["no", "fp16"])
def test_a_killed_run_resumes_to_the_same_weights(precision, arguments, tmp_path, monkeypatch):
    save = loop.save_checkpoint

    def killing(*state):
        save(*state)
        raise KeyboardInterrupt

    monkeypatch.setattr(loop, "save_checkpoint", killing)
    with pytest.raises(KeyboardInterrupt):
        train("vocabulary", arguments("vocabulary", "killed", "--mixed-precision", precision))
    monkeypatch.undo()
    for out in ("killed", "whole"):
        train("vocabulary", arguments("vocabulary", out, "--mixed-precision", precision))
    torch.testing.assert_close(weights(tmp_path / "killed"), weights(tmp_path / "whole"))


def test_a_fully_tuned_corrector_corrects_alike_on_the_gpu_and_the_cpu(arguments, tmp_path):
    whole = ["--full", "--dropout", 0.05, "--epochs", 12, "--learning-rate", 0.01, "--mixed-precision", "bf16"]
    train("corrector", arguments("corrector", "whole", *whole, "--shortlist", 0))
    for device in ("cuda", "cpu"):
        found = Rewriter.load([tmp_path / "whole"], torch.device(device)).greedy(["He like boat."])
        assert found[0].text.startswith("He likes ")


def test_boosting_runs_on_the_gpu(arguments, tiny_gpt2, tmp_path):
    boost = ["--boost", "dual", "--epochs", 2, "--pairs", 12, "--n-best", 2, "--language-model", tiny_gpt2]
    train("corrector", arguments("corrector", "out", *boost, "--mixed-precision", "bf16"))
    assert weights(tmp_path / "out/error_generator").isfinite().all()


@pytest.mark.parametrize("name", ["scorer", "corrector"])
def test_a_process_group_on_nccl_trains_as_a_lone_process_does(name, arguments, tmp_path):
    group = ["-m", "torch.distributed.run", "--standalone", "--nproc-per-node", 1]
    python(*group, f"scripts/train_{name}.py", *arguments(name, "group"))
    train(name, arguments(name, "alone"))
    assert best_dev_loss(tmp_path / "group") == pytest.approx(best_dev_loss(tmp_path / "alone"), rel=1e-3)


@pytest.mark.parametrize(("mode", "effort"), [("minimal", "quick"), ("fluent", "quick"), ("minimal", "careful")])
def test_marking_gives_what_the_cpu_gives(mode, effort, tmp_path):
    (tmp_path / "essay.txt").write_text(ESSAY)
    options = ["--out", tmp_path / "cpu", "--mode", mode, "--effort", effort]
    python("-m", "hubmodels", "assess", tmp_path / "essay.txt", *options, **ON_CPU)
    expected = json.loads((tmp_path / "cpu/results.jsonl").read_text())
    (found,) = hubmodels.assess(ESSAY, mode=mode, effort=effort)
    assert found.cefr.probabilities == pytest.approx(expected["cefr"]["probabilities"], abs=0.01)
    for trait, score in found.scores.items():
        assert score.value == pytest.approx(expected["scores"][trait]["value"], abs=0.02)
    assert found.corrected == expected["corrected"]


def test_the_quick_models_fit_the_room_that_is_asked_of_a_gpu():
    marking = f"hubmodels.assess([{ESSAY!r} * 10], mode='fluent', prompt='Write about a boat. Say why you like it.')"
    peak = python("-c", f"import hubmodels, torch; {marking}; print(torch.cuda.max_memory_reserved())")
    assert 0 < int(peak) / 1e9 < devices._LEAST_FREE_GB


@pytest.mark.parametrize("task", [kind.task for kind in KINDS.values()])
def test_each_pipeline_runs_on_the_gpu(task):
    on_gpu = pipeline(task)
    assert on_gpu.device.type == "cuda"
    given = "boat\tship" if task == "word-similarity" else ESSAY
    found, expected = on_gpu(given), pipeline(task, device="cpu")(given)
    assert {name: type(value) for name, value in found.items()} == {name: type(expected[name]) for name in expected}
