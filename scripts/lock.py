"""Writes requirements.lock from pyproject.toml, or checks that it has wheels for every supported computer."""

import os
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LOCK = "requirements.lock"
PLATFORMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-manylinux_2_34", "aarch64-manylinux_2_34")
# The double-click files' Python.
PYTHON = "3.12"


def _resolve(*options: str) -> int:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet", *options]
    return subprocess.call(command, cwd=ROOT, env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"})


def check(pythons: list[str]) -> int:
    """Teachers have no compiler, so only wheels count."""
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        for python in pythons:
            for platform in PLATFORMS:
                computer = ["--python-platform", platform, "--python-version", python, "--only-binary", ":all:"]
                status = _resolve("--constraints", LOCK, *computer, "--output-file", f"{scratch}/{python}{platform}")
                print(f"Python {python} on {platform}: {'FAILED' if status else 'resolved'}", flush=True)
                failures += bool(status)
    return failures


def write(upgrades: list[str]) -> int:
    """Versions that are locked already stay, unless they are among the `upgrades`."""
    options = ["--extra", "dev", "--universal", "--python-version", "3.11", "--no-annotate", "--output-file", LOCK]
    options += ["--custom-compile-command", "python scripts/lock.py"]
    return _resolve(*options, *(f"--upgrade-package={name}" for name in upgrades))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--check", nargs="*", metavar="PYTHON", help=f"these versions of Python; default: {PYTHON}")
    parser.add_argument("--upgrade", nargs="+", default=[], metavar="PACKAGE")
    options = parser.parse_args()
    sys.exit(write(options.upgrade) if options.check is None else check(options.check or [PYTHON]))
