"""Minimal mode: one rewrite of each sentence, of which only the confident edits are kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hubmodels.models.corrector.confidence import confidence, edit_evidence
from hubmodels.models.corrector.configuration_corrector import CorrectorConfig
from hubmodels.models.corrector.processing_corrector import Rewrite
from hubmodels.models.corrector.rewriting import Rewriter
from hubmodels.text.alignment import align
from hubmodels.text.edits import Edit
from hubmodels.text.guards import safe_edits
from hubmodels.text.segments import Segment


@dataclass(frozen=True)
class Proposal:
    edit: Edit
    evidence: dict[str, float]


def propose(rewriter: Rewriter, texts: Sequence[str]) -> list[list[Proposal]]:
    """For each text, every edit that the model makes and the guards allow, in order."""
    segments = [rewriter.processor.segments(text) for text in texts]
    rewrites = iter(rewriter.greedy([segment.view for group in segments for segment in group]))
    return [
        [proposal for segment in group for proposal in _proposals(text, segment, next(rewrites))]
        for text, group in zip(texts, segments, strict=True)
    ]


def _proposals(text: str, segment: Segment, rewrite: Rewrite) -> Iterator[Proposal]:
    alignment = align(text, segment, rewrite.text)
    for change, edit in safe_edits(alignment):
        yield Proposal(edit, edit_evidence(alignment, change, rewrite))


def confident_edits(proposals: Sequence[Proposal], config: CorrectorConfig) -> list[Edit]:
    rated = [(p.edit, confidence(p.evidence, config.confidence_weights)) for p in proposals]
    return [replace(edit, confidence=value) for edit, value in rated if value >= config.min_confidence]
