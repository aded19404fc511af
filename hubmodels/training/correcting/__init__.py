"""Training the parts of the corrector, and tuning them together."""
