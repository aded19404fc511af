"""Each training script and its evaluation, end to end on made-up corpora and tiny bases."""

import re

import pytest
import torch
from accelerate import Accelerator
from safetensors.torch import load_file

import hubmodels
from hubmodels.assessment.assessor import Assessor
from hubmodels.documents import Document
from hubmodels.models import CorrectorConfig, CorrectorModel
from hubmodels.training.recipes import cefr, corrector, scorer, vocabulary
from hubmodels.training.running.loop import Settings, fit
from research.evaluation import command

pytestmark = pytest.mark.slow


@pytest.fixture
def common(made_up_data, tmp_path):
    return ["--data", str(made_up_data), "--cache", str(tmp_path / "cache")]


def figure(card, row):
    return float(re.search(rf"\| {re.escape(row)} \| (-?[\d.]+)", card)[1])


@pytest.mark.parametrize(("name", "recipe"), [("vocabulary", vocabulary), ("scorer", scorer), ("cefr", cefr)])
def test_a_trained_model_beats_the_mean(name, recipe, common, tiny_roberta, tmp_path):
    base = [] if name == "vocabulary" else ["--base-model", tiny_roberta]
    recipe.main([*common, *base, "--out", str(tmp_path / name), "--epochs", "60", "--learning-rate", "0.003"])
    card = tmp_path / "card.md"
    card.write_text(f"Before.\n<!-- {name} -->\nold\n<!-- /{name} -->\nAfter.\n")
    command.main([name, *common, "--model", str(tmp_path / name), "--write", str(card)])
    text = card.read_text()
    assert re.fullmatch(r"Before\.\n<!-- \w+ -->\n\|.*After\.\n", text, re.DOTALL)
    ours, mean = figure(text, "**This model**"), figure(text, "Training mean")
    assert ours > 0.8 if name == "cefr" else ours < mean / 2


def test_the_ridge_places_texts_and_can_be_trained_further(common, tiny_roberta, tmp_path):
    cefr.main([*common, "--base-model", tiny_roberta, "--ridge", "--out", str(tmp_path / "ridge")])
    cefr.main([*common, "--start-from", str(tmp_path / "ridge"), "--epochs", "1", "--out", str(tmp_path / "more")])
    card = tmp_path / "card.md"
    for name in ("ridge", "more"):
        card.write_text("<!-- cefr -->\n<!-- /cefr -->\n")
        command.main(["cefr", *common, "--model", str(tmp_path / name), "--write", str(card)])
        assert figure(card.read_text(), "**This model**") > 0.7


def test_the_published_cefr_recipe_is_a_usable_checkpoint(common, tiny_gpt2, tmp_path):
    steps = ["--published", "--clean", "--augment", tiny_gpt2, "--balance", "longest"]
    cefr.main([*common, *steps, "--out", str(tmp_path / "mlp"), "--epochs", "60", "--learning-rate", "0.003"])
    assessor = Assessor(hubmodels.Checkpoints(cefr=tmp_path / "mlp"))
    essay = Document("1", "Although the boat was expensive, it have been very useful.")
    assert next(assessor.assess([essay], ["cefr"])).cefr.level == "B2"


def test_the_corrector_trains_boosts_and_gains_a_second_direction(common, tiny_t5, tiny_gpt2, tmp_path):
    out = tmp_path / "corrector"
    shared = [*common, "--out", str(out), "--pairs", "12", "--rank", "2", "--shortlist", "50", "--tune"]
    boosted = ["--boost", "dual", "--epochs", "2", "--n-best", "2", "--cap", "0.2", "--language-model", tiny_gpt2]
    corrector.main([*shared, "--base-model", tiny_t5, *boosted])
    corrector.main([*shared, "--start-from", str(out), "--direction", "right_to_left"])
    corrector.main([*shared, "--start-from", str(out), "--boost", "back", "--generator", str(out), "--n-best", "2"])
    assert {path.name for path in out.iterdir()} == {"config.json", "error_generator", "left_to_right", "right_to_left"}
    name = "encoder.block.0.layer.0.SelfAttention.q.weight"
    forward, backward = (CorrectorModel.from_pretrained(out, adapter=a) for a in ("left_to_right", "right_to_left"))
    assert not torch.equal(forward.get_parameter(name), load_file(f"{tiny_t5}/model.safetensors")[name])
    assert not torch.equal(forward.get_parameter(name), backward.get_parameter(name))


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    def run(checkpoint, fails_at=None):
        torch.manual_seed(0)
        model = torch.nn.Sequential(torch.nn.Linear(1, 8), torch.nn.Dropout(), torch.nn.Linear(8, 1))

        def loss(module, rows):
            if rows[0] == fails_at:
                raise KeyboardInterrupt
            return module(torch.tensor([rows], dtype=torch.float32)).square().sum()

        fit(Accelerator(), model, [[n] for n in range(9)], loss, Settings(0.1, evaluate_every=2), checkpoint=checkpoint)
        return model.state_dict()

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "state", fails_at=5)
    torch.testing.assert_close(run(tmp_path / "state", fails_at=0), run(None))


