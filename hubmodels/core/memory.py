"""How the process takes memory and gives it back."""

import ctypes
import gc
import os
import platform

# Loading makes over a million objects and almost no garbage. Looking for it would take a sixth of the time.
_OBJECTS_WHILE_LOADING = 2_000_000
_OBJECTS_AFTERWARDS = 300_000
# Keep some freed memory, or each large tensor is fetched from the system afresh, and share it among the threads.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_MALLOC_SETTINGS = {_M_TRIM_THRESHOLD: 32 << 20, _M_MMAP_THRESHOLD: 8 << 20, _M_ARENA_MAX: 1}


def tune_for_marking() -> None:
    """Only for a process that is ours alone."""
    gc.set_threshold(_OBJECTS_WHILE_LOADING)
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")  # Huge pages would fill the holes that are given back.
    if glibc := _glibc():
        for setting, value in _MALLOC_SETTINGS.items():
            glibc.mallopt(setting, value)


def settle() -> None:
    """Once the libraries are imported, and before any batch is read: what exists now is never looked at again."""
    if gc.get_threshold()[0] == _OBJECTS_WHILE_LOADING:
        gc.freeze()
        gc.set_threshold(_OBJECTS_AFTERWARDS)


def tidy_after_batch() -> None:
    if gc.get_threshold()[0] == _OBJECTS_AFTERWARDS:
        gc.collect()  # A batch outlives Python's frequent collections, and leaves 20 MB in cycles.
    give_back()


def give_back() -> None:
    """glibc keeps the holes that tensors of many sizes leave, and a long run would grow by gigabytes."""
    if glibc := _glibc():
        glibc.malloc_trim(0)


def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
