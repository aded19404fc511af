"""The choice of device, with torch's answers about the GPU made up, and the refusal of fp16."""

import os
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
import torch
from transformers import AutoModel, pipeline

from hubmodels.core import devices
from hubmodels.core.errors import InputError
from hubmodels.models import BUNDLED, CorrectorConfig, CorrectorModel
from hubmodels.models.base import load_strictly
from hubmodels.models.predictor import Predictors
from hubmodels.training.running.loop import Settings, fit


@pytest.fixture
def computer(monkeypatch):
    def make(is_available=True, has_driver=True, free=8e9, held=0, kernel_error=None):
        def ones(*shape, device):
            if kernel_error:
                raise RuntimeError(kernel_error)
            return torch.zeros(shape)

        monkeypatch.setattr("shutil.which", lambda name: name if has_driver else None)
        monkeypatch.setattr(torch, "ones", ones)
        monkeypatch.setattr(torch.cuda, "is_available", lambda: is_available)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
        monkeypatch.setattr(torch.cuda, "mem_get_info", lambda device=None: (free, 8e9))
        monkeypatch.setattr(torch.cuda, "memory_reserved", lambda: held)

    for name in ("ACCELERATE_USE_CPU", "CUDA_VISIBLE_DEVICES"):
        monkeypatch.delenv(name, raising=False)
    devices.on_cpu.cache_clear()
    yield make
    devices.on_cpu.cache_clear()


@pytest.mark.parametrize(
    ("answers", "device", "cause"),
    [
        ({}, "cuda", None),
        ({"is_available": False, "has_driver": False}, "cpu", None),
        ({"is_available": False}, "cpu", "this build of PyTorch cannot use"),
        ({"kernel_error": "CUDA error: no kernel image\nMore."}, "cpu", "(CUDA error: no kernel image)"),
        ({"free": 3.5e9}, "cpu", "3.5 GB free"),  # A card of 4 GB, which the weights alone would overfill.
    ],
)
def test_an_unusable_gpu_is_passed_over_with_one_message(answers, device, cause, computer, caplog):
    computer(**answers)
    assert [devices.best_device().type for _ in range(2)] == [device] * 2
    assert [cause in message for message in caplog.messages] == ([True] if cause else [])


@pytest.mark.parametrize(("free", "held", "device"), [(10e9, 0, "cuda"), (7e9, 3e9, "cuda"), (5.5e9, 0, "cpu")])
def test_careful_effort_takes_the_cpu_if_only_the_quick_models_fit_the_gpu(free, held, device, computer, caplog):
    computer(free=free, held=held)
    models = Predictors()
    assert (models["corrector"].device.type, models["careful"].device.type) == ("cuda", device)
    assert ("Careful effort uses the CPU" in caplog.text) == (device == "cpu")


def test_a_pipeline_also_keeps_the_careful_model_off_a_small_gpu(computer, caplog):
    config = CorrectorConfig.from_pretrained(BUNDLED / "careful", d_model=8, d_ff=8, num_layers=1, num_decoder_layers=1)
    config.name_or_path = str(BUNDLED / "careful")
    model = CorrectorModel(config)
    computer(free=5.5e9)
    assert pipeline("grammar-correction", model).device.type == "cpu"
    assert "Careful effort uses the CPU" in caplog.text


AGREEING = """
import os
from hubmodels.core import devices, sharding
devices.shutil.which = lambda name: name
devices._gpu_fault = lambda: "it is busy" if os.environ["RANK"] == "1" else None
alone = devices.best_device().type
print(alone, sharding.processes().backend, devices.best_device().type, sharding.in_shards(list, [1, 2, 3]))
"""


@pytest.mark.slow
def test_one_busy_gpu_sends_every_process_to_the_cpu():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    shared = {k: v for k, v in os.environ.items() if k not in ("ACCELERATE_USE_CPU", "CUDA_VISIBLE_DEVICES")}
    shared |= {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": port, "WORLD_SIZE": "2"}
    command = [sys.executable, "-c", AGREEING]
    processes = [
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=shared | {"RANK": rank, "LOCAL_RANK": rank})
        for rank in "01"
    ]
    try:
        said = [process.communicate(timeout=300)[0].splitlines()[-1] for process in processes]
    finally:
        for process in processes:
            process.kill()
    assert said == ["cuda gloo cpu [1, 2, 3]", "cpu gloo cpu [1, 2, 3]"]


def test_a_pipeline_does_not_take_mps(monkeypatch):
    monkeypatch.setattr("transformers.pipelines.base.is_torch_mps_available", lambda: True)
    assert pipeline("word-similarity").device.type == devices.best_device().type


def test_t5_is_neither_loaded_nor_trained_in_fp16(tiny_t5):
    with pytest.raises(InputError, match="overflow in fp16"):
        load_strictly(AutoModel.from_pretrained, tiny_t5, dtype="float16")
    model = load_strictly(AutoModel.from_pretrained, tiny_t5, dtype="bfloat16")
    with pytest.raises(InputError, match="overflow in fp16"):
        fit(SimpleNamespace(mixed_precision="fp16"), model, [[0]], None, Settings(0.1))
