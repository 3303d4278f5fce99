"""A page that a chart fills with marks from top to bottom, in inches, with the one legend and axis that all share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import Literal, NamedTuple

from analytics.figures import theme
from analytics.figures.lettering import SMALL, height_of, width_of, wrap
from analytics.figures.marks import Align, Box, Dashes, Dot, Line, Mark, Shading, Text

WIDE_INCHES = 7.0
NARROW_INCHES = 3.5
MARGIN = 0.05
GAP = 0.1

Ticks = tuple[tuple[float, str], ...]  # each is a place along an axis, from 0 to 1, and its label


class Key(NamedTuple):
    """One entry of a legend."""

    label: str
    colour: str
    sample: Literal["box", "shading", "line", "dashed", "dotted", "o", "s", "D"] = "box"
    points: float = 1.6  # the width of a line


class Title(NamedTuple):
    """Names a panel or a row. The `note`, such as its count, is set lighter."""

    name: str
    note: str


@dataclass
class Sheet:
    """A `narrow` sheet is for a phone. `y` is how far down it is filled. `label_size` is for its legend and axis."""

    narrow: bool
    label_size: float = SMALL
    y: float = MARGIN
    marks: list[Mark] = field(default_factory=list)

    @property
    def width(self) -> float:
        return NARROW_INCHES if self.narrow else WIDE_INCHES

    @property
    def right(self) -> float:
        return self.width - MARGIN

    def add(self, *marks: Mark) -> None:
        self.marks.extend(marks)

    def legend(self, keys: Sequence[Key]) -> None:
        """List the keys that have a label, in as many rows as they need."""
        x, row_height, size = MARGIN, 0.0, self.label_size
        for key in (key for key in keys if key.label):
            label = wrap(key.label, self.right - MARGIN - 0.25, size)
            width = 0.25 + width_of(label, size)
            if x + width > self.right and x > MARGIN:
                x, self.y, row_height = MARGIN, self.y + row_height, 0.0
            middle = self.y + height_of(label, size) / 2
            self.add(_sample(key, x, middle), Text(x + 0.25, middle, label, size=size))
            x, row_height = x + width + 0.2, max(row_height, height_of(label, size) + 0.04)
        self.y += row_height + GAP if row_height else 0

    def footnote(self, text: str, align: Align = "left") -> None:
        text = wrap(text, self.right - MARGIN, SMALL)
        x = self.right if align == "right" else MARGIN
        self.add(Text(x, self.y + GAP / 2 + height_of(text, SMALL) / 2, text, align, SMALL, theme.MUTED))
        self.y += GAP / 2 + height_of(text, SMALL)

    def headings(self, titles: Sequence[Title], lefts: Sequence[float], width: float) -> None:
        """Put a title over each column."""
        names = [wrap(title.name, width, bold=True) for title in titles]
        self.y += max(map(height_of, names))
        for left, name, title in zip(lefts, names, titles, strict=False):
            self.add(Text(left, self.y - height_of(name) / 2, name, bold=True))
            self.add(Text(left, self.y + 0.08, title.note, size=SMALL, colour=theme.MUTED))
        self.y += 0.2

    def label_room(self, titles: Sequence[Title]) -> float:
        """Find where a plot can start if `row_title` is to name its rows. On a phone the titles go above them."""
        if self.narrow:
            return MARGIN + GAP
        widths = (max(min(width_of(name, bold=True), 1.9), width_of(note, SMALL)) for name, note in titles)
        return MARGIN + max(widths) + 2 * GAP

    def row_title(self, title: Title, left: float, height: float) -> float:
        """Name a row that needs `height`, move down past it, and give the `y` at which its marks start."""
        if self.narrow:
            self._title_line(title)
            self.y += height
            return self.y - height
        name = wrap(title.name, left - MARGIN - 2 * GAP, bold=True)
        needed = height_of(name) + height_of(title.note, SMALL)
        room = max(height, needed + 0.06)
        top = self.y + (room - needed) / 2
        self.add(Text(MARGIN, top + height_of(name) / 2, name, bold=True))
        self.add(Text(MARGIN, top + height_of(name) + 0.07, title.note, size=SMALL, colour=theme.MUTED))
        self.y += room
        return self.y - (room + height) / 2

    def _title_line(self, title: Title) -> None:
        """Write a title across the sheet, with its note at the far end of the line or, lacking room, under it."""
        name = wrap(title.name, self.right - MARGIN, bold=True)
        self.add(Text(MARGIN, self.y + height_of(name) / 2 + 0.03, name, bold=True, backed=True))
        self.y += height_of(name)
        if MARGIN + width_of(name, bold=True) + GAP + width_of(title.note, SMALL) > self.right:
            self.y += height_of(title.note, SMALL) + 0.03
        self.add(Text(self.right, self.y - 0.05, title.note, "right", SMALL, theme.MUTED, backed=True))
        self.y += 0.08

    def axis(self, ticks: Ticks, left: float, right: float, top: float, title: str) -> None:
        """Draw an axis across, with as many labels as fit, and grid lines behind what has been drawn since `top`."""
        grid = (left + place * (right - left) for place, _label in ticks)
        self.marks[:0] = [Line([(x, top), (x, self.y + 0.05)], theme.RULE, 0.7) for x in grid]
        self.add(Line([(left, self.y), (right, self.y)], theme.GREY, 0.8))
        stride = next(stride for stride in count(1) if self.labels_fit(ticks[::stride], left, right))
        self.add(*self._tick_labels(ticks[::stride], left, right))
        self.y += self.axis_height(title, right - left)
        title, size = wrap(title, right - left, self.label_size), self.label_size
        self.add(Text((left + right) / 2, self.y - height_of(title, size) / 2, title, "center", size))

    def axis_height(self, title: str, width: float) -> float:
        return 0.28 + height_of(wrap(title, width, self.label_size), self.label_size)

    def labels_fit(self, ticks: Ticks, left: float, right: float) -> bool:
        """Say whether the labels of an axis across would stay clear of each other."""
        return all(
            abs(after.x - before.x) >= (width_of(before.text, before.size) + width_of(after.text, after.size)) / 2 + GAP
            for before, after in pairwise(self._tick_labels(ticks, left, right))
        )

    def _tick_labels(self, ticks: Ticks, left: float, right: float) -> list[Text]:
        """Centre each label under its tick, or as near as the edges of the sheet allow."""
        labels = []
        for place, label in ticks:
            half = width_of(label, self.label_size) / 2
            x = min(max(left + place * (right - left), MARGIN + half), self.right - half)
            labels.append(Text(x, self.y + 0.15, label, "center", self.label_size))
        return labels


def _sample(key: Key, x: float, y: float) -> Mark:
    box = Box(x + 0.02, y - 0.055, 0.17, 0.11, key.colour)
    match key.sample:
        case "box":
            return box
        case "shading":
            return Shading(box.corners, key.colour)
        case "line" | "dashed" | "dotted":
            dashes: Dashes = "solid" if key.sample == "line" else key.sample
            return Line([(x, y), (x + 0.2, y)], key.colour, key.points, dashes)
    return Dot(x + 0.1, y, key.colour, shape=key.sample)
