"""How well pages are read, and whether a misreading can become a mark. Writes the figures in docs/results.md."""

import io
import json
import re
import textwrap
import time
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont
from rapidfuzz.distance import Levenshtein

from hubmodels.assessment.api import assess
from hubmodels.assessment.misreadings import is_too_doubtful, without_misreadings
from hubmodels.assessment.records import Assessment
from hubmodels.classroom.storage.database import from_json, to_json
from hubmodels.documents import Document
from hubmodels.documents.pictures import pictures_in
from hubmodels.documents.transcripts import Transcript, with_transcripts
from hubmodels.metrics.figures import percent, table, write_section
from hubmodels.models.pages import cleaning, reader

ROOT = Path(__file__).parents[1]
# Thresholds were chosen on the first 20 of CSAFE's pages.
_TEST = slice(20, 50, 3)
_PHOTOGRAPHED = 3
_FONTS = ("DejaVu Serif", "DejaVu Sans", "STIXGeneral")
_WORD = re.compile(r"\*?[^\W_]+")


class Sample(NamedTuple):
    """In the `truth`, a star stands before each word that is an error of the writer's."""

    name: str
    picture: bytes
    truth: str


@dataclass(frozen=True)
class Outcome:
    transcript: Transcript
    small_alone: str
    seconds: float


class MeasuredReader(reader.PageReader):
    def _transcript(self, sheet: Any) -> Transcript:
        self.sheet = sheet
        return super()._transcript(sheet)

    def measure(self, sample: Sample, cache: Path) -> Outcome:
        file = cache / f"{sample.name}.json"
        if not file.exists():
            start = time.process_time()
            transcript, _ = self.read(next(pictures_in(sample.picture)))
            seconds = time.process_time() - start
            alone = " ".join(found[1].text for found in map(self._small_reading, self.sheet.strips) if found)
            file.write_text(to_json(Outcome(transcript, alone, seconds)), "utf-8")
        return from_json(Outcome, file.read_text("utf-8"))


def csafe(data: Path, pages: slice = _TEST) -> list[Sample]:
    folder = data / "handwriting/csafe"
    prompts = json.loads((folder / "prompts.json").read_bytes())
    files = sorted(folder.glob("*.jpg"))[pages]
    return [Sample(file.stem, file.read_bytes(), prompts[file.stem.split("_")[2][1:]]) for file in files]


def learners(data: Path, transcripts: Path) -> list[Sample]:
    files = sorted((data / "handwriting/smhd").glob("*.jpg"))
    return [Sample(file.stem, file.read_bytes(), (transcripts / f"{file.stem}.txt").read_text()) for file in files]


def photographed(sample: Sample, seed: int) -> Sample:
    """As if on ruled paper, on a dark table, at a slant, in a shadow, and some way up."""
    random = np.random.default_rng(seed)
    page: np.ndarray = np.asarray(Image.open(io.BytesIO(sample.picture)).convert("L"), np.float32)
    rules = np.ones_like(page)
    rules[np.arange(len(page)) % 75 < 2] = 0.6
    rules[:, 100:102] = 0.6
    height, width = page.shape
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    slant = cv2.getPerspectiveTransform(corners, corners + random.uniform(30, 170, (4, 2)).astype(np.float32))
    page = cv2.warpPerspective(page * rules, slant, (width + 200, height + 200), borderValue=70)
    page = cleaning.turned(page, 90 * (seed + 1) + random.uniform(-8, 8), 70)
    shadow = 0.5 + 0.4 / (1 + np.exp(np.linspace(-20, 20, page.shape[1])))
    return sample._replace(name=f"{sample.name}-photo", picture=_saved(page * shadow, random))


def typed() -> Iterator[Sample]:
    """Made-up sentences with learners' errors, in 11 points at 200 dots an inch, and a little askew."""
    lines = (ROOT / "research/textbook_errors.jsonl").read_text("utf-8").splitlines()
    sentences = [json.loads(line)["input"] for line in lines]
    for seed, name in enumerate(_FONTS):
        text = " ".join(sentences[seed::4])
        page = Image.new("L", (1654, 2339), 245)
        font = ImageFont.truetype(font_manager.findfont(name), 31)
        ImageDraw.Draw(page).multiline_text((140, 140), textwrap.fill(text, 82), 20, font, spacing=14)
        askew = cleaning.turned(np.asarray(page), 1.5 * (seed - 1), 245)
        yield Sample(f"typed-{seed}", _saved(askew, np.random.default_rng(seed)), text)


def _saved(page: np.ndarray, random: np.random.Generator) -> bytes:
    grainy = cv2.GaussianBlur(page, (0, 0), 0.9) + random.normal(0, 4, page.shape)
    Image.fromarray(grainy.clip(0, 255).astype(np.uint8)).save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()


def record_of(transcript: Transcript, marked: Assessment | None = None) -> Assessment:
    document = with_transcripts(Document("", ""), [transcript])
    record = marked or Assessment("", document.text)
    return replace(record, doubtful=list(document.doubtful), unsure_forms=list(document.unsure_forms))


