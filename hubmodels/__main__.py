from hubmodels.cli import console

raise SystemExit(console())
