"""The kinds of model. An entry here gives one its flag, pipeline, export, card, download and tab.

Classes are named, not imported, so that `hubmodels --help` loads no torch and a predictor may live in any layer.
"""

from collections.abc import Collection
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class Kind:
    """`name` is also that of its folders in `models` and `weights`, and of its card.

    `outputs` are those of `assess` that depend on it. `alias` is a second flag for choosing a checkpoint.
    A kind with a `family` is a second checkpoint of that kind's classes.
    """

    name: str
    title: str
    task: str
    predictor: str
    outputs: tuple[str, ...] = ()
    alias: str = ""
    forms_ensembles: bool = False
    reads_pairs: bool = False
    family: str = ""

    @property
    def model_class(self) -> Any:
        return self._class("modeling", "Model")

    @property
    def processor_class(self) -> Any:
        return self._class("processing", "Processor")

    @property
    def predictor_class(self) -> Any:
        return resolve_name(f"hubmodels.{self.predictor}")

    def _class(self, module: str, role: str) -> Any:
        name = self.family or self.name
        return resolve_name(f"hubmodels.models.{name}.{module}_{name}:{name.title().replace('_', '')}{role}")


# The order is that of `Checkpoints`' arguments, so a new kind goes last.
_KINDS = (
    Kind("cefr", "CEFR level", "cefr-level", "models.cefr.predictor:CefrPredictor", ("cefr",)),
    Kind("scorer", "Trait scores", "essay-scoring", "models.scorer.predictor:ScorerPredictor", ("scores",), "--scorer"),
    Kind(
        "vocabulary", "Vocabulary", "vocabulary-scoring", "models.vocabulary.predictor:VocabularyPredictor", ("scores",)
    ),
    Kind(
        "corrector",
        "Corrector",
        "grammar-correction",
        "correction.predictor:CorrectorPredictor",
        ("edits",),
        forms_ensembles=True,
    ),
    Kind("word_repair", "Word repair", "word-repair", "models.word_repair.predictor:WordRepairPredictor", ("edits",)),
    Kind(
        "dictionary",
        "Dictionary",
        "word-similarity",
        "models.dictionary.lookup:Dictionary",
        alias="--dictionary",
        reads_pairs=True,
    ),
    Kind("tagger", "Error detection", "error-detection", "models.tagger.predictor:TaggerPredictor", ("edits",)),
)
KINDS = {kind.name: kind for kind in _KINDS}
# Its base is large, so nothing fetches, loads or exports it unless it is asked for.
CAREFUL = Kind(
    "careful", "Careful corrector", "grammar-correction", "correction.careful:CarefulPredictor", family="corrector"
)
ALL_KINDS = KINDS | {CAREFUL.name: CAREFUL}


def models_behind(outputs: Collection[str], effort: str = "quick") -> list[str]:
    """The names of the kinds that these outputs of `assess` depend on."""
    names = [name for name, kind in KINDS.items() if set(kind.outputs) & set(outputs)]
    return [*names, CAREFUL.name] if effort == "careful" and "edits" in outputs else names
