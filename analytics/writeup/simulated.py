"""Saying that responses are simulated on every part of a report that could be taken away by itself."""

from dataclasses import replace

from analytics.figures.chart import Chart
from analytics.language import gettext as _
from analytics.writeup.document import Block, Document, Illustration, Listing, Paragraph, Section


def stamped(chart: Chart) -> Chart:
    return replace(chart.with_stamp(_("Simulated responses")), caption=_noted(chart.caption), alt=_noted(chart.alt))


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
