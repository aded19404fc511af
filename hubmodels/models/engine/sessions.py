"""Converted networks: found in the cache, or converted into it, and opened to run on one core each."""

import hashlib
import inspect
import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import onnxruntime
import torch
from filelock import FileLock

from hubmodels.core.activity import activity
from hubmodels.core.downloads import cache_folder
from hubmodels.models.engine.workers import opener

if TYPE_CHECKING:
    from hubmodels.models.engine.graph import Graph

# Takes a model, and a function from a name to a new graph. It saves one graph or several.
Conversion = Callable[[Any, Callable[[str], "Graph"]], None]
_SHARED_CODE = ("graph", "layers", "packing", "sample")
_FINISHED = "finished"
_CACHE_BYTES = 4e9
_MOST_READ_BYTES = 50e6


class Sessions:
    """A folder's graphs, by name. They are opened in the background, which takes up to a second and frees Python."""

    def __init__(self, folder: Path) -> None:
        self._opening = {path.stem: opener().submit(_open, path) for path in sorted(folder.glob("*.onnx"))}

    def __getitem__(self, name: str) -> onnxruntime.InferenceSession:
        return self._opening[name].result()

    def wait(self) -> Self:
        wait(self._opening.values())
        return self


def uses_engine(device: torch.device) -> bool:
    return device.type == "cpu" and os.environ.get("HUBMODELS_ENGINE") != "torch"


def converted(
    conversion: Conversion, load: Callable[[], Any], sources: Sequence[str | Path] = (), in_int8: bool = True
) -> Sessions:
    """`conversion` of the model that `load` returns. It is cached if there are `sources`.

    They are the folders and the settings that decide the model, and a change in any of them converts it again.
    """
    root = cache_folder() / "engine"
    if not (sources and in_int8 and _is_writable(root)):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            _convert(conversion, load(), Path(scratch), in_int8)
            return Sessions(Path(scratch)).wait()
    folder = root / _fingerprint(conversion, sources)
    if not _is_whole(folder):
        with FileLock(root / "lock"):
            if not _is_whole(folder):  # Or another process was converting it.
                shutil.rmtree(folder, ignore_errors=True)
                _make_room(root)
                folder.mkdir()
                with activity("Adapting a model to this computer, which is needed only once"):
                    _convert(conversion, load(), folder, in_int8)
                (folder / _FINISHED).write_text(_contents(folder))
    return Sessions(folder)


def _is_whole(folder: Path) -> bool:
    """It also notes that the folder is in use."""
    try:
        os.utime(folder / _FINISHED)
        return (folder / _FINISHED).read_bytes() == _contents(folder).encode()
    except OSError:
        return False


def _contents(folder: Path) -> str:
    """Each graph's digest, and the size of its weights."""
    graphs = [hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(folder.glob("*.onnx"))]
    return ascii([graphs, [path.stat().st_size for path in sorted(folder.glob("*.weights"))]])


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "lock").touch()
    except OSError:
        return False
    return True


def _convert(conversion: Conversion, model: Any, folder: Path, in_int8: bool) -> None:
    from hubmodels.models.engine.graph import Graph  # onnx is slow to import, and only converting needs it.

    conversion(model, lambda name: Graph(folder / f"{name}.onnx", in_int8))


def _open(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # It would plan, and keep, a block for every length of text.
    options.enable_cpu_mem_arena = False  # Each network would keep, and double, the most that it ever needed.
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


def _fingerprint(conversion: Conversion, sources: Sequence[str | Path]) -> str:
    code = [Path(inspect.getfile(conversion)), *(Path(__file__).with_name(f"{n}.py") for n in _SHARED_CODE)]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in code))
    for source in sources:
        files = sorted(source.rglob("*.safetensors")) if isinstance(source, Path) else []
        digest.update(ascii(list(map(_stamp, files)) or source).encode())
    return digest.hexdigest()[:16]


def _stamp(file: Path) -> object:
    """An adapter is known by its content, so that moving or reinstalling it converts nothing. A base is too large."""
    status = file.stat()
    if status.st_size <= _MOST_READ_BYTES:
        return hashlib.sha256(file.read_bytes()).hexdigest()
    return str(file.resolve()), status.st_size, status.st_mtime_ns


def _make_room(root: Path) -> None:
    """Drop what was used longest ago, and what was never finished."""
    markers = sorted(root.glob(f"*/{_FINISHED}"), key=lambda path: -path.stat().st_mtime)
    total = 0
    kept = set()
    for marker in markers:
        total += sum(file.stat().st_size for file in marker.parent.iterdir())
        if total <= _CACHE_BYTES:
            kept.add(marker.parent)
    for folder in {path for path in root.iterdir() if path.is_dir()} - kept:
        (folder / _FINISHED).unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
