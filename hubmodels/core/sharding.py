"""Work shared among the processes of `accelerate launch`. One process alone does it all."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import TypeVar

from accelerate import PartialState
from accelerate.utils import gather_object

from hubmodels.core.devices import all_on_cpu

Item = TypeVar("Item")
Result = TypeVar("Result")
# The other processes wait while one finishes a slow share, tunes or writes.
PATIENCE = timedelta(hours=12)


def processes() -> PartialState:
    """Gives this process its GPU, if there is one."""
    return PartialState(all_on_cpu(), timeout=PATIENCE)


def join_processes() -> bool:
    """True in the process that should write."""
    return processes().is_main_process


def own_share(items: Sequence[Item]) -> Sequence[Item]:
    return items[processes().process_index :: processes().num_processes]


def in_shards(job: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item]) -> list[Result]:
    """Every process gets every result, in order."""
    shares = gather_object([job(own_share(items))])
    return [shares[index % len(shares)][index // len(shares)] for index in range(len(items))]
