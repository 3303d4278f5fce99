"""What a sheet shows beyond the values in its cells: which rows are hidden, and which cells are merged downwards."""

import io
import posixpath
import re
from bisect import bisect_left, bisect_right
from contextlib import suppress
from dataclasses import dataclass, field
from xml.etree.ElementTree import ParseError
from zipfile import ZipFile

from defusedxml import ElementTree
from django.utils.translation import gettext as _

from quizzes.errors import Refused
from quizzes.tables.archives import ZIP
from quizzes.tables.reading import Row, Table
from quizzes.tables.workbooks import ODS_CELLS, ODS_TABLE, xls_sheet

XLSX_BOOK = "xl/workbook.xml"
XLSX_PARTS = "xl/_rels/workbook.xml.rels"

_HIDDEN_OR_MERGED_DOWN = re.compile(
    rb"""hidden\s*=\s*["'][1t]|mergeCell\s+ref\s*=\s*["'][A-Z]+(\d+):[A-Z]+(?!\1\D)\d+["']"""
)


@dataclass
class Layout:
    """A sheet's hidden rows and merged cells. Rows are numbered from 1, as on screen, and columns from 0."""

    hidden: list[range] = field(default_factory=list)
    merged: list[tuple[int, int, int]] = field(default_factory=list)  # the column, first row and last row

    def hidden_among(self, rows: list[Row]) -> set[int]:
        numbers = [row.number for row in rows]
        spans = (numbers[bisect_left(numbers, span.start) : bisect_left(numbers, span.stop)] for span in self.hidden)
        return {number for span in spans for number in span}

    def fill_merged(self, rows: list[Row]) -> None:
        """Copy each merged cell's value, which only its first row holds, into the other rows that it spans."""
        numbers, done = [row.number for row in rows], (0, 0)
        for column, first, last in sorted(self.merged):
            if (column, first) > done and column < len(rows[0].cells):
                spanned = rows[bisect_left(numbers, first) : bisect_right(numbers, last)]
                for row in spanned[1:] if spanned and spanned[0].number == first else ():
                    row.cells[column] = spanned[0].cells[column]
                done = column, last


def read_layout(table: Table) -> Layout:
    """Read which of a table's rows are hidden and which cells are merged. A text file has neither."""
    content, sheet = table.workbook, table.sheet
    if not content:
        return Layout()
    try:
        if not content.startswith(ZIP):
            return _xls_layout(content, sheet)
        with ZipFile(io.BytesIO(content)) as archive:
            if ODS_CELLS in archive.namelist():
                return _ods_layout(archive, sheet)
            return _xlsx_layout(archive, sheet)
    except (ParseError, LookupError, ValueError):
        message = _("It cannot be told which rows of this workbook are hidden. Copy them into a new one.")
        raise Refused(message) from None


def _xls_layout(content: bytes, name: str) -> Layout:
    sheet = xls_sheet(content, name)
    return Layout(
        [range(index + 1, index + 2) for index, row in sheet.rowinfo_map.items() if row.hidden],
        [(column, top + 1, below) for top, below, column, _right in sheet.merged_cells],
    )


def _xlsx_layout(archive: ZipFile, name: str) -> Layout:
    """Read the layout from a sheet's XML, since calamine reports no hidden rows."""
    from xlsxwriter.utility import xl_cell_to_rowcol

    layout, number = Layout(), 0
    cells = archive.read(_xlsx_part(archive, name))
    if not _HIDDEN_OR_MERGED_DOWN.search(cells):  # parsing a large sheet takes far longer than searching it
        return layout
    with io.BytesIO(cells) as stream:
        for _event, element in ElementTree.iterparse(stream):
            if element.tag.endswith("}row"):
                number = int(element.get("r", number + 1))
                if element.get("hidden") in ("1", "true") and len(element):
                    layout.hidden.append(range(number, number + 1))
                element.clear()
            elif element.tag.endswith("}mergeCell"):
                with suppress(AttributeError):  # not a reference to cells
                    corners = [xl_cell_to_rowcol(cell) for cell in element.attrib["ref"].split(":")]
                    layout.merged.append((corners[0][1], corners[0][0] + 1, corners[-1][0] + 1))
    return layout


def _xlsx_part(archive: ZipFile, name: str) -> str:
    """Find the path of a sheet's cells inside the archive."""
    sheets = {
        each.get("name"): each for each in ElementTree.fromstring(archive.read(XLSX_BOOK)).iterfind(".//{*}sheet")
    }
    (key,) = (value for attribute, value in sheets[name].items() if attribute.endswith("}id"))
    targets = {part.get("Id"): part.attrib["Target"] for part in ElementTree.fromstring(archive.read(XLSX_PARTS))}
    return posixpath.normpath(posixpath.join("/xl", targets[key])).lstrip("/")


def _ods_layout(archive: ZipFile, name: str) -> Layout:
    layout, number = Layout(), 1
    with archive.open(ODS_CELLS) as stream:
        for _event, element in ElementTree.iterparse(stream):
            if element.tag == f"{ODS_TABLE}table":
                if element.get(f"{ODS_TABLE}name") == name:
                    break
                layout, number = Layout(), 1
            elif element.tag == f"{ODS_TABLE}table-row":
                column, after = 0, number + int(element.get(f"{ODS_TABLE}number-rows-repeated", 1))
                if element.get(f"{ODS_TABLE}visibility", "visible") != "visible":
                    layout.hidden.append(range(number, after))
                for cell in element:
                    if (spanned := int(cell.get(f"{ODS_TABLE}number-rows-spanned", 1))) > 1:
                        layout.merged.append((column, number, number + spanned - 1))
                    column += int(cell.get(f"{ODS_TABLE}number-columns-repeated", 1))
                number = after
                element.clear()
    return layout
