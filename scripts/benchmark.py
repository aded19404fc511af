"""Needs the `benchmark` extra; `--help` lists the options."""

from hubmodels.evaluation.speed import main

if __name__ == "__main__":
    main()
