"""Corpora, the split, and texts that are made from them."""
