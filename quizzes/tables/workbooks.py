"""An Excel sheet as the text that its cells show."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import ParseError, tostring
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import xlrd
from defusedxml import ElementTree
from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from quizzes import limits
from quizzes.errors import Refused
from quizzes.tables.archives import ZIP
from quizzes.tables.extent import check_extent

STYLES = "xl/styles.xml"
ODS_CELLS = "content.xml"
ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# Number formats built into the file format (ECMA-376, 18.8.30).
PERCENT_FORMATS = {"9", "10"}
DURATION_FORMAT = "46"

_FILLED_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["'][^<>/]*>""")
_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|[\\_*].')
_ODS_PERCENTAGE = re.compile(rb"""<[^<>]*\soffice:value-type=["']percentage["'][^<>]*>""")
_ODS_VALUE = re.compile(rb"""office:value=["'][^"']*["']""")
_DAMAGE = (BadZipFile, CalamineError, EOFError, OSError, ParseError, RuntimeError, ValueError, LookupError, zlib.error)


def is_workbook(content: bytes) -> bool:
    """Tell whether a file is a zip archive, or the container of old and of password-protected workbooks."""
    return content.startswith((ZIP, b"\xd0\xcf\x11\xe0"))


class Workbook:
    """An .xlsx, .xls or .ods file. With `percentages`, a cell that shows 13% is read so, and not as 0.13."""

    def __init__(self, content: bytes, name: str, *, percentages: bool) -> None:
        self._name, copies = name, [content]
        self._xls = content if percentages and not content.startswith(ZIP) else None
        with self._unless_damaged():
            if content.startswith(ZIP):
                with ZipFile(io.BytesIO(content)) as archive:
                    _check_unpacked(archive)
                    if is_ods := ODS_CELLS in archive.namelist():
                        _check_ods_extent(archive)
                    if percentages:
                        mark = _with_ods_percentages_marked if is_ods else _with_percentages_marked
                        copies += filter(None, [mark(archive)])
            self._books = [CalamineWorkbook.from_filelike(io.BytesIO(copy)) for copy in copies]
        self.sheet_names = [
            sheet.name
            for sheet in self._books[0].sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]

    def rows(self, sheet_name: str) -> Iterator[list[str]]:
        with self._unless_damaged():
            sheets = [book.get_sheet_by_name(sheet_name, load_merged_cells=False) for book in self._books]
            check_extent(*(last + 1 for last in sheets[0].end or (0, 0)))
            copies: list[Any] = [sheet.to_python(skip_empty_area=False, preserve_errors=True) for sheet in sheets]
            if self._xls:
                copies.append(_xls_percentages_marked(self._xls, sheet_name, copies[0]))
        for row, marks in zip(copies[0], copies[-1], strict=True):
            yield [cell if type(cell) is str else _shown(cell, mark) for cell, mark in zip(row, marks, strict=True)]

    @contextmanager
    def _unless_damaged(self) -> Iterator[None]:
        try:
            yield
        except Refused:
            raise
        except _DAMAGE:
            message = _("“%(name)s” is damaged, has a password or is not a workbook. Save it as .xlsx or CSV.")
            raise Refused(message % {"name": self._name}) from None


