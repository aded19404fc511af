"""Readers: dictionaries in several formats to `Sense` records."""
