"""The one owner of models, and the fingerprint that tells when essays must be marked again."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from hubmodels.assessment import checkpoints
from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.checkpoints import Checkpoints, LoadedModels
from hubmodels.core import downloads
from hubmodels.core.errors import ModelUnavailableError
from hubmodels.models.predictor import Predictor


def test_each_model_is_loaded_once_whoever_asks(monkeypatch):
    loads = Counter()
    real = Predictor.load.__func__

    def counted(cls, kind, chosen):
        loads[kind.name] += 1
        return real(cls, kind, chosen)

    monkeypatch.setattr(Predictor, "load", classmethod(counted))
    models = LoadedModels(Checkpoints())
    assert not loads
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(models.__getitem__, ["word_repair"] * 3))) == 1
    other = models.with_scorer(downloads.BUNDLED / "scorer")
    other["vocabulary"].predict(["My techer is frendly."])
    assert other["word_repair"] is models["word_repair"] is other["vocabulary"].models["word_repair"]
    assert loads == {"word_repair": 1, "scorer": 1, "vocabulary": 1}


@pytest.mark.parametrize("output", ["cefr", "scores", "edits"])
def test_the_fingerprint_follows_the_version_and_the_bases_commit(output, monkeypatch):
    seen = [Checkpoints().fingerprint([output]) for _ in range(2)]
    monkeypatch.setattr("hubmodels.__version__", "99.0")
    seen.append(Checkpoints().fingerprint([output]))
    monkeypatch.setitem(downloads.PINNED, "FacebookAI/roberta-base", downloads.Snapshot("0" * 40, ()))
    seen.append(Checkpoints().fingerprint([output]))
    assert seen[0] == seen[1]
    assert len(set(seen)) == 3


@pytest.mark.slow
def test_getting_ready_to_mark_asks_only_for_the_bases_that_marking_needs(monkeypatch):
    asked = set()
    cached = downloads._cached
    monkeypatch.setattr(downloads, "_cached", lambda name, snapshot: asked.add(name) or cached(name, snapshot))
    Assessor(Checkpoints()).prepare()
    assert asked - {checkpoints.TOPIC_MODEL} == {"FacebookAI/roberta-base", "google/flan-t5-base"}


def test_an_unreachable_wordnet_does_not_stop_the_download(monkeypatch, caplog):
    def unreachable():
        raise ModelUnavailableError("Could not download WordNet.")

    fetched = []
    monkeypatch.setattr(checkpoints, "wordnet_folder", unreachable)
    monkeypatch.setattr(checkpoints, "model_folder", fetched.append)
    monkeypatch.setattr(LoadedModels, "_load", lambda self, name: Predictor(None, None))
    LoadedModels(Checkpoints()).download()
    assert checkpoints.TOPIC_MODEL in fetched
    assert "Could not download WordNet" in caplog.text
