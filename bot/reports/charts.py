"""Charts, as SVG."""

import io
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from bot.calibration.metrics import Estimate

GREEN, GREY, RED = "#1f5c4d", "#9aa7a2", "#a13a1e"
Points = Sequence[tuple[float, Estimate]]


def reliability_diagram(points: Points) -> bytes:
    figure, axes = _blank("Confidence", "Drafts that were right")
    axes.plot([0, 1], [0, 1], color=GREY, linestyle="--", linewidth=1, label="Perfectly calibrated")
    spans = [[found.value - found.low for _, found in points], [found.high - found.value for _, found in points]]
    axes.errorbar([x for x, _ in points], [y.value for _, y in points], spans, color=GREEN, marker="o", capsize=3)
    return _svg(figure, axes)


def risk_coverage_curve(points: Points, budget: float) -> bytes:
    figure, axes = _blank("Drafts sent, the surest first", "Sent drafts that were wrong")
    sent = [x for x, _ in points]
    axes.fill_between(sent, [y.low for _, y in points], [y.high for _, y in points], color=GREEN, alpha=0.12, lw=0)
    axes.plot(sent, [y.value for _, y in points], color=GREEN)
    axes.axhline(budget, color=RED, linestyle="--", linewidth=1, label="Budget")
    axes.set_ylim(-0.01, min(max([budget * 2, *(y.value + 0.1 for _, y in points)]), 1.02))
    return _svg(figure, axes)


def _blank(across: str, up: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(4.8, 3.6), layout="constrained")
    axes = figure.add_subplot(xlabel=across, ylabel=up, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GREY)
    axes.tick_params(color=GREY)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure, axes


def _svg(figure: Figure, axes: Axes) -> bytes:
    axes.legend(frameon=False, loc="upper left")
    file = io.BytesIO()
    figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()
