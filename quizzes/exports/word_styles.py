"""The look of the Word document, kept in its styles so that its reader can change it in one place."""

from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Inches, Mm, Pt, RGBColor

from quizzes.exports.office import ACCENT, FONT, INK, MUTED, RULE, language_tag

TEXT_INCHES = 6.5
TABLE_POINTS = 9
TABLE_STYLE = "Report Table"


class Look(NamedTuple):
    """Sizes are in points."""

    size: float
    colour: str = INK
    bold: bool = False
    before: float = 0
    after: float = 7
    spacing: float = 1.15
    keep_with_next: bool = False


LOOKS = {
    "Normal": Look(10.5),
    "Title": Look(22, bold=True, after=4, spacing=1),
    "Subtitle": Look(12, MUTED, after=14),
    "Heading 1": Look(14, ACCENT, bold=True, before=20, after=6, keep_with_next=True),
    "Heading 2": Look(11.5, ACCENT, bold=True, before=14, after=4, keep_with_next=True),
    "Finding": Look(10.5, bold=True, keep_with_next=True),
    "Note": Look(9, MUTED, before=6),
    "List Bullet": Look(10.5, after=4),
    "Figure": Look(10.5, before=6, after=2, spacing=1),
    "Caption": Look(9, MUTED, before=4, after=10, spacing=1),
    "Table Caption": Look(9, MUTED, before=10, after=3, spacing=1, keep_with_next=True),
    "Table Text": Look(TABLE_POINTS, before=2.5, after=2.5, spacing=1),
    "Table Heading": Look(TABLE_POINTS, bold=True, before=2.5, after=2.5, spacing=1, keep_with_next=True),
    "Footer": Look(8.5, MUTED, after=0),
}
_PARENTS = {"Table Caption": "Caption", "Table Heading": "Table Text"}

_TABLE = f"""<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="ReportTable">
<w:name w:val="{TABLE_STYLE}"/><w:basedOn w:val="TableNormal"/>
<w:tblPr><w:tblBorders>
<w:top w:val="single" w:sz="8" w:color="{INK}"/><w:bottom w:val="single" w:sz="8" w:color="{INK}"/>
<w:insideH w:val="single" w:sz="4" w:color="{RULE}"/></w:tblBorders>
<w:tblCellMar><w:left w:w="0" w:type="dxa"/><w:right w:w="120" w:type="dxa"/></w:tblCellMar></w:tblPr>
<w:tblStylePr w:type="firstRow"><w:tcPr><w:tcBorders><w:bottom w:val="single" w:sz="4" w:color="{INK}"/></w:tcBorders>
<w:vAlign w:val="bottom"/></w:tcPr></w:tblStylePr>
</w:style>"""


def blank_document() -> Any:
    """A4, with margins that also suit Letter paper."""
    word = docx.Document()
    page = word.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = (Mm(210) - Inches(TEXT_INCHES)) // 2  # type: ignore[assignment]
    page.top_margin = page.bottom_margin = Inches(0.9)
    for name, look in LOOKS.items():
        _restyle(word.styles, name, look)
    word.styles["Footer"].paragraph_format.tab_stops.clear_all()
    word.styles.element.append(parse_xml(_TABLE))
    word.styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:val"), language_tag())
    # Or Word opens it in Compatibility Mode.
    word.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']")[0].set(qn("w:val"), "15")
    return word


def _restyle(styles: Any, name: str, look: Look) -> None:
    if name not in styles:
        styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles[_PARENTS.get(name, "Normal")]
    style = styles[name]
    for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
        inherited.getparent().remove(inherited)
    style.font.name, style.font.size, style.font.bold = FONT, Pt(look.size), look.bold
    style.font.color.rgb = RGBColor.from_string(look.colour)
    paragraph = style.paragraph_format
    paragraph.space_before, paragraph.space_after = Pt(look.before), Pt(look.after)
    paragraph.line_spacing, paragraph.keep_with_next, paragraph.widow_control = look.spacing, look.keep_with_next, True
