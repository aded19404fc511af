"""Time `hubmodels assess` from a cold start, and a second check once warm, beside another version."""

import os
import re
import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from accelerate import Accelerator

import hubmodels
from hubmodels.core.errors import HubmodelsError
from hubmodels.core.scales import EFFORTS
from hubmodels.metrics.figures import table
from hubmodels.training.data.corpora import load_ellipse

_ROOT = Path(__file__).parents[2]
_ESSAY_WORDS = 400
_SINGLE_ESSAYS = 3
_REPEATED_ESSAYS = 20
_PROMPT = "Should students have to learn at school, or is it better to learn from home?"
_CHECK_AGAIN = """
import sys, time, hubmodels
for text in sys.argv[1:]:
    hubmodels.assess(text)
    middle = text.index(" ", len(text) // 2)
    started = time.perf_counter()
    hubmodels.assess(text[:middle] + " really" + text[middle:])
    print(time.perf_counter() - started)
"""

# Version 0.1 draws the report as one of several panels.
_AT_THE_DESK = """
import time, hubmodels, hubmodels.ui.desk.routes
from hubmodels.ui.desk.access import Desk, Store
from hubmodels.ui.desk.calls import CALLS
hubmodels.assess("The app has loaded its models, and mark a essay.", only="edits")
desk = Desk(Store.open(), None, 0)
for name, *more in ["report"] if "report" in CALLS else ["panel", "report"], ["export"]:
    started = time.perf_counter()
    CALLS[name](desk, 1, *more)
    print(time.perf_counter() - started)
"""
_LONG_TEXT_WORDS = (2_500, 25_000)


class Run(NamedTuple):
    seconds: float
    gigabytes: float


def class_essays(options: Namespace, count: int) -> list[str]:
    corpus = load_ellipse(options.data)["train"]["text"]
    return sorted(corpus, key=lambda text: abs(len(text.split()) - _ESSAY_WORDS))[:count]


def _environment(checkout: Path, home: Path | None = None) -> dict[str, str]:
    """An installed package is compiled, so each checkout may keep its bytecode."""
    settings = {"PYTHONPATH": str(checkout.resolve()), "PYTHONDONTWRITEBYTECODE": ""}
    return os.environ | settings | ({"HUBMODELS_HOME": str(home)} if home else {})


