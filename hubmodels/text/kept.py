"""The disk cache, until word repair imports it by its own name."""

from hubmodels.text.disk_cache import disk_cached as kept

__all__ = ["kept"]
