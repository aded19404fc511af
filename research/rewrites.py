"""Draw the whole rewrites that careful effort offers, to be read blind, and report what the reader found.

`--read` prints those with no label yet, and the instructions. rewrite_labels.json holds the labels, which a model gave.
"""

import random
from pathlib import Path

from hubmodels.core.devices import best_device
from hubmodels.core.downloads import BUNDLED
from hubmodels.correction.careful import CarefulPredictor
from hubmodels.metrics.figures import counted_share, table, write_section
from hubmodels.models.predictor import Reading
from hubmodels.text.edits import apply_edits
from hubmodels.training.correcting.output_cache import cache_outputs
from hubmodels.training.data.correction_sets import load_m2
from hubmodels.training.running.options import data_parser
from research.labels import faults_or_ask

_RESULTS = Path(__file__).parents[1] / "docs/results.md"
_LABELS = Path(__file__).with_name("rewrite_labels.json")
_TEST_SETS = ("wi-A", "wi-B", "wi-C", "conll2014")
_READ = 100
_BASELINE_READ = 40
_INSTRUCTIONS = """\
Each case has an id, what a learner WROTE, and a sentence that is OFFERED in its place.
Label it "" if the offer is correct English that a teacher could print, and keeps what the learner meant. Otherwise say
what is wrong. Plain style and optional commas do not count against it."""


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--read", action="store_true")
    options = parser.parse_args()
    predictor = cache_outputs(CarefulPredictor([BUNDLED / "careful"], best_device()), options.cache)
    texts = [text for name in _TEST_SETS for text in load_m2(options.data, name).texts]
    offered = []
    corrected = []
    for text, found in zip(texts, predictor.corrections(list(map(Reading, texts))), strict=True):
        unfinished = [sentence for sentence in found.sentences if sentence.state == "unfinished"]
        offered += [_case(text[s.start : s.end], s.rewrite) for s in unfinished if s.rewrite]
        corrected += [_case(text, apply_edits(text, found.edits))] if unfinished else []
    rng = random.Random(options.seed)
    samples = {
        f"**Rewrites**, offered for {len(offered)}": rng.sample(offered, min(_READ, len(offered))),
        "Baseline: the sentence with its corrections": rng.sample(corrected, _BASELINE_READ),
    }
    cases = [case for sample in samples.values() for case in sample]
    faults = faults_or_ask(parser, cases, _LABELS, _INSTRUCTIONS, asks=options.read)
    rows = []
    for name, sample in samples.items():
        right = sum(not faults[case] for case in sample)
        rows.append([name, len(sample), right, counted_share(right, len(sample), 1)])
    figures = table([f"{len(corrected)} unfinished sentences", "Read", "Right, with the same meaning", "%"], rows)
    print(figures)
    write_section(_RESULTS, "rewrites", figures)


def _case(written: str, offered: str) -> str:
    return f"WROTE {written}\n  OFFERED {offered}"


if __name__ == "__main__":
    main()
