"""start.py and the double-click file, on made-up computers and with an installer that only pretends."""

import os
import shutil
import struct
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import start

ROOT = Path(__file__).parents[1]


def version_library(runtime):
    """Windows's version.dll, which answers with a VS_VERSIONINFO as Microsoft documents it."""
    resource = b""
    if runtime:
        fixed = struct.pack("<4I", 0xFEEF04BD, 0x10000, runtime[0] << 16 | runtime[1], 33810 << 16).ljust(52, b"\0")
        resource = struct.pack("<3H", 92, 52, 0) + "VS_VERSION_INFO\0\0".encode("utf-16-le") + fixed

    def fill(name, handle, size, buffer):
        buffer.raw = resource
        return 1

    return SimpleNamespace(GetFileVersionInfoSizeW=lambda name, handle: len(resource), GetFileVersionInfoW=fill)


@pytest.fixture
def computer(monkeypatch):
    def make(system="Linux", machine="x86_64", python=(3, 12), macos="15.1", libc=("glibc", "2.36"), runtime=(14, 40)):
        answers = {"system": system, "machine": machine, "mac_ver": (macos,), "libc_ver": libc}
        fake = SimpleNamespace(**{name: lambda answer=answer: answer for name, answer in answers.items()})
        monkeypatch.setattr(start, "platform", fake)
        monkeypatch.setattr(start, "sysconfig", SimpleNamespace(get_platform=lambda: f"win-{machine}"))
        monkeypatch.setattr(start, "sys", SimpleNamespace(version_info=python, exit=sys.exit, stderr=sys.stderr))
        monkeypatch.setattr(start.ctypes, "WinDLL", lambda name: version_library(runtime), raising=False)

    return make


@pytest.mark.parametrize(
    "answers",
    [
        {},
        {"machine": "aarch64", "python": (3, 14)},
        {"system": "Darwin", "machine": "arm64", "macos": "14"},
        {"system": "Windows", "machine": "amd64", "python": (3, 11)},
    ],
    ids=str,
)
def test_a_supported_computer(answers, computer):
    computer(**answers)
    assert start.obstacle() is None


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"python": (3, 15)}, "Python 3.11 to 3.14, and this is 3.15"),
        ({"python": (3, 9)}, "this is 3.9"),
        ({"system": "Darwin"}, "Intel Macs"),
        ({"system": "Darwin", "machine": "arm64", "macos": "13.6.1"}, "macOS 14 or later"),
        ({"system": "Windows", "machine": "win32"}, "Windows on win32"),
        ({"system": "Windows", "machine": "amd64", "runtime": None}, "Visual C"),
        ({"system": "Windows", "machine": "amd64", "runtime": (14, 29)}, "version 14.40 or later"),
        ({"libc": ("glibc", "2.17")}, "glibc 2.34"),
        ({"libc": ("musl", "1.2")}, "glibc 2.34"),
    ],
)
def test_an_unsupported_computer_is_told_why_and_nothing_is_made(answers, cause, computer, tmp_path):
    computer(**answers)
    with pytest.raises(SystemExit, match=cause):
        start.install(tmp_path / ".venv", "")
    assert not list(tmp_path.iterdir())


def test_a_long_folder_on_windows_gets_a_short_environment(computer, monkeypatch):
    monkeypatch.setattr(start, "ROOT", Path("/Users/a.teacher/OneDrive - A School/Downloads/hubmodels-main/hubmodels"))
    monkeypatch.setattr(Path, "home", lambda: Path("/Users/a.teacher"))
    computer()
    assert start.environment_folder() == start.ROOT / ".venv"
    computer("Windows")
    assert len(str(start.environment_folder())) <= start.LONGEST_WINDOWS_FOLDER


@pytest.fixture
def pip(monkeypatch, computer):
    """The environment is real. An installation only leaves the file `torch` in it, and then ends as it is told to."""
    state, real = SimpleNamespace(outcome=lambda environment: True, calls=0), start._succeeds

    def succeeds(environment, *arguments, quietly=False):
        if "install" in arguments:
            state.calls += 1
            return state.outcome(environment) and not (environment / "torch").touch()
        if "-I" in arguments:
            return (environment / "torch").exists()
        return "pip" in arguments or real(environment, *arguments, quietly=quietly)

    computer()
    monkeypatch.setattr(start, "_succeeds", succeeds)
    return state


def interrupt(environment):
    raise KeyboardInterrupt


@pytest.mark.parametrize("outcome", [lambda environment: False, interrupt], ids=["failed", "interrupted"])
def test_a_broken_environment_is_not_kept(outcome, pip, tmp_path):
    pip.outcome = outcome
    with pytest.raises((SystemExit, KeyboardInterrupt)):
        start.install(tmp_path / ".venv", "")
    assert not (tmp_path / ".venv").exists()


def test_it_installs_once_and_again_after_a_kill_or_when_its_python_has_gone(pip, tmp_path):
    folder = tmp_path / ".venv"
    folder.mkdir()
    (folder / "unfinished").touch()
    (folder / "half").touch()
    for _ in range(2):
        start.install(folder, "")
    assert (pip.calls, (folder / "half").exists()) == (2, False)
    start._python(folder).unlink()
    start.install(folder, "")
    assert (pip.calls, start._has_python(folder)) == (4, True)


def test_a_failed_update_keeps_an_environment_only_if_it_still_works(pip, tmp_path):
    start.install(folder := tmp_path / ".venv", "")
    for outcome, is_kept in ((lambda _: False, True), (lambda _: (folder / "torch").unlink(), False)):
        pip.outcome = outcome
        with pytest.raises(SystemExit, match="installation failed"):
            start.install(folder, "[dev]")
        assert folder.exists() == is_kept


def test_the_users_own_environment_is_not_removed(pip, tmp_path):
    start.venv.create(tmp_path, symlinks=os.name != "nt")
    pip.outcome = lambda environment: False
    with pytest.raises(SystemExit):
        start.install(tmp_path, "")
    assert start._has_python(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="it is a shell script")
def test_the_mac_file_runs_start_py_in_its_own_folder_with_the_systems_certificates(tmp_path):
    (folder := tmp_path / "My Downloads/.uv").mkdir(parents=True)
    (folder / "uv").write_text('#!/bin/sh\necho "$UV_SYSTEM_CERTS $PWD $*"')
    (folder / "uv").chmod(0o755)
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))  # Nothing else is on the path, so nothing is fetched.
    file = shutil.copy(ROOT / "Start on Mac.command", folder.parent)
    said = subprocess.run([file], capture_output=True, text=True, env={"PATH": str(tmp_path)}, check=True).stdout
    assert said.startswith(f"1 {folder.parent} run ")
    assert said.endswith(" start.py open\n")


def test_the_windows_file_trusts_the_systems_certificates_before_it_runs_uv():
    before_uv = (ROOT / "Start on Windows.bat").read_text().partition("uv run")[0]
    assert 'set "UV_SYSTEM_CERTS=1"' in before_uv.splitlines()
