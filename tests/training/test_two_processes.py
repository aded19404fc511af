"""Two real processes under `accelerate launch`, with the shipped config. With no GPU they meet through gloo."""

import json
import os
import socket
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
import torch

import hubmodels
from tests.training.runs import dev_losses, flat_weights, lines, recipe_arguments

pytestmark = pytest.mark.slow

WORKER = Path(__file__).with_name("worker.py")
CONFIG = Path(__file__).parents[2] / "configs/multi_gpu.yaml"
MODELS = ("vocabulary", "cefr", "scorer", "word_repair", "corrector")
ESSAYS = ["He like boats.", "My aunt has three rabbit.", "Although it was raining, we walked."]


def launch(folder, jobs):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--config_file", CONFIG, "--mixed_precision", "no", "--main_process_port", port]
    command = [sys.executable, "-m", "accelerate.commands.launch", *options, WORKER, folder, json.dumps(jobs)]
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": "", "OMP_NUM_THREADS": "1"}
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, env=environment, timeout=600)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("runs")


@pytest.fixture(scope="module")
def job(folder, made_up_data, tiny_roberta, tiny_t5):
    own = {
        "vocabulary": ["--epochs", 30],
        "cefr": ["--base-model", tiny_roberta, "--epochs", 3],
        "scorer": ["--base-model", tiny_roberta, "--epochs", 3],
        "word_repair": ["--hidden-size", 8],
        "corrector": ["--base-model", tiny_t5, "--pairs", 13, "--rank", 2, "--tune"],
    }

    def job(name, out, *extra):
        return [f"training.recipes.{name}", *recipe_arguments(made_up_data, folder, out, *own[name], *extra)]

    return job


@pytest.fixture(scope="module")
def runs(folder, job, tiny_gpt2):
    """Each process gets its own --out where it can, to show which of them writes."""
    first = launch(folder, [*(job(name, f"RANK/{name}") for name in MODELS), job("vocabulary", "killed")])
    assert first.returncode
    assert (folder / "was-killed").exists(), first.stderr
    for number, essay in enumerate(ESSAYS):
        (folder / f"essay{number}.txt").write_text(essay)
    boost = ["--boost", "self", "--n-best", 2, "--language-model", tiny_gpt2, "--start-from", folder / "0/corrector"]
    jobs = [
        job("vocabulary", "killed"),
        *(job(name, f"bf16/{name}", "--mixed-precision", "bf16", "--epochs", 1) for name in MODELS),
        job("corrector", "boosted", *boost),
        ["cli", "assess", *map(str, sorted(folder.glob("*.txt"))), "--out", str(folder / "marked"), "--only", "cefr"],
    ]
    second = launch(folder, jobs)
    assert second.returncode == 0, second.stderr
    return folder


def weights(folder):
    (file,) = folder.rglob("*.safetensors")
    return flat_weights([file])


@pytest.mark.parametrize("name", MODELS)
def test_two_processes_train_and_evaluate_as_one_does(name, runs, job, monkeypatch):
    monkeypatch.setattr("hubmodels.training.correcting.adapter.has_fast_int8", lambda device: False)
    # Dropout is drawn for each part of a batch, so one process must cut it alike. The corrector has none.
    module, *arguments = job(name, f"alone/{name}", "--gradient-accumulation", 1 if name == "corrector" else 2)
    import_module(f"hubmodels.{module}").main(arguments)
    assert (weights(runs / "0" / name) - weights(runs / "alone" / name)).abs().mean() < 3e-6
    assert dev_losses(runs / "0" / name)
    assert dev_losses(runs / "0" / name) == pytest.approx(dev_losses(runs / "alone" / name), rel=1e-3)


@pytest.mark.parametrize("name", MODELS)
def test_mixed_precision(name, runs):
    assert weights(runs / "bf16" / name).isfinite().all()
    assert 0 < min(dev_losses(runs / "bf16" / name)) < 1000


def test_only_the_first_process_writes(runs):
    assert {path.name for path in (runs / "0").iterdir()} == set(MODELS)
    assert not (runs / "1").exists()


def test_a_killed_run_resumes_to_the_same_weights(runs):
    steps = [step for out, step in lines(runs / "save_checkpoint-0.jsonl") if out == "killed"]
    assert steps == [120]  # The second launch did not repeat step 100.
    torch.testing.assert_close(weights(runs / "killed"), weights(runs / "0/vocabulary"))


def test_boost_candidates_are_written_in_shards(runs):
    (first,), (second,) = (lines(runs / f"n_best-{rank}.jsonl") for rank in "01")
    assert (len(first), len(second)) == (7, 6)


def test_assess_shares_out_the_essays_and_keeps_their_order(runs):
    shares = [[text for call in lines(runs / f"assess-{rank}.jsonl") for text in call] for rank in "01"]
    assert shares == [ESSAYS[::2], ESSAYS[1::2]]
    results = lines(runs / "marked/results.jsonl")
    for result, alone in zip(results, hubmodels.assess(ESSAYS, only=["cefr"]), strict=True):
        assert result["cefr"]["probabilities"] == pytest.approx(alone.cefr.probabilities, abs=0.01)