@pytest.mark.parametrize(
    "parts",
    [
        "--block-a lstm --head classification",
        "--block-a hierarchical --combiner attention",
        "--content --combiner ridge",
        "--fine-tune 1",
    ],
)
def test_each_kind_of_scorer_learns(parts, common, tiny_roberta, tmp_path):
    schedule = ["--epochs", "40", "--learning-rate", "0.01"]
    scorer.main([*common, *parts.split(), *schedule, "--base-model", tiny_roberta, "--out", str(tmp_path / "scorer")])
    texts = ["He like boat.", "Having considered every alternative, the committee approve the boat."]
    records = Assessor(hubmodels.Checkpoints(scorer=tmp_path / "scorer")).assess(map(Document, "ab", texts), ["scores"])
    assert [record.scores["grammar"].value for record in records] == pytest.approx([2, 4], abs=0.6)


def test_a_table_can_replace_the_corpora(graded_essays, tmp_path, capsys):
    rows = [
        f"{text} It is number {n}.;{2 + level / 2}".replace(".5", ",5") for n in "abcd" for level, text in graded_essays
    ]
    table, arguments = tmp_path / "essays.csv", ["--out", str(tmp_path / "own"), "--epochs", "60"]
    table.write_text("\n".join(["My essays", "Text;Vocabulary", *rows]))
    vocabulary.main(["--data", str(table), *arguments])
    score = Assessor(hubmodels.Checkpoints(vocabulary=tmp_path / "own")).vocabulary_score
    assert score(graded_essays[5][1]) - score(graded_essays[0][1]) > 1
    table.write_text("\n".join(["text;vocabulary", *rows, "He like it.;9"]))
    with pytest.raises(SystemExit):
        vocabulary.main(["--data", str(table), *arguments])
    assert "9 is not from 1 to 5" in capsys.readouterr().err


def test_averaging_ends_halfway_between_the_old_weights_and_the_new(made_up_data, tiny_t5, tmp_path):
    common = ["--data", str(made_up_data), "--pairs", "8", "--learning-rate", "0.05", "--tune"]
    corrector.main([*common, "--out", str(tmp_path / "old"), "--base-model", tiny_t5, "--rank", "2"])
    continuing = [*common, "--start-from", str(tmp_path / "old")]
    corrector.main([*continuing, "--out", str(tmp_path / "new")])
    corrector.main([*continuing, "--out", str(tmp_path / "mean"), "--average"])
    old, new, mean = (
        load_file(tmp_path / name / "left_to_right/adapter_model.safetensors") for name in ("old", "new", "mean")
    )
    assert max((new[name] - old[name]).abs().max() for name in old) > 0.02
    torch.testing.assert_close(mean, {name: (old[name] + new[name]) / 2 for name in old}, atol=1e-3, rtol=0)


def test_full_fine_tuning_changes_every_layer_and_stands_alone(made_up_data, tiny_t5, tmp_path):
    common = ["--data", str(made_up_data), "--pairs", "8", "--batch-tokens", "40", "--dropout", "0.1", "--tune"]
    corrector.main([*common, "--out", str(tmp_path / "small"), "--base-model", tiny_t5, "--rank", "2"])
    corrector.main([*common, "--out", str(tmp_path / "next"), "--start-from", str(tmp_path / "small"), "--full"])
    corrector.main([*common, "--out", str(tmp_path / "new"), "--base-model", tiny_t5, "--full"])
    before = CorrectorModel.from_pretrained(tmp_path / "small")
    for name in ("next", "new"):
        assert CorrectorConfig.from_pretrained(tmp_path / name).includes_base
        after = CorrectorModel.from_pretrained(tmp_path / name)
        for weight in ("shared.weight", "encoder.final_layer_norm.weight"):
            assert not torch.equal(after.get_parameter(weight), before.get_parameter(weight))
