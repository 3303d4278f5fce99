"""The probability of each count as bars, with some picked out and a second model beside them as dots."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analytics import formatting
from analytics.figures import theme
from analytics.figures.axes import Axis, add_legend, dress, legend_height
from analytics.figures.chart import Chart, Table
from analytics.formatting import Unit
from analytics.language import gettext as _

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_BARS = 60


@dataclass(frozen=True)
class Series:
    label: str
    probabilities: tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class Counts(Chart):
    """`counts` are evenly spaced (see `spread`). `marked` is the first and last count picked out."""

    label: str
    counts: tuple[int, ...]
    bars: Series
    dots: Series | None = None
    marked: tuple[int, int] | None = None
    marked_label: str = ""

    def height(self, narrow: bool) -> float:
        labels = [self.marked_label, self.bars.label, self.dots.label if self.dots else ""]
        return (2.6 if narrow else 3.0) + legend_height([label for label in labels if label], narrow)

    def draw(self, figure: Figure, narrow: bool) -> None:
        from matplotlib.patches import Patch

        axes = figure.subplots()
        first, last = self.marked or (1, 0)
        step = self.counts[1] - self.counts[0] if len(self.counts) > 1 else 1
        colours = [theme.TRUTH if first <= count <= last else theme.GREY for count in self.counts]
        axes.bar(self.counts, self.bars.probabilities, width=0.8 * step, color=colours)
        entries: list[tuple[Any, str]] = [(Patch(color=theme.GREY), self.bars.label)]
        if self.dots:
            size = min(5.5, (150 if narrow else 300) / len(self.counts))
            (dots,) = axes.plot(self.counts, self.dots.probabilities, "o", color=theme.INK, markersize=size)
            entries.append((dots, self.dots.label))
        if self.marked:
            entries.append((Patch(color=theme.TRUTH), self.marked_label))
        if first == last:  # A pointer finds the bar even when it is too short to see.
            axes.plot(first, 0, marker=6, color=theme.TRUTH, markersize=7, clip_on=False, zorder=5)
        axes.margins(x=0.02)
        axes.tick_params(axis="x", pad=5)
        dress(axes, Axis(self.label, whole=True), Axis(_("Probability"), Unit.PERCENT), narrow)
        add_legend(figure, [entry for entry in entries if entry[1]], narrow)


def spread(low: int, high: int, through: int) -> tuple[int, ...]:
    """Every count from `low` to `high` or, if too many to draw, evenly spaced ones in step with `through`."""
    step = (high - low) // MOST_BARS + 1
    return tuple(range(low + (through - low) % step, high + 1, step))


def count_table(label: str, counts: tuple[int, ...], *series: Series) -> Table:
    columns = (map(formatting.percent, one.probabilities) for one in series)
    return Table(
        (label, *(one.label for one in series)), tuple(zip(map(formatting.number, counts), *columns, strict=True))
    )
