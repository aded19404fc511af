"""Edited English, for language models."""

from pathlib import Path

from hubmodels.text.sentences import sentence_spans
from hubmodels.training.data.corpora import find_files
from hubmodels.training.data.split import assign_part


def load_native(data: Path) -> dict[str, list[str]]:
    """The sentences of Tatoeba and OpenStax, as train and dev. A paragraph stays on one side."""
    parts: dict[str, list[str]] = {"train": [], "dev": []}
    for path in find_files(data / "native/tatoeba", "english.txt") + find_files(data / "native/openstax", "*.txt"):
        for line in path.read_text("utf-8").splitlines():
            part = "dev" if assign_part(f"native:{line}") == "dev" else "train"
            parts[part] += [line[start:end] for start, end in sentence_spans(line)]
    return parts
