"""Measure the remarks, the comparison of drafts and the test for change, and write the figures into the guide."""

from pathlib import Path

from hubmodels.metrics.figures import write_section
from hubmodels.training.running.options import data_parser
from research.learning import change, drafts, remarks

_SECTIONS = {"remarks": remarks.results, "drafts": drafts.results, "change": change.results}
_PAGE = Path(__file__).parents[2] / "docs/sheets.md"

parser = data_parser(__doc__)
parser.add_argument("section", choices=[*_SECTIONS, "read", "noise"], help="read prints the remarks to judge")
options = parser.parse_args()
figures = (_SECTIONS | {"read": remarks.to_read, "noise": change.noise})[options.section](options.data)
print(figures)
if options.section in _SECTIONS:
    write_section(_PAGE, options.section, figures)
