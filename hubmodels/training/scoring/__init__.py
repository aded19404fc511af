"""Fitting the heads that place and score essays."""
