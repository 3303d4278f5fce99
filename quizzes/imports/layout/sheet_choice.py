"""Choosing the table that holds a file's responses."""

import re
from collections.abc import Iterator
from itertools import pairwise

from django.utils.translation import gettext as _

from quizzes.errors import Refused
from quizzes.imports.choices import Choices
from quizzes.imports.layout.question_names import QuestionNames
from quizzes.imports.layout.sheet import TOP_ROWS
from quizzes.imports.vocabulary import QUESTION
from quizzes.limits import RESPONSE_FILE_BYTES
from quizzes.tables.archives import ZIP
from quizzes.tables.extent import check_size
from quizzes.tables.reading import Row, Table, choose_table, read_tables
from quizzes.text.folding import squash
from quizzes.text.listing import listed

# How many sheets are searched for one that names a question.
FIRST_SHEETS = 5

_GUARDED_FORMULA = re.compile(r"'+[=+\-@]")


def table_of_responses(
    content: bytes, name: str, names: QuestionNames, choices: Choices
) -> tuple[Table, Iterator[Table]]:
    """Take the sheet that is asked for, or else the first that names a question, or else the first.

    With it come the later sheets that name a question too, which are read only if they are asked for.
    """
    check_size(len(content), name, RESPONSE_FILE_BYTES)
    tables = read_tables(content, name, choices.encoding)
    rivals: Iterator[Table] = iter(())
    if choices.sheet:
        table = _sheet_called(choices.sheet, tables)
    else:
        table, rivals = choose_table(tables, lambda table: _names_a_question(table, names), FIRST_SHEETS)
    if not table.sheets and (b"'" in content or content.startswith(ZIP)):
        _unguard_formulas(table.rows)
    _refuse_long_table(table.rows, names.keys)
    return table, rivals


def _sheet_called(sheet: str, tables: Iterator[Table]) -> Table:
    for table in tables:
        if table.sheet.casefold() == sheet.casefold():
            return table
    message = _("There is no sheet “%(sheet)s” with anything in it. There is: %(sheets)s.")
    raise Refused(message % {"sheet": sheet, "sheets": listed(table.sheets) or _("none")})


def _names_a_question(table: Table, names: QuestionNames) -> bool:
    return any(names.is_heading(cell) for row in table.rows[:TOP_ROWS] for cell in row.cells if cell)


def _unguard_formulas(rows: list[Row]) -> None:
    """Remove the apostrophe that a CSV export puts before text that a spreadsheet would run."""
    for row in rows:
        for place, cell in enumerate(row.cells):
            if cell[:1] == "'" and _GUARDED_FORMULA.match(cell):
                row.cells[place] = cell[1:]


def _refuse_long_table(rows: list[Row], keys: set[str]) -> None:
    """Refuse a table with a row for each answer, which would be taken for a person for each answer."""
    for row, below in pairwise(rows[:TOP_ROWS]):
        for heading, cell in zip(row.cells, below.cells, strict=True):
            if cell.lower() in keys and QUESTION.fullmatch(name := squash(heading)) and name not in keys:
                message = _(
                    "This is a long table, with a row for each answer and the questions in the column “%(heading)s”. "
                    "Import the wide one, with a row for each person."
                )
                raise Refused(message % {"heading": heading})
