"""Fagan's nomogram: a straight line from the probability before, through a likelihood ratio, to that after."""

from __future__ import annotations

import math
import textwrap
from dataclasses import dataclass
from typing import TYPE_CHECKING

from analytics.figures import theme
from analytics.figures.chart import Chart
from analytics.formatting import number, percent
from analytics.language import gettext as _

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SMALLEST = 1e-6
"""The scales reach this close to 0 and 1, and no closer."""

_ROUND_TAILS = (0.5, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 0.3, 0.03)
_LABELS_ON_A_SCALE = 19


@dataclass(frozen=True)
class Reading:
    label: str
    after: float
    marked: bool


@dataclass(frozen=True, kw_only=True)
class Nomogram(Chart):
    before: float
    readings: tuple[Reading, ...]

    def height(self, narrow: bool) -> float:
        return 4.2

    def draw(self, figure: Figure, narrow: bool) -> None:
        axes = figure.subplots()
        shown = [self.before, *(reading.after for reading in self.readings)]
        smallest = 10.0 ** math.floor(math.log10(min(1e-3, *shown, *(1 - value for value in shown))) + 1e-6)
        reach = -_log_odds(smallest)
        margin = 0.62 if narrow else 0.9
        axes.set(xlim=(-1 - margin, 1 + margin), ylim=(-1.03 * reach, 1.03 * reach))
        axes.set_axis_off()

        # The left scale runs downwards, so the line's midpoint is half the log of the likelihood ratio.
        chances = [chance for tail in _ROUND_TAILS if tail > smallest / 2 for chance in (tail, 1 - tail)]
        ratios = [10.0**power for power in sorted(range(-9, 10), key=abs) if abs(power) * math.log(10) / 2 < reach]
        _scale(axes, -1, reach, _("Probability before"), {-_log_odds(p): percent(p) for p in chances})
        _scale(axes, 0, reach, _("Likelihood ratio"), {math.log(r) / 2: number(r) for r in ratios if 1e-5 < r < 1e5})
        _scale(axes, 1, reach, _("Probability after"), {_log_odds(p): percent(p) for p in chances})
        for reading in self.readings:
            axes.plot(
                [-1, 1],
                [-_log_odds(self.before), _log_odds(reading.after)],
                marker="o",
                markersize=5,
                color=theme.TRUTH if reading.marked else theme.MUTED,
                linestyle="-" if reading.marked else "--",
                linewidth=2.2 if reading.marked else 1.2,
                label=textwrap.fill(reading.label, 42),
            )
        figure.legend(loc="outside lower center", ncols=1 if narrow else 2)


def _log_odds(probability: float) -> float:
    return math.log(probability / (1 - probability))


def _scale(axes: Axes, x: int, reach: float, title: str, ticks: dict[float, str]) -> None:
    """Ticks come most wanted first, and one that would crowd another is left out."""
    axes.plot([x, x], [-reach, reach], color=theme.MUTED, linewidth=1)
    axes.text(x, 1.08 * reach, textwrap.fill(title, 14), ha="center", va="bottom", fontweight="bold", fontsize=9)
    side = 1 if x > 0 else -1
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.6, "alpha": 0.85}
    placed: list[float] = []
    for height, label in ticks.items():
        if all(abs(height - other) > 2 * reach / _LABELS_ON_A_SCALE for other in placed):
            placed.append(height)
            align = "left" if side > 0 else "right"
            axes.text(x + 0.08 * side, height, label, ha=align, va="center", fontsize=8.5, bbox=backing)
    axes.hlines(placed, x, x + 0.04 * side, color=theme.MUTED, linewidth=1)
