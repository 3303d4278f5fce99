"""Estimates with their intervals, as rows of a `RowChart`."""

from dataclasses import dataclass
from typing import NamedTuple

from analytics.figures import theme
from analytics.figures.marks import Dot, Mark
from analytics.figures.rows import Guide, Row, Track, range_marks
from analytics.probability.proportions import Estimate
from analytics.probability.ruler import Ruler

LANE_INCHES = 0.16

SHARES = Ruler((0, 25, 50, 75, 100), False, "%")
# The middle of a ruler made by `Ruler.about_zero`.
ZERO = Guide(0.5, theme.MUTED)


class Bar(NamedTuple):
    """An estimate with its interval. Its numbers are places along the axis."""

    low: float
    value: float
    high: float
    colour: str = theme.INK
    shape: str = "s"


def bar(estimate: Estimate, ruler: Ruler, colour: str = theme.INK, shape: str = "s", *, scale: float = 100) -> Bar:
    """Place an estimate on a ruler. `scale` turns it into the ruler's unit, which is usually percent."""
    low, value, high = ruler.place([scale * estimate.low, scale * estimate.value, scale * estimate.high]).tolist()
    return Bar(low, value, high, colour, shape)


@dataclass(frozen=True)
class EstimateRow(Row):
    """Estimates, one under another. `published` is the place of another study's result."""

    bars: tuple[Bar, ...]
    published: float | None = None

    def height(self, track: Track) -> float:
        return LANE_INCHES * max(len(self.bars), 1)

    def marks(self, track: Track, top: float) -> list[Mark]:
        y = top + LANE_INCHES / 2
        marks: list[Mark] = [] if self.published is None else [Dot(track.x(self.published), y, theme.PURPLE, 6.5, "D")]
        for lane, each in enumerate(self.bars):
            marks += range_marks(track, y + lane * LANE_INCHES, *each)
        return marks
