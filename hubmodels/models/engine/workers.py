"""The threads on which the networks run. A job on each core is faster than all cores on each small product."""

import os
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import TypeVar

import torch

Item = TypeVar("Item")
Result = TypeVar("Result")
# Each needs memory for its own batch.
_MOST_WORKERS = 8
_NICENESS = 3
_thread = threading.local()


def worker_count() -> int:
    return min(torch.get_num_threads(), _MOST_WORKERS)


def in_parallel(job: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """A job must not wait for another."""
    is_ahead = getattr(_thread, "works_ahead", False)
    pool = workers_ahead() if is_ahead else _pool(os.getpid(), "engine", worker_count())
    return list(pool.map(job, items))


def workers_ahead() -> ThreadPoolExecutor:
    """For jobs that nobody waits for yet. They fill the cores while Python works, and hold up no other job."""
    return _pool(os.getpid(), "ahead", worker_count(), _give_way)


def foreman() -> ThreadPoolExecutor:
    """For jobs that hand out work to the `workers_ahead`, through `in_parallel`, and wait for it."""
    return _pool(os.getpid(), "foreman", 1, _give_way)


def assistant() -> ThreadPoolExecutor:
    """Like the `foreman`, for work that is needed now."""
    return _pool(os.getpid(), "assistant", 1)


def opener() -> ThreadPoolExecutor:
    return _pool(os.getpid(), "opener", 1)


@cache
def _pool(process: int, name: str, threads: int, prepare: Callable[[], None] | None = None) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads."""
    return ThreadPoolExecutor(threads, name, prepare)


def _give_way() -> None:
    _thread.works_ahead = True
    if sys.platform == "linux":  # Elsewhere it would slow the whole process.
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, 0, os.getpriority(os.PRIO_PROCESS, os.getpid()) + _NICENESS)
