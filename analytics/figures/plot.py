"""A frame with an axis across and an axis up, in which values are turned into places on a sheet."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from analytics.figures import theme
from analytics.figures.lettering import SIZE, height_of, width_of, wrap
from analytics.figures.marks import Box, Line, Point, Text
from analytics.figures.sheet import GAP, MARGIN, Sheet, Ticks
from analytics.formatting import Unit, quantity
from analytics.probability.scale import Scale, tick_label

MOST_STEPS_ACROSS = 9
MOST_STEPS_UP = 6
# A place further out than this many frames is brought in, so that no coordinate overflows in a file.
FURTHEST = 1000


@dataclass(frozen=True)
class Axis:
    """An axis of a plot. Values are given as in Python (a probability from 0 to 1); `unit` decides how ticks read.

    A `bare` axis has no ticks and, going up a density, starts at zero. A `whole` one has ticks at whole numbers only.
    """

    label: str
    unit: Unit = Unit.NUMBER
    limits: tuple[float, float] | None = None
    log: bool = False
    whole: bool = False
    bare: bool = False
    odds: bool = False  # spaces probabilities by their log odds, between the `limits`
    currency: str = ""

    def scale(self, values: Iterable[float], margin: float = 0) -> Scale:
        """Span the axis's limits or, if it has none, `values` with the share `margin` to spare at each end."""
        if self.odds and self.limits:
            return Scale(*self.limits, odds=True)
        ends = np.array(self.limits or list(values), float)
        ends = ends[np.isfinite(ends) & (ends > (0 if self.log else -np.inf))]
        low, high = (float(ends.min()), float(ends.max())) if ends.size else (1.0, 1.0)
        low, high = (math.log10(low), math.log10(high)) if self.log else (low, high)
        spare = 0 if self.limits else margin * (high - low)
        if high - low <= 1e-13 * abs(high) + 1e-300:
            spare = 0.05 * (abs(high) if abs(high) > 1e-100 else 1)
        low, high = low - spare, high + spare
        if self.log:
            return Scale(10 ** max(low, -300), 10 ** min(high, 300), log=True)
        return Scale(low, high)

    def show(self, value: float) -> str:
        return quantity(value, self.currency) if self.currency else self.unit.show(value)

    def ticks(self, scale: Scale, most: int) -> Ticks:
        """Give the place and label of round values that divide the scale into about `most` steps or fewer."""
        values = [] if self.bare else scale.round_values(most, self.whole)
        symbol = "%" if self.unit is Unit.PERCENT else self.currency
        labels = (tick_label(self.unit.scale * value, symbol) for value in values)
        return tuple(zip(scale.place(values).tolist(), labels, strict=True))


def plot_height(sheet: Sheet) -> float:
    """Give the usual height of a plot with its axes, in inches."""
    return 2.1 if sheet.narrow else 2.9


@dataclass(frozen=True)
class Plot:
    frame: Box
    across: Scale
    up: Scale

    @classmethod
    def add_to(cls, sheet: Sheet, x: Axis, across: Scale, y: Axis, up: Scale, height: float) -> "Plot":
        """Draw both axes in the next `height` inches of the sheet, and give the plot that they enclose."""
        up = replace(up, low=0) if y.bare and up.high > 0 and not up.log else up
        top, bottom = sheet.y + GAP / 2, sheet.y + height
        title, y_ticks = wrap(y.label, height - 0.45, most_lines=3), y.ticks(up, MOST_STEPS_UP)
        left = MARGIN + (height_of(title) + GAP / 2 if title else 0)
        left += max((width_of(label) for _place, label in y_ticks), default=0) + GAP
        right = sheet.right - 1.5 * GAP
        sheet.y = bottom - sheet.axis_height(x.label, right - left)
        frame = Box(left, top, right - left, sheet.y - top)
        sheet.add(Text(MARGIN + height_of(title) / 2, top + frame.height / 2, title, "center", turned=True))
        for place, label in y_ticks:
            level = sheet.y - place * frame.height
            sheet.add(Line([(left - 0.04, level), (right, level)], theme.RULE, 0.7))
            sheet.add(Text(left - 0.08, level, label, "right", SIZE))
        if not y.bare:
            sheet.add(Line([(left, top), (left, sheet.y)], theme.GREY, 0.8))
        for most in range(MOST_STEPS_ACROSS, 1, -1):
            if sheet.labels_fit(x_ticks := x.ticks(across, most), left, right):
                break
        sheet.axis(x_ticks, left, right, sheet.y, x.label)
        return cls(frame, across, up)

    def places(self, x: Iterable[float], y: Iterable[float]) -> list[Point]:
        across = np.clip(self.across.place(list(x)), -FURTHEST, FURTHEST)
        up = np.clip(self.up.place(list(y)), -FURTHEST, FURTHEST)
        xs, ys = self.frame.x + across * self.frame.width, self.frame.y + (1 - up) * self.frame.height
        return list(zip(xs.tolist(), ys.tolist(), strict=True))

    def shows(self, place: Point) -> bool:
        left, top, width, height, _colour = self.frame
        return -1e-6 <= place[0] - left <= width + 1e-6 and -1e-6 <= place[1] - top <= height + 1e-6
