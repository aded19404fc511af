"""The templates' pieces that Python code asks for by themselves."""

from collections.abc import Mapping

from markupsafe import Markup

from hubmodels.assessment.records import Assessment
from hubmodels.core.scales import Scale, weak_notice
from hubmodels.reports.rendering import macros, render

STYLE = str(render("reports/style.css"))
list_html = macros("reports/parts.html").bullets
table_html = macros("reports/parts.html").table
warnings_html = macros("reports/parts.html").warnings


def scores_html(record: Assessment, scales: Mapping[str, Scale]) -> Markup:
    """An essay's warnings, level and scores, each with its doubt."""
    ends = {f"from {scale.mark(scale.lowest)} to {scale.mark(scale.highest)}" for scale in scales.values()}
    return render("reports/scores.html", record=record, scales=scales, ends=ends, weak=weak_notice(scales))