def _assess(
    checkout: Path, texts: Sequence[str], corrector: Path, home: Path | None = None, effort: str = "quick"
) -> Run:
    """With a `home`, the class is kept there for the desk."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as said:
        for number, text in enumerate(texts):
            Path(scratch, f"{number}.txt").write_text(text, "utf-8")
        command = [sys.executable, "-m", "hubmodels", "assess", scratch, "--out", f"{scratch}/out", "--prompt", _PROMPT]
        command += ["--corrector-model", str(corrector.resolve())] if checkout == _ROOT else []
        command += ["--class", "Class", "--title", "Essay"] if home else []
        command += ["--effort", effort] if effort != "quick" else []
        started = time.perf_counter()
        with subprocess.Popen(command, cwd=checkout, env=_environment(checkout, home), stderr=said) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            said.seek(0)
            raise HubmodelsError(f"The run in {checkout} failed:\n{said.read().decode(errors='replace')[-2000:]}")
        return Run(time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9)


def _check_again(checkout: Path, texts: Sequence[str]) -> list[float]:
    command = [sys.executable, "-c", _CHECK_AGAIN, *texts]
    return list(map(float, subprocess.check_output(command, cwd=checkout, env=_environment(checkout)).split()))


def _at_the_desk(checkout: Path, home: Path) -> list[float]:
    said = subprocess.check_output([sys.executable, "-c", _AT_THE_DESK], cwd=checkout, env=_environment(checkout, home))
    return list(map(float, said.split()))


def _spread(values: Sequence[float], digits: int) -> str:
    return f"{median(values):.{digits}f}" + f" ({min(values):.{digits}f}–{max(values):.{digits}f})" * (len(values) > 1)


def marking(accelerator: Accelerator, options: Namespace) -> str:
    """The versions take turns, so that a machine whose speed drifts treats them alike."""
    texts = class_essays(options, options.essays)
    versions = ({"The other version": options.against} if options.against else {}) | {"**This one**": _ROOT}
    checkouts, singles = list(versions.values()), texts[:_SINGLE_ESSAYS]
    again = [_check_again(checkout, singles) for checkout in checkouts]  # It also fetches and converts the models.
    alone = [[_assess(checkout, [text], options.model).seconds for checkout in checkouts] for text in singles]
    whole = []
    at_desk = []
    for checkout in checkouts:
        with tempfile.TemporaryDirectory() as home:
            whole.append(_assess(checkout, texts, options.model, Path(home)))
            at_desk.append(_at_the_desk(checkout, Path(home)))
    measures = {
        f"{len(texts)} essays of {_ESSAY_WORDS} words, seconds": ([[run.seconds] for run in whole], 0),
        "Their peak memory, GB": ([[run.gigabytes] for run in whole], 2),
        "Drawing their report, seconds": ([[report] for report, _ in at_desk], 1),
        "Exporting them, seconds": ([[export] for _, export in at_desk], 1),
        "One essay, seconds": (list(map(list, zip(*alone, strict=True))), 1),
        "Checking it again after one sentence changes, once warm, seconds": (again, 2),
    }
    rows = [
        [name, *(_spread(values, digits) for values in found), f"{median(found[0]) / median(found[-1]):.1f}×"]
        for name, (found, digits) in measures.items()
    ]
    return table([f"Median (range) of {len(singles)} for one essay", *versions, "Gain"], rows)


def growth(accelerator: Accelerator, options: Namespace) -> str:
    """Shortened essays show what marking leaves behind, and repeated ones, which are marked once, what results take."""
    count = 10 * options.essays
    whole = class_essays(options, count)
    shortened = [" ".join(text.split(" ")[: options.large_words]) for text in whole]
    repeated = [whole[number % _REPEATED_ESSAYS] for number in range(count)]
    rows = []
    for texts in (shortened[: options.essays], shortened, repeated):
        seconds, gigabytes = _assess(_ROOT, texts, options.model)
        words = round(fmean(len(text.split()) for text in texts))
        rows.append([f"{len(texts):,}", f"{len(set(texts)):,}", words, round(seconds), f"{gigabytes:.2f}"])
    return table(["Essays", "Different texts", "Words each", "Seconds, from a cold start", "Peak memory, GB"], rows)


def long_text(accelerator: Accelerator, options: Namespace) -> str:
    words = re.findall("[a-z]+", " ".join(class_essays(options, 100)).lower())
    hubmodels.assess(" ".join(words[-_ESSAY_WORDS:]), only="cefr")
    rows = []
    for count in _LONG_TEXT_WORDS:
        started, cpu_started = time.perf_counter(), time.process_time()
        hubmodels.assess(" ".join(words[:count]), only="cefr")
        rows.append([f"{count:,}", f"{time.perf_counter() - started:.1f}", f"{time.process_time() - cpu_started:.1f}"])
    return table(["The level of this many unpunctuated words", "Seconds", "Core-seconds"], rows)


def efforts(accelerator: Accelerator, options: Namespace) -> str:
    texts = class_essays(options, options.essays)
    _assess(_ROOT, ["The models is converted first."], options.model, effort="careful")
    runs = {effort: _assess(_ROOT, texts, options.model, effort=effort) for effort in EFFORTS}
    rows = [[effort, round(run.seconds), f"{run.gigabytes:.1f}"] for effort, run in runs.items()]
    return table(
        [f"{len(texts)} essays of {_ESSAY_WORDS} words", "Seconds, from a cold start", "Peak memory, GB"], rows
    )
