"""Starts the web app, as `hubmodels app` does."""

from hubmodels.ui import launch

if __name__ == "__main__":
    launch()
