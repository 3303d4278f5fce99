"""Densities of beliefs about one quantity, given on the scale that people see: 13 for 13%."""

from typing import Any, Protocol

import numpy as np

from analytics.figures import theme
from analytics.figures.curves import Axis, Curve, Style
from analytics.formatting import Unit
from analytics.language import gettext as _

_CELLS = 160


class Belief(Protocol):
    def below(self, value: Any) -> Any: ...

    def quantile(self, probability: Any) -> Any: ...


def plotted(value: Any, unit: str) -> Any:
    """Turn a percentage into the probability that an `Axis` takes, and leave other values as they are."""
    return value / 100 if unit == "%" else value


def value_axis(unit: str, view: tuple[float, float]) -> Axis:
    limits = plotted(view[0], unit), plotted(view[1], unit)
    if unit == "%":
        return Axis(_("Possible value"), Unit.PERCENT, limits)
    return Axis(_("Possible value ({unit})").format(unit=unit) if unit else _("Possible value"), limits=limits)


def view_of(low: float, high: float, unit: str, truth: float | None, least_stated: float) -> tuple[float, float]:
    """Choose limits around `low`, `high` and the truth, below zero only if a stated value or the truth is."""
    low, high = low - 0.4 * (high - low), high + 0.4 * (high - low)
    if truth is not None:
        margin = 0.05 * (max(high, truth) - min(low, truth))
        low, high = min(low, truth - margin), max(high, truth + margin)
    high = max(high, low + 1e-9 * max(abs(low), 1e-9))
    if unit == "%":
        return min(max(low, 0), 100 - 1e-7), min(high, 100)
    return max(low, 0) if min(least_stated, truth or 0) >= 0 else low, high


def density_curve(
    label: str, belief: Belief, unit: str, view: tuple[float, float], colour: str = theme.BLUE, style: Style = "solid"
) -> Curve:
    """Trace a belief's density, averaged over narrow cells so that one person's spike keeps its area."""
    start, end = np.clip(belief.quantile(np.array([1e-4, 1 - 1e-4])), *view)
    edges = np.linspace(start, end, _CELLS + 1)
    heights = np.diff(belief.below(edges)) / (np.ptp(edges) or 1) * _CELLS
    return Curve(label, plotted((edges[:-1] + edges[1:]) / 2, unit), heights, colour, style)
