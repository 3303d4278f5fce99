"""Charts laid out from top to bottom in inches, as a list of marks that matplotlib then paints.

A figure's height follows from its labels and groups, and drawing it needs no axes, which are most of matplotlib's cost.
"""

from __future__ import annotations

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from analytics.figures import theme
from analytics.figures.chart import NARROW_INCHES, WIDE_INCHES, Chart
from analytics.figures.lettering import SIZE, SMALL, height_of, width_of, wrap
from analytics.language import gettext as _

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MARGIN = 0.05
GAP = 0.1

Point = tuple[float, float]
Align = Literal["left", "center", "right"]
Ticks = tuple[tuple[float, str], ...]  # each is a place along an axis, from 0 to 1, and its label


class Text(NamedTuple):
    """`y` is the middle of the text. A `backed` text hides the lines behind it."""

    x: float
    y: float
    text: str
    align: Align = "left"
    size: float = SIZE
    colour: str = theme.INK
    bold: bool = False
    backed: bool = False


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


class Line(NamedTuple):
    start: Point
    end: Point
    colour: str
    points: float = 1.0
    dashed: bool = False
    opacity: float = 1.0


class Dot(NamedTuple):
    x: float
    y: float
    colour: str
    points: float = 5.5
    shape: str = "o"


class Key(NamedTuple):
    """One entry of a legend."""

    label: str
    colour: str
    sample: Literal["box", "line", "dashed", "o", "s", "D"] = "box"


class Title(NamedTuple):
    """Names a panel or a row. The `note`, such as its count, is set lighter."""

    name: str
    note: str


Mark = Text | Box | Line | Dot


@dataclass
class Sheet:
    """`y` is how far down the sheet has been filled."""

    narrow: bool
    y: float = MARGIN
    marks: list[Mark] = field(default_factory=list)

    @property
    def right(self) -> float:
        return (NARROW_INCHES if self.narrow else WIDE_INCHES) - MARGIN

    def add(self, *marks: Mark) -> None:
        self.marks.extend(marks)

    def legend(self, keys: Sequence[Key]) -> None:
        x, row_height = MARGIN, 0.0
        for key in keys:
            label = wrap(key.label, self.right - MARGIN - 0.25, SMALL)
            width = 0.25 + width_of(label, SMALL)
            if x + width > self.right and x > MARGIN:
                x, self.y, row_height = MARGIN, self.y + row_height, 0.0
            middle = self.y + height_of(label, SMALL) / 2
            self.add(_sample(key, x, middle), Text(x + 0.25, middle, label, size=SMALL))
            x, row_height = x + width + 0.2, max(row_height, height_of(label, SMALL) + 0.04)
        self.y += row_height + GAP if keys else 0

    def footnote(self, text: str) -> None:
        text = wrap(text, self.right - MARGIN, SMALL)
        self.add(Text(MARGIN, self.y + GAP + height_of(text, SMALL) / 2, text, size=SMALL, colour=theme.MUTED))
        self.y += GAP + height_of(text, SMALL)

    def headings(self, titles: Sequence[Title], lefts: Sequence[float], width: float) -> None:
        """One title over each column."""
        names = [wrap(title.name, width, bold=True) for title in titles]
        self.y += max(map(height_of, names))
        for left, name, title in zip(lefts, names, titles, strict=False):
            self.add(Text(left, self.y - height_of(name) / 2, name, bold=True))
            self.add(Text(left, self.y + 0.08, title.note, size=SMALL, colour=theme.MUTED))
        self.y += 0.2

    def label_room(self, titles: Sequence[Title]) -> float:
        """Where a plot can start if `row_title` is to name its rows. On a phone the titles go above them."""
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
        """The note goes at the far end of the name's line if there is room, and otherwise under it."""
        name = wrap(title.name, self.right - MARGIN, bold=True)
        self.add(Text(MARGIN, self.y + height_of(name) / 2 + 0.03, name, bold=True, backed=True))
        self.y += height_of(name)
        if MARGIN + width_of(name, bold=True) + GAP + width_of(title.note, SMALL) > self.right:
            self.y += height_of(title.note, SMALL) + 0.03
        self.add(Text(self.right, self.y - 0.05, title.note, "right", SMALL, theme.MUTED, backed=True))
        self.y += 0.08

    def axis(self, ticks: Ticks, left: float, right: float, top: float, title: str) -> None:
        """Ticks under what has been drawn since `top`, with grid lines behind it and as many labels as fit."""
        widest = max(width_of(label, SMALL) for _place, label in ticks) + GAP
        stride = 1 + int(widest * (len(ticks) - 1) / (right - left))
        grid = [(left + place * (right - left), label) for place, label in ticks]
        self.marks[:0] = [Line((x, top), (x, self.y + 0.04), theme.RULE, 0.7) for x, _label in grid]
        self.add(Line((left, self.y), (right, self.y), theme.GREY, 0.8))
        for x, label in grid[::stride]:
            half = width_of(label, SMALL) / 2
            self.add(Text(min(max(x, MARGIN + half), self.right - half), self.y + 0.13, label, "center", SMALL))
        title = wrap(title, right - left, SMALL)
        self.add(Text((left + right) / 2, self.y + 0.25 + height_of(title, SMALL) / 2, title, "center", SMALL))
        self.y += 0.25 + height_of(title, SMALL)


