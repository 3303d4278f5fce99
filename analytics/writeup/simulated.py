"""Saying that responses are simulated on every part of a report that could be taken away by itself."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from analytics.figures import theme
from analytics.figures.chart import Chart
from analytics.language import gettext as _
from analytics.writeup.document import Block, Document, Illustration, Listing, Paragraph, Section

if TYPE_CHECKING:
    from matplotlib.figure import Figure

STAMP_INCHES = 0.2


@dataclass(frozen=True, kw_only=True)
class Stamped(Chart):
    """Another chart, with a line of text under it."""

    chart: Chart
    stamp: str

    def height(self, narrow: bool) -> float:
        return self.chart.height(narrow) + STAMP_INCHES

    def draw(self, figure: Figure, narrow: bool) -> None:
        self.chart.draw(figure, narrow)
        share = STAMP_INCHES / figure.get_figheight()
        if engine := figure.get_layout_engine():
            engine.set(rect=(0, share, 1, 1 - share))  # type: ignore[call-arg]
        figure.text(0.99, share / 2, self.stamp, ha="right", va="center", size=8, style="italic", color=theme.MUTED)


def with_stamp(chart: Chart, stamp: str) -> Chart:
    if isinstance(chart, Stamped):
        return replace(chart, stamp=f"{stamp} · {chart.stamp}")
    return Stamped(
        caption=chart.caption,
        alt=chart.alt,
        table=chart.table,
        stood_in_for=chart.stood_in_for,
        chart=chart,
        stamp=stamp,
    )


def stamped(chart: Chart) -> Chart:
    return replace(with_stamp(chart, _("Simulated responses")), caption=_noted(chart.caption), alt=_noted(chart.alt))


def labelled(document: Document) -> Document:
    subtitle = _("{subtitle} · simulated responses").format(subtitle=document.subtitle)
    sections = (_section(section, leads=section is document.sections[0]) for section in document.sections)
    return replace(document, subtitle=subtitle, sections=tuple(sections))


def _section(section: Section, leads: bool) -> Section:
    if section.to_paste:
        warning = Paragraph(_("This round includes simulated responses, which are not from real people."))
        return replace(section, blocks=(warning, *section.blocks))
    return replace(section, blocks=tuple(_block(block, leads) for block in section.blocks))


def _block(block: Block, leads: bool) -> Block:
    match block:
        case Illustration():
            return replace(block, chart=stamped(block.chart))
        case Listing():
            return replace(block, caption=_noted(block.caption))
        case Paragraph(finding=True) if leads:
            return replace(block, text=_noted(block.text))
    return block


def _noted(text: str) -> str:
    return _("{text} (Simulated responses.)").format(text=text)
