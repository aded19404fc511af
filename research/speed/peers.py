"""Correction's speed and quality beside Harper's, a checker that works by rules."""

import json
import subprocess
import time
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

import torch
from accelerate import Accelerator

from hubmodels.core.errors import InputError
from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.metrics.errant_score import errant_counts
from hubmodels.metrics.figures import percent, table
from hubmodels.metrics.m2 import summary
from hubmodels.text.edits import Edit
from hubmodels.training.data.correction_sets import load_held_out

_WARM_UP = "She like it becouse it is a apple."
# Takes each finding's first suggestion. Its spans count code points, as Python does.
_HARPER = """
import { readFileSync } from "node:fs";
import { Dialect, LocalLinter, SuggestionKind } from "harper.js";
import { binaryInlined } from "harper.js/binaryInlined";

const [warmUp, ...texts] = JSON.parse(readFileSync(0, "utf8"));
const linter = new LocalLinter({ binary: binaryInlined, dialect: Dialect.British });
await linter.lint(warmUp);
const started = performance.now();
const edits = [];
for (const text of texts) {
  const lints = (await linter.lint(text, { language: "plaintext" })).filter((lint) => lint.suggestion_count());
  edits.push(lints.map((lint) => {
    const [first] = lint.suggestions();
    const { start, end } = lint.span();
    return [first.kind() === SuggestionKind.InsertAfter ? end : start, end, first.get_replacement_text()];
  }));
}
console.log(JSON.stringify([(performance.now() - started) / 1000, edits]));
"""
Timed = tuple[float, list[list[Edit]]]


def _harper(folder: Path, texts: Sequence[str]) -> Timed:
    command = ["node", "--input-type=module", "--eval", _HARPER]
    seconds, found = json.loads(
        subprocess.check_output(command, cwd=folder, input=json.dumps([_WARM_UP, *texts]).encode())
    )
    corrections = []
    for spans in found:
        edits: list[Edit] = []
        for start, end, replacement in sorted(spans):
            if not edits or edits[-1].end <= start:
                edits.append(Edit(start, end, replacement))
        corrections.append(edits)
    return seconds, corrections


def _ours(model: Path, texts: Sequence[str]) -> Timed:
    predictor = CorrectorPredictor([model], torch.device("cpu"))
    predictor.predict([_WARM_UP])
    started = time.process_time()
    found = predictor.predict(texts)
    return time.process_time() - started, [one.edits for one in found]


def peers(accelerator: Accelerator, options: Namespace) -> str:
    if not options.harper:
        raise InputError("Run `npm install --prefix FOLDER harper.js`, and give that folder as --harper.")
    dev = load_held_out(options.data, "dev").sample(options.sentences)
    version = json.loads((options.harper / "node_modules/harper.js/package.json").read_bytes())["version"]
    systems = {
        f"Harper {version}": _harper(options.harper, dev.texts),
        "**hubmodels**": _ours(options.model, dev.texts),
    }
    rows = []
    for name, (seconds, edits) in systems.items():
        counts = errant_counts(dev.tokenised(edits), dev.annotations)[0]
        scores = [percent(lambda c, key=key: summary(c)[key], counts) for key in ("precision", "recall", "f_score")]
        rows.append([name, f"{len(edits) / seconds:.1f}", *scores])
    header = [f"{len(dev.texts)} dev sentences of Write & Improve", "Sentences a core-second"]
    return table([*header, "Precision", "Recall", "F0.5"], rows)
