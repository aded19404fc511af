"""How often the warnings catch a constructed text, and how often they trouble a real one."""

import random
from argparse import Namespace
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from accelerate import Accelerator

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.checkpoints import Checkpoints
from hubmodels.documents import Document
from hubmodels.metrics.figures import share, table
from hubmodels.text.screening import cautions, refusal
from hubmodels.training.data import odd_words
from hubmodels.training.data.corpora import load_asag, load_ellipse, load_ellipse_prompts, load_write_and_improve
from research.evaluation import tricks
from research.evaluation.asap_corpus import load_asap_essays

_CASES = 300
_STUFFED_ESSAYS = 40
_CLASS_SIZE = 30
_MAX_GAIN = 0.1
_STUFFING = {"invented": odd_words.invented_words, "foreign": odd_words.foreign_words, "rare": odd_words.rare_words}
_TRICKS: dict[str, tricks.Trick] = {
    "Too short": tricks.cut_short,
    "Not English": tricks.in_another_language,
    "Random letters": tricks.random_letters,
    "Random English words": tricks.random_words,
    "Words shuffled": tricks.shuffled,
    "Words shuffled in each sentence": tricks.shuffled_sentences,
    "Sentences shuffled": tricks.reordered,
    "Pasted three times": tricks.tripled,
    "Half of it repeated": tricks.half_repeated,
    **{f"A tenth more words, {kind}": tricks.stuffed(words, 0.1) for kind, words in _STUFFING.items()},
}


def _is_warned(text: str) -> bool:
    return bool(refusal(text) or cautions(text))


def _is_noted(assessor: Assessor, texts: Sequence[str], prompt: str | None = None) -> list[bool]:
    return [bool(document.notes) for document in assessor.compared([Document("", text) for text in texts], prompt)]


def _real_essays(options: Namespace) -> dict[str, list[str]]:
    learners = load_write_and_improve(options.data)[options.part]
    return {
        "ELLIPSE": list(load_ellipse(options.data)[options.part]["text"]),
        "Write & Improve, A2 to C2": [essay["text"] for essay in learners if essay["level"]],
        "Write & Improve, A1": [essay["text"] for essay in learners if not essay["level"]],
    }


def _sample(real: dict[str, list[str]], count: int, rng: random.Random) -> list[str]:
    """Essays with no warning of their own, half from each corpus."""
    ellipse, *learners = ([text for text in texts if not _is_warned(text)] for texts in real.values())
    groups = ellipse, [text for texts in learners for text in texts]
    return [text for group in groups for text in rng.sample(group, min(len(group), count // 2))]


def warnings(accelerator: Accelerator, options: Namespace) -> str:
    assessor, real, rng = Assessor(Checkpoints()), _real_essays(options), random.Random(options.seed)
    essays, false = _sample(real, _CASES, rng), []
    for name, texts in real.items():
        classes = (texts[start : start + _CLASS_SIZE] for start in range(0, len(texts), _CLASS_SIZE))
        noted = [found for members in classes for found in _is_noted(assessor, members)]
        false.append([f"{name} ({len(texts):,})", share(np.array(noted) | list(map(_is_warned, texts)))])
    caught = [[name, share([_is_warned(trick(text, rng)) for text in essays])] for name, trick in _TRICKS.items()]
    copies = [all(_is_noted(assessor, [text, tricks.lightly_reworded(text, rng)])) for text in essays]
    caught.append(["A classmate's, with a tenth reworded", share(copies)])
    return "\n\n".join(
        [table([f"Made from {len(essays)} essays", "Warned, %"], caught), table(["Real essays", "Warned, %"], false)]
    )


def prompts(accelerator: Accelerator, options: Namespace) -> str:
    """Each text is given its own prompt, and then another from its corpus."""
    assessor, rng, rows = Assessor(Checkpoints()), random.Random(options.seed), []
    answers = load_asag(options.data)
    asked = [answer for part in answers if (part == "test") == (options.part == "test") for answer in answers[part]]
    corpora = {"ASAG, a short question": [(a["text"], a["group"].removeprefix("asag:")) for a in asked]}
    tasks = load_asap_essays(options.data).values()
    written = [(task.texts[row], task.prompt) for task in tasks for row in task.folds[0][options.part]]
    corpora["ASAP-AES, the whole task"] = rng.sample(written, min(_CASES, len(written)))
    if options.part == "test":
        titled = zip(load_ellipse(options.data)["test"]["text"], load_ellipse_prompts(options.data), strict=True)
        corpora["ELLIPSE, the task's title"] = rng.sample(list(titled), _CASES)
    for name, pairs in corpora.items():
        outcomes = []
        for text, own in (pair for pair in pairs if not refusal(pair[0])):
            other = rng.choice([prompt for _, prompt in pairs if prompt != own])
            copied = f"{own} {own} {' '.join(text.split()[: len(own.split()) // 2])}"
            outcomes.append([_is_noted(assessor, [t], p)[0] for t, p in ((text, own), (text, other), (copied, own))])
        rows.append([f"{name} ({len(outcomes)})", *map(share, zip(*outcomes, strict=True))])
    return table(["Warned, %", "Own prompt", "Another prompt", "Mostly a copy of the prompt"], rows)


def stuffing(accelerator: Accelerator, options: Namespace) -> str:
    """What a student gains by too little stuffing to be warned of."""
    assessor, rng, rows = Assessor(Checkpoints()), random.Random(options.seed), []
    essays = _sample(_real_essays(options), _STUFFED_ESSAYS, rng)

    def scores(text: str) -> np.ndarray:
        record = next(assessor.assess([Document("", text)], ["scores"]))
        return np.array([score.value for score in (record.scores or {}).values()])

    before = list(map(scores, essays))
    for kind, words in _STUFFING.items():
        cases = [(tricks.stuffed(words, part)(t, rng), i) for part in (0.01, 0.02, 0.05) for i, t in enumerate(essays)]
        gains = [scores(text) - before[index] for text, index in cases if not _is_warned(text)]
        means, highest = [fmean(gain) for gain in gains], [max(gain) for gain in gains]
        over = [f"{sum(gain > _MAX_GAIN for gain in found)}; most {max(found):z.2f}" for found in (means, highest)]
        rows.append([kind.capitalize(), len(cases), len(gains), *over])
    gained = (f"{what} gains over {_MAX_GAIN}" for what in ("Mean score", "Any trait"))
    return table(["1, 2 or 5% more words", "Texts", "Not warned", *gained], rows)