def _sample(key: Key, x: float, y: float) -> Mark:
    if key.sample == "box":
        return Box(x + 0.02, y - 0.055, 0.17, 0.11, key.colour)
    if key.sample in ("line", "dashed"):
        return Line((x, y), (x + 0.19, y), key.colour, 1.6, dashed=key.sample == "dashed")
    return Dot(x + 0.1, y, key.colour, shape=key.sample)


@dataclass(frozen=True, kw_only=True)
class SheetChart(Chart):
    keys: tuple[Key, ...] = ()

    @abstractmethod
    def lay_out(self, sheet: Sheet) -> None: ...

    def sheet(self, narrow: bool) -> Sheet:
        sheet = Sheet(narrow)
        sheet.legend(self.keys)
        self.lay_out(sheet)
        if self.stood_in_for:
            sheet.footnote(_("For the numbers in brackets, see the caption or the table."))
        return sheet

    def height(self, narrow: bool) -> float:
        return self.sheet(narrow).y + MARGIN

    def draw(self, figure: Figure, narrow: bool) -> None:
        figure.set_layout_engine(None)
        _paint(figure, self.sheet(narrow).marks)


def _paint(figure: Figure, marks: Sequence[Mark]) -> None:
    """In order, but with dots and then text on top, and with one artist for each run of boxes or lines."""
    from matplotlib.collections import LineCollection, PolyCollection
    from matplotlib.colors import to_rgba
    from matplotlib.lines import Line2D
    from matplotlib.transforms import Affine2D

    inches = Affine2D().scale(1, -1).translate(0, figure.get_figheight()) + figure.dpi_scale_trans
    for _kind, run in groupby((mark for mark in marks if isinstance(mark, Box | Line)), type):
        alike = list(run)
        if boxes := [mark for mark in alike if isinstance(mark, Box)]:
            corners = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h, _colour in boxes]
            colours = [box.colour for box in boxes]
            figure.add_artist(PolyCollection(corners, facecolors=colours, linewidths=0, transform=inches, zorder=1))
        if lines := [mark for mark in alike if isinstance(mark, Line)]:
            strokes = LineCollection(
                [(line.start, line.end) for line in lines],
                colors=[to_rgba(line.colour, line.opacity) for line in lines],
                linewidths=[line.points for line in lines],
                linestyles=["dashed" if line.dashed else "solid" for line in lines],
                transform=inches,
                zorder=1,
            )
            figure.add_artist(strokes)
    dots = defaultdict(list)
    for mark in marks:
        if isinstance(mark, Dot):
            dots[mark.colour, mark.points, mark.shape].append(mark)
        elif isinstance(mark, Text) and mark.text:
            style: dict[str, Any] = {"size": mark.size, "color": mark.colour, "weight": 700 if mark.bold else 400}
            if mark.backed:
                style["bbox"] = {"facecolor": "white", "linewidth": 0, "pad": 1.5}
            figure.text(mark.x, mark.y, mark.text, style, ha=mark.align, va="center", transform=inches)
    for (colour, points, shape), same in dots.items():
        dotted = Line2D([dot.x for dot in same], [dot.y for dot in same], linestyle="", color=colour, transform=inches)
        dotted.set(marker=shape, markersize=points, markeredgecolor="white", markeredgewidth=0.4)
        figure.add_artist(dotted)