def _folded(text: str) -> list[str]:
    return [word.lstrip("*").lower() for word in _WORD.findall(text)]


def misread(truth: str, text: str) -> list[tuple[int, int]]:
    """The spans of `text` that are not as in the truth, whatever their case. A missing word has an empty one."""
    spans = [*(word.span() for word in _WORD.finditer(text)), (len(text), len(text))]
    steps = Levenshtein.editops(_folded(truth), _folded(text))
    return [(spans[step.dest_pos][0], spans[step.dest_pos][step.tag != "delete"]) for step in steps]


def counts(sample: Sample, outcome: Outcome) -> dict[str, float]:
    record = record_of(outcome.transcript)
    truth = _folded(sample.truth)
    spans = [word.span() for word in _WORD.finditer(record.text)]
    is_sure = [not any(first < end and start < last for first, last in record.doubtful) for start, end in spans]
    wrong = set(misread(sample.truth, record.text))
    errors = {place for place, word in enumerate(_WORD.findall(sample.truth)) if word.startswith("*")}
    changed = [s for s in Levenshtein.editops(truth, _folded(record.text)) if s.tag != "insert" and s.src_pos in errors]
    return {
        "words": len(truth),
        "right alone": len(truth) - Levenshtein.distance(truth, _folded(outcome.small_alone)),
        "right": len(truth) - Levenshtein.distance(truth, _folded(record.text)),
        "read": len(spans),
        "sure": sum(is_sure),
        "sure and right": sum(sure and span not in wrong for sure, span in zip(is_sure, spans, strict=True)),
        "errors": len(errors),
        "kept": len(errors) - len(changed),
        "doubted": sum(not all(is_sure[step.dest_pos : step.dest_pos + 1]) for step in changed),
        "held back": is_too_doubtful(record),
        "seconds": outcome.seconds,
    }


def reading_row(title: str, pages: Sequence[dict[str, float]]) -> list[object]:
    def column(name: str) -> list[float]:
        return [page[name] for page in pages]

    def ratio(part: str, whole: str) -> str:
        return percent(lambda parts, wholes: parts.sum() / wholes.sum(), column(part), column(whole))

    errors, kept, doubted = (sum(column(name)) for name in ("errors", "kept", "doubted"))
    return [
        f"{title}: {len(pages)} pages, {sum(column('words')):,} words",
        *(ratio(*pair) for pair in [("right alone", "words"), ("right", "words"), ("sure", "read")]),
        ratio("sure and right", "sure"),
        f"{kept} + {doubted} of {errors}" if errors else "",
        sum(column("held back")),
        f"{np.mean(column('seconds')):.0f}",
    ]


def marks_row(title: str, samples: Sequence[Sample], outcomes: Sequence[Outcome]) -> list[object]:
    """A mark is ours if the page's true text does not get the same one."""
    read = assess([outcome.transcript.text for outcome in outcomes], only="edits")
    true = assess([sample.truth.replace("*", "") for sample in samples], only="edits")
    shown = [without_misreadings(record_of(o.transcript, record)) for o, record in zip(outcomes, read, strict=True)]

    def marks(record: Assessment) -> list[tuple[str, str]]:
        places = record.marked_places
        return [(record.text[mark.start : mark.end].lower(), getattr(mark, "replacement", "")) for mark in places]

    def tally(records: Sequence[Assessment]) -> str:
        pairs = zip(records, true, strict=True)
        is_ours = [mark not in marks(truth) for record, truth in pairs for mark in marks(record)]
        return f"{len(is_ours)}, of which {sum(is_ours)} are ours"

    return [title, sum(len(record.marked_places) for record in true), tally(read), tally(shown)]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--transcripts", type=Path, required=True, help="a text file for each of the learners' pages")
    parser.add_argument("--cache", type=Path, required=True, help="a folder; empty it to read the pages again")
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    adults = csafe(options.data)
    sets = {
        "Learners": learners(options.data, options.transcripts),
        "CSAFE": adults,
        "CSAFE, made to look photographed": list(map(photographed, adults, range(_PHOTOGRAPHED))),
        "Typed and scanned, simulated": list(typed()),
    }
    measured = MeasuredReader()
    measured.prepare()
    outcomes = {title: [measured.measure(sample, options.cache) for sample in sets[title]] for title in sets}
    header = ["Pages", "Words right, small reader alone (%)", "Words right (%)", "Sure (%)", "Right, of the sure (%)"]
    header += ["Writers' errors kept + doubtful", "Pages with no level", "Core-seconds a page"]
    reading = table(header, (reading_row(title, list(map(counts, sets[title], outcomes[title]))) for title in sets))
    print(reading, flush=True)
    header = ["Pages", "Marks on the true text", "Marks on what was read", "Marks that are shown"]
    marks = table(header, (marks_row(title, sets[title], outcomes[title]) for title in ("Learners", "CSAFE")))
    print(marks)
    write_section(ROOT / "docs/results.md", "paper", f"{reading}\n\n{marks}")


if __name__ == "__main__":
    main()
