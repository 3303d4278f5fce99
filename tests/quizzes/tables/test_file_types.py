"""Zip archives, and workbooks other than .xlsx."""

import io
from pathlib import Path
from zipfile import ZipFile

import pytest

from quizzes import limits
from quizzes.errors import Refused
from quizzes.tables.reading import read_tables
from tests.quizzes.imports.support import WARD, WARD_READ, as_workbook, read

ODF = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def last_column(content):
    return [row.cells[-1] for row in next(read_tables(content, "file")).rows]


@pytest.mark.parametrize(
    "table", [WARD, as_workbook(line.split(",") for line in WARD.splitlines())], ids=["csv", "xlsx"]
)
def test_the_one_table_in_an_archive_is_read(round, table):
    assert read(round, zipped({"ward/a.csv": table, "__MACOSX/ward/._a.csv": "x", "a.pdf": "x"})) == WARD_READ


def test_an_archive_with_several_tables_or_a_huge_one_is_refused(monkeypatch):
    with pytest.raises(Refused, match="2 tables in it"):
        last_column(zipped({"a.csv": WARD, "b.csv": WARD}))
    monkeypatch.setattr(limits, "RESPONSE_FILE_BYTES", 10)
    with pytest.raises(Refused, match="larger than"):
        last_column(zipped({"a.csv": WARD}))


def test_percentages_in_xls():
    content = Path(__file__).with_name("percentages.xls").read_bytes()
    assert last_column(content) == ["q1", "13%", "12.9%", "100%", "0.13", "13"]


def test_percentages_in_ods():
    rows = "".join(
        f'<table:table-row><table:table-cell office:value-type="{type}" office:value="{value}">'
        f"<text:p>{value}</text:p></table:table-cell></table:table-row>"
        for type, value in (("percentage", 0.13), ("float", 0.13), ("percentage", 1))
    )
    spaces = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{ODF}:manifest:1.0"/>',
        "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="A">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>",
    }
    assert last_column(zipped(parts)) == ["13%", "0.13", "100%"]
