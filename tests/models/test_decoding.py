import math
from functools import partial
from types import SimpleNamespace

import pytest
import torch
from transformers import GPT2LMHeadModel, T5Config, T5ForConditionalGeneration

from hubmodels.correction.fluent_mode import boost
from hubmodels.correction.language_model import FluencyScorer
from hubmodels.models import BUNDLED, CorrectorConfig, CorrectorModel, CorrectorProcessor
from hubmodels.models.corrector import speculative_decoding
from hubmodels.models.corrector.decoding import Rewriter, runtime_of
from hubmodels.models.corrector.processing_corrector import Rewrite
from hubmodels.models.corrector.runtime import TorchBatch
from hubmodels.models.corrector.speculative_decoding import Hypothesis, decode

SOURCES = [[*range(10 + n, 10 + 3 * n), 1] for n in (1, 2, 5, 6, 11)]


@pytest.fixture(scope="module")
def model(tiny_t5):
    return T5ForConditionalGeneration.from_pretrained(tiny_t5)


def decoded(runtimes, sources, drafts=None):
    hypotheses = [Hypothesis(source, draft) for source, draft in zip(sources, drafts or sources, strict=True)]
    decode(runtimes, hypotheses)
    return hypotheses


@pytest.fixture(scope="module")
def processor(tiny_t5):
    return CorrectorProcessor(CorrectorConfig(base_model=tiny_t5, includes_base=False))


@pytest.mark.parametrize("kind", ["torch", "engine", "engine, for the first T5"])
def test_speculative_decoding_equals_greedy_generate_whatever_the_draft(model, processor, kind):
    if "first" in kind:
        torch.manual_seed(0)
        shape = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 2, "num_heads": 2}
        config = T5Config(**shape, decoder_start_token_id=0, relative_attention_max_distance=20)
        model = T5ForConditionalGeneration(config).eval()
        model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.lm_head.weight))
    runtime = partial(TorchBatch, model) if kind == "torch" else runtime_of(model, processor, in_int8=False)
    found = [hypothesis.tokens for hypothesis in decoded([runtime], SOURCES)]
    for source, tokens in zip(SOURCES, found, strict=True):
        assert model.generate(torch.tensor([source]), max_new_tokens=len(tokens))[0, 1:].tolist() == tokens
    assert [hypothesis.tokens for hypothesis in decoded([runtime], SOURCES, drafts=found)] == found


@pytest.mark.slow
def test_neither_its_batch_nor_its_draft_changes_what_a_sentence_gets(model, processor, monkeypatch):
    runtime = runtime_of(model, processor)
    alone = [decoded([runtime], [source])[0] for source in SOURCES]
    for room, drafts in ((30, SOURCES), (600, SOURCES), (600, [found.tokens for found in alone])):
        monkeypatch.setattr(speculative_decoding, "_BATCH_TOKENS", room)
        for first, second in zip(alone, decoded([runtime], SOURCES, drafts), strict=True):
            assert (first.tokens, first.log_probabilities) == (second.tokens, second.log_probabilities)


def test_what_follows_the_last_doubt_is_copied_once_the_output_is_back_in_step():
    hypothesis = Hypothesis([5, 6, 7, 8, 9, 1], [5, 6, 7, 8, 9, 1], doubts=[0, 0.9, 0, 0, 0, 0], settled=2)
    assert hypothesis.feed() == [0, 5]
    for tokens in ([5, 60], [7], [8]):
        assert not hypothesis.is_done
        hypothesis.accept(hypothesis.feed(), [[token, 2] for token in tokens], [[-0.1, -3.0]] * len(tokens))
    assert (hypothesis.tokens, hypothesis.has_ended) == ([5, 60, 7, 8, 9, 1], True)


def test_branches_leave_the_greedy_path_at_its_closest_choices(model):
    runtime = partial(TorchBatch, model)
    (best,) = decoded([runtime], SOURCES[2:3])
    branches = best.branches(3, max_regret=math.inf)
    decode([runtime], branches)
    assert len({tuple(path.tokens) for path in (best, *branches)}) == 4
    assert best.branches(3, max_regret=-1.0) == []
    for path in branches:
        labels = torch.tensor([path.tokens])
        loss = model(torch.tensor([SOURCES[2]]), labels=labels).loss.item()
        assert sum(path.log_probabilities) == pytest.approx(-loss * len(path.tokens), rel=1e-3)


