"""Bootstrap intervals, Markdown tables, and their place in a page."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest

from hubmodels.core.errors import InputError

_RESAMPLES = 1000


def interval(statistic: Callable[..., float], *columns: ArrayLike) -> tuple[float, float, float]:
    """The statistic, and the ends of its 95% bootstrap interval over the rows of `columns`."""
    arrays, rng = [np.asarray(column) for column in columns], np.random.default_rng(0)
    draws = rng.integers(len(arrays[0]), size=(_RESAMPLES, len(arrays[0])))
    low, high = np.nanpercentile([statistic(*(array[rows] for array in arrays)) for rows in draws], [2.5, 97.5])
    return float(statistic(*arrays)), low, high


def with_interval(found: Sequence[float], digits: int = 3) -> str:
    value, low, high = (f"{number:z.{digits}f}".replace("-", "−") for number in found)
    return f"{value} ({low}{' to ' if '−' in low else '–'}{high})"


def estimate(statistic: Callable[..., float], *columns: ArrayLike, digits: int = 3, scale: float = 1.0) -> str:
    return with_interval([scale * number for number in interval(statistic, *columns)], digits)


def percent(statistic: Callable[..., float], *columns: ArrayLike) -> str:
    return estimate(statistic, *columns, digits=1, scale=100)


def share(outcomes: ArrayLike) -> str:
    return percent(np.mean, outcomes)


def counted_share(count: int, total: int, digits: int) -> str:
    """With Wilson's interval, which a bootstrap cannot give for a count of none or of all."""
    ends = binomtest(count, total).proportion_ci(method="wilson")
    return with_interval([100 * part for part in (count / total, *ends)], digits)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in (header, ["---"] * len(header), *rows))


def _section(page: Path, name: str) -> re.Match[str]:
    """What stands between `<!-- name -->` and `<!-- /name -->`."""
    found = re.search(f"(?<=<!-- {name} -->\n).*?(?=<!-- /{name} -->)", page.read_text("utf-8"), re.DOTALL)
    if not found:
        raise InputError(f"{page} has no <!-- {name} --> section.")
    return found


def read_section(page: Path, name: str) -> list[str]:
    return _section(page, name)[0].splitlines()


def write_section(page: Path, name: str, figures: str) -> None:
    old = _section(page, name)
    page.write_text(f"{old.string[: old.start()]}{figures}\n{old.string[old.end() :]}", "utf-8")
