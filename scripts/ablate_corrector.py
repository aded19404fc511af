"""Run with `accelerate launch` or `python`; `--help` lists the options."""

from hubmodels.evaluation.ablation import main

if __name__ == "__main__":
    main()
