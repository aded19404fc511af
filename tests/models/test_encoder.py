import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from hubmodels.core.errors import InputError
from hubmodels.models import CefrConfig, CefrModel, ScorerConfig, ScorerModel, ScorerProcessor
from hubmodels.models.encoder.conversion import build_longformer, longformer_config
from hubmodels.models.encoder.graph import _blocks
from hubmodels.models.encoder.modeling_encoder import layer_states
from hubmodels.models.encoder.processing_encoder import start_encoding
from hubmodels.training.running.cache import FeatureCache


def ids(length):
    return torch.randint(5, 1000, (length,), generator=torch.Generator().manual_seed(length))


@torch.no_grad()
def test_the_longformer_equals_its_base_on_short_texts(tiny_roberta):
    longformer = build_longformer(tiny_roberta, longformer_config(tiny_roberta, 2))
    expected = AutoModel.from_pretrained(tiny_roberta)(ids(15)[None]).last_hidden_state[0]
    torch.testing.assert_close(list(layer_states(longformer, ids(15)))[-1], expected, atol=1e-4, rtol=0)


@torch.no_grad()
@pytest.mark.parametrize("length", [7, 33, 100])
def test_the_unpadded_pass_equals_the_longformers_own(tiny_roberta, length):
    longformer = build_longformer(tiny_roberta, longformer_config(tiny_roberta, 2))
    is_global = (torch.arange(length) == 0).long()[None]
    expected = longformer(ids(length)[None], global_attention_mask=is_global).last_hidden_state[0]
    torch.testing.assert_close(list(layer_states(longformer, ids(length)))[-1], expected, atol=1e-4, rtol=0)


@torch.no_grad()
def test_the_end_of_a_text_of_many_windows_is_read(tiny_roberta):
    config = ScorerConfig(encoder=longformer_config(tiny_roberta, 2, max_tokens=64), base_model=tiny_roberta)
    model, opening = ScorerModel(config), "We walked home. " * 60
    windows = ScorerProcessor(config).windows([opening + "It rained.", opening + "It snowed."])
    states = model.encode(**windows)
    assert windows["input_ids"].shape[1] > 3
    assert not torch.allclose(states[0], states[1])


def test_a_longformer_checkpoint_serves_as_a_base(tiny_roberta, tmp_path):
    saved = build_longformer(tiny_roberta, longformer_config(tiny_roberta, 2))
    saved.save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(tiny_roberta).save_pretrained(tmp_path)
    rebuilt = build_longformer(str(tmp_path), longformer_config(str(tmp_path), 2))
    torch.testing.assert_close(rebuilt.state_dict(), saved.state_dict())


def test_another_kind_of_base_is_refused(tiny_gpt2):
    with pytest.raises(InputError, match="RoBERTa or Longformer"):
        longformer_config(tiny_gpt2, 2)


@pytest.mark.parametrize("repeats", [1, 40])
def test_the_engine_gives_nearly_the_exact_states_and_only_to_a_head_that_allows_it(tiny_roberta, tmp_path, repeats):
    """The longer text outgrows both the attention's reach and a window."""
    texts, shape = ["We walked home in the rain. " * repeats], longformer_config(tiny_roberta, 2, max_tokens=128)
    strict, quick = (
        ScorerModel(ScorerConfig(encoder=shape, base_model=tiny_roberta, allows_int8=a)) for a in (False, True)
    )
    exact, rounded = (FeatureCache(tmp_path).encoder_states(model, texts) for model in (strict, quick))
    assert 0 < (rounded - exact).norm() < 0.05 * exact.norm()
    assert torch.equal(exact, start_encoding(strict, ScorerProcessor(strict.config), texts[0])())


def test_an_endless_word_is_read_only_by_a_head_that_was_saved_reading_it(tiny_roberta):
    texts = ["We walked home.", f"We walked {'xq' * 2500} home."]
    for longest, is_read in ((60, False), (None, True)):
        config = ScorerConfig(encoder=longformer_config(tiny_roberta, 2), base_model=tiny_roberta, longest_word=longest)
        short, long = (ScorerProcessor(config).windows([text])["input_ids"].tolist() for text in texts)
        assert (short != long) == is_read


@torch.no_grad()
def test_a_short_text_gets_the_same_level_with_a_wider_spread():
    model = CefrModel(CefrConfig(uses_encoder=False, link="nearest", full_words=150)).eval()
    model.head.output.bias.fill_(0.7)
    features = torch.zeros(3, model.config.num_features + 1)
    features[:, -1] = torch.tensor([10, 150, 900])
    stated, chosen = model(features=features).logits.exp().max(1)
    assert chosen.tolist() == [3, 3, 3]
    assert stated[0] < stated[1] == stated[2]


@pytest.mark.parametrize("tokens", [2, 130, 145, 146, 257, 400, 1025])
def test_attention_in_blocks_sees_the_first_token_and_just_those_in_reach(tokens):
    blocks = _blocks(tokens, reach=8)
    queries = blocks["queries"].ravel()[: tokens - 1].tolist()
    assert queries == list(range(1, tokens))
    size = blocks["queries"].shape[1]
    for place, query in enumerate(queries):
        block, row = divmod(place, size)
        seen = blocks["keys"][block][blocks["bias"][block, row] == 0].tolist()
        assert seen == [0, *range(max(1, query - 8), min(tokens, query + 9))]
    assert blocks["keys"].shape[1] <= 128 + 2 * 8 + 1
