"""A chart for the docs, as SVG."""

import io
from collections.abc import Mapping, Sequence

import matplotlib
import numpy as np
from matplotlib.figure import Figure

_COLOURS = ("#64748b", "#2563eb", "#d97706")
# The salt makes the same chart the same bytes.
_STYLE = {"svg.hashsalt": "hubmodels", "axes.spines.top": False, "axes.spines.right": False}


def line_plot(places: Sequence[int], lines: Mapping[str, Sequence[Sequence[float]]], across: str, up: str) -> bytes:
    """Each point is a value, its low end and its high end. `places` are on a logarithmic axis."""
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure((5.5, 3.0), layout="constrained")
        axes = figure.subplots()
        for (name, points), colour in zip(lines.items(), _COLOURS, strict=False):
            values, lows, highs = np.array(points).T
            axes.plot(places, values, "o-", color=colour, label=name)
            axes.fill_between(places, lows, highs, color=colour, alpha=0.2, linewidth=0)
        axes.set(xscale="log", xlabel=across, ylabel=up)
        axes.set_xticks(places, list(map(str, places)))
        axes.minorticks_off()
        axes.legend(frameon=False)
        figure.savefig(svg := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()
