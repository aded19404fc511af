"""Stored essays become finished records for the writers."""
