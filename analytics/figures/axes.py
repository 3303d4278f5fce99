"""Axes and legends shared by the calculators' charts."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from analytics import formatting
from analytics.formatting import Unit

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LEGEND_LINE_INCHES = 0.2


@dataclass(frozen=True)
class Axis:
    """Values are given as in Python (a probability from 0 to 1); `unit` decides how ticks are written.

    A `bare` axis, for a density, has no ticks and starts at zero. A `whole` axis has ticks at whole numbers only.
    """

    label: str
    unit: Unit = Unit.NUMBER
    limits: tuple[float, float] | None = None
    log: bool = False
    whole: bool = False
    bare: bool = False

    def tick(self, value: float) -> str:
        text = formatting.number(self.unit.scale * value, 9)
        return formatting.with_percent_sign(text) if self.unit is Unit.PERCENT else text


def dress(axes: Axes, x: Axis, y: Axis, narrow: bool) -> None:
    """Scale, label and tick both axes, once everything is drawn."""
    for name, axis in (("x", x), ("y", y)):
        if axis.log:
            axes.set(**{f"{name}scale": "log"})
        if axis.limits:
            axes.set(**{f"{name}lim": axis.limits})
    if y.bare:
        axes.set_ylim(bottom=0)
        axes.spines["left"].set_visible(False)
    else:
        axes.grid(axis="y")
    axes.set_xlabel(textwrap.fill(x.label, 38 if narrow else 85))
    axes.set_ylabel(textwrap.fill(y.label, 32))
    for side, axis, room in ((axes.xaxis, x, 32 if narrow else 70), (axes.yaxis, y, None)):
        ticks = [] if axis.bare else _ticks(axis, *side.get_view_interval(), room)
        side.set_ticks(ticks, [axis.tick(tick) for tick in ticks])
        side.set_ticks([], minor=True)


def _ticks(axis: Axis, low: float, high: float, room: int | None) -> list[float]:
    """As many round values as fit in `room` characters."""
    from matplotlib.ticker import MaxNLocator

    slack = 0 if axis.log else 1e-9 * (high - low)
    for most in range(9 if room else 6, 1, -1):
        if axis.log and high / low > 4:
            found = _log_ticks(low, high, most)
        else:
            found = list(MaxNLocator(most, steps=[1, 2, 5, 10], integer=axis.whole).tick_values(low, high))
        ticks = [float(tick) for tick in found if low - slack <= tick <= high + slack]
        if not room or _clear_of_each_other(axis, ticks, low, high, room):
            return ticks
    return ticks[::2]


def _clear_of_each_other(axis: Axis, ticks: list[float], low: float, high: float, room: int) -> bool:
    place = math.log if axis.log else float
    per_unit = room / (place(high) - place(low))
    return all((place(b) - place(a)) * per_unit >= len(axis.tick(b)) + 2 for a, b in pairwise(ticks))


def _log_ticks(low: float, high: float, most: int) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for digits in ((1, 2, 3, 5, 7), (1, 2, 5), (1, 3)):
        ticks = [tick for power in powers for digit in digits if low <= (tick := digit * 10.0**power) <= high]
        if len(ticks) <= most:
            return ticks
    stride = math.ceil(math.log10(high / low) / most)
    return [10.0**power for power in powers if power % stride == 0]


def _legend_layout(labels: Sequence[str], narrow: bool) -> tuple[list[str], int]:
    width = 48 if narrow else 100
    wrapped = [textwrap.fill(label, width - 7) for label in labels]
    if sum(len(label) + 7 for label in labels) <= width:
        return wrapped, max(len(labels), 1)
    return wrapped, max(1, width // (max(map(len, labels)) + 7))


def legend_height(labels: Sequence[str], narrow: bool) -> float:
    wrapped, columns = _legend_layout(labels, narrow)
    return _LEGEND_LINE_INCHES * math.ceil(sum(label.count("\n") + 1 for label in wrapped) / columns)


def add_legend(figure: Figure, entries: Sequence[tuple[Any, str]], narrow: bool) -> None:
    """Above the plot, where it can cover nothing. Each entry is an artist and its label."""
    if entries:
        wrapped, columns = _legend_layout([label for _artist, label in entries], narrow)
        artists = [artist for artist, _label in entries]
        figure.legend(artists, wrapped, loc="outside upper left", ncols=columns, handlelength=1.6, columnspacing=1.4)
