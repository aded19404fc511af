import os
import subprocess
import sys
import threading

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import AutoModel

from hubmodels.assessment.topic import TOPIC_MODEL, TopicModel
from hubmodels.core.downloads import model_folder
from hubmodels.core.registry import KINDS
from hubmodels.models import BUNDLED
from hubmodels.models.engine import sessions, workers
from hubmodels.models.engine.memory import Memory
from hubmodels.models.engine.packing import like_lengths
from hubmodels.models.tagger.predictor import TaggerPredictor
from hubmodels.text.passages import passages

torch.manual_seed(0)
LAYER = torch.nn.Linear(64, 200)
SIZES = torch.ones(64).index_fill(0, torch.tensor([3, 40]), 60.0)


def convert(layer, new_graph):
    graph = new_graph("layer")
    with graph.observing(layer):
        layer(torch.randn(100, 64, generator=torch.Generator().manual_seed(0)) * SIZES)
    graph.save({"out": graph.linear(graph.input("rows", np.float32), layer)})


def product(found, rows):
    return torch.from_numpy(found["layer"].run(None, {"rows": rows.numpy()})[0])


@pytest.fixture(scope="module")
def in_int8():
    return sessions.converted(convert, lambda: LAYER)


@settings(max_examples=20)
@given(st.integers(0, 1000), st.floats(0, 100))
def test_a_row_keeps_its_precision_beside_huge_columns_and_huge_neighbours(in_int8, seed, neighbour):
    rows = torch.randn(3, 64, generator=torch.Generator().manual_seed(seed)) * SIZES
    rows[1:] *= neighbour
    assert torch.equal(product(in_int8, rows)[:1], product(in_int8, rows[:1]))
    assert (product(in_int8, rows)[0] - LAYER(rows)[0]).std() < 0.06  # Plain int8 is out by about 0.1.


@given(st.lists(st.integers(1, 90)), st.integers(1, 200), st.integers(1, 4))
def test_batches_hold_every_text_once_longest_first_and_within_their_size(sizes, most, cores):
    batches = list(like_lengths(sizes, most, cores))
    order = [place for batch in batches for place in batch]
    assert sorted(order) == list(range(len(sizes)))
    assert [sizes[place] for place in order] == sorted(sizes, reverse=True)
    assert all(sum(sizes[place] for place in batch[:-1]) < most for batch in batches)
    assert all(len(batch) * sizes[batch[0]] <= 1.2 * most for batch in batches if len(batch) > 1)


def test_only_what_is_not_remembered_is_worked_out_and_only_once():
    memory, asked = Memory(2), []

    def upper(keys):
        asked.append("".join(keys))
        return [key.upper() for key in keys]

    found = ["".join(memory.results(keys, upper)) for keys in ("abac", "cb", "ab")]
    assert (found, asked) == (["ABAC", "CB", "AB"], ["abc", "a"])


def test_work_done_ahead_holds_up_no_other_job():
    is_done = threading.Event()
    jobs = [10] * workers.worker_count()
    have_begun = threading.Barrier(len(jobs) + 1)

    def wait(seconds):
        have_begun.wait(seconds)
        return is_done.wait(seconds)

    ahead = workers.foreman().submit(workers.in_parallel, wait, jobs)
    have_begun.wait(10)
    workers.in_parallel(lambda _: is_done.set(), [None])
    assert all(ahead.result())


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """Converts by way of an empty cache, and counts the conversions."""
    monkeypatch.setattr(sessions, "cache_folder", lambda: tmp_path / "cache")
    (tmp_path / "model.safetensors").write_text("first")

    def converted(*settings):
        found = sessions.converted(convert, lambda: converted.loads.append(1) or LAYER, [tmp_path, *settings])
        assert product(found, torch.zeros(1, 64)).allclose(LAYER.bias, atol=0.05)
        return len(converted.loads)

    converted.loads = []
    return converted


def test_a_model_is_converted_again_only_if_it_or_its_copy_has_changed(cached, tmp_path):
    assert (cached(), cached(), cached("another adapter")) == (1, 1, 2)
    (tmp_path / "model.safetensors").write_text("retrained")
    assert (cached(), cached()) == (3, 3)
    for file in tmp_path.glob("cache/engine/*/*.weights"):
        file.write_bytes(b"")
    assert (cached(), cached()) == (4, 4)


def test_the_cache_drops_what_was_used_longest_ago(cached, tmp_path, monkeypatch):
    cached("a")
    monkeypatch.setattr(sessions, "_CACHE_BYTES", 1.5 * sum(f.stat().st_size for f in tmp_path.glob("cache/*/*/*")))
    os.utime(next(tmp_path.glob("cache/*/*/finished")), (0, 0))
    assert (cached("b"), cached("c"), cached("b"), cached("a")) == (2, 3, 3, 4)


def test_it_works_where_the_cache_cannot_be_written(cached, tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    assert (cached(), cached()) == (1, 2)


@pytest.mark.slow
def test_telemetry_is_off_before_the_engine_starts():
    code = (
        "import os, sys;"
        "sys.addaudithook(lambda event, a: event == 'import' and a[0] == 'onnxruntime'"
        " and print(os.environ['ORT_DISABLE_TELEMETRY'], flush=True) is None and os._exit(0));"
        "import hubmodels.models"
    )
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True).stdout.split() == [b"1"]


@pytest.mark.slow
def test_the_bundled_tagger_gives_the_probabilities_of_plain_torch():
    quick = TaggerPredictor.load(KINDS["tagger"], {"tagger": BUNDLED / "tagger"})
    text = "My aunt has three rabbit. I want go again on sunday.\nShe enjoy to swim in sea, it is realy fun."
    found = [p.verdicts([(text, list(passages(text)))]) for p in (quick, TaggerPredictor(quick.model, quick.processor))]
    for rounded, exact in zip(*found, strict=True):
        assert rounded.words == pytest.approx(exact.words, abs=0.06)
        assert rounded.gaps == pytest.approx(exact.gaps, abs=0.06)


@pytest.mark.slow
def test_its_batch_does_not_change_what_the_tagger_says_of_a_text():
    texts = ["Hi", "She enjoy to swim in sea.", "My aunt has three rabbit, and I want go again on sunday with she."]
    asked = [(text, list(passages(text))) for text in texts]
    first, second = (TaggerPredictor.load(KINDS["tagger"], {"tagger": BUNDLED / "tagger"}) for _ in range(2))
    for one, together in zip(asked, first.verdicts(asked), strict=True):
        (alone,) = second.verdicts([one])
        assert np.array_equal(alone.words, together.words)
        assert np.array_equal(alone.gaps, together.gaps)


@pytest.mark.slow
def test_a_topic_is_that_of_plain_torch():
    topic, text = TopicModel(TOPIC_MODEL), "Trains are better than cars for long journeys."
    states = AutoModel.from_pretrained(model_folder(TOPIC_MODEL))(**topic.tokenizer(text, return_tensors="pt"))[0]
    assert torch.cosine_similarity(topic.embed(text), states[0].sum(0), 0) > 0.995
