"""Measure the remarks, strengths, the comparison of drafts and the test for change, and write the figures in docs/."""

from pathlib import Path

from hubmodels.metrics.figures import write_section
from hubmodels.training.running.options import data_parser
from research.learning import change, drafts, remarks, ticks

_DOCS = Path(__file__).parents[2] / "docs"
_SECTIONS = {
    "remarks": (remarks.results, "sheets.md"),
    "change": (change.results, "sheets.md"),
    "drafts": (drafts.results, "drafts.md"),
    "ticks": (ticks.ticks, "drafts.md"),
    "strengths": (ticks.strength_figures, "rules.md"),
}
_PRINTED = {"read": remarks.to_read, "read-praise": ticks.to_read, "noise": change.noise}

parser = data_parser(__doc__)
parser.add_argument("sections", nargs="+", choices=[*_SECTIONS, *_PRINTED], help="the two reads print what to judge")
options = parser.parse_args()
for section in options.sections:
    if section in _PRINTED:
        print(_PRINTED[section](options.data))
    else:
        measure, page = _SECTIONS[section]
        figures = measure(options.data)
        print(figures)
        write_section(_DOCS / page, section, figures)
