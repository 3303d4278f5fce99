"""Fagan's nomogram: a straight line from the probability before, through a likelihood ratio, to that after."""

import math
from dataclasses import dataclass

from analytics.figures import theme
from analytics.figures.chart import Chart
from analytics.figures.lettering import SIZE, height_of, wrap
from analytics.figures.marks import Align, Dot, Line, Text
from analytics.figures.sheet import GAP, Key, Sheet
from analytics.formatting import number, percent
from analytics.language import gettext as _

SMALLEST = 1e-6
"""The scales reach this close to 0 and 1, and no closer."""

_ROUND_TAILS = (0.5, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 0.3, 0.03)
_SCALE_INCHES = 3.3
_TITLE_INCHES = 1.06
_BETWEEN_LABELS = 0.174


@dataclass(frozen=True)
class Reading:
    label: str
    after: float
    marked: bool


@dataclass(frozen=True, kw_only=True)
class Nomogram(Chart):
    before: float
    readings: tuple[Reading, ...]

    label_size = SIZE

    def lay_out(self, sheet: Sheet) -> None:
        shown = [self.before, *(reading.after for reading in self.readings)]
        smallest = 10.0 ** math.floor(math.log10(min(1e-3, *shown, *(1 - value for value in shown))) + 1e-6)
        reach, apart = -_log_odds(smallest), 1.0 if sheet.narrow else 1.8
        left, middle, right = (sheet.width / 2 + side * apart for side in (-1, 0, 1))
        titles = (_("Probability before"), _("Likelihood ratio"), _("Probability after"))
        wrapped = [wrap(title, _TITLE_INCHES, bold=True) for title in titles]
        sheet.y += max(map(height_of, wrapped))
        for x, title in zip((left, middle, right), wrapped, strict=True):
            sheet.add(Text(x, sheet.y - height_of(title) / 2, title, "center", bold=True))
        sheet.y += 1.5 * GAP

        def level(log_odds: float) -> float:
            return sheet.y + (1 - log_odds / reach) * _SCALE_INCHES / 2

        # The left scale runs downwards, so the line's midpoint is half the log of the likelihood ratio.
        chances = [chance for tail in _ROUND_TAILS if tail > smallest / 2 for chance in (tail, 1 - tail)]
        ratios = [10.0**power for power in sorted(range(-4, 5), key=abs) if abs(power) * math.log(10) / 2 < reach]
        _add_scale(sheet, left, "right", {level(-_log_odds(p)): percent(p) for p in chances})
        _add_scale(sheet, middle, "right", {level(math.log(ratio) / 2): number(ratio) for ratio in ratios})
        _add_scale(sheet, right, "left", {level(_log_odds(p)): percent(p) for p in chances})
        keys = []
        for reading in self.readings:
            ends = [(left, level(-_log_odds(self.before))), (right, level(_log_odds(reading.after)))]
            line = Line(ends, theme.TRUTH, 2.2) if reading.marked else Line(ends, theme.MUTED, 1.2, "dashed")
            sheet.add(line, *(Dot(*end, line.colour, 6) for end in ends))
            keys.append(Key(reading.label, line.colour, "line" if reading.marked else "dashed", line.points))
        sheet.y += _SCALE_INCHES + 2 * GAP
        sheet.legend(keys)


def _log_odds(probability: float) -> float:
    return math.log(probability / (1 - probability))


def _add_scale(sheet: Sheet, x: float, align: Align, ticks: dict[float, str]) -> None:
    """Draw an upright scale. Ticks come most wanted first, and one that would crowd another is left out."""
    sheet.add(Line([(x, sheet.y), (x, sheet.y + _SCALE_INCHES)], theme.MUTED))
    outward = 0.05 if align == "left" else -0.05
    placed: list[float] = []
    for y, label in ticks.items():
        if all(abs(y - other) > _BETWEEN_LABELS for other in placed):
            placed.append(y)
            sheet.add(Line([(x, y), (x + outward, y)], theme.MUTED))
            sheet.add(Text(x + 1.8 * outward, y, label, align, 8.5, backed=True))