@pytest.mark.slow
def test_int8_keeps_the_bundled_models_probabilities():
    bundled = CorrectorModel.from_pretrained(BUNDLED / "corrector")
    processor = (rewriter := Rewriter.load([BUNDLED / "corrector"], torch.device("cpu"))).processor
    sources = processor.piece_ids(["My aunt has three rabbit.", "I want go again on Sunday."], processor.config.prefix)
    exact, rounded = decoded([partial(TorchBatch, bundled)], sources), decoded(rewriter.runtimes, sources)
    for first, second in zip(exact, rounded, strict=True):
        assert first.tokens == second.tokens
        assert first.log_probabilities == pytest.approx(second.log_probabilities, abs=0.06)


def test_an_ensemble_hears_every_member(model, tiny_t5):
    other = T5ForConditionalGeneration.from_pretrained(tiny_t5)
    other.lm_head.weight.data = other.lm_head.weight.data.roll(1, 0)
    first, second = partial(TorchBatch, model), partial(TorchBatch, other)
    alone, twice, mixed = (
        [h.tokens for h in decoded(members, SOURCES)] for members in ([first], [first, first], [first, second])
    )
    assert alone == twice != mixed


@pytest.mark.parametrize(("boldness", "expected"), [(0.0, 7), (1.0, 8)])
def test_boldness_lets_a_close_change_beat_a_copy(boldness, expected):
    hypothesis = Hypothesis([7, 1], [7, 1], boldness)
    hypothesis.accept([0], [[7, 8]], [[-0.5, -1.0]])
    assert hypothesis.tokens == [expected]


@pytest.mark.parametrize("engine", ["onnx", "torch"])
def test_fluency_is_one_over_one_plus_cross_entropy(tiny_gpt2, engine, monkeypatch):
    monkeypatch.setenv("HUBMODELS_ENGINE", engine)
    scorer, sentence = FluencyScorer(tiny_gpt2, torch.device("cpu")), "We walked home."
    ids = torch.tensor([[scorer.tokenizer.eos_token_id, *scorer.tokenizer(sentence).input_ids]])
    expected = 1 / (1 + GPT2LMHeadModel.from_pretrained(tiny_gpt2)(ids, labels=ids).loss.item())
    assert scorer(["Hello.", sentence])[1] == pytest.approx(expected, rel=2e-4)


def scripted(rules):
    return SimpleNamespace(greedy=lambda sentences, boldness: [Rewrite(rules.get(s, s)) for s in sentences])


def run(rewriters, fluencies, **settings):
    rounds = boost(["a"], rewriters, lambda sentences: [fluencies[s] for s in sentences], CorrectorConfig(**settings))
    return [steps[0].sentence for steps in rounds]


def test_multi_round_stops_when_fluency_stops_rising():
    rewriter = scripted({"a": "b", "b": "c", "c": "d", "d": "e"})
    fluencies = {"a": 0.2, "b": 0.1, "c": 0.3, "d": 0.25, "e": 0.9}
    assert run({"forward": rewriter}, fluencies, max_rounds=4) == ["b", "c", "c", "c"]


@pytest.mark.parametrize(("keeps_words", "expected"), [(True, "a violin"), (False, "a giraffe")])
def test_a_more_fluent_round_may_not_say_something_else(keeps_words, expected):
    rewriter = scripted({"a": "a violin", "a violin": "a giraffe"})
    fluencies = {"a": 0.1, "a violin": 0.2, "a giraffe": 0.3}
    assert run({"forward": rewriter}, fluencies, max_rounds=2, keeps_words=keeps_words)[-1] == expected


def test_round_way_takes_turns():
    rewriters = {"backward": scripted({"a": "b", "c": "d"}), "forward": scripted({"b": "c", "d": "e"})}
    assert run(rewriters, {"a": 0.1, "b": 0.2, "c": 0.3, "d": 0.4, "e": 0.1}, max_rounds=2) == ["b", "c", "d", "d"]


def test_reranking_prefers_a_much_more_fluent_runner_up():
    rewriter = SimpleNamespace(n_best=lambda sentences, n, max_regret: [[("b", -1.0), ("c", -1.5)]])
    assert run({"forward": rewriter}, {"a": 0.1, "b": 0.15, "c": 0.2}, max_rounds=1, n_best=2) == ["c"]
