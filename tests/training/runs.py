"""Starting a tiny training run, and reading what it wrote."""

import json

import torch
from safetensors.torch import load_file


def recipe_arguments(data, folder, out, *extra):
    common = ["--data", data, "--cache", folder / "cache", "--out", folder / out, "--tracker", "jsonl"]
    return list(map(str, [*common, *extra]))


def flat_weights(files):
    return torch.cat([weight.float().flatten() for file in files for _, weight in sorted(load_file(file).items())])


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def dev_losses(folder):
    return [line["dev_loss"] for line in lines(folder / "log.jsonl") if "dev_loss" in line]
