"""The real client, against a server on loopback."""

import json
from pathlib import Path

import pytest
from huggingface_hub import HfApi

from hubmodels.hub.publishing import main
from hubmodels.models.dictionary.lookup import Dictionary

SCRIPT = Path(__file__).parents[2] / "scripts/publish.py"
PUBLISH = (SCRIPT, "--namespace", "ana", "--only", "vocabulary", "dictionary", "space")
LOAD_AND_PUSH = """
import json, sys
from transformers import AutoModel, pipeline
remote = AutoModel.from_pretrained("ana/hubmodels-dictionary", trust_remote_code=True)
assert "hubmodels" not in sys.modules
from hubmodels.models import DictionaryModel
DictionaryModel.from_pretrained("ana/hubmodels-dictionary").push_to_hub("ana/copy")
similarity = pipeline("word-similarity", "ana/copy")
alone = remote(**similarity.processor([("qhari", "runa")])).scores.item()
print(json.dumps([alone, similarity("qhari\\truna")["score"]]))
"""


def test_what_is_pushed_loads_back_and_a_repeat_changes_only_what_differs(hub, tmp_path):
    result = hub.python(*PUBLISH)
    assert result.returncode == 0, result.stderr
    models = ["models/ana/hubmodels-vocabulary", "models/ana/hubmodels-dictionary"]
    assert hub.commits == dict.fromkeys([*models, "spaces/ana/hubmodels"], 1)
    assert {"README.md", "app.py", "requirements.txt"} < set(hub.repos["spaces/ana/hubmodels"])
    assert b'"ana/hubmodels-vocabulary"' in hub.repos[models[0]]["README.md"]

    hub.repos[models[0]] |= {"modeling_old.py": b"", "notes.md": b"mine"}
    result = hub.python(*PUBLISH)
    assert result.returncode == 0, result.stderr
    assert list(hub.commits.values()) == [2, 1, 1]
    assert {"modeling_old.py", "notes.md"} & set(hub.repos[models[0]]) == {"notes.md"}

    result = hub.python("-c", LOAD_AND_PUSH, HF_HOME=str(tmp_path))
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == pytest.approx([Dictionary.open().similarity("qhari", "runa").score] * 2)
    assert "modeling_dictionary.py" in hub.repos["models/ana/copy"]


@pytest.mark.parametrize(
    ("token", "hardware", "advice", "wrong_advice"),
    [
        ("hf_wrong", "zero-a10g", "hf auth login", "paid plan"),
        ("hf_made_up", "cpu-basic", "only on ZeroGPU (--hardware zero-a10g)", "hf auth login"),
    ],
)
def test_a_refusal_names_its_cause(token, hardware, advice, wrong_advice, hub, monkeypatch, capsys):
    monkeypatch.setattr("hubmodels.hub.publishing.HfApi", lambda: HfApi(hub.address, token))
    with pytest.raises(SystemExit, match="1"):
        main(["--namespace", "ana", "--only", "space", "--hardware", hardware])
    message = capsys.readouterr().err
    assert (advice in message, wrong_advice in message, hub.repos) == (True, False, {})


def test_a_dry_run_builds_but_makes_no_client(tmp_path, monkeypatch, capsys):
    monkeypatch.delattr("hubmodels.hub.publishing.HfApi")
    main(["--namespace", "ana", "--only", "dictionary", "--dry-run", "--out", str(tmp_path)])
    assert "Would push the model ana/hubmodels-dictionary" in capsys.readouterr().out
    assert (tmp_path / "dictionary/model.safetensors").exists()


def test_a_hub_dataset_keeps_its_splits(hub, tmp_path):
    rows = {"train": range(60), "validation": range(60, 63), "test": range(63, 65)}
    hub.repos["datasets/ana/essays"] = {
        f"{split}.csv": "".join(["text,level\n", *(f"Essay {n},B1\n" for n in numbers)]).encode()
        for split, numbers in rows.items()
    }
    program = (
        "from pathlib import Path; from hubmodels.training.data import own_data as own;"
        "parts = own.load_own(Path('ana/essays'), {'text': own.words, 'level': own.level});"
        "print(list(parts['test']['text']), set(parts['train']['level']), 'Essay 60' in parts['dev']['text'])"
    )
    result = hub.python("-c", program, HF_HOME=str(tmp_path))
    assert result.stdout.strip() == "['Essay 63', 'Essay 64'] {2} True", result.stderr
