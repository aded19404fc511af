"""The scorer's blocks, combiners and heads."""

from pathlib import Path

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoProcessor
from transformers.dynamic_module_utils import get_relative_import_files

from hubmodels.core.errors import InputError
from hubmodels.models import ScorerConfig, ScorerModel, ScorerProcessor
from hubmodels.models.encoder.conversion import longformer_config
from hubmodels.models.scorer.key_phrases import PhraseAttention, rubric_phrases
from hubmodels.models.scorer.variants.content import Content, lexicon_presence, normal_entity_counts
from hubmodels.models.scorer.word_vectors import glove_vectors, spacy_vectors
from hubmodels.models.standalone import save_standalone
from hubmodels.training.scoring.content_selection import select_content

TEXTS = ["Plants need light.", "In London we put the green plants in water. They grew for two weeks, and then died."]
BLOCKS = {"lexicon": ["green plant"], "entity_quantiles": {"GPE": [0, 0, 1]}, "key_phrases": ["fresh water"]}


@pytest.mark.parametrize(
    "parts",
    [
        {"combiner": "attention", "phrase_vectors": True},
        {"combiner": "ridge"},
        {"head": "classification"},
        {"block_a": "lstm", "pooling": "mean"},
        {"block_a": "lstm", "combiner": "attention"},
        {"block_a": "hierarchical"},
        {"block_a": "hierarchical", "word_level": "lstm", "sentence_level": "convolution"},
    ],
    ids=str,
)
@pytest.mark.slow
def test_each_configuration_saves_and_scores_an_essay_the_same_in_any_batch(parts, tiny_roberta, tmp_path):
    torch.manual_seed(0)
    config = ScorerConfig(encoder=longformer_config(tiny_roberta, 2), base_model=tiny_roberta, **BLOCKS, **parts)
    model, processor = ScorerModel(config).eval(), ScorerProcessor(config)
    together = model(**processor(TEXTS), labels=torch.full((2, 6), 3.0))
    together.loss.backward()
    assert all(weight.grad is not None for weight in model.parameters())
    assert not torch.equal(*together.scores)
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    model, processor = AutoModel.from_pretrained(tmp_path), AutoProcessor.from_pretrained(tmp_path)
    torch.testing.assert_close(torch.cat([model(**processor(text)).scores for text in TEXTS]), together.scores)


def test_block_b_matches_ngrams_and_normalises_counts():
    contents = [Content(["the", "green", "plant"], {"GPE": 2}), Content(["plant", "green"], {})]
    assert lexicon_presence(contents, ["green plant", "plant"]).tolist() == [[1, 1], [0, 1]]
    assert normal_entity_counts(contents, {"GPE": [0, 1, 1, 2]})[:, 0] == pytest.approx([1.15, -1.15], abs=0.01)


def test_block_b_keeps_what_tells_the_marks_apart():
    marks = np.arange(40) % 2
    contents = [Content(["osmosis" if m else "plant", ".", "abcd"[n // 10] * 3], {}) for n, m in enumerate(marks)]
    lexicon, _ = select_content(contents, marks)
    assert len(lexicon) == 3
    assert {"osmosis", "plant"} <= set(lexicon)


def test_block_c_finds_the_rubrics_phrases_in_an_answer():
    phrases = rubric_phrases("The answer names the cell membrane. It also mentions a volcano.")
    assert phrases == ["cell membrane", "volcano"]
    attention = PhraseAttention(phrases, spacy_vectors())
    answer = "Water crosses the membrane of each cell."
    matched, unmatched = attention(answer, as_vectors=False).view(2, 2)
    assert (matched > unmatched).all()


def test_glove_vectors_travel_with_the_checkpoint(tmp_path):
    (tmp_path / "glove.txt").write_text("2 3\nplants 1 0 0.5\nlight 0 1 0\n")
    config = ScorerConfig(block_a="lstm", word_vector_size=3, has_own_word_vectors=True)
    processor = ScorerProcessor(config)
    processor.vectors = glove_vectors(tmp_path / "glove.txt")
    processor.save_pretrained(tmp_path / "saved")
    vectors = ScorerProcessor.from_pretrained(tmp_path / "saved")("Plants light")["word_vectors"]
    assert vectors.tolist() == [[[1, 0, 0.5], [0, 1, 0]]]
    (tmp_path / "glove.txt").write_text("plants 1 0 0.5\nlight 0 x 0\n")
    with pytest.raises(InputError, match="Line 2"):
        glove_vectors(tmp_path / "glove.txt")


def test_a_variant_exports_with_the_code_that_it_needs(tmp_path):
    config = ScorerConfig(block_a="lstm", combiner="attention")
    save_standalone(ScorerModel(config), ScorerProcessor(config), tmp_path)
    needed = set(map(Path, get_relative_import_files(tmp_path / "modeling_scorer.py")))
    assert {tmp_path / "word_encoders.py", tmp_path / "attention_sum.py"} <= needed <= set(tmp_path.iterdir())
