"""Set up .venv on first use, then run hubmodels in it.

python start.py app      any hubmodels command
python start.py test     the tests
python start.py setup    only install, with the development tools
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TORCH = "torch==2.13.0"
CPU_INDEX = "https://download.pytorch.org/whl/cpu"


def install(extras: str) -> None:
    """Do nothing if this pyproject.toml has been installed already."""
    stamp, wanted = ENVIRONMENT / f"installed{extras}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    # On Linux, PyPI's torch brings several gigabytes of CUDA with it.
    is_cpu_only = sys.platform == "linux" and not shutil.which("nvidia-smi")
    for arguments in (
        [TORCH, *(["--extra-index-url", CPU_INDEX, "--retries", "1"] if is_cpu_only else [])],
        ["--editable", f"{ROOT}{extras}"],
    ):
        if subprocess.call([PYTHON, "-m", "pip", "install", *arguments], stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("The installation failed; pip gives the cause above. It needs the internet.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("hubmodels needs Python 3.11 or later.")
    command = arguments[0] if arguments else ""
    install("[dev]" if command in ("setup", "test") else "")
    if command == "test":
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    return 0 if command == "setup" else subprocess.call([PYTHON, "-m", "hubmodels", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
