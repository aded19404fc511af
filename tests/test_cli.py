import io
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from hubmodels.cli import main

ROOT = Path(__file__).parents[1]


def run_python(*arguments, **environment):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, env=os.environ | environment)


def test_help_loads_no_torch():
    result = run_python("-X", "importtime", "-m", "hubmodels", "assess", "--help")
    assert "--text-column" in result.stdout
    assert "argparse" in result.stderr
    assert "torch" not in result.stderr


def test_assess(fake_models, tmp_path, capsys):
    (tmp_path / "ana.txt").write_text("My aunt has three rabbit.")
    (tmp_path / "class.csv").write_text("Name;Essay\nBo;\nCy;He like tennis.\n")
    for _ in range(2):  # The second run must not read the first one's results.
        assert main(["assess", str(tmp_path), "--out", str(tmp_path / "out"), "--only", "cefr,edits"]) == 0
    lines = [json.loads(line) for line in (tmp_path / "out/results.jsonl").read_text().splitlines()]
    assert [(line["id"], line["corrected"], bool(line["cefr"]), line["scores"]) for line in lines] == [
        ("ana", "My aunt has three rabbits.", True, None),
        ("Bo", "", False, None),
        ("Cy", "He likes tennis.", True, None),
    ]
    assert len((tmp_path / "out/gradebook.csv").read_text().splitlines()) == 4
    assert "3/3" in capsys.readouterr().err


def test_correct_gives_one_line_for_each_line(fake_models, monkeypatch, capsysbinary):
    text = "He like tennis.\r\n\n  \nThe café have three table.\n我喜欢。\nIt is fine."
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert main(["correct"]) == 0
    expected = "He likes tennis.\r\n\n  \nThe café has three tables.\n我喜欢。\nIt is fine."
    assert capsysbinary.readouterr().out.decode() == expected


@pytest.mark.parametrize(("name", "cause"), [("nowhere.txt", "does not exist"), ("results.jsonl", "would replace")])
def test_bad_input_touches_nothing(tmp_path, capsys, name, cause):
    (tmp_path / "results.jsonl").write_text('"mine"')
    assert main(["assess", str(tmp_path / name), "--out", str(tmp_path)]) == 1
    assert cause in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ['"mine"']


@pytest.mark.slow
def test_first_use_without_a_network_says_what_to_do(tmp_path):
    (tmp_path / "a.txt").write_text("He like tennis.")
    cache = {"HF_HOME": str(tmp_path / "cache"), "HF_HUB_CACHE": str(tmp_path / "cache/hub"), "HF_HUB_OFFLINE": "1"}
    result = run_python("-m", "hubmodels", "assess", str(tmp_path / "a.txt"), "--out", str(tmp_path), **cache)
    assert result.returncode == 1
    assert "hubmodels download" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.slow
def test_a_missing_file_is_reported_before_any_model_library_is_imported(tmp_path):
    program = "import sys; from hubmodels.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    result = run_python("-c", program, "assess", str(tmp_path / "missing.txt"), "--out", str(tmp_path / "out"))
    assert "missing.txt does not exist" in result.stderr
    assert {"torch", "spacy", "transformers"}.isdisjoint(result.stdout.split())


@pytest.mark.slow
def test_after_download_marking_opens_no_connection_and_imports_no_experiment(tmp_path, monkeypatch):
    monkeypatch.delenv("HF_HUB_DISABLE_TELEMETRY", raising=False)  # Gradio sets it, if another test has run the app.
    assert main(["download"]) == 0
    (tmp_path / "a.txt").write_text("He like tennis.")
    program = (
        "import os, sys; from hubmodels.cli import main;"
        "sys.addaudithook(lambda event, _: event in ('socket.connect', 'socket.getaddrinfo') and os._exit(9));"
        "status = main(sys.argv[1:]); print(*sys.modules); sys.exit(status)"
    )
    result = run_python("-c", program, "assess", str(tmp_path / "a.txt"), "--out", str(tmp_path), "--mode", "fluent")
    assert result.returncode == 0, result.stderr
    assert json.loads((tmp_path / "results.jsonl").read_text())["corrected"] == "He likes tennis."
    assert "hubmodels.models.scorer.predictor" in result.stdout.split()
    assert not [
        name for name in result.stdout.split() if name.startswith(("research", "hubmodels.models.scorer.variants"))
    ]


def test_requirements_agree_with_pyproject():
    listed = [line for line in (ROOT / "requirements.txt").read_text().splitlines() if not line.startswith("#")]
    assert listed == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]


def test_weights_stay_within_their_budget():
    sizes = [path.stat().st_size for path in (ROOT / "hubmodels/weights").rglob("*.safetensors")]
    assert sum(sizes) <= 90e6
    assert max(sizes) <= 45e6
