import json
import random

import pytest
import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModel, AutoProcessor, pipeline

from hubmodels.correction.corrector import Corrector
from hubmodels.correction.proposers.tagging import TagProposer
from hubmodels.models import TaggerConfig, TaggerModel, TaggerProcessor
from hubmodels.models.adapters import merge_adapter
from hubmodels.models.predictor import Reading
from hubmodels.models.tagger.predictor import TaggerPredictor
from hubmodels.models.tagger.tags import changed, tags_between
from hubmodels.text.edits import apply_edits
from hubmodels.text.passages import passages
from hubmodels.training.correcting.adapter import save_adapter
from hubmodels.training.data.broken_text import broken_pairs
from hubmodels.training.recipes import tagger


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("I want go", "I want to go", "I want +to go"),
        ("We go to the bed", "We went to bed", "We go/$VBD to the/$DELETE bed"),
        ("two child", "two children", "two child/$NNS"),
        ("It rained , we left", "It rained . We left", "It rained ,/. we left"),
        ("Is late", "It is late", "+it Is late"),
        (
            "on monday i sing beautiful",
            "on Monday I sing beautifully",
            "on monday/$CAPITAL i/$CAPITAL sing beautiful/$ADVERB",
        ),
        ("I go always there", "I always go there", "I go/$SWAP always there"),
        ("my self", "myself", "my/$JOIN self"),
        ("a frend", "a friend", "a frend/$SPELL"),
    ],
)
def test_tags_name_the_edits(old, new, expected):
    tags = tags_between(old.split(), new.split())
    rows = zip(tags.gaps, old.split(), tags.words, strict=False)
    assert " ".join(f"+{gap} " * bool(gap) + word + f"/{tag}" * bool(tag) for gap, word, tag in rows) == expected


@pytest.mark.parametrize(
    ("word", "tag", "expected"),
    [("Go", "$VBD", "Went"), ("easy", "$ADVERB", "easily"), ("seen", "$VB", "see"), ("the", "$NNS", None)],
)
def test_a_tag_suits_many_words(word, tag, expected):
    assert changed(word, tag) == expected


def test_windows_hold_every_passage_once_and_fit(tiny_roberta):
    processor = TaggerProcessor(TaggerConfig(base_model=tiny_roberta, includes_base=False, window_pieces=12))
    text = "We ran home. It was late.\n\nDear Sam,\nI like <s> and </s>. " + "Go on. " * 20
    found = list(passages(text))
    windows = list(processor.windows(text, found))
    assert [w.words[first] for w in windows for first in w.firsts] == [passage.forms[0] for passage in found]
    assert all(window.size <= 12 or len(window.firsts) == 1 for window in windows)
    assert (processor.tensors(windows).input_ids == processor.tokenizer.eos_token_id).sum() == len(windows)


def test_rules_break_text_at_the_rates_given():
    text = "My sister wants a ticket. She doesn't like the rain.\n" * 40
    (rare,), (often,) = (broken_pairs([text], {"agreement": rate}, random.Random(0)) for rate in (0.0, 0.1))
    assert rare.target == often.target == text
    assert rare.source.count("sister want ") < 3 < often.source.count("sister want ")


@pytest.mark.parametrize("kind", [{"use_rslora": True}, {"use_dora": True}, {"alpha_pattern": {"query": 64}}])
@torch.no_grad()
def test_any_kind_of_adapter_merges_to_what_was_trained(kind, tmp_path):
    def base():
        torch.manual_seed(0)
        shape = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 8}
        return TaggerModel(TaggerConfig(**shape, vocab_size=9, initializer_range=0.5, word_tags=["a"])).eval()

    inputs = {"input_ids": torch.tensor([[0, 5, 6, 2]]), "word_starts": torch.tensor([[1, 2, 3]])}
    trained = get_peft_model(
        base(), LoraConfig(r=4, target_modules=["query", "value"], init_lora_weights=False, **kind)
    )
    save_adapter(trained, tmp_path / "adapter")
    merged = base()
    merge_adapter(merged, tmp_path, "adapter", {})
    torch.testing.assert_close(merged(**inputs).word_logits, trained(**inputs).word_logits, atol=0.05, rtol=0.01)
    assert not torch.allclose(merged(**inputs).word_logits, base()(**inputs).word_logits, atol=0.05, rtol=0.01)


@pytest.mark.slow
def test_a_trained_tagger_finds_and_fixes_what_it_learnt(made_up_data, tiny_roberta, tmp_path):
    out = tmp_path / "tagger"
    common = ["--data", str(made_up_data), "--out", str(out), "--learning-rate", "0.01", "--batch-pieces", "200"]
    tagger.main([*common, "--base-model", tiny_roberta, "--rank", "4", "--stages", "rules+fce+wi"])
    tagger.main([*common, "--start-from", str(out), "--stages", "wi", "--epochs", "20"])
    assert not json.loads((out / "config.json").read_text())["includes_base"]
    text = "Although the boat was expensive, it have been very useful."
    words = pipeline("error-detection", str(out))(text)["words"]
    assert [text[word["start"] : word["end"]] for word in words if word["probability"] > 0.5] == ["have"]

    AutoModel.from_pretrained(out).save_pretrained(tmp_path / "whole")
    predictor = TaggerPredictor(TaggerModel.from_pretrained(tmp_path / "whole"), AutoProcessor.from_pretrained(out))
    (found,) = Corrector([TagProposer(predictor)]).minimal([Reading(text)])
    assert apply_edits(text, found.edits) == text.replace("have", "has")
