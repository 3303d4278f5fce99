"""The probability of each count as bars, with some picked out and a second model beside them as dots."""

from dataclasses import dataclass

from analytics import formatting
from analytics.figures import theme
from analytics.figures.chart import Chart, Table
from analytics.figures.lettering import SIZE
from analytics.figures.marks import Box, Dot
from analytics.figures.plot import Axis, Plot, plot_height
from analytics.figures.sheet import Key, Sheet
from analytics.formatting import Unit
from analytics.language import gettext as _

MOST_BARS = 60


@dataclass(frozen=True)
class Series:
    label: str
    probabilities: tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class Counts(Chart):
    """A bar for each of `counts`, which are evenly spaced. `marked` is the first and last count picked out."""

    label: str
    counts: tuple[int, ...]
    bars: Series
    dots: Series | None = None
    marked: tuple[int, int] | None = None
    marked_label: str = ""

    label_size = SIZE

    def lay_out(self, sheet: Sheet) -> None:
        dots = self.dots or Series("", ())
        first, last = self.marked or (1, 0)
        marked = Key(self.marked_label if self.marked else "", theme.TRUTH)
        sheet.legend([Key(self.bars.label, theme.GREY), Key(dots.label, theme.INK, "o"), marked])

        half = 0.4 * (self.counts[1] - self.counts[0] if len(self.counts) > 1 else 1)
        x, y = Axis(self.label, whole=True), Axis(_("Probability"), Unit.PERCENT)
        across = x.scale([self.counts[0] - half, self.counts[-1] + half, *([first] if first == last else [])], 0.02)
        up = y.scale([0, 1.05 * max(self.bars.probabilities + dots.probabilities)])
        plot = Plot.add_to(sheet, x, across, y, up, plot_height(sheet))
        for count, probability in zip(self.counts, self.bars.probabilities, strict=True):
            (left, top), (right, bottom) = plot.places([count - half, count + half], [probability, 0])
            sheet.add(Box(left, top, right - left, bottom - top, theme.TRUTH if first <= count <= last else theme.GREY))
        if self.dots:
            size = min(6, (180 if sheet.narrow else 360) / len(self.counts))
            sheet.add(*(Dot(*place, theme.INK, size) for place in plot.places(self.counts, dots.probabilities)))
        if first == last:  # A pointer finds the bar even when it is too short to see.
            ((middle, bottom),) = plot.places([first], [0])
            sheet.add(Dot(middle, bottom + 0.03, theme.TRUTH, 6.5, "^"))


def counts_to_draw(low: int, high: int, through: int) -> tuple[int, ...]:
    """List every count from `low` to `high` or, if too many, evenly spaced ones in step with `through`."""
    step = (high - low) // MOST_BARS + 1
    return tuple(range(low + (through - low) % step, high + 1, step))


def count_table(label: str, counts: tuple[int, ...], *series: Series) -> Table:
    columns = (map(formatting.percent, one.probabilities) for one in series)
    return Table(
        (label, *(one.label for one in series)), tuple(zip(map(formatting.number, counts), *columns, strict=True))
    )
