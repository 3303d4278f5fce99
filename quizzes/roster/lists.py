"""A list of people, from a file or pasted, as rows of text."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from quizzes import limits
from quizzes.errors import Refused
from quizzes.tables.extent import check_size
from quizzes.tables.reading import Row, Table, choose_table, read_tables
from quizzes.tables.sheet_layout import read_layout

FIRST_SHEETS = 20


@dataclass(frozen=True)
class Listing:
    rows: list[Row]
    code_page: str = ""  # as in `Table`
    hidden: set[int] = field(default_factory=set)  # the numbers of rows that the sheet hides or filters out


def file_table(content: bytes, name: str, code_page: str = "") -> Listing:
    """Read a file's rows, from the sheet that holds addresses. Two such are refused: they could be two years."""
    check_size(len(content), name, limits.UPLOAD_BYTES)
    tables = read_tables(content, name, code_page, percentages=False)
    table, rivals = choose_table(tables, _holds_addresses, FIRST_SHEETS)
    if other := next(rivals, None):
        message = _(
            "The sheets “%(one)s” and “%(other)s” both hold addresses. "
            "Copy and paste the people from each sheet that you want, or save one sheet as a file of its own."
        )
        raise Refused(message % {"one": table.sheet, "other": other.sheet})
    layout = read_layout(table)
    layout.fill_merged(table.rows)
    return Listing(table.rows, table.code_page, layout.hidden_among(table.rows))


def _holds_addresses(table: Table) -> bool:
    return any("@" in cell for row in table.rows for cell in row.cells)


def pasted_table(text: str) -> Listing:
    """Read cells copied from a spreadsheet, typed lines, or the To line of an email."""
    lines = list(enumerate(text.splitlines(), 1))
    like_a_to_line = any("<" in line or line.count("@") > 1 for _number, line in lines)
    if not like_a_to_line or not all(_lists_addresses(line) for _number, line in lines):
        return file_table(text.encode(), _("The list"))
    return Listing([Row(number, [entry], 1) for number, line in lines for entry in _entries(line) if entry])


def _lists_addresses(line: str) -> bool:
    entries = [entry for entry in _entries(line) if entry]
    return all("@" in entry and "\t" not in entry for entry in entries)


def _entries(line: str) -> list[str]:
    """Split a To line into people. A comma ends one only after an address, since it may also follow a surname."""
    entries, parts = [], []
    for part in re.split(r"(?<=[,;>])", line):
        parts.append(part)
        if "@" in part and not (part.lstrip().startswith('"') and part.count('"') == 1):
            entries.append("".join(parts))
            parts = []
    entries.append("".join(parts))
    trimmed = [entry.strip(" ,;\t") for entry in entries]
    return [word for entry in trimmed for word in (entry.split() if _only_addresses(entry) else [entry])]


def _only_addresses(entry: str) -> bool:
    return all("@" in word and "<" not in word for word in entry.split())
