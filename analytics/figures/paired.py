"""The paired-response plot: two answers across, the scale upward, and a line for each person."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from analytics.figures import theme
from analytics.figures.chart import Chart
from analytics.figures.lettering import SMALL, height_of, width_of, wrap
from analytics.figures.marks import Box, Dot, Line, Text
from analytics.figures.sheet import GAP, MARGIN, Sheet, Ticks, Title

WIDEST_LINE = 13.0
INSET = 0.2
NARROWEST_PANEL = 1.25


class Link(NamedTuple):
    """So many `people` went from one place on the scale, between 0 and 1, to another."""

    start: float
    end: float
    colour: str
    people: int


class PairedPanel(NamedTuple):
    title: Title
    links: tuple[Link, ...]


@dataclass(frozen=True, kw_only=True)
class PairedLines(Chart):
    """Lines from each first answer to each second answer, in a panel for each group.

    Unless `each_person` has a line, a line's width shows its share of the panel. `truths` are places, or None.
    On a `continuous` scale height is a number, so lines are barely shifted and the truth is only a point.
    """

    sides: tuple[str, str]
    ticks: Ticks
    truths: tuple[float | None, float | None]
    panels: tuple[PairedPanel, ...]
    each_person: bool
    continuous: bool

    def lay_out(self, sheet: Sheet) -> None:
        labels = [wrap(label, 1.1 if sheet.narrow else 1.7, SMALL, most_lines=2) for _place, label in self.ticks]
        left = MARGIN + max(width_of(label, SMALL) for label in labels) + GAP
        across = self._across(sheet.narrow, sheet.right - left)
        pitch = min((sheet.right - left + 2 * GAP) / across, 5.5)
        step = 0.44 if len(self.ticks) <= 7 and len(self.panels) <= 3 else 0.32
        for first in range(0, len(self.panels), across):
            row = self.panels[first : first + across]
            lefts = [left + column * pitch for column in range(len(row))]
            sheet.y += 1.5 * GAP if first else 0
            sheet.headings([panel.title for panel in row], lefts, pitch - 2 * GAP)
            height = max(step * (len(self.ticks) - 1), 0.9)
            bottom = sheet.y + step / 2 + height
            for (place, _label), label in zip(self.ticks, labels, strict=True):
                sheet.add(Text(left - GAP, bottom - place * height, label, "right", SMALL))
            for panel, x in zip(row, lefts, strict=True):
                self._panel(sheet, panel, Box(x, bottom - height, pitch - 2 * GAP, height), step)
            sheet.y = bottom + step / 2 + 0.04
            self._name_sides(sheet, lefts, pitch - 2 * GAP)

    def _across(self, narrow: bool, room: float) -> int:
        if narrow:
            return 2 if len(self.panels) > 3 and room > 2 * NARROWEST_PANEL else 1
        return min(len(self.panels), 2 if len(self.panels) == 4 else 3)

    def _panel(self, sheet: Sheet, panel: PairedPanel, frame: Box, step: float) -> None:
        def y_of(place: float) -> float:
            return frame.y + (1 - place) * frame.height

        xs = (frame.x + INSET, frame.x + frame.width - INSET)
        for place, _label in self.ticks:
            sheet.add(Line([(frame.x, y_of(place)), (frame.x + frame.width, y_of(place))], theme.RULE, 0.7))
        for x, truth in zip(xs, self.truths, strict=True):
            if truth is not None and not self.continuous:
                sheet.add(Box(x - INSET, y_of(truth) - 0.4 * step, 2 * INSET, 0.8 * step, theme.TRUTH_TINT))
            if truth is not None:
                sheet.add(Dot(x + (-0.13 if x == xs[0] else 0.13), y_of(truth), theme.TRUTH, 6.5, "D"))
        if self.each_person:
            lanes = _lanes(panel.links)
            reach = 0.03 if self.continuous else 0.36 * step
            spacing = min(0.06, reach / max((abs(lane) for _link, lane in lanes if lane), default=1))
            for link, lane in lanes:
                start, end = (xs[0], y_of(link.start) + lane * spacing), (xs[1], y_of(link.end) + lane * spacing)
                sheet.add(
                    Line([start, end], link.colour, 1.4), Dot(*start, link.colour, 4.5), Dot(*end, link.colour, 4.5)
                )
            return
        scale = WIDEST_LINE / (sum(link.people for link in panel.links) or 1) / self._largest_share
        for link in sorted(panel.links, key=lambda link: -link.people):
            start, end = (xs[0], y_of(link.start)), (xs[1], y_of(link.end))
            sheet.add(Line([start, end], link.colour, max(scale * link.people, 0.2), opacity=0.65))

    @property
    def _largest_share(self) -> float:
        """The share of a panel that gets the widest line, so that all panels use one scale of widths."""
        people = [[link.people for link in panel.links] for panel in self.panels if panel.links]
        return max([0.12, *(max(counts) / sum(counts) for counts in people)])

    def _name_sides(self, sheet: Sheet, lefts: list[float], width: float) -> None:
        first, second = (wrap(side, width / 2 - 0.03, SMALL) for side in self.sides)
        for x in lefts:
            sheet.add(Text(x, sheet.y + height_of(first, SMALL) / 2, first, size=SMALL))
            sheet.add(Text(x + width, sheet.y + height_of(second, SMALL) / 2, second, "right", SMALL))
        sheet.y += max(height_of(first, SMALL), height_of(second, SMALL))


def _lanes(links: tuple[Link, ...]) -> list[tuple[Link, int]]:
    """Give each person the smallest shift up or down that is free at both ends, so that slopes stay true."""
    starts, ends = defaultdict[float, set[int]](set), defaultdict[float, set[int]](set)
    lanes = []
    for link in links:
        for _person in range(link.people):
            lane = 0
            while lane in starts[link.start] or lane in ends[link.end]:
                lane = -lane if lane > 0 else 1 - lane
            starts[link.start].add(lane)
            ends[link.end].add(lane)
            lanes.append((link, lane))
    return lanes
