"""Everything at once: level, scores and corrections."""

from collections.abc import Iterator
from dataclasses import replace
from html import escape
from itertools import pairwise

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.drafts import revision
from hubmodels.assessment.records import Assessment
from hubmodels.assessment.whole_text import remarks_on
from hubmodels.reports import markup
from hubmodels.reports.feedback import NONE_FOUND
from hubmodels.reports.level_evidence import contradiction
from hubmodels.reports.words import evidence_html
from hubmodels.rules import code_of, title_of
from hubmodels.ui.form import Panels, Request, assess_one, essay_form

_REDRAFT_SHARE = 0.3
_KEY = (
    "A percentage is how sure the corrector is: check the lower ones. "
    "A wavy line marks a place that seems wrong, with no sure fix."
)


def reasons_html(record: Assessment) -> str:
    """Numbered as in the marked text."""
    items = []
    for mark in record.marked_places:
        sure = f"{mark.confidence:.0%}" if mark.confidence is not None else ""
        title = escape(f"{title_of(mark)} ({code_of(mark)})")
        items.append(f"<li><span><b>{title}</b>{escape(mark.explanation)}</span><span>{sure}</span></li>")
    if not items:
        return f"<p>{NONE_FOUND}</p>"
    return f'<ol class="hm-marks">{"".join(items)}</ol><p class="hm-note">{_KEY}</p>'


def _is_redraft(earlier: str, later: str) -> bool:
    """By the pairs of words that they share, which moving a paragraph hardly changes."""
    first, second = (set(pairwise(text.lower().split())) for text in (earlier, later))
    return earlier != later and len(first & second) > _REDRAFT_SHARE * min(len(first), len(second))


def build(assessor: Assessor) -> None:
    def respond(request: Request) -> Iterator[Panels]:
        record = assess_one(assessor, request.text, ["cefr", "scores"])
        scored = record
        scores = markup.warnings_html([doubt] if (doubt := contradiction(record)) else [])
        scores += markup.scores_html(record, assessor.scales)
        yield Panels(scores, "<p>Correcting…</p>" if record.cefr else "")
        if record.cefr:
            record = assess_one(assessor, request.text, ["edits"], request.mode)
            if (last := request.last) and _is_redraft(last.text, record.text):
                record.revision = revision(last, record)
            corrections = markup.revision_html(record) + markup.marked_text_html(record) + reasons_html(record)
            record.remarks = remarks_on(record.text)
            corrections += "<h3>Your whole text</h3>" * bool(record.remarks) + markup.remarks_html(record)
            scores += evidence_html(replace(scored, edits=record.edits, flags=record.flags))
            yield Panels(scores, corrections, record.corrected if record.edits else "", record)

    about = (
        "Paste an essay. The results are estimates: check them before a student sees them. "
        "The very first essay waits for a download of about 2 GB."
    )
    essay_form("assess", about, "Assess", respond, has_modes=True)
