"""A large table of whole numbers, in a seventh of a dict's memory."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping

import numpy as np


class PackedMap(Mapping[int, int]):
    """Keys may have 64 bits, as spaCy's hashes do, and values 32."""

    def __init__(self, table: Mapping[int, int]) -> None:
        keys = np.fromiter(table, np.uint64, len(table))
        order = keys.argsort()
        # A memoryview gives Python's own ints, which compare exactly.
        self._keys = keys[order].data
        self._values = np.fromiter(table.values(), np.int32, len(table))[order].data

    def __getitem__(self, key: int) -> int:
        place = bisect_left(self._keys, key)
        if place == len(self._keys) or self._keys[place] != key:
            raise KeyError(key)
        return self._values[place]

    def __iter__(self) -> Iterator[int]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
