"""Fits a scorer to a teacher's own marks, starting from what the bundled scorer knows."""

import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator
from sklearn.model_selection import KFold

from hubmodels.core.devices import on_cpu
from hubmodels.core.errors import InputError
from hubmodels.core.notices import Notice, OptionError
from hubmodels.core.scales import Scale
from hubmodels.documents import ReadingOptions, read_text
from hubmodels.metrics.standards import MIN_QWK, Agreement, measure
from hubmodels.models import BUNDLED, ScorerConfig, ScorerModel
from hubmodels.models.scorer.key_phrases import checked_phrases, rubric_phrases
from hubmodels.rubric.marks import MarkColumn, MarkedTable, read_marked, scale_in_words
from hubmodels.training.running.cache import FeatureCache
from hubmodels.training.scoring.scorer_training import MarkedEssays, Recipe, ridge_recipe, train_scorer

MIN_ESSAYS = 8
_FOLDS = 10
_USABLE_QWK = 0.5
_STEADY_ESSAYS = 100


@dataclass(frozen=True)
class FitReport:
    """`agreement` is cross-validated, for each column. `lines` say the same in plain words, with the `scales` found."""

    folder: Path
    agreement: dict[str, Agreement]
    key_phrases: list[str]
    lines: list[str]
    scales: dict[str, Scale]

    @property
    def summary(self) -> str:
        return "\n".join(self.lines)


def fit(
    table: str | Path,
    score_columns: str | Sequence[str],
    out: str | Path,
    *,
    rubric: str | Path | None = None,
    key_phrases: Sequence[str] | None = None,
    grades: Sequence[str] = (),
    text_column: str | None = None,
    out_of: float | Sequence[float] | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
) -> FitReport:
    """Learn the marks in `score_columns` of a table of essays, and save the scorer in the folder `out`.

    `key_phrases` replace those that the `rubric` file would give. `grades` orders marks that are
    words, from worst to best. `out_of` is full marks, for all the columns or for each, where the marks do not say.
    """
    out = Path(out)
    _check_folder(out)
    names = [score_columns] if isinstance(score_columns, str) else score_columns
    if not names:
        raise InputError("Name the column that holds your marks.")
    totals = list(out_of) if isinstance(out_of, Sequence) else [out_of]
    if len(totals) not in (1, len(names)):
        raise OptionError(f"Give one total, or one for each of the {len(names)} columns of marks.", "out_of")
    is_general = len(totals) < len(names)
    columns = [MarkColumn(name, grades, total, is_general) for name, total in zip(names, cycle(totals))]
    marked = read_marked(Path(table), columns, ReadingOptions(text_column, header_row=header_row, encoding=encoding))
    if key_phrases is None:
        key_phrases = rubric_phrases(read_text(Path(rubric))) if rubric else []
    report = fit_marked(marked, out, checked_phrases(key_phrases))
    if rubric and not report.key_phrases:
        report.lines.append("The rubric gave no key phrases, so it was not used.")
    return report


def fit_marked(marked: MarkedTable, out: Path, phrases: Sequence[str] = ()) -> FitReport:
    """As `fit`, for marks that have been read already."""
    _check_marks(marked)
    recipe = teacher_recipe(marked.scales, phrases)
    accelerator = Accelerator(cpu=on_cpu())
    labels = torch.tensor(list(marked.marks.values())).T
    with tempfile.TemporaryDirectory() as scratch:
        essays = MarkedEssays([document.text for document in marked.documents], labels, FeatureCache(Path(scratch)))
        scorer = train_scorer(accelerator, recipe, essays, range(len(labels)))
        unseen = torch.empty_like(labels)
        for train, test in KFold(min(_FOLDS, len(labels)), shuffle=True, random_state=0).split(labels):
            unseen[test] = essays.scores(train_scorer(accelerator, recipe, essays, train.tolist()), test.tolist())
    found = {n: measure(unseen[:, i], marked.marks[n], scale) for i, (n, scale) in enumerate(marked.scales.items())}
    scales = {name: replace(s, is_weak=not found[name].qwk >= _USABLE_QWK) for name, s in marked.scales.items()}
    scorer.model.config.scales = list(map(asdict, scales.values()))
    scorer.model.save_pretrained(out)
    lines = [*marked.notes, *(_in_words(name, found[name], scale) for name, scale in scales.items())]
    return FitReport(out, found, list(phrases), lines, scales)


def teacher_recipe(scales: dict[str, Scale], key_phrases: Sequence[str]) -> Recipe:
    recipe = ridge_recipe(
        _bundled_scorer(), traits=list(scales), scales=list(map(asdict, scales.values())), key_phrases=key_phrases
    )
    return replace(recipe, selects_content=False)


@cache
def _bundled_scorer() -> ScorerModel:
    return ScorerModel.from_pretrained(BUNDLED / "scorer")


def _check_folder(out: Path) -> None:
    """Only an earlier fitted scorer may be replaced."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        is_model = (out / "config.json").is_file() and (out / "model.safetensors").is_file()
        if not (is_model and ScorerConfig.get_config_dict(out)[0].get("combiner") == "ridge"):
            raise InputError(f"{out} holds other files. Choose a new folder for the scorer.")


def _check_marks(marked: MarkedTable) -> None:
    if (count := len(marked.documents)) < MIN_ESSAYS:
        cause = f"There are too few marked essays: {count}. It takes at least {MIN_ESSAYS}, and 100 work much better."
        raise InputError(" ".join([cause, *marked.notes]))
    for name, marks in marked.marks.items():
        if len(set(marks)) == 1:
            mark = marked.scales[name].mark(marks[0])
            raise InputError(f"Every essay has the same mark in '{name}', {mark}. Add stronger and weaker essays.")


def _in_words(name: str, found: Agreement, scale: Scale) -> Notice:
    step = "grade" if scale.labels else "point" if scale.step == 1 else f"step of {scale.step:g}"
    if found.qwk >= MIN_QWK:
        verdict = f"That meets the usual standard of {MIN_QWK:.2f} for a second marker."
    elif not scale.is_weak:
        verdict = (
            f"That is under the usual standard of {MIN_QWK:.2f}. Use it only as a rough guide; more essays may help."
        )
    else:
        verdict = "That is too weak to use. Mark more essays, from the weakest to the strongest, and fit again."
    text = (
        f"{name}: {scale_in_words(scale)}. On essays that it had not seen, the scorer gave your exact mark "
        f"{found.exact:.0%} of the time, and was within one {step} {found.adjacent:.0%} of the time. "
        "Its agreement with you (QWK) is "
        f"{np.nan_to_num(found.qwk):z.2f}, where 0 is chance and 1 is perfect. {verdict}"
    )
    if found.essays < _STEADY_ESSAYS:
        text += f" With only {found.essays} essays, these figures are themselves uncertain."
    if scale.labels or scale.total:
        return Notice(text)
    return Notice(f"{text} It fills in no worksheet until you say what the marks are out of.", "out_of")
