"""Windows to the tagger's logits: in the engine, or in plain torch."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

import numpy as np
import torch

from hubmodels.models.engine.packing import hiding_padding, like_lengths, packed, padded
from hubmodels.models.engine.sessions import Sessions
from hubmodels.models.engine.workers import in_parallel, worker_count
from hubmodels.models.tagger.modeling_tagger import TaggerModel

# A window's pieces, and the start of each of its words.
Inputs = tuple[tuple[int, ...], tuple[int, ...]]
# Of its words, and of its gaps.
Logits = tuple[np.ndarray, np.ndarray]
_BATCH_TOKENS = 150


@torch.inference_mode()
def in_torch(model: TaggerModel, windows: Sequence[Inputs]) -> list[Logits]:
    """One by one, so that no window can sway another."""
    outputs = (model(*(torch.tensor([row], device=model.device) for row in inputs)) for inputs in windows)
    return [(one.word_logits[0].float().cpu().numpy(), one.gap_logits[0].float().cpu().numpy()) for one in outputs]


def in_engine(sessions: Sessions, windows: Sequence[Inputs]) -> list[Logits]:
    """Short windows go together, since each run reads all the weights from memory."""
    batches = list(like_lengths([len(ids) for ids, _ in windows], _BATCH_TOKENS, worker_count()))
    found = in_parallel(lambda batch: _run(sessions, [windows[place] for place in batch]), batches)
    by_place = dict(zip(chain(*batches), chain(*found), strict=True))
    return [by_place[place] for place in range(len(windows))]


def _run(sessions: Sessions, windows: Sequence[Inputs]) -> list[Logits]:
    ids, starts = zip(*windows, strict=True)
    mask, inputs = packed(ids, padded(max(map(len, ids))))
    offsets = accumulate(map(len, ids[:-1]), initial=0)
    inputs["starts"] = np.concatenate([np.add(own, offset) for own, offset in zip(starts, offsets, strict=True)])
    inputs |= {"positions": mask.nonzero()[1], "bias": hiding_padding(mask)}
    words, gaps = sessions["tagger"].run(None, inputs)
    bounds = pairwise(accumulate(map(len, starts), initial=0))
    # A window's last start is that of its end mark, which is no word.
    return [(words[first : stop - 1], gaps[first:stop]) for first, stop in bounds]
