"""The exported folders, with and without the package, and the snippets in their cards."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import torch
from datasets import Dataset
from huggingface_hub import ModelCard
from safetensors.torch import load_file, save_file
from spacy.tokens import DocBin
from transformers import AutoModel, AutoProcessor, pipeline
from transformers.pipelines.pt_utils import KeyDataset

import hubmodels
from hubmodels.cli import main
from hubmodels.core.registry import KINDS
from hubmodels.models import BUNDLED

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
TEXTS = ["My sister want a dog.", "", "Althogh it was raining heavily, we decided to walk to the station."]
INPUTS = {"word_repair": TEXTS[2], "dictionary": [("qhari", "runa"), ("wasi", "urqu")]}
FIELDS = {"scorer": "scores", "vocabulary": "scores", "dictionary": "scores", "tagger": "word_logits"}
ALONE = """
import sys
sys.modules["hubmodels"] = sys.modules["spacy"] = sys.modules["peft"] = None
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer

found = {}
for name, field in (argument.split("=") for argument in sys.argv[2:]):
    model = AutoModel.from_pretrained(f"{sys.argv[1]}/{name}", trust_remote_code=True)
    with torch.no_grad():
        found[name] = model(**load_file(name))[field].contiguous()
folder = f"{sys.argv[1]}/corrector"
model = AutoModelForSeq2SeqLM.from_pretrained(folder, trust_remote_code=True)
ids = model.generate(load_file("corrector")["input_ids"][:1], max_new_tokens=20)
print(AutoTokenizer.from_pretrained(folder, trust_remote_code=True).decode(ids[0], skip_special_tokens=True))
save_file(found, "outputs")
"""


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    assert main(["export", "--out", str(folder)]) == 0
    yield folder
    shutil.rmtree(folder)


@torch.no_grad()
def test_each_folder_gives_the_same_outputs_offline_and_without_the_package(exported, tmp_path):
    expected, fields = {}, dict.fromkeys(KINDS, "logits") | FIELDS
    for name, field in fields.items():
        inputs = dict(AutoProcessor.from_pretrained(BUNDLED / name)(INPUTS.get(name, TEXTS[::2])))
        inputs |= {"decoder_input_ids": torch.zeros(2, 1, dtype=torch.long)} if name == "corrector" else {}
        save_file({key: tensor.contiguous() for key, tensor in inputs.items()}, tmp_path / name)
        expected[name] = AutoModel.from_pretrained(BUNDLED / name)(**inputs)[field]
        assert {path.suffix for path in (exported / name).iterdir()} == {".json", ".md", ".py", ".safetensors"}
    empty = {"HF_HOME": str(tmp_path / "hf"), "HF_HUB_CACHE": str(tmp_path / "hf/hub"), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-c", ALONE, exported, *map("=".join, fields.items())]
    result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, env=os.environ | empty)
    assert result.stdout.strip() == "My sister wants a dog.", result.stderr
    # The encoder may run in bfloat16.
    torch.testing.assert_close(load_file(tmp_path / "outputs"), expected, atol=0.02, rtol=1e-3)


def test_an_export_replaces_nothing(exported, capsys):
    assert main(["export", "--out", str(exported)]) == 1
    assert "would replace" in capsys.readouterr().err


def test_the_pipelines_run_over_a_dataset_and_agree_with_assess(exported, monkeypatch):
    texts, records = Dataset.from_dict({"text": TEXTS}), hubmodels.assess(TEXTS)
    found = {
        name: list(pipeline(kind.task, str(exported / name))(KeyDataset(texts, "text"), batch_size=2))
        for name, kind in KINDS.items()
        if name != "dictionary"
    }
    assert [row["level"] for row in found["cefr"]] == [record.cefr and record.cefr.level for record in records]
    monkeypatch.setenv("HUBMODELS_ENGINE", "torch")  # An exported head is never run in int8.
    (exact,) = hubmodels.assess(TEXTS[2], only="scores")
    assert found["scorer"][2]["scores"]["grammar"]["value"] == pytest.approx(exact.scores["grammar"].value, abs=0.02)
    assert [row["corrected"] or "" for row in found["corrector"]] == [record.corrected for record in records]
    assert found["word_repair"][2]["repaired"] == TEXTS[2].replace("Althogh", "Although")
    assert 1 <= found["vocabulary"][0]["score"] < found["vocabulary"][2]["score"] <= 5
    assert {rows[1]["warnings"][0] for rows in found.values()} == {"The text is empty."}

    pairs = Dataset.from_dict({"word1": ["wasi", "wasii"], "word2": ["wasi", "urqu"]})
    same, unknown = pipeline("word-similarity", str(exported / "dictionary"))(pairs, batch_size=2)
    assert (same["score"], unknown["score"], unknown["unknown"]["wasii"][0]) == (pytest.approx(1), None, "wasi")


def test_the_spacy_component_gives_data_that_a_docbin_keeps():
    nlp = spacy.blank("en")
    nlp.add_pipe("hubmodels")
    saved = DocBin(docs=nlp.pipe(TEXTS), store_user_data=True).to_bytes()
    doc, empty, _ = DocBin().from_bytes(saved).get_docs(nlp.vocab)
    assert [doc.char_span(edit["start"], edit["end"]).text for edit in doc._.edits] == ["want"]
    assert (doc._.cefr["level"][0], len(doc._.scores), empty._.cefr) == ("A", 6, None)


@pytest.mark.parametrize("name", KINDS)
def test_a_card_has_the_hubs_metadata_and_sections(name, exported):
    card = ModelCard.load(exported / name / "README.md")
    assert card.data.license in ("cc-by-nc-sa-4.0", "cc-by-sa-4.0") or card.data.license_name
    assert card.data.datasets
    assert bool(card.data.base_model) == (name in ("cefr", "scorer", "corrector", "tagger"))
    assert card.data.eval_results
    results = (ROOT / "docs/results.md").read_text("utf-8")
    assert all(re.search(rf"\| {found.metric_value}0* \(", results) for found in card.data.eval_results)
    assert {"Intended use", "Limits", "Bias"} <= set(re.findall(r"^## (.*)", card.text, re.MULTILINE))
    assert "](../" not in card.text


def snippets(page):
    return re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def run_snippets(page, capsys):
    """A comment after a `print` is the start of what it prints."""
    for snippet in snippets(page):
        exec(snippet, {})
        printed = capsys.readouterr().out
        assert all(promised in printed for promised in re.findall(r"^print\(.*\)  # (.*)", snippet, re.MULTILINE))
    return len(snippets(page))


@pytest.mark.parametrize("name", KINDS)
def test_an_exported_cards_snippets_run(name, exported, capsys):
    card = exported / name / "README.md"
    assert run_snippets(card, capsys) >= 2
    original = snippets(ROOT / f"model_cards/{name}.md")
    address = (exported / name).resolve().as_posix()
    assert [snippet.replace(f"hubmodels/weights/{name}", address) for snippet in original] == snippets(card)[:-1]


@pytest.mark.parametrize("page", [p for p in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if snippets(p)])
def test_the_manuals_snippets_run(page, exported, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exported").symlink_to(exported)
    assert run_snippets(page, capsys)
