"""`--help` lists the options. Named evaluate.py, this would hide the `evaluate` package from its neighbours."""

from hubmodels.evaluation.command import main

if __name__ == "__main__":
    main()
