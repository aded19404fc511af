"""Where the models run: on a CUDA GPU that works and has room, or else on the CPU. Apple's MPS is never used."""

import logging
import os
import shutil
from datetime import timedelta
from functools import cache

import torch
from accelerate.utils import parse_flag_from_env

log = logging.getLogger(__name__)
# In float32 the quick models' weights take 3.7 GB, and the larger T5's 3.1. The rest is for batches.
_LEAST_FREE_GB = 5
_GB_WITH_CAREFUL = 9


def best_device() -> torch.device:
    return torch.device("cpu" if on_cpu() else "cuda")


def careful_device() -> torch.device:
    """Many a laptop's GPU holds the quick models, but not the larger T5 beside them."""
    if on_cpu():
        return best_device()
    # The quick models may be loaded already.
    room = (torch.cuda.mem_get_info()[0] + torch.cuda.memory_reserved()) / 1e9
    if room >= _GB_WITH_CAREFUL:
        return best_device()
    log.warning("Careful effort uses the CPU, since the GPU has %.1f GB free and it needs %d.", room, _GB_WITH_CAREFUL)
    return torch.device("cpu")


@cache
def on_cpu() -> bool:
    if parse_flag_from_env("ACCELERATE_USE_CPU") or os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return True
    if not (torch.cuda.is_available() or shutil.which("nvidia-smi")):
        return True
    if fault := _gpu_fault():
        log.warning("Using the CPU, since %s. Set ACCELERATE_USE_CPU=1 to skip this check.", fault)
    return bool(fault)


@cache
def all_on_cpu() -> bool:
    """The choice for all the processes of `accelerate launch`, each of which must ask: the CPU, if any needs it.

    accelerate must be told this. Left to itself it would take MPS, or one busy GPU would leave the rest waiting.
    """
    if int(os.environ.get("WORLD_SIZE", 1)) == 1 or "MASTER_ADDR" not in os.environ:
        return on_cpu()
    store, rank, size = _meeting_place()
    key = f"hubmodels/on_cpu/{os.environ.get('TORCHELASTIC_RESTART_COUNT', 0)}"
    store.set(f"{key}/{rank}", str(on_cpu()))
    answers = [store.get(f"{key}/{other}") for other in range(size)]
    if b"True" in answers:
        os.environ["ACCELERATE_USE_CPU"] = "true"
        on_cpu.cache_clear()
    return on_cpu()


@cache
def _meeting_place() -> tuple["torch.distributed.Store", int, int]:
    """The store that the process group will use. It is kept, since the first process may be serving it."""
    return next(torch.distributed.rendezvous("env://", timeout=timedelta(minutes=30)))


def _gpu_fault() -> str | None:
    if not torch.cuda.is_available():
        what = "the NVIDIA GPU or its driver" if torch.version.cuda else "the NVIDIA GPU"
        return f"this build of PyTorch cannot use {what}"
    device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)) % torch.cuda.device_count())
    try:
        # A GPU that is too old or too new for the build counts as available, and fails only in a kernel.
        square = torch.ones(2, 2, device=device)
        (square @ square).cpu()
        free = torch.cuda.mem_get_info(device)[0] / 1e9
    except RuntimeError as error:
        return f"PyTorch cannot run on the GPU ({str(error).splitlines()[0]})"
    return f"the GPU has {free:.1f} GB free and the models need {_LEAST_FREE_GB}" if free < _LEAST_FREE_GB else None
