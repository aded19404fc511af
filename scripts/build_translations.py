"""Builds word repair's table of translations. `--help` lists the options."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])  # Or evaluate.py would hide the package of that name.
    from hubmodels.training.recipes.translations import main

    main()
