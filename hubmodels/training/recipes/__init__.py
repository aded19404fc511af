"""One recipe per model. The scripts in `scripts/` call their `main`."""
