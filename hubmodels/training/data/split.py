"""The one split that every recipe uses, so that no held-out text reaches a model through another."""

import hashlib

SEED = 2026
PARTS = ("train", "dev", "calibration", "test")
_SHARES = {"dev": 0.10, "calibration": 0.08}
_TEST_SHARE = 0.20


def assign_part(group: str, *, has_published_test: bool = True) -> str:
    """The part for all essays of one group: a writer or, where writers are unknown, an essay.

    The part depends on the group's name alone, so adding essays never moves the old ones.
    A corpus with a published test set gets no test essays from here.
    """
    digest = hashlib.sha256(f"{SEED}:{group}".encode()).digest()
    draw = int.from_bytes(digest[:8]) / 2**64
    shares = _SHARES if has_published_test else _SHARES | {"test": _TEST_SHARE}
    for part, share in shares.items():
        draw -= share
        if draw < 0:
            return part
    return "train"
