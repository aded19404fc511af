"""Needs the `benchmark` extra; `--help` lists the options."""

from hubmodels.benchmark.command import main

if __name__ == "__main__":
    main()
