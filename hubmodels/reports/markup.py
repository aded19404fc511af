"""Pieces of HTML that show an assessment. Every string from a text or a checkpoint is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from hubmodels.assessment.records import Assessment, Level, Score
from hubmodels.scales import TRAIT_RANGE
from hubmodels.text.edits import Edit, Flag, Round


def warnings_html(warnings: Sequence[str]) -> str:
    return "".join(f'<p class="hm-warning" role="alert">{escape(warning)}</p>' for warning in warnings)


def level_html(level: Level | None) -> str:
    if level is None:
        return ""
    columns = "".join(
        f'<div class="hm-column{" hm-chosen" * (name == level.level)}"><span>{share:.0%}</span>'
        f'<div style="height:{share * 70:.0f}px"></div><span>{escape(name)}</span></div>'
        for name, share in level.probabilities.items()
    )
    sureness = f"{level.probabilities[level.level]:.0%} likely"
    return (
        f'<h3>CEFR level</h3><div class="hm-level"><p><strong>{escape(level.level)}</strong>{sureness}</p>'
        f"{columns}</div>"
    )


def traits_html(scores: Mapping[str, Score] | None) -> str:
    if not scores:
        return ""
    lowest = min(TRAIT_RANGE[0], *(score.low for score in scores.values()))
    highest = max(TRAIT_RANGE[1], *(score.high for score in scores.values()))

    def percent(distance: float) -> str:
        return f"{distance / (highest - lowest):.1%}"

    rows = "".join(
        f'<div class="hm-trait"><span>{escape(trait.capitalize())}</span><div class="hm-track">'
        f'<div class="hm-range" style="left:{percent(s.low - lowest)};width:{percent(s.high - s.low)}"></div>'
        f'<div class="hm-point" style="left:{percent(s.value - lowest)}"></div></div>'
        f"<span><b>{s.value:.1f}</b> ({s.low:.1f}–{s.high:.1f})</span></div>"
        for trait, s in scores.items()
    )
    note = "A human marker’s score falls inside the band about nine times in ten."
    return f'<h3>Scores, from {lowest:g} to {highest:g}</h3>{rows}<p class="hm-note">{note}</p>'


def _marks(record: Assessment) -> list[Edit | Flag]:
    marks: list[Edit | Flag] = [*record.edits, *record.flags]
    return sorted(marks, key=lambda mark: (mark.start, mark.end))


def marked_text_html(record: Assessment) -> str:
    """The original, with each correction in place and numbered as in `explanations_html`."""
    pieces, position = [], 0
    for number, mark in enumerate(_marks(record), 1):
        old = escape(record.text[max(position, mark.start) : mark.end])
        if isinstance(mark, Edit):
            new = escape(mark.replacement)
            shown = f"<del>{old}</del>" * bool(old) + f"<ins>{new}</ins>" * bool(new)
        else:
            shown = f"<mark>{old}</mark>"
        pieces.append(escape(record.text[position : mark.start]))
        pieces.append(f'<span title="{escape(mark.explanation)}">{shown}<sup>{number}</sup></span>')
        position = max(position, mark.end)
    return f'<h3>Corrections</h3><div class="hm-text">{"".join(pieces)}{escape(record.text[position:])}</div>'


def explanations_html(record: Assessment) -> str:
    rows = []
    for number, mark in enumerate(_marks(record), 1):
        sure = f"{mark.confidence:.0%}" if isinstance(mark, Edit) and mark.confidence is not None else ""
        rows.append((str(number), mark.explanation, mark.type, sure))
    return table_html(("#", "Explanation", "Type", "Confidence"), rows) or "<p>No corrections.</p>"


def rounds_html(rounds: Sequence[Round]) -> str:
    rows = [(str(n), r.stage.replace("_", " "), f"{r.fluency:.3f}", r.text) for n, r in enumerate(rounds)]
    return "<h3>Rounds</h3>" + table_html(("Round", "Pass", "Fluency", "Text"), rows) if rows else ""


def table_html(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = "".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows)
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    return f'<table class="hm-table"><tr>{head}</tr>{body}</table>' if body else ""
