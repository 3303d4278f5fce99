"""A bar for each option, in a panel for each group, with the right options picked out across them all."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from analytics.figures import theme
from analytics.figures.chart import Chart
from analytics.figures.lettering import SMALL, height_of, width_of, wrap
from analytics.figures.marks import Box, Line, Text
from analytics.figures.sheet import GAP, MARGIN, Sheet, Title

SHORTEST_BAR_ROOM = 0.75
BAR_HEIGHT = 0.17


class BarRow(NamedTuple):
    label: str
    colour: str
    marked: bool


class BarPanel(NamedTuple):
    """For each row, its share of the panel's people and the words beside its bar."""

    title: Title
    shares: tuple[float, ...]
    texts: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class OptionBars(Chart):
    rows: tuple[BarRow, ...]
    panels: tuple[BarPanel, ...]

    def lay_out(self, sheet: Sheet) -> None:
        room, lines = (1.6, 6) if sheet.narrow else (3.2 if len(self.panels) == 1 else 2.1, 4)
        labels = [wrap(row.label, room, SMALL, row.marked, lines) for row in self.rows]
        left = MARGIN + 1.5 * GAP + max(width_of(label, SMALL, bold=True) for label in labels)
        words = max(width_of(text, SMALL) for panel in self.panels for text in panel.texts) + 2 * GAP
        fit = 1 if sheet.narrow and len(self.panels) <= 3 else int((sheet.right - left) / (words + SHORTEST_BAR_ROOM))
        across = math.ceil(len(self.panels) / math.ceil(len(self.panels) / max(fit, 1)))
        pitch = (sheet.right - left) / across
        scale = (pitch - words) / (max(share for panel in self.panels for share in panel.shares) or 1)
        for first in range(0, len(self.panels), across):
            panels = self.panels[first : first + across]
            lefts = [left + column * pitch for column in range(len(panels))]
            sheet.y += 1.5 * GAP if first else 0
            sheet.headings([panel.title for panel in panels], lefts, pitch - GAP)
            top = sheet.y
            for index, (row, label) in enumerate(zip(self.rows, labels, strict=True)):
                height = max(BAR_HEIGHT, height_of(label, SMALL)) + (0.06 if sheet.narrow else 0.1)
                middle = sheet.y + height / 2
                if row.marked:
                    sheet.add(Box(MARGIN, sheet.y, sheet.right - MARGIN, height, theme.TRUTH_TINT))
                sheet.add(Text(left - GAP, middle, label, "right", SMALL, bold=row.marked))
                for panel, x in zip(panels, lefts, strict=True):
                    length = scale * panel.shares[index]
                    sheet.add(Box(x, middle - BAR_HEIGHT / 2, length, BAR_HEIGHT, row.colour))
                    sheet.add(Text(x + length + 0.05, middle, panel.texts[index], size=SMALL))
                sheet.y += height
            sheet.add(*(Line([(x, top), (x, sheet.y)], theme.GREY, 0.8) for x in lefts))
