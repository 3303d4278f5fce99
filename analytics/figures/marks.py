"""The shapes that every figure is made of. Places are in inches from the top left, and sizes in points."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from analytics.figures import theme
from analytics.figures.lettering import SIZE

Point = tuple[float, float]
Align = Literal["left", "center", "right"]
Dashes = Literal["solid", "dashed", "dotted"]


class Text(NamedTuple):
    """`y` is the middle of the text. A `backed` text hides the lines behind it, and a `turned` one reads upwards."""

    x: float
    y: float
    text: str
    align: Align = "left"
    size: float = SIZE
    colour: str = theme.INK
    bold: bool = False
    backed: bool = False
    turned: bool = False


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str = ""

    @property
    def corners(self) -> list[Point]:
        right, bottom = self.x + self.width, self.y + self.height
        return [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]


class Shading(NamedTuple):
    """A see-through polygon, cut off outside `frame`."""

    corners: Sequence[Point]
    colour: str
    frame: Box | None = None


class Line(NamedTuple):
    """A line through two or more places, cut off outside `frame`."""

    through: Sequence[Point]
    colour: str
    points: float = 1.0
    dashes: Dashes = "solid"
    opacity: float = 1.0
    frame: Box | None = None


class Dot(NamedTuple):
    """`shape` is one of matplotlib's markers."""

    x: float
    y: float
    colour: str
    points: float = 5.5
    shape: str = "o"


Mark = Text | Box | Shading | Line | Dot
