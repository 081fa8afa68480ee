"""Charts, as SVG."""

import io
import re
from collections.abc import Mapping, Sequence
from datetime import date

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from bot.calibration.metrics import Estimate
from bot.core.hours import DAYS

GREEN, GREY, RED, INK = "#1f5c4d", "#9aa7a2", "#a13a1e", "#4d5955"
REST = "The rest"
SERIES = ("#d9795a", "#dfae48", "#5b84c4", "#8d6bb0", "#3d8a75")
"""The legend in dashboard.css has the same colours."""
matplotlib.rcParams.update(
    {
        "svg.fonttype": "none",
        "font.size": 9.5,
        "text.parse_math": False,  # An intent's name may have dollar signs.
        "axes.grid": True,
        "axes.grid.axis": "y",
        "axes.axisbelow": True,
        "axes.edgecolor": GREY,
        "grid.color": "#eceeec",
        **dict.fromkeys(("axes.spines.top", "axes.spines.right", "axes.spines.left"), False),
        **dict.fromkeys(("xtick.major.size", "ytick.major.size"), 0),
        **dict.fromkeys(("xtick.major.pad", "ytick.major.pad"), 6),
        **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK),
    }
)
Points = Sequence[tuple[float, Estimate]]


def reliability_diagram(points: Points) -> bytes:
    figure, axes = _blank("Confidence", "Drafts that were right")
    axes.plot([0, 1], [0, 1], color=GREY, linestyle="--", linewidth=1, label="Perfectly calibrated")
    spans = [[found.value - found.low for _, found in points], [found.high - found.value for _, found in points]]
    axes.errorbar([x for x, _ in points], [y.value for _, y in points], spans, color=GREEN, fmt="o", capsize=3)
    return _svg(figure, axes)


def risk_coverage_curve(points: Points, budget: float) -> bytes:
    figure, axes = _blank("Drafts sent, the surest first", "Sent drafts that were wrong")
    sent = [x for x, _ in points]
    axes.fill_between(sent, [y.low for _, y in points], [y.high for _, y in points], color=GREEN, alpha=0.12, lw=0)
    axes.plot(sent, [y.value for _, y in points], color=GREEN)
    axes.axhline(budget, color=RED, linestyle="--", linewidth=1, label="Budget")
    axes.set_ylim(-0.01, min(max([budget * 2, *(y.value + 0.1 for _, y in points)]), 1.02))
    return _svg(figure, axes)


def escalation_chart(
    days: Sequence[date], shares: Mapping[str, Sequence[float]], before: float | None, *, is_narrow: bool = False
) -> bytes:
    """The share of each day's conversations that was handed off, in parts. The page has the legend."""
    figure, axes = (
        _axes((3.8, 2.4), (0.12, 0.12, 0.83, 0.84)) if is_narrow else _axes((10, 3), (0.045, 0.1, 0.94, 0.86))
    )
    places, floor = np.arange(len(days)), np.zeros(len(days))
    for (name, heights), colour in zip(shares.items(), SERIES, strict=False):
        # One shape for a whole series, since a bar for each day takes ten times as long to draw.
        corners = [(x + dx, y) for x, low, up in zip(places, floor, heights, strict=True) for dx, y in _bar(low, up)]
        axes.add_collection(
            PolyCollection(list(np.reshape(corners, (-1, 4, 2))), fc=GREY if name == REST else colour, lw=0)
        )
        floor = floor + heights
    if before is not None:
        axes.axhline(before, color=INK, linestyle=(0, (2, 3)), linewidth=1)
    ticks = places[:: -(-len(days) // (4 if is_narrow else 8))]
    axes.set_xticks(ticks, [f"{days[place]:%b} {days[place].day}" for place in ticks])
    axes.set(xlim=(-0.6, len(days) - 0.4), ylim=(0, min(max(floor.max(), before or 0, 0.1) * 1.08, 1)))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.locator_params("y", nbins=4)
    return _svg(figure)


def week_chart(by_hour: Sequence[Sequence[int]], *, is_narrow: bool = False) -> bytes:
    figure, axes = (
        _axes((3.8, 2.2), (0.11, 0.12, 0.77, 0.85)) if is_narrow else _axes((10, 2.6), (0.045, 0.1, 0.89, 0.88))
    )
    shades = LinearSegmentedColormap.from_list("load", ["#f1f4f2", "#7db5a3", GREEN])
    most = max(1, *map(max, by_hour))
    cells = axes.imshow(by_hour, shades, vmin=0, vmax=most, extent=(0, 24, 7, 0), aspect="auto", interpolation="none")
    axes.vlines(range(25), 0, 7, "white")
    axes.hlines(range(8), 0, 24, "white")
    hours = range(0, 24, 6 if is_narrow else 3)
    axes.set_xticks(hours, [f"{hour:02}:00" for hour in hours])
    axes.set_yticks(np.arange(7) + 0.5, [day[:3] for day in DAYS])
    axes.grid(False)
    axes.spines[:].set_visible(False)
    scale = figure.add_axes((axes.get_position().x1 + 0.012, 0.12, 0.012, 0.84))
    figure.colorbar(cells, scale, ticks=[0, most]).outline.set_visible(False)
    return _svg(figure)


def _bar(low: float, height: float) -> tuple[tuple[float, float], ...]:
    return (-0.38, low), (0.38, low), (0.38, low + height), (-0.38, low + height)


def _axes(size: tuple[float, float], box: tuple[float, float, float, float]) -> tuple[Figure, Axes]:
    figure = Figure(figsize=size)
    return figure, figure.add_axes(box)


def _blank(across: str, up: str) -> tuple[Figure, Axes]:
    figure, axes = _axes((4.8, 3.4), (0.14, 0.14, 0.82, 0.83))
    axes.set(xlabel=across, ylabel=up, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    axes.locator_params(nbins=5)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure, axes


def _svg(figure: Figure, explained: Axes | None = None) -> bytes:
    if explained and explained.get_legend_handles_labels()[0]:
        explained.legend(frameon=False, loc="upper left", handlelength=1.2)
    file = io.BytesIO()
    figure.savefig(file, format="svg", metadata={"Date": None})
    return re.sub(rb"'DejaVu Sans'[^;\"]*", b"Inter, system-ui, sans-serif", file.getvalue())
