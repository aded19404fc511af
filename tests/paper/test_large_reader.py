"""TrOCR's graphs and its checking of a draft, on a tiny random model."""

import json

import numpy as np
import pytest
import torch
from tokenizers.pre_tokenizers import ByteLevel
from transformers import TrOCRConfig, VisionEncoderDecoderConfig, VisionEncoderDecoderModel, ViTConfig

from hubmodels.models.engine.sessions import converted
from hubmodels.models.pages import graph, large_reader

LINE = np.random.default_rng(0).integers(0, 255, (40, 300), dtype=np.uint8)


@pytest.fixture(scope="module")
def readers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trocr")
    tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(ByteLevel.alphabet())]
    (folder / "vocab.json").write_text(json.dumps({token: number for number, token in enumerate(tokens)}))
    (folder / "merges.txt").write_text("#version: 0.2\n")
    torch.manual_seed(0)
    sizes = {"num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64, "initializer_range": 0.2}
    encoder = ViTConfig(hidden_size=32, image_size=32, patch_size=8, qkv_bias=False, **sizes)
    sizes = {"decoder_layers": 2, "decoder_attention_heads": 4, "decoder_ffn_dim": 64, "init_std": 0.2}
    decoder = TrOCRConfig(vocab_size=len(tokens), d_model=64, cross_attention_hidden_size=32, **sizes)
    model = VisionEncoderDecoderModel(VisionEncoderDecoderConfig.from_encoder_decoder_configs(encoder, decoder)).eval()
    model.encoder.pooler = None
    model.save_pretrained(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(large_reader, "converted", lambda convert, load, _: converted(convert, load, in_int8=False))
        return large_reader.LargeReader(folder), model


def next_scores(model, ids):
    pixels = torch.from_numpy(graph.as_pixels(LINE, 32)).expand(1, 3, -1, -1)
    with torch.no_grad():
        return model(pixels, decoder_input_ids=torch.tensor([[2, *ids]])).logits[0].log_softmax(-1)


def test_readings_scored_in_one_pass_get_what_torch_gives_each(readers):
    reader, model = readers
    readings = ["he return", "he returns", "she"]
    expected = []
    for reading in readings:
        ids = reader.tokenizer.encode(reading, add_special_tokens=False)
        expected.append(next_scores(model, ids)[range(len(ids) + 1), [*ids, 2]].sum().item())
    assert reader.look(LINE).fits([(reading, "") for reading in readings]) == pytest.approx(expected, abs=1e-3)


def test_a_draft_changes_only_how_much_can_be_written(readers):
    reader, model = readers
    ids = []
    for _ in range(len("a cat") + 4):
        ids.append(next_scores(model, ids)[-1].argmax().item())
    assert 2 not in ids
    assert reader.look(LINE).read("a cat") == reader.tokenizer.decode(ids, skip_special_tokens=True)
