"""Predictors that load no base model and always answer alike, for tests of everything around the models."""

import io
import re
from dataclasses import replace
from functools import cached_property
from statistics import fmean

from PIL import Image

from hubmodels.assessment.checkpoints import LoadedModels
from hubmodels.assessment.records import TaskPoint
from hubmodels.core.downloads import BUNDLED
from hubmodels.core.results import Level, Score
from hubmodels.core.scales import CEFR_LEVELS, TRAIT_SCALES
from hubmodels.correction.corrector import Corrector
from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.correction.proposers.rule_based import EditProposer
from hubmodels.correction.proposers.speller import SpellingProposer
from hubmodels.documents.transcripts import Transcript, Word
from hubmodels.models.predictor import Predictor
from hubmodels.models.scorer.predictor import Scores
from hubmodels.models.word_repair.repairing import bundled_repairer
from hubmodels.text.edits import Edit, Round, apply_edits
from hubmodels.text.sentences import sentence_spans

# The fake corrector's only corrections. Each pattern's group is replaced.
FIXES = {
    r"\b(?:He|She|sister|brother) (like)\b": "likes",
    r"\b(?:He|She|sister|brother) (want)\b": "wants",
    r"\b(?:He|She|sister|brother|café) (have)\b": "has",
    r"\b(?:He|She|sister|brother) (go)\b": "goes",
    r"\bI (has)\b": "have",
    r"\bteachers (thinks)\b": "think",
    r"\b(?:two|three) (rabbit)\b": "rabbits",
    r"\b(?:two|three) (table)\b": "tables",
    r"\bmany (student)\b": "students",
    r"\b(a) (?:apple|article|emergency)\b": "an",
    r"\b(i)\b": "I",
    r"\b(becouse)\b": "because",
    r"\b(buyed)\b": "bought",
}


def _strength(text):
    """From 0 to 5, by the mean length of the words."""
    return min(5.0, max(0.0, fmean(map(len, text.split())) - 3))


def _edits(reading):
    for wrong, right in FIXES.items():
        yield from (Edit(*found.span(1), right, confidence=0.9) for found in re.finditer(wrong, reading.text))


class DoubtingSpeller(SpellingProposer):
    """Flags misspellings, and mends none."""

    def read(self, texts):
        return [replace(opinion, proposals=[]) for opinion in super().read(texts)]


class FakeCefr(Predictor):
    result, gives_marks = Level, True

    def _predict_one(self, reading):
        level = CEFR_LEVELS[round(_strength(reading.text))]
        return Level(level, dict.fromkeys(CEFR_LEVELS, 0.05) | {level: 0.75})


class FakeScorer(Predictor):
    result, gives_marks, scales, is_fitted = Scores, True, TRAIT_SCALES, False

    def phrase_matches(self, text):
        return {}

    def _predict_one(self, reading):
        values = {trait: 1.5 + _strength(reading.text) / 2 + n / 10 for n, trait in enumerate(TRAIT_SCALES)}
        return Scores({trait: Score(*(round(v + d, 3) for d in (0, -0.5, 0.5))) for trait, v in values.items()})


class FakeCorrector(CorrectorPredictor):
    """Its edits get the real explanations and flags."""

    def __init__(self, *_):
        pass

    @cached_property
    def corrector(self):
        return Corrector([EditProposer("fixes", _edits), DoubtingSpeller(bundled_repairer())])

    def corrections(self, readings, mode="minimal"):
        found = self.corrector.minimal(readings)
        if mode == "minimal":
            return found
        texts = (apply_edits(reading.text, one.edits) for reading, one in zip(readings, found, strict=True))
        return [
            replace(one, rounds=[Round("left_to_right", text, 0.5)]) for one, text in zip(found, texts, strict=True)
        ]


class FakeCareful(FakeCorrector):
    """It also mends "very like", and offers one rewrite."""

    def corrections(self, readings, mode="minimal"):
        found = super().corrections(readings, mode)
        for reading, one in zip(readings, found, strict=True):
            one.edits.extend(Edit(*very.span(1), "really", confidence=0.9) for very in VERY.finditer(reading.text))
            one.edits.sort(key=lambda edit: edit.start)
            for place, sentence in enumerate(one.sentences):
                if rewrite := REWRITES.get(reading.text[sentence.start : sentence.end]):
                    one.sentences[place] = replace(sentence, state="unfinished", rewrite=rewrite)
        return found


VERY = re.compile(r"\b(very) like\b")
REWRITES = {"For me is it hard to swim.": "I find it hard to swim."}
MISSING = {"nearness": 0.0, "lead": 0.0, "answer": -5.0}


class FakePointFinder:
    """A sentence answers a point if it has the point's last word."""

    def find(self, points, text):
        found = []
        for point in points:
            spans = [span for span in sentence_spans(text) if point.split()[-1] in text[slice(*span)]]
            evidence = {"nearness": 0.9, "lead": 0.5, "answer": 5.0} if spans else MISSING
            found.append(TaskPoint(point, "missing", *(spans or sentence_spans(text))[0], evidence))
        return found


class FakePageReader:
    """Knows a page by its width. In its text, {word|other} is doubtful, and ^word surely has no capital."""

    def __init__(self):
        self.texts = {}
        self.widths_read = []

    def picture(self, text, kind="JPEG", is_typed=False, **options):
        """A file that reads as `text`."""
        file = io.BytesIO()
        self.image(text, is_typed).save(file, kind, **options)
        return file.getvalue()

    def image(self, text, is_typed=False):
        width = 400 + 10 * len(self.texts)
        self.texts[width] = text, is_typed
        return Image.new("RGB", (width, 2400), "white")

    def read(self, picture):
        width = round(Image.open(io.BytesIO(picture)).width, -1)
        self.widths_read.append(width)
        marked, is_typed = self.texts[width]
        text = ""
        words = []
        for before, small, doubtful, other, plain in re.findall(r"([^\w{^]*)(\^?)(?:{(\w*)\|(\w*)}|(\w*))", marked):
            text += before
            written = doubtful or plain
            if written or other:
                box = (10, 30 * len(words), 90, 30 * len(words) + 25)
                words.append(Word(len(text), len(text) + len(written), box, not plain, other, bool(small)))
            text += written
        return Transcript(text, tuple(words), is_typed), picture


class FakeModels(LoadedModels):
    """The small models are real, and so is any checkpoint that is not the bundled one."""

    point_finder = FakePointFinder()
    pages = FakePageReader()

    def _load(self, name):
        fake = {"cefr": FakeCefr, "scorer": FakeScorer, "corrector": FakeCorrector, "careful": FakeCareful}.get(name)
        return fake(None, None) if fake and self.checkpoints.of(name) == [BUNDLED / name] else super()._load(name)
