"""A row for each question: its answers on its own scale, and beside them its share right against guessing."""

from dataclasses import dataclass
from typing import NamedTuple

from analytics.figures import theme
from analytics.figures.chart import Chart
from analytics.figures.lettering import SMALL, height_of, width_of, wrap
from analytics.figures.marks import Box, Dot, Line, Mark, Text
from analytics.figures.rows import Track, range_marks
from analytics.figures.sheet import GAP, MARGIN, Sheet, Ticks
from analytics.formatting import share, shortened

TINY = 7.0
LABEL_INCHES = 0.15
TITLE_INCHES = 1.75
# With more rows than this, they are drawn lower and without their counts.
MOST_ROOMY = 6


class Column(NamedTuple):
    """One option or grade, with its share of this cohort and of a published one."""

    label: str
    share: float
    people: str
    colour: str
    is_right: bool = False
    published: float | None = None


@dataclass(frozen=True)
class Columns:
    """Answers that are counted."""

    columns: tuple[Column, ...]

    def marks(self, track: Track, top: float, base: float, roomy: bool) -> list[Mark]:
        width = track.width / len(self.columns)
        tallest = max(max(column.share, column.published or 0) for column in self.columns) or 1
        scale = (base - top - (LABEL_INCHES if roomy else 0.03)) / tallest
        marks: list[Mark] = []
        for place, (label, height, people, colour, is_right, published) in enumerate(self.columns):
            left, middle = track.left + place * width, track.left + (place + 0.5) * width
            if is_right:
                marks.append(Box(left, top, width, base - top + LABEL_INCHES, theme.TRUTH_TINT))
            marks.append(Box(middle - 0.25 * width, base - height * scale, 0.5 * width, height * scale, colour))
            if published:
                tall = published * scale
                marks.append(Box(middle + 0.28 * width, base - tall, 0.1 * width, tall, theme.PURPLE))
            if roomy and width_of(people, TINY) < width:
                marks.append(Text(middle, base - height * scale - 0.07, people, "center", TINY))
            marks.append(Text(middle, base + 0.08, _cut_to(label, width), "center", TINY, theme.MUTED))
        return marks


@dataclass(frozen=True)
class Spread:
    """Answers that are numbers. All are places from 0 to 1, and `accepted` is the stretch that counts as right."""

    ticks: Ticks
    quartiles: tuple[float, ...]
    truth: float | None = None
    accepted: tuple[float, ...] = ()

    def marks(self, track: Track, top: float, base: float, roomy: bool) -> list[Mark]:
        marks: list[Mark] = []
        if self.accepted:
            low, high = map(track.x, self.accepted)
            marks.append(Box(low, top, high - low, base - top, theme.TRUTH_TINT))
        if self.truth is not None:
            marks.append(Line([(track.x(self.truth), top), (track.x(self.truth), base)], theme.TRUTH, 1.6))
        lower, median, upper = self.quartiles
        marks += range_marks(track, (top + base) / 2, lower, median, upper, theme.BLUE, "o")
        clear_from = track.left
        for place, label in self.ticks:
            half = width_of(label, TINY) / 2
            x = min(max(track.x(place), track.left + half), track.x(1) - half)
            if x - half >= clear_from - 1e-9:
                marks.append(Line([(track.x(place), base - 0.03), (track.x(place), base)], theme.GREY, 0.8))
                marks.append(Text(x, base + 0.08, label, "center", TINY, theme.MUTED))
                clear_from = x + half + GAP / 2
        return marks


class ShareRight(NamedTuple):
    """A share with its interval, and the shares that guessing and a published cohort give."""

    low: float
    value: float
    high: float
    guessing: float | None
    published: float | None

    def marks(self, track: Track, y: float) -> list[Mark]:
        marks: list[Mark] = []
        if self.guessing is not None:
            x = track.x(self.guessing)
            marks.append(Line([(x, y - 0.12), (x, y + 0.12)], theme.VERMILION, 1.8))
        if self.published is not None:
            marks.append(Dot(track.x(self.published), y + 0.11, theme.PURPLE, 5, "D"))
        return marks + range_marks(track, y, self.low, self.value, self.high)


class OverviewRow(NamedTuple):
    title: str
    answers: Columns | Spread
    right: ShareRight | None


@dataclass(frozen=True, kw_only=True)
class Overview(Chart):
    """`headings` go over the answers and over the shares right."""

    rows: tuple[OverviewRow, ...]
    headings: tuple[str, str]

    def lay_out(self, sheet: Sheet) -> None:
        graded, roomy = any(row.right for row in self.rows), len(self.rows) <= MOST_ROOMY
        left, room = (MARGIN, 0.8) if sheet.narrow else (MARGIN + TITLE_INCHES + GAP, 1.5)
        shares = Track(sheet.right - GAP / 2 - room, room)
        answers = Track(left, (shares.left - (1.3 if sheet.narrow else 2.5) * GAP if graded else sheet.right) - left)
        if graded:
            for track, heading in zip((answers, shares), self.headings, strict=True):
                sheet.add(Text(track.x(0.5), sheet.y + 0.06, heading, "center", SMALL, bold=True))
            sheet.y += 0.2
        for row in self.rows:
            top, height = self._add_title(sheet, row.title, 0.48 if roomy else 0.14)
            base = top + height
            sheet.add(*row.answers.marks(answers, top, base, roomy))
            sheet.add(Line([(answers.x(0), base), (answers.x(1), base)], theme.GREY, 0.8))
            if row.right:
                grid = (shares.x(place) for place in (0, 0.5, 1))
                sheet.add(*(Line([(x, top), (x, base + LABEL_INCHES)], theme.RULE, 0.7) for x in grid))
                sheet.add(*row.right.marks(shares, (top + base + LABEL_INCHES) / 2))
            sheet.y = base + LABEL_INCHES + (GAP if roomy else GAP / 2)
        if graded:
            sheet.add(Text(shares.x(0), sheet.y + 0.03, share(0, 1), "center", SMALL))
            if not sheet.narrow:
                sheet.add(Text(shares.x(0.5), sheet.y + 0.03, share(1, 2), "center", SMALL))
            sheet.add(Text(sheet.right, sheet.y + 0.03, share(1, 1), "right", SMALL))
            sheet.y += GAP

    def _add_title(self, sheet: Sheet, title: str, height: float) -> tuple[float, float]:
        """Name a row, above it on a phone and otherwise beside it. Gives the top and height of its marks."""
        title = wrap(title, sheet.right - MARGIN if sheet.narrow else TITLE_INCHES, SMALL, most_lines=3)
        needed = height_of(title, SMALL)
        if sheet.narrow:
            sheet.add(Text(MARGIN, sheet.y + needed / 2, title, size=SMALL))
            return sheet.y + needed + 0.02, height
        height = max(height, needed - LABEL_INCHES)
        sheet.add(Text(MARGIN, sheet.y + (height + LABEL_INCHES) / 2, title, size=SMALL))
        return sheet.y, height


def _cut_to(label: str, width: float) -> str:
    """Shorten a label to fit `width` inches, or to nothing if too little of it would be left."""
    attempts = (shortened(label, most) for most in range(40, 3, -1))
    return next((text for text in attempts if width_of(text, TINY) <= width), "")
