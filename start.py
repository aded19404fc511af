"""Install hubmodels on first use, then run it.

python start.py app      any hubmodels command
python start.py open     start the app, open it in the browser, and download the models
python start.py test     the tests
python start.py setup    only install, with the development tools
"""

# An old Python must get as far as being told that it is too old.
from __future__ import annotations

import ctypes
import hashlib
import os
import platform
import shutil
import struct
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
LOCK = "requirements.lock"
CPU_INDEX = "https://download.pytorch.org/whl/cpu"
# What the locked packages have wheels for.
PYTHONS = ((3, 11), (3, 14))
MACHINES = {"Windows": ("amd64",), "Darwin": ("arm64",), "Linux": ("x86_64", "aarch64")}
OLDEST_MACOS = (14,)
OLDEST_GLIBC = (2, 34)
# ONNX Runtime loads with an older one, and then crashes.
OLDEST_VISUAL_CPP = (14, 40)
# Windows allows 259 characters, and PyTorch's longest path takes 186 inside an environment.
LONGEST_WINDOWS_FOLDER = 70


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".") if part.isdigit())


def _visual_cpp_version() -> tuple[int, ...]:
    """That of the runtime which Windows would load; empty if there is none."""
    library = ctypes.WinDLL("version")  # type: ignore[attr-defined]
    size = library.GetFileVersionInfoSizeW("msvcp140.dll", None)
    resource = ctypes.create_string_buffer(size)
    if not size or not library.GetFileVersionInfoW("msvcp140.dll", 0, size, resource):
        return ()
    # VS_FIXEDFILEINFO begins with its signature, its own version, and then the file's.
    start = resource.raw.index(struct.pack("<I", 0xFEEF04BD))
    minor, major = struct.unpack_from("<HH", resource.raw, start + 8)
    return major, minor


def obstacle() -> str | None:
    """Why PyTorch cannot be installed or run here, if it cannot."""
    system = platform.system()
    # On Windows this is Python's own kind: an x64 one runs on an ARM computer too.
    machine = sysconfig.get_platform().rpartition("-")[2] if system == "Windows" else platform.machine()
    if system == "Darwin" and machine not in MACHINES[system]:
        return "PyTorch is no longer made for Intel Macs. If this Mac has Apple silicon, use a Python built for it."
    if machine not in MACHINES.get(system, ()):
        return f"PyTorch is not made for {system} on {machine}. See docs/installing.md for the computers that work."
    if system == "Darwin" and _numbers(platform.mac_ver()[0]) < OLDEST_MACOS:
        return f"PyTorch needs macOS {OLDEST_MACOS[0]} or later, and this is {platform.mac_ver()[0]}."
    if system == "Linux" and (platform.libc_ver()[0] != "glibc" or _numbers(platform.libc_ver()[1]) < OLDEST_GLIBC):
        return "hubmodels needs a Linux with glibc {}.{} or later.".format(*OLDEST_GLIBC)
    if not PYTHONS[0] <= sys.version_info[:2] <= PYTHONS[1]:
        return (
            "It needs Python {}.{} to {}.{}, and this is {}.{}. ".format(*PYTHONS[0], *PYTHONS[1], *sys.version_info)
            + "The double-click files fetch a suitable one; see docs/installing.md."
        )
    if system == "Windows" and _visual_cpp_version() < OLDEST_VISUAL_CPP:
        return (
            "It needs Microsoft's Visual C++ runtime, version {}.{} or later. ".format(*OLDEST_VISUAL_CPP)
            + "Install https://aka.ms/vs/17/release/vc_redist.x64.exe"
        )
    return None


def environment_folder() -> Path:
    folder = ROOT / ".venv"
    if platform.system() == "Windows" and len(str(folder)) > LONGEST_WINDOWS_FOLDER:
        return Path.home() / ".hubmodels-venv" / hashlib.sha256(os.fsencode(ROOT)).hexdigest()[:6]
    return folder


def _python(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def _succeeds(environment: Path, *arguments: str, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    command = [str(_python(environment)), *arguments]
    try:
        return not subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, cwd=ROOT)
    except OSError:
        return False


def _works(environment: Path, quietly: bool = False) -> bool:
    return _succeeds(environment, "-I", "-c", "import torch, onnxruntime, spacy, hubmodels", quietly=quietly)


def _has_python(environment: Path) -> bool:
    """False too if the Python that it was made from has been removed, or is one that does not suit."""
    check = "import sys; sys.exit(not {} <= sys.version_info[:2] <= {})".format(*PYTHONS)
    return _succeeds(environment, "-c", check, quietly=True)


def _fill(environment: Path, extras: str) -> bool:
    # On Linux, PyPI's torch brings several gigabytes of CUDA with it.
    is_cpu_only = platform.system() == "Linux" and not shutil.which("nvidia-smi")
    if not _succeeds(environment, "-m", "pip", "--version", quietly=True):
        _succeeds(environment, "-m", "ensurepip")
    # pip fetches uv and that build, since it goes on to PyPI if a proxy blocks PyTorch's own index, and uv stops.
    cpu_torch = ["torch", "--extra-index-url", CPU_INDEX, "--retries", "1"] if is_cpu_only else []
    uv = ["-m", "uv", "pip", "install", "--python", str(_python(environment)), "--compile-bytecode", "--system-certs"]
    steps = [
        ["-m", "pip", "install", "--constraint", LOCK, "uv", *cpu_torch],
        [*uv, "--constraint", LOCK, "--editable", f".{extras}"],
    ]
    return all(_succeeds(environment, *step) for step in steps) and _works(environment)


def install(environment: Path, extras: str) -> None:
    """Do nothing if these requirements have been installed already.

    An environment of our making is removed if a failure leaves it broken. One that the user made is left to them.
    """
    stamp = environment / f"installed{extras}"
    unfinished = environment / "unfinished"
    wanted = b"\n".join([os.fsencode(ROOT), *((ROOT / name).read_bytes() for name in ("pyproject.toml", LOCK))])
    if stamp.exists() and stamp.read_bytes() == wanted and _has_python(environment):
        return
    if reason := obstacle():
        sys.exit(f"hubmodels cannot be installed here. {reason}")
    if unfinished.exists() or not _has_python(environment):
        venv.create(environment, clear=True, symlinks=os.name != "nt")
        unfinished.touch()  # Tells the next run if this one is killed.
    is_filled = False
    try:
        is_filled = _fill(environment, extras)
    finally:
        is_ours = unfinished.exists() or any(environment.glob("installed*"))
        if is_ours and not is_filled and not _works(environment, quietly=True):
            shutil.rmtree(environment, ignore_errors=True)
    if not is_filled:
        sys.exit("The installation failed, for the cause given above. The same command will try again.")
    unfinished.unlink(missing_ok=True)
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    environment = environment_folder()
    install(environment, "[dev]" if command in ("setup", "test") else "")
    python = str(_python(environment))
    if command == "test":
        return subprocess.call([python, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if command == "open":
        arguments = ["app", "--open", *arguments[1:]]
    return 0 if command == "setup" else subprocess.call([python, "-m", "hubmodels", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
