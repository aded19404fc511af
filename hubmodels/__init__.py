"""Assess English learners' essays offline: CEFR level, six trait scores and explained corrections."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hubmodels.core.errors import HubmodelsError

if TYPE_CHECKING:
    from hubmodels.assessment.api import assess
    from hubmodels.assessment.checkpoints import Checkpoints
    from hubmodels.assessment.records import Assessment
    from hubmodels.correction.explanations.pairs import explain
    from hubmodels.rubric.fitting import fit

__version__ = "0.2.0"
__all__ = ["Assessment", "Checkpoints", "HubmodelsError", "assess", "explain", "fit"]

# Imported on first use, so that `hubmodels --help` loads no torch.
_HOMES = {
    "assess": "assessment.api",
    "Checkpoints": "assessment.checkpoints",
    "Assessment": "assessment.records",
    "explain": "correction.explanations.pairs",
    "fit": "rubric.fitting",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hubmodels' has no attribute {name!r}")
    return getattr(import_module(f"hubmodels.{_HOMES[name]}"), name)
