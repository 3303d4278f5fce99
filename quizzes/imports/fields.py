"""Reading the matched columns: a field for each question's answer and confidence, and one for the group."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from shlex import quote
from typing import Any

from django.utils.translation import gettext as _

from quizzes.errors import Refused
from quizzes.imports.choices import Choices, Problem
from quizzes.imports.columns.matcher import Matcher
from quizzes.imports.groups import read_groups
from quizzes.imports.layout.sheet import Column
from quizzes.imports.numbers import PERCENT, read_confidence, read_numbers, ways_for
from quizzes.imports.options import LABELS, OptionColumn
from quizzes.imports.parts import other_option
from quizzes.imports.reading import Reading
from quizzes.imports.targets import FINISHED, GROUP, SURE, Target
from quizzes.imports.ticks import read_ticks
from quizzes.models import Question
from quizzes.tables.reading import Row
from quizzes.text.blanks import is_missing
from quizzes.text.listing import listed
from quizzes.types.numeric import NumericQuestion

_LOOKS_LIKE_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b.*|\d\d?-[^\W\d]{3,5}\.?(-\d+)?|[^\W\d]{3,5}\.?-\d\d")
_SAYS_PERCENT = re.compile(r"[(\[]\s*%\s*[)\]]")


@dataclass(eq=False)
class Field:
    """`cells` has an entry for each row: a text or, for ticks in several columns, a tuple of them."""

    target: Target
    columns: list[Column]
    cells: Sequence[Any]
    reading: Reading

    @cached_property
    def distinct(self) -> list[Any]:
        return list(dict.fromkeys(self.cells))

    @property
    def meanings(self) -> Iterator[Any]:
        return map(self.reading.meanings.get, self.cells)

    def problem(self, rows: list[Row]) -> Problem | None:
        reading, code = self.reading, self.target.code
        if reading.doubt:
            message = _("Column %(column)s: %(doubt)s") % {"column": listed(self.columns), "doubt": reading.doubt}
            options = [f"--read {code}={way}" for way in reading.candidates or reading.ways]
            if reading.candidates:
                options.append(f"--value {code} CELL ANSWER for each code")
            return Problem(message, " or ".join(options))
        if not reading.faults:
            return None
        (row, cell), *others = (pair for pair in zip(rows, self.cells, strict=True) if pair[1] in reading.faults)
        place = {"row": row.number, "column": listed(self.columns, 3), "fault": reading.faults[cell]}
        sentences = [_("Row %(row)d, column %(column)s: %(fault)s") % place]
        if isinstance(cell, str) and _LOOKS_LIKE_DATE.fullmatch(cell):
            sentences.append(_("A spreadsheet may have turned the answer into a date, as it does with 1-4 or 1/8."))
        if others:
            numbers = listed([other.number for other, _cell in others], 5)
            sentences.append(_("The column cannot be read in these rows either: %(rows)s.") % {"rows": numbers})
        return Problem(" ".join(sentences), self._remedy(cell))

    def _remedy(self, cell: Any) -> str:
        is_yes_or_no = self.target.part == FINISHED or not isinstance(cell, str)
        cell = cell if isinstance(cell, str) else next(iter(self.reading.unreadable_ticks))
        # A space keeps a cell that starts with a dash from being taken for an option.
        option = f"--value {self.target.code} {quote(' ' * cell.startswith('-') + cell)}"
        if is_yes_or_no:
            return f"{option} yes or {option} no"
        return f"{option} ANSWER or {option} ''" + " or --add-groups" * (self.target.part == GROUP)


class FieldReader:
    def __init__(self, matcher: Matcher, rows: list[Row], choices: Choices) -> None:
        self.matcher, self.rows, self.choices = matcher, rows, choices
        self.sheet, self.paper = matcher.sheet, matcher.targets.paper

    def read(self) -> list[Field]:
        fields = list(self._gather())
        options = {
            field: OptionColumn(question.behaviour, field.distinct, self._values(field))
            for field in fields
            if (question := field.target.question)
            and question.behaviour.has_options
            and self.matcher.columns_of(question) == field.columns
        }
        signs = {
            "redcap": self.sheet.is_redcap,
            "beside_codes": any(column.is_coded for column in options.values()),
            "beside_zeros": any(column.counts_from_zero for column in options.values()),
        }
        # A mark such as NA is a blank in free text only if the file uses it for blanks elsewhere.
        blanks = {""}
        for field in sorted(fields, key=_is_free_text):
            if column := options.get(field):
                way = self._way(field, column.readers) or (LABELS if self.matcher.is_our_export else "")
                field.reading = column.read([way] if way else column.candidates(**signs), chosen=bool(way))
            else:
                field.reading = self._read(field, blanks)
            if not _is_free_text(field):
                meanings = field.reading.meanings.items()
                blanks |= {
                    cell for cell, meaning in meanings if meaning is None and type(cell) is str and is_missing(cell)
                }
        return fields

    def _gather(self) -> Iterator[Field]:
        columns_of = self.matcher.columns_of
        for question in (None, *self.paper.questions):
            for part in ("", SURE) if question else (GROUP,):
                if columns := columns_of(question, part):
                    yield self._field(
                        self.matcher.targets[question, part],
                        columns,
                        self._cell_of(columns, None if part else question),
                    )
            if question is None or columns_of(question):
                continue
            target, behaviour = self.matcher.targets[question, ""], question.behaviour
            parts = behaviour.cell_parts or [str(option.number) for option in behaviour.options]
            if columns := [found[0] for part in parts if (found := columns_of(question, part))]:
                yield self._field(target, columns, _joiner(columns, "; ".join if behaviour.cell_parts else tuple))

    def _cell_of(self, columns: list[Column], question: Question | None) -> Callable[[list[str]], str]:
        """Reads whichever of the columns is filled. Text typed under “Other” chooses that option."""
        typed = self.matcher.other_texts.get(question) if question else None
        other = other_option(question.behaviour) if question and typed else None
        if len(columns) == 1 and not other:
            return itemgetter(columns[0].index)

        def cell_of(cells: list[str]) -> str:
            given = [cells[column.index] for column in columns]
            cell = next((cell for cell in given if not is_missing(cell)), given[0])
            return other.label if typed and other and is_missing(cell) and not is_missing(cells[typed.index]) else cell

        return cell_of

    def _field(self, target: Target, columns: list[Column], cell_of: Callable[[list[str]], Any]) -> Field:
        return Field(target, columns, [cell_of(row.cells) for row in self.rows], Reading())

    def _values(self, field: Field) -> dict[str, str]:
        return dict(self.choices.values.get(field.target.code, {}))

    def _way(self, field: Field, ways: Any) -> str:
        way = self.choices.ways.get(field.target.code, "")
        if way and way not in ways:
            message = _("%(key)s cannot be read as “%(way)s”. It can be read as: %(ways)s.")
            raise Refused(message % {"key": field.target.code, "way": way, "ways": ", ".join(ways)})
        return way

    def _read(self, field: Field, blanks: set[str]) -> Reading:
        question, cells, values = field.target.question, field.distinct, self._values(field)
        if question is None:
            return read_groups(self.paper, cells, values, add=self.choices.add_groups or self.matcher.is_our_export)
        behaviour = question.behaviour
        if field.target.part == SURE:
            return read_confidence(cells, values)
        if behaviour.has_options:
            numbers = [int(self.matcher.matches[column].target.part) for column in field.columns]
            return read_ticks([behaviour.options[number - 1] for number in numbers], cells, values)
        if isinstance(behaviour, NumericQuestion):
            way = self._way(field, ways_for(behaviour))
            if not way and behaviour.unit == "%" and any(map(_SAYS_PERCENT.search, field.columns[0].headings)):
                way = PERCENT
            return read_numbers(behaviour, cells, values, way, as_written=self.matcher.is_our_export)
        return Reading().read(
            cells, lambda cell: None if cell in blanks else behaviour.read_cell(values.get(cell, cell)) or None
        )


def _joiner(columns: list[Column], join: Callable[[list[str]], Any]) -> Callable[[list[str]], Any]:
    return lambda cells: join([cells[column.index] for column in columns])


def _is_free_text(field: Field) -> bool:
    question = field.target.question
    return bool(
        question and not (field.target.part or question.behaviour.has_options or question.behaviour.takes_calculator)
    )
