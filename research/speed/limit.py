"""How far marking is from the time that its int8 products alone would take."""

import math
import time
from argparse import Namespace
from collections import defaultdict
from pathlib import Path
from typing import Any
from unittest.mock import patch

import onnx
from accelerate import Accelerator
from onnxruntime import InferenceSession

import hubmodels
from hubmodels.metrics.figures import table
from research.speed.marking import class_essays
from research.speed.products import best_rate

_ESSAYS = 6
_NETWORKS = {"encoder": "Essay encoder", "tagger": "Tagger, with reading back", "read": "T5", "write": "T5"}


def _int8_weights(graph: str) -> int:
    constants = onnx.load(graph, load_external_data=False).graph.initializer
    return sum(math.prod(constant.dims) for constant in constants if constant.data_type == onnx.TensorProto.INT8)


def limit(accelerator: Accelerator, options: Namespace) -> str:
    first, *texts = class_essays(options, _ESSAYS + 1)
    hubmodels.assess(first)
    runs = []
    run = InferenceSession.run
    run_bound = InferenceSession.run_with_iobinding

    def timed(session: Any, outputs: Any, inputs: Any) -> Any:
        started = time.thread_time()
        found = run(session, outputs, inputs)
        runs.append((session._model_path, len(inputs["ids"]), time.thread_time() - started))
        return found

    def timed_bound(session: Any, binding: Any) -> None:
        started = time.thread_time()
        run_bound(session, binding)
        runs.append((session._model_path, binding.get_outputs()[0].shape()[0], time.thread_time() - started))

    with patch.multiple(InferenceSession, run=timed, run_with_iobinding=timed_bound):
        started = time.process_time()
        hubmodels.assess(texts)
        total = time.process_time() - started
    rate = best_rate()
    weights = {graph: _int8_weights(graph) for graph in {graph for graph, _, _ in runs}}
    spent: dict[str, float] = defaultdict(float)
    least: dict[str, float] = defaultdict(float)
    for graph, tokens, seconds in runs:
        spent[_NETWORKS[Path(graph).stem]] += seconds
        least[_NETWORKS[Path(graph).stem]] += 2 * weights[graph] * tokens / rate
    parts = {name: (spent[name], least[name]) for name in spent}
    parts["Parsing, rules and the rest"] = total - sum(spent.values()), 0
    parts["**All**"] = total, sum(least.values())
    rows = [[name, *(f"{seconds / _ESSAYS:.1f}" for seconds in pair)] for name, pair in parts.items()]
    return table(
        ["Core-seconds for one essay", "Taken", f"Its int8 products, at {rate / 1e9:.0f} billion a second"], rows
    )
