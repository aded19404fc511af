import os
import shutil
import subprocess
import sys

import pytest

from hubmodels.assessment.assessor import Assessor
from hubmodels.cli import main
from hubmodels.models import BUNDLED

ESSAYS = {"ana": "My aunt has three rabbit.", "bo": "He like tennis.", "cy": "My aunt has three rabbit."}


@pytest.fixture
def command(tmp_path):
    (tmp_path / "in").mkdir()
    for name, text in ESSAYS.items():
        (tmp_path / f"in/{name}.txt").write_text(text)
    return ["assess", str(tmp_path / "in"), "--out"]


@pytest.fixture
def assessed(monkeypatch):
    texts, fill = [], Assessor._fill
    monkeypatch.setattr(Assessor, "_fill", lambda self, r, *rest: texts.append(r.text) or fill(self, r, *rest))
    return texts


def visible(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and ".hubmodels" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@pytest.mark.slow
def test_after_a_kill_the_same_command_gives_the_same_files(tmp_path, command, assessed):
    dies = (
        "import os, sys; from hubmodels.cli import main;"
        "sys.addaudithook(lambda event, a: event == 'os.rename' and str(a[1]).endswith('ana.docx') and os._exit(9));"
        "main(sys.argv[1:])"
    )
    killed = subprocess.run([sys.executable, "-c", dies, *command, tmp_path / "out"], env=os.environ)
    assert killed.returncode == 9
    assert main([*command, str(tmp_path / "out")]) == 0
    assert assessed == []
    assert main([*command, str(tmp_path / "whole")]) == 0
    assert visible(tmp_path / "out") == visible(tmp_path / "whole")


def test_a_resumed_run_goes_on_from_the_essay_that_was_not_finished(tmp_path, command, fake_models, monkeypatch):
    seen, fill = [], Assessor._fill

    def interrupted(self, record, *rest):
        seen.append(record.text)
        if len(seen) == 2:
            raise KeyboardInterrupt
        fill(self, record, *rest)

    monkeypatch.setattr(Assessor, "_fill", interrupted)
    monkeypatch.setattr("hubmodels.assessment.assessor._BATCH_CHARACTERS", 1)
    assert [main([*command, str(tmp_path / "out")]) for _ in range(2)] == [130, 0]
    assert seen == [ESSAYS["ana"], ESSAYS["bo"], ESSAYS["bo"]]


@pytest.mark.parametrize("kept", [[], ["--class", "9B", "--title", "Pets"]])
def test_another_version_marks_again(tmp_path, command, fake_models, store, assessed, monkeypatch, kept):
    command += [str(tmp_path / "out"), *kept]
    assert (main(command), main(command), len(assessed)) == (0, 0, 2)
    monkeypatch.setattr("hubmodels.__version__", "99.0")
    assert (main(command), len(assessed)) == (0, 4)


@pytest.mark.slow
def test_a_changed_essay_or_model_is_assessed_again(tmp_path, command, assessed):
    model = shutil.copytree(BUNDLED / "scorer", tmp_path / "scorer")
    command += [str(tmp_path / "out"), "--only", "scores", "--scorer", str(model)]
    main(command)
    assessed.clear()
    (tmp_path / "in/bo.txt").write_text("He likes golf.")
    main(command)
    assert assessed == ["He likes golf."]
    (model / "config.json").write_text((model / "config.json").read_text() + "\n")
    main(command)
    assert len(assessed) == 3
