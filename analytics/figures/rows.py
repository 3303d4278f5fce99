"""Charts with one axis across and a row for each group or question: dots, ranges and diverging bars."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from analytics.figures import theme
from analytics.figures.chart import Chart
from analytics.figures.lettering import SMALL, width_of
from analytics.figures.marks import Box, Dot, Line, Mark, Text
from analytics.figures.sheet import GAP, Sheet, Ticks, Title

DOT_INCHES = 0.09
TALLEST_STACK = 1.4
HISTOGRAM_INCHES = 0.55


class Track(NamedTuple):
    """Where the axis lies on the sheet."""

    left: float
    width: float

    def x(self, place: float) -> float:
        return self.left + place * self.width


@dataclass(frozen=True)
class Row(ABC):
    """One row of a `RowChart`. Its numbers are places along the axis, from 0 to 1."""

    title: Title

    @abstractmethod
    def height(self, track: Track) -> float: ...

    @abstractmethod
    def marks(self, track: Track, top: float) -> list[Mark]: ...


class Guide(NamedTuple):
    """A line down through every row."""

    place: float
    colour: str
    dashed: bool = False


@dataclass(frozen=True, kw_only=True)
class RowChart(Chart):
    """Rows over one axis. `shaded` is a stretch of the axis that counts as right."""

    rows: tuple[Row, ...]
    ticks: Ticks
    axis_title: str
    guides: tuple[Guide, ...] = ()
    shaded: tuple[float, float] | None = None

    def lay_out(self, sheet: Sheet) -> None:
        left = sheet.label_room([row.title for row in self.rows])
        track, top, first_mark = Track(left, sheet.right - 1.5 * GAP - left), sheet.y, len(sheet.marks)
        for row in self.rows:
            row_top = sheet.row_title(row.title, left, row.height(track))
            sheet.add(*row.marks(track, row_top))
            sheet.y += 0.6 * GAP
        behind: list[Mark] = [
            Line([(track.x(place), top), (track.x(place), sheet.y)], colour, 1.3, "dashed" if dashed else "solid")
            for place, colour, dashed in self.guides
        ]
        if self.shaded:
            low, high = map(track.x, self.shaded)
            behind.insert(0, Box(low, top, high - low, sheet.y - top, theme.TRUTH_TINT))
        sheet.marks[first_mark:first_mark] = behind
        sheet.axis(self.ticks, track.x(0), track.x(1), top, self.axis_title)


def range_marks(
    track: Track, y: float, low: float, middle: float, high: float, colour: str = theme.INK, shape: str = "s"
) -> list[Mark]:
    return [Line([(track.x(low), y), (track.x(high), y)], colour, 1.6), Dot(track.x(middle), y, colour, 6, shape)]


@dataclass(frozen=True)
class QuartileRow(Row):
    """Answers above, and their median and quartiles beneath."""

    quartiles: tuple[float, ...]

    def quartile_marks(self, track: Track, top: float) -> list[Mark]:
        if not self.quartiles:
            return []
        lower, median, upper = self.quartiles
        return range_marks(track, top + self.height(track) - 0.07, lower, median, upper)


@dataclass(frozen=True)
class DotRow(QuartileRow):
    """A dot for each person at its exact place, in ascending order, stacked where it would cover another."""

    dots: tuple[tuple[float, str], ...]

    def _levels(self, track: Track) -> list[int]:
        last_at: dict[int, float] = {}
        levels = []
        for place, _colour in self.dots:
            level = 0
            while level in last_at and track.x(place) - last_at[level] < 0.9 * DOT_INCHES:
                level += 1
            last_at[level] = track.x(place)
            levels.append(level)
        return levels

    def height(self, track: Track) -> float:
        return min(max(self._levels(track), default=0) * DOT_INCHES, TALLEST_STACK) + 0.3

    def marks(self, track: Track, top: float) -> list[Mark]:
        levels, stack = self._levels(track), self.height(track) - 0.3
        step = stack / (max(levels, default=0) or 1)
        dots = (
            Dot(track.x(place), top + 0.09 + stack - level * step, colour, 6.5)
            for (place, colour), level in zip(self.dots, levels, strict=True)
        )
        return [*dots, *self.quartile_marks(track, top)]


@dataclass(frozen=True)
class HistogramRow(QuartileRow):
    """A histogram. For each of the equal `bins`, it has how many people there are of each of the `colours`."""

    bins: tuple[tuple[int, ...], ...]
    colours: tuple[str, ...]

    def height(self, track: Track) -> float:
        return HISTOGRAM_INCHES + 0.2

    def marks(self, track: Track, top: float) -> list[Mark]:
        scale, width = HISTOGRAM_INCHES / (max(map(sum, self.bins)) or 1), track.width / len(self.bins)
        filled, boxes = Counter[int](), []
        for index, counts in enumerate(self.bins):
            for count, colour in zip(counts, self.colours, strict=True):
                if count:
                    filled[index] += count
                    y = top + 0.04 + HISTOGRAM_INCHES - filled[index] * scale
                    boxes.append(Box(track.left + (index + 0.06) * width, y, 0.88 * width, count * scale, colour))
        return [*boxes, *self.quartile_marks(track, top)]


@dataclass(frozen=True)
class RangesRow(Row):
    """A line for each person, from low to high, with a dot at their best guess and then its colour."""

    ranges: tuple[tuple[float, float, float, str], ...]

    def height(self, track: Track) -> float:
        return (len(self.ranges) + 1) * DOT_INCHES

    def marks(self, track: Track, top: float) -> list[Mark]:
        marks: list[Mark] = []
        for line, (low, best, high, colour) in enumerate(self.ranges, 1):
            y = top + line * DOT_INCHES
            marks += [Line([(track.x(low), y), (track.x(high), y)], colour, 1.6), Dot(track.x(best), y, colour)]
        return marks


class Segment(NamedTuple):
    length: float
    colour: str
    text: str
    text_colour: str


@dataclass(frozen=True)
class StackedRow(Row):
    """Segments end to end, from `start`. Each shows its text if there is room."""

    start: float
    segments: tuple[Segment, ...]

    def height(self, track: Track) -> float:
        return 0.28

    def marks(self, track: Track, top: float) -> list[Mark]:
        x = track.x(self.start)
        marks: list[Mark] = []
        for length, colour, text, text_colour in self.segments:
            width = length * track.width
            marks.append(Box(x, top, width, 0.28, colour))
            if width > width_of(text, SMALL) + 0.03:
                marks.append(Text(x + width / 2, top + 0.14, text, "center", SMALL, text_colour))
            x += width
        return marks
