"""Paint marks on a matplotlib figure, without matplotlib's axes, which are most of its cost."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from matplotlib.collections import Collection, LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from analytics.figures.marks import Box, Dot, Line, Mark, Shading, Text

SHADING_OPACITY = 0.3

_DASHES: dict[str, Any] = {"solid": "solid", "dashed": (0, (3.7, 1.8)), "dotted": (0, (1, 1.5))}


def paint(marks: Sequence[Mark], width: float, height: float) -> Figure:
    """Make a figure of this size in inches. Marks are painted in order, except that dots and then text go on top."""
    figure = Figure(figsize=(width, height))
    inches = Affine2D().scale(1, -1).translate(0, height) + figure.dpi_scale_trans
    shapes = (mark for mark in marks if not isinstance(mark, Dot | Text))
    for (_type, frame), run in groupby(shapes, lambda shape: (type(shape), getattr(shape, "frame", None))):
        artist = _collection(list(run))
        artist.set(transform=inches, zorder=1)
        if frame:
            artist.set_clip_box(TransformedBbox(Bbox.from_bounds(frame.x, frame.y, frame.width, frame.height), inches))
        figure.add_artist(artist)
    dots = defaultdict(list)
    for mark in marks:
        if isinstance(mark, Dot):
            dots[mark.colour, mark.points, mark.shape].append(mark)
        elif isinstance(mark, Text) and mark.text:
            figure.text(mark.x, mark.y, mark.text, transform=inches, **_text_style(mark))
    for (colour, points, shape), same in dots.items():
        dotted = Line2D([dot.x for dot in same], [dot.y for dot in same], linestyle="", color=colour, transform=inches)
        dotted.set(marker=shape, markersize=points, markeredgecolor="white", markeredgewidth=0.4)
        figure.add_artist(dotted)
    return figure


def _collection(shapes: list[Any]) -> Collection:
    """Make one artist for a run of shapes of one type, which is much quicker than one each."""
    if isinstance(shapes[0], Box | Shading):
        opacity = SHADING_OPACITY if isinstance(shapes[0], Shading) else None
        colours = [shape.colour for shape in shapes]
        return PolyCollection([shape.corners for shape in shapes], facecolors=colours, linewidths=0, alpha=opacity)
    lines: list[Line] = shapes
    return LineCollection(
        [line.through for line in lines],
        colors=[to_rgba(line.colour, line.opacity) for line in lines],
        linewidths=[line.points for line in lines],
        linestyles=[_DASHES[line.dashes] for line in lines],
        snap=False,
    )


def _text_style(text: Text) -> dict[str, Any]:
    return {
        "size": text.size,
        "color": text.colour,
        "weight": 700 if text.bold else 400,
        "ha": text.align,
        "va": "center",
        "rotation": 90 * text.turned,
        "bbox": {"facecolor": "white", "linewidth": 0, "pad": 1.5} if text.backed else None,
    }