def _check_unpacked(archive: ZipFile) -> None:
    """Refuse a workbook that is too large once unpacked: calamine sets aside memory up to the furthest cell."""
    if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
        raise Refused(
            _("The workbook unpacks to more than %(most)d MB.") % {"most": limits.UNPACKED_BYTES // limits.MEGABYTE}
        )
    for part in archive.infolist():
        rows = columns = 0
        with archive.open(part) as stream:
            rest = b""
            while piece := stream.read(limits.MEGABYTE):
                text = rest + piece
                if cells := _FILLED_CELL.findall(text):
                    letters, numbers = map(set, zip(*cells, strict=True))
                    rows, columns = max(rows, *map(int, numbers)), max(columns, *map(_column_number, letters))
                    check_extent(rows, columns)
                rest = text[-1000:]


def _check_ods_extent(archive: ZipFile) -> None:
    """Refuse an .ods sheet that is too large, counting how many times its rows and cells are repeated."""
    rows = columns = widest = 0
    filled = False
    with archive.open(ODS_CELLS) as stream:
        for _event, element in ElementTree.iterparse(stream):
            if element.tag == f"{ODS_TABLE}table":
                rows = widest = 0
            elif element.tag == f"{ODS_TABLE}table-row":
                rows += int(element.get(f"{ODS_TABLE}number-rows-repeated", 1))
                if filled:
                    check_extent(rows, widest)
                columns, filled = 0, False
                element.clear()
            elif element.tag.endswith("table-cell"):
                columns += int(element.get(f"{ODS_TABLE}number-columns-repeated", 1))
                if len(element) or any(name.endswith("value-type") for name in element.attrib):
                    widest, filled = max(widest, columns), True


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _with_percentages_marked(archive: ZipFile) -> bytes | None:
    """Copy a workbook with its percentages formatted as durations, or give None if it has none.

    Calamine gives 0.13 for a cell that shows 13%, and reports no format but dates and durations.
    """
    if STYLES not in archive.namelist():
        return None
    styles = ElementTree.fromstring(archive.read(STYLES))
    percent = PERCENT_FORMATS.copy()
    for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
        scaled = _shows_percent(custom.get("formatCode", ""))
        (percent.add if scaled else percent.discard)(custom.get("numFmtId"))
    marked = [style for style in styles.iterfind("{*}cellXfs/{*}xf") if style.get("numFmtId") in percent]
    if not marked:
        return None
    for style in marked:
        style.set("numFmtId", DURATION_FORMAT)
    return _with_part(archive, STYLES, tostring(styles))


def _with_ods_percentages_marked(archive: ZipFile) -> bytes | None:
    """Copy an .ods file with TRUE in place of each percentage, or give None if it has none."""
    cells, marked = _ODS_PERCENTAGE.subn(
        lambda cell: _ODS_VALUE.sub(b'office:boolean-value="true"', cell[0]), archive.read(ODS_CELLS)
    )
    return _with_part(archive, ODS_CELLS, cells) if marked else None


def xls_sheet(content: bytes, name: str) -> Any:
    """Open a sheet of an .xls file with xlrd, which reports the formatting that calamine does not."""
    try:
        book = xlrd.open_workbook(file_contents=content, formatting_info=True, on_demand=True, logfile=io.StringIO())
        return book.sheet_by_name(name)
    except Exception as error:  # xlrd meets damage with failed assertions and errors of many kinds
        raise ValueError from error


def _xls_percentages_marked(content: bytes, sheet_name: str, rows: list[list[Any]]) -> list[list[Any]]:
    """Copy `rows`, with None for each percentage."""
    sheet = xls_sheet(content, sheet_name)
    percent = [_shows_percent(sheet.book.format_map[style.format_key].format_str or "") for style in sheet.book.xf_list]
    return [
        [
            None if isinstance(cell, int | float) and percent[sheet.cell_xf_index(down, across)] else cell
            for across, cell in enumerate(row)
        ]
        for down, row in enumerate(rows)
    ]


def _shows_percent(number_format: str) -> bool:
    return "%" in _LITERAL_IN_FORMAT.sub("", number_format)


def _with_part(archive: ZipFile, name: str, content: bytes) -> bytes:
    copy = io.BytesIO()
    with ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as written:
        for part in set(archive.namelist()):
            written.writestr(part, content if part == name else archive.read(part))
    return copy.getvalue()


def _shown(cell: Any, mark: Any) -> str:
    """Write a cell as text. Dates come out in ISO form, which no question reads as a number or a band."""
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    if not isinstance(cell, int | float):
        return str(cell)
    if type(mark) is not type(cell):
        return f"{Decimal(f'{cell * 100:.15g}'):f}%"
    return repr(cell).removesuffix(".0")
