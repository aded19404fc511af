"""A teacher's changes to the results."""
