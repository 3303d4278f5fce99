"""One chart for lines and densities, with shaded areas, bands, points and marked values.

Coordinates may be given as arrays; they are kept as tuples. Anything with an empty label stays out of the legend.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from analytics.figures import theme
from analytics.figures.axes import Axis, add_legend, dress, legend_height
from analytics.figures.chart import Chart, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["Area", "Axis", "Curve", "Curves", "Mark", "tabulate"]

Style = Literal["solid", "dashed", "dotted", "faint", "points"]
_STYLES: dict[Style, dict[str, Any]] = {
    "solid": {"linewidth": 1.8},
    "dashed": {"linewidth": 1.4, "linestyle": (0, (4, 2))},
    "dotted": {"linewidth": 1.4, "linestyle": (0, (1, 1.5))},
    "faint": {"linewidth": 0.7, "alpha": 0.5, "zorder": 1.5},
    "points": {"linestyle": "", "marker": "o", "markersize": 6.5, "markeredgecolor": "white", "zorder": 4},
}


def _freeze(shape: object, *fields: str) -> None:
    for field in fields:
        object.__setattr__(shape, field, tuple(map(float, getattr(shape, field))))


@dataclass(frozen=True)
class Curve:
    label: str
    x: Iterable[float]
    y: Iterable[float]
    colour: str = theme.BLUE
    style: Style = "solid"

    def __post_init__(self) -> None:
        _freeze(self, "x", "y")


@dataclass(frozen=True)
class Area:
    """The region under `y`, down to zero or, for a band, down to `low`."""

    label: str
    x: Iterable[float]
    y: Iterable[float]
    colour: str = theme.BLUE
    low: Iterable[float] = ()

    def __post_init__(self) -> None:
        _freeze(self, "x", "y", "low")


@dataclass(frozen=True)
class Mark:
    """A vertical rule at `x`, a horizontal rule at `y` or, given both, a dot."""

    label: str
    x: float | None = None
    y: float | None = None
    colour: str = theme.INK


@dataclass(frozen=True, kw_only=True)
class Curves(Chart):
    x: Axis
    y: Axis
    curves: tuple[Curve, ...]
    areas: tuple[Area, ...] = ()
    marks: tuple[Mark, ...] = ()

    def height(self, narrow: bool) -> float:
        labels = [shape.label for shapes in (self.curves, self.areas, self.marks) for shape in shapes if shape.label]
        return (2.6 if narrow else 3.0) + legend_height(labels, narrow)

    def draw(self, figure: Figure, narrow: bool) -> None:
        axes = figure.subplots()
        axes.margins(x=0.02 if any(curve.style == "points" for curve in self.curves) else 0)
        drawn: list[tuple[Any, str]] = []
        for curve in self.curves:
            (line,) = axes.plot(list(curve.x), list(curve.y), color=curve.colour, **_STYLES[curve.style])
            drawn.append((line, curve.label))
        for area in self.areas:
            low = list(area.low) or 0
            fill = axes.fill_between(list(area.x), list(area.y), low, color=area.colour, alpha=0.3, linewidth=0)
            drawn.append((fill, area.label))
        for mark in self.marks:
            rule: dict[str, Any] = {"color": mark.colour, "linewidth": 0.9, "linestyle": (0, (3, 2))}
            if mark.x is not None and mark.y is not None:
                (line,) = axes.plot(mark.x, mark.y, color=mark.colour, clip_on=False, **_STYLES["points"])
            elif mark.x is not None:
                line = axes.axvline(mark.x, **rule)
            else:
                line = axes.axhline(mark.y or 0, **rule)
            drawn.append((line, mark.label))
        dress(axes, self.x, self.y, narrow)
        add_legend(figure, [entry for entry in drawn if entry[1]], narrow)


def tabulate(x: Axis, y: Axis, *curves: Curve, rows: int = 11) -> Table:
    """Evenly spaced readings from curves that share their x values."""
    across, heights = list(curves[0].x), [list(curve.y) for curve in curves]
    chosen = sorted({round(row * (len(across) - 1) / (rows - 1)) for row in range(rows)})
    return Table(
        (x.label, *(curve.label or y.label for curve in curves)),
        tuple((x.unit.show(across[at]), *(y.unit.show(height[at]) for height in heights)) for at in chosen),
    )
