import datetime
import io
import zipfile
from contextlib import suppress

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from quizzes import limits
from quizzes.errors import Refused
from quizzes.roster.lists import file_table
from quizzes.tables.encodings import read_text
from quizzes.tables.reading import read_tables
from tests.quizzes.imports.support import as_csv, as_workbook


def read_table(content, name):
    return next(read_tables(content, name)).rows


def cells(content):
    return [row.cells for row in read_table(content.encode() if isinstance(content, str) else content, "file")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["q1\n1–4,9 %\n", "é", "°C", "résidente à l’hôpital;±2 µg", "plain"])
def test_short_texts_are_decoded(text, encoding):
    assert read_text(text.encode(encoding)).text == text


def test_signs_alone_are_still_utf_8():
    assert read_text("≥15%".encode()).text == "≥15%"


def test_binary_content_is_not_text():
    with pytest.raises(Refused, match="not text"):
        read_text(b"\x89PNG\r\n\x1a\n\0\0\0")


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_separators_are_found_among_decimal_commas_and_lists(separator, ending):
    rows = [["id", "risk, in percent", "ticks"], ["1", "12,5", "a;b"], ["2", "0,5", "a;b;c"]]
    text = f"Ward survey, spring{ending}" + as_csv(rows, delimiter=separator, lineterminator=ending)
    assert cells(text)[1:] == rows


def test_a_long_quoted_comment_does_not_decide_the_separator():
    rows = [["id", "why"], ["1", "a;b\nc;d\ne;f\ng;h"]]
    assert cells(as_csv(rows)) == rows


def test_a_stated_separator_is_obeyed():
    assert cells("sep=;\na,b;c\n1,2;3\n") == [["a,b", "c"], ["1,2", "3"]]


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    table = read_table(b'\na,b\n,\n"two\nlines", x \n\nshort\n', "file")
    assert [(row.number, row.cells) for row in table] == [(2, ["a", "b"]), (4, ["two\nlines", "x"]), (6, ["short", ""])]
    assert [row.number for row in read_table(as_workbook([["a"], [], ["b"]], first_row=2), "file")] == [3, 5]


def test_an_unclosed_quotation_mark_does_not_swallow_rows():
    with pytest.raises(Refused, match=r"Row 3 .* quotation mark"):
        cells('a,b\n1,2\n3,"oops\n5,6\n')


def test_workbook_cells_are_read_as_they_show():
    row = [0.13, (0.13, "0%"), (0.129, "0.0%"), (0.07, 10), (13, '0"%"'), (13, "0\\%"), 4, True, "1-4"]
    row.append((datetime.date(2024, 1, 4), "d-mmm"))
    shown = ["0.13", "13%", "12.9%", "7%", "13", "13", "4", "TRUE", "1-4", "2024-01-04"]
    assert cells(as_workbook([row])) == [shown]


def test_the_first_sheet_that_shows_anything_is_read():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        _empty, hidden, shown = (book.add_worksheet() for _ in range(3))
        hidden.write(0, 0, "hidden")
        hidden.hide()
        shown.write_formula(0, 0, "=1/0", None, "#DIV/0!")
    assert cells(content.getvalue()) == [["#DIV/0!"]]


def test_a_stray_far_cell_is_refused_before_memory_is_set_aside():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "a")
        sheet.write(200_000, 1_900, "b")
    with pytest.raises(Refused, match="million cells"):
        cells(content.getvalue())


@pytest.mark.parametrize(
    ("limit", "content", "message"),
    [
        ("TABLE_ROWS", b"a\n1\n2\n", "more than 2 rows"),
        ("TABLE_COLUMNS", b"a,b,c\n", "more than 2 columns"),
        ("TABLE_ROWS", as_workbook([[1], [2], [3]]), "more than 2 rows"),
        ("UNPACKED_BYTES", as_workbook([[1]]), "unpacks to more"),
    ],
    ids=["rows", "columns", "sheet-rows", "unpacked"],
)
def test_limits(monkeypatch, limit, content, message):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(Refused, match=message):
        cells(content)


def test_a_roster_file_has_a_limit_on_its_size(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 2)
    with pytest.raises(Refused, match="larger than"):
        file_table(b"a,b\n1,2\n", "file")


def test_other_files_are_named_for_what_they_are():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as written:
        written.writestr("content.xml", "<a/>")
    for content in (archive.getvalue(), b"\xd0\xcf\x11\xe0" + bytes(600), as_workbook([[1]])[:-40]):
        with pytest.raises(Refused, match=r"Save it as \.xlsx or CSV"):
            cells(content)
    with pytest.raises(Refused, match="is empty"):
        cells(" \n,,\n")


def assert_table_or_refusal(content):
    with suppress(Refused):
        table = read_table(content, "file")
        assert len({len(row.cells) for row in table}) == 1
        assert all(any(row.cells) for row in table)


@given(st.binary() | st.text(',;\t"\n\r a1').map(str.encode) | st.binary().map(b"PK\x03\x04".__add__))
def test_any_bytes_give_a_table_or_a_refusal(content):
    assert_table_or_refusal(content)


SOUND = as_workbook([["q1", "q2"], [(0.13, "0%"), "text"]])


@given(st.data())
def test_any_damage_to_a_workbook_gives_a_table_or_a_refusal(data):
    def damaged(content):
        place = data.draw(st.integers(0, len(content)))
        return content[:place] + data.draw(st.binary(max_size=3)) + content[place + data.draw(st.integers(0, 3)) :]

    assert_table_or_refusal(damaged(SOUND))
    repacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(SOUND)) as sound, zipfile.ZipFile(repacked, "w") as written:
        victim = data.draw(st.sampled_from(sound.namelist()))
        for name in sound.namelist():
            written.writestr(name, damaged(sound.read(name)) if name == victim else sound.read(name))
    assert_table_or_refusal(repacked.getvalue())


CELL = st.text('ab1é≥ ,;"\n\t|', min_size=1).map(str.strip).filter(bool)


@given(st.lists(st.lists(CELL, min_size=3, max_size=3), max_size=6), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_is_read_back(rows, separator):
    table = [["id", "q1", "q2"], *rows]
    assert cells(as_csv(table, delimiter=separator)) == table
