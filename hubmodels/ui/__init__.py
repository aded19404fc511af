"""The Gradio app."""

from hubmodels.ui.shell import launch

__all__ = ["launch"]
