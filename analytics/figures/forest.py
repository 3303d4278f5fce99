"""Estimates with their intervals, one a row, against a reference line."""

from dataclasses import dataclass
from typing import NamedTuple

from analytics.cohort.charts.lettering import SMALL, width_of
from analytics.cohort.charts.sheet import GAP, MARGIN, Dot, Line, Sheet, SheetChart, Text, Ticks
from analytics.cohort.proportions import Estimate
from analytics.figures import theme
from analytics.formatting import number, with_percent_sign

_LANE = 0.14
_ROW_GAP = 0.12


class Bar(NamedTuple):
    estimate: Estimate
    colour: str = theme.BLUE
    shape: str = "o"


class Row(NamedTuple):
    label: str
    bars: tuple[Bar, ...]


class Scale(NamedTuple):
    low: float
    high: float
    ticks: Ticks

    def place(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


def shares_scale() -> Scale:
    return Scale(0, 1, tuple((step / 4, with_percent_sign(number(25 * step))) for step in range(5)))


def signed_scale(factor: float = 1) -> Scale:
    """From −1 to 1, with each tick written as `factor` times its value."""
    return Scale(-1, 1, tuple((step / 4, number(factor * (step / 2 - 1))) for step in range(5)))


@dataclass(frozen=True, kw_only=True)
class Forest(SheetChart):
    title: str
    scale: Scale
    rows: tuple[Row, ...]
    reference: float

    def lay_out(self, sheet: Sheet) -> None:
        widest = max(width_of(row.label, SMALL) for row in self.rows)
        left, right, top = MARGIN + widest + 1.5 * GAP, sheet.right - GAP, sheet.y

        def x_of(value: float) -> float:
            return left + self.scale.place(value) * (right - left)

        for row in self.rows:
            height = _ROW_GAP + _LANE * max(len(row.bars), 1)
            sheet.add(Text(MARGIN, sheet.y + height / 2, row.label, size=SMALL))
            for lane, (estimate, colour, shape) in enumerate(row.bars):
                y = sheet.y + _ROW_GAP / 2 + (lane + 0.5) * _LANE
                sheet.add(Line((x_of(estimate.low), y), (x_of(estimate.high), y), colour, 1.6))
                sheet.add(Dot(x_of(estimate.value), y, colour, 6.5, shape))
            sheet.y += height
        sheet.add(Line((x_of(self.reference), top), (x_of(self.reference), sheet.y), theme.INK, 0.9, dashed=True))
        sheet.axis(self.scale.ticks, left, right, top, self.title)
