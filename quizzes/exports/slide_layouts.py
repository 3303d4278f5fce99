"""The slides' theme and layouts. Every text sits in a placeholder, so a deck takes on any other theme."""

import re
from typing import Any, NamedTuple

import pptx
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches

from quizzes.exports.office import ACCENT, FONT, INK, MUTED

WIDTH, HEIGHT = 13.333, 7.5
LEFT, ACROSS = 0.65, 12.03


class Area(NamedTuple):
    """A placeholder. Its place is in inches, and its text is set in `size` points or, if it must be, `smallest`."""

    kind: str
    idx: int
    left: float
    top: float
    width: float
    height: float
    size: int
    smallest: int
    colour: str = "tx1"
    bold: bool = False
    anchor: str = "t"
    bullets: bool = False


Layout = dict[str, Area]

_FOOT = {
    "footer": Area("ftr", 11, LEFT, 7.05, 11, 0.25, 10, 10, "tx2"),
    "number": Area("sldNum", 12, LEFT + ACROSS - 0.8, 7.05, 0.8, 0.25, 10, 10, "tx2"),
}
COVER = {
    "title": Area("ctrTitle", 0, 1.1, 1.2, 11.1, 2.8, 44, 24, "bg1", bold=True, anchor="b"),
    "subtitle": Area("subTitle", 1, 1.1, 4.3, 11.1, 1.4, 22, 16, "bg1"),
}
ABOVE = _FOOT | {
    "section": Area("body", 13, LEFT, 0.35, ACROSS, 0.3, 14, 14, "accent1", bold=True),
    "title": Area("title", 0, LEFT, 0.68, ACROSS, 0.95, 26, 16, bold=True),
    "context": Area("body", 14, LEFT, 1.65, ACROSS, 0.7, 17, 12, "tx2"),
    "exhibit": Area("obj", 1, LEFT, 2.4, ACROSS, 4.05, 20, 20, bullets=True),
    "caption": Area("body", 15, LEFT, 6.5, ACROSS, 0.48, 12, 10, "tx2", anchor="b"),
}
BESIDE = _FOOT | {
    "section": ABOVE["section"]._replace(width=3.75),
    "title": Area("title", 0, LEFT, 0.68, 3.75, 2.6, 22, 14, bold=True),
    "context": Area("body", 14, LEFT, 3.35, 3.75, 2.15, 15, 11, "tx2"),
    "exhibit": ABOVE["exhibit"]._replace(left=4.7, top=0.35, width=LEFT + ACROSS - 4.7, height=6.6),
    "caption": Area("body", 15, LEFT, 5.55, 3.75, 1.4, 12, 10, "tx2", anchor="b"),
}
LAYOUTS = {"Title Slide": COVER, "Finding Above": ABOVE, "Finding Beside": BESIDE}
BULLET_INDENT, BULLET_GAP_POINTS = 0.3, 10

_MASTER = _FOOT | {"title": ABOVE["title"], "exhibit": ABOVE["exhibit"]._replace(kind="body")}
_NUMBER_FIELD = '<a:fld id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}" type="slidenum"><a:t>‹#›</a:t></a:fld>'


def blank_presentation() -> Any:
    """python-pptx's own is 4:3, so its master is refurnished and its layouts give way to ours."""
    deck: Any = pptx.Presentation()
    deck.slide_width, deck.slide_height = Inches(WIDTH), Inches(HEIGHT)
    deck.element.sldSz.attrib.pop("type")
    _set_theme(deck.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME))
    _furnish(deck.slide_master, _MASTER)
    for spare in list(deck.slide_layouts)[len(LAYOUTS) :]:
        deck.slide_layouts.remove(spare)
    for layout, (name, areas) in zip(deck.slide_layouts, LAYOUTS.items(), strict=True):
        layout.name = name
        _furnish(layout, areas)
        if areas is COVER:
            layout.background.fill.solid()
            layout.background.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1
        else:
            layout.element.attrib.pop("type")
    return deck


def add_slide(deck: Any, layout: Layout) -> tuple[Any, dict[str, Any]]:
    """The slide, and its placeholders by name."""
    slide = deck.slides.add_slide(deck.slide_layouts[list(LAYOUTS.values()).index(layout)])
    for name, area in _FOOT.items():
        if name in layout:  # python-pptx does not copy these from the layout
            slide.shapes.element.append(_placeholder(name, area, 100 + area.idx, inherits=True))
    return slide, {name: slide.placeholders[area.idx] for name, area in layout.items()}


def _set_theme(part: Any) -> None:
    xml = part.blob.decode()
    for name, colour in {"dk1": INK, "dk2": MUTED, "accent1": ACCENT}.items():
        xml = re.sub(f"<a:{name}>.*?</a:{name}>", f'<a:{name}><a:srgbClr val="{colour}"/></a:{name}>', xml, flags=re.S)
    part.blob = xml.replace('<a:latin typeface="Calibri"', f'<a:latin typeface="{FONT}"').encode()


def _furnish(template: Any, areas: Layout) -> None:
    shapes = template.shapes.element
    for shape in list(template.shapes):
        shapes.remove(shape.element)
    for number, (name, area) in enumerate(sorted(areas.items(), key=lambda named: named[1].top), 2):
        shapes.insert_element_before(_placeholder(name, area, number), "p:extLst")


def _placeholder(name: str, area: Area, number: int, *, inherits: bool = False) -> Any:
    left, top, width, height = map(Inches, (area.left, area.top, area.width, area.height))
    place = f'<a:xfrm><a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'
    indent, is_number = Inches(BULLET_INDENT * area.bullets), area.kind == "sldNum"
    look = f"""<a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="{area.anchor}"><a:normAutofit/></a:bodyPr>
        <a:lstStyle><a:lvl1pPr marL="{indent}" indent="{-indent}" algn="{"r" if is_number else "l"}">
        <a:spcBef><a:spcPts val="{100 * BULLET_GAP_POINTS * area.bullets}"/></a:spcBef>
        {"" if area.bullets else "<a:buNone/>"}<a:defRPr sz="{100 * area.size}" b="{area.bold:d}">
        <a:solidFill><a:schemeClr val="{area.colour}"/></a:solidFill></a:defRPr></a:lvl1pPr></a:lstStyle>"""
    text = _NUMBER_FIELD if is_number else f"<a:r><a:t>{name.title()}</a:t></a:r>"
    return parse_xml(
        f"""<p:sp {nsdecls("p", "a")}><p:nvSpPr><p:cNvPr id="{number}" name="{name.title()}"/>
        <p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph type="{area.kind}" idx="{area.idx}"/></p:nvPr>
        </p:nvSpPr><p:spPr>{"" if inherits else place + '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'}</p:spPr>
        <p:txBody>{"<a:bodyPr/>" if inherits else look}<a:p>{text}</a:p></p:txBody></p:sp>"""
    )
