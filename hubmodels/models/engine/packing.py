"""Several texts in one run. Linear layers see only real tokens, packed into rows, and attention sees them padded."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from hubmodels.models.engine.graph import Graph

Tokens = Sequence[Sequence[int]]
# Padding to whole vector registers adds only zeros to each sum, so a text's batch cannot change its result.
_SIZE_STEP = 8
# Attention keeps its padding in memory, so one long text must not pad many short ones.
_MOST_WITH_PADDING = 1.2


def padded(size: int) -> int:
    return -(-size // _SIZE_STEP) * _SIZE_STEP


def packed(texts: Tokens, size: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Which places are real, and the inputs: "places" gives the row for each place, and "rows" the way back."""
    mask = np.arange(size) < np.array(list(map(len, texts)))[:, None]
    places = (mask.cumsum(dtype=np.int64) - 1).reshape(mask.shape)
    return mask, {"ids": np.concatenate(texts, dtype=np.int64), "places": places, "rows": np.flatnonzero(mask)}


def hiding_padding(mask: np.ndarray) -> np.ndarray:
    """To add to attention's scores."""
    return np.where(mask, np.float32(0), np.float32(-np.inf))[:, None, None]


def like_lengths(sizes: Sequence[int], most_tokens: int, cores: int) -> Iterator[list[int]]:
    """Batches of places in `sizes`: longest first, of about equal size, and as many for each core."""
    waiting = sorted(range(len(sizes)), key=sizes.__getitem__)
    tokens = sum(sizes)
    count = cores * -(-tokens // (cores * most_tokens))
    while waiting:
        batch: list[int] = []
        room = tokens / count
        most_texts = _MOST_WITH_PADDING * most_tokens // sizes[waiting[-1]] or 1
        while waiting and room > 0 and len(batch) < most_texts:
            batch.append(waiting.pop())
            room -= sizes[batch[-1]]
        yield batch


class PackedAttention:
    """Adds attention to a graph whose inputs are `packed`."""

    def __init__(self, graph: "Graph", heads: int, head_width: int) -> None:
        self.graph = graph
        self.heads = heads
        self.head_width = head_width
        self.places = graph.input("places")
        self.rows = graph.input("rows")

    def by_head(self, rows: str) -> str:
        """(texts, heads, tokens, width)"""
        graph = self.graph
        heads = graph.Reshape(graph.Gather(rows, self.places), [0, 0, self.heads, -1])
        return graph.Transpose(heads, perm=[0, 2, 1, 3])

    def attended(self, query: str, keys: str, values: str, *, bias: str, scale: float = 1.0) -> str:
        """Packed rows, from inputs that are `by_head`."""
        graph = self.graph
        scores = graph.FusedMatMul(query, keys, alpha=scale, transB=1, domain="com.microsoft")
        heads = graph.Transpose(graph.MatMul(graph.Softmax(graph.Add(scores, bias)), values), perm=[0, 2, 1, 3])
        return graph.Gather(graph.Reshape(heads, [-1, self.heads * self.head_width]), self.rows)
