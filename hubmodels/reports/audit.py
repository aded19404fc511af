"""The page that `hubmodels audit` writes."""

from collections import Counter
from collections.abc import Sequence
from math import isfinite
from pathlib import Path

from hubmodels.metrics import standards
from hubmodels.metrics.figures import with_interval
from hubmodels.reports.rendering import render_file
from hubmodels.rubric.audit import Audit


def audit_page(audits: Sequence[Audit], notes: Sequence[str]) -> bytes:
    helpers = {"verdict": verdict, "pairs": _pairs, "with_interval": with_interval, "isfinite": isfinite}
    return render_file("reports/audit.html", title="Audit", audits=audits, notes=notes, standards=standards, **helpers)


def is_audit_page(path: Path) -> bool:
    with path.open("rb") as file:
        return b"<title>Audit</title>" in file.read(200)


def verdict(audit: Audit) -> str:
    return f"Fails on {'; '.join(audit.failures)}." if audit.failures else "Meets every standard that was measured."


def _pairs(audit: Audit) -> Counter[tuple[float, float]]:
    """How often each of the marker's marks met each of the scorer's."""
    return Counter(zip(audit.marks, audit.scores, strict=True))
