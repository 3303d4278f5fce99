"""A sentence in place of a figure that cannot be shown."""

from dataclasses import dataclass

from analytics.cohort.charts.lettering import height_of, wrap
from analytics.cohort.charts.sheet import GAP, MARGIN, Sheet, SheetChart, Text
from analytics.figures.chart import Table


@dataclass(frozen=True, kw_only=True)
class Notice(SheetChart):
    def lay_out(self, sheet: Sheet) -> None:
        text = wrap(self.caption, sheet.right - MARGIN, most_lines=6)
        sheet.add(Text(MARGIN, sheet.y + GAP + height_of(text) / 2, text))
        sheet.y += height_of(text) + 2 * GAP


def notice(text: str) -> Notice:
    return Notice(caption=text, alt=text, table=Table((), ()))
