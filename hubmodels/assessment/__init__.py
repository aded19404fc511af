"""Texts in, `Assessment` records out. The only place that composes models."""
