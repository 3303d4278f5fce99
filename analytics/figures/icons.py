"""An icon array: one square a person, coloured by what happens to them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from analytics.figures.axes import add_legend, legend_height
from analytics.figures.chart import Chart, Table
from analytics.formatting import number
from analytics.language import gettext as _

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# People in the array, and its rows when wide and when narrow.
ROWS = {100: (5, 5), 1000: (20, 25), 2500: (25, 50), 10_000: (50, 100)}


@dataclass(frozen=True)
class Group:
    label: str
    people: int
    colour: str


@dataclass(frozen=True, kw_only=True)
class Icons(Chart):
    """The groups add up to one of the sizes in `ROWS`, and fill the array column by column."""

    groups: tuple[Group, ...]

    def _shape(self, narrow: bool) -> tuple[int, int]:
        people = sum(group.people for group in self.groups)
        rows = ROWS[people][narrow]
        return rows, people // rows

    def height(self, narrow: bool) -> float:
        rows, columns = self._shape(narrow)
        return (3.4 if narrow else 6.9) * rows / columns + legend_height(_labels(self.groups), narrow) + 0.25

    def draw(self, figure: Figure, narrow: bool) -> None:
        rows, columns = self._shape(narrow)
        axes = figure.subplots()
        axes.set(xlim=(0, columns), ylim=(rows, 0), aspect="equal")
        axes.set_axis_off()
        fills, start = [], 0
        for group in self.groups:
            end = start + group.people
            edges = range(start // rows, math.ceil(end / rows) + 1)
            tops, bottoms = ([min(max(at - edge * rows, 0), rows) for edge in edges] for at in (start, end))
            fills.append(axes.fill_between(edges, tops, bottoms, step="post", color=group.colour, linewidth=0))
            start = end
        gap = (35 if narrow else 70) / columns
        axes.hlines(range(rows + 1), 0, columns, color="white", linewidth=gap, snap=False)
        axes.vlines(range(columns + 1), 0, rows, color="white", linewidth=gap, snap=False)
        add_legend(figure, list(zip(fills, _labels(self.groups), strict=True)), narrow)


def _labels(groups: tuple[Group, ...]) -> list[str]:
    return [_("{label}: {value}").format(label=group.label, value=number(group.people)) for group in groups]


def crowd_for(*shares: float) -> int | None:
    """The smallest array in which rounding to whole people changes no share by more than a twentieth of itself."""
    for people in ROWS:
        if all(abs(share * people - round(share * people)) <= share * people / 20 for share in shares):
            return people
    return None


def icon_array(caption: str, *groups: Group) -> Icons:
    return Icons(
        caption=caption,
        alt=_("One square for each person. {groups}.").format(groups=". ".join(_labels(groups))),
        table=Table((_("Group"), _("People")), tuple((group.label, number(group.people)) for group in groups)),
        groups=groups,
    )
