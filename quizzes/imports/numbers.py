"""Reading typed numbers. Whether 0.13 is 13%, and 1,250 a thousand and more, is decided for a column."""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal

from django.utils.translation import gettext as _

from analytics.probability.numbers import read_decimal, read_number
from quizzes.imports.reading import Reading, blank_or_answer
from quizzes.models.question import CONFIDENCE_LEVELS
from quizzes.text.blanks import is_missing
from quizzes.types.base import Answer
from quizzes.types.numeric import NumericQuestion

PERCENT, FRACTION, POINT, COMMA = "percent", "fraction", "decimal-point", "decimal-comma"

_MARKS = {POINT: ".", COMMA: ","}
_EITHER = re.compile(r"([-+−]?[1-9]\d{0,2})([.,])(\d{3})(\D*)")
_DECIMAL_MARK = re.compile(r"[^.,]*([.,])\d+[^.,]*|.*[.,]\d{3}([.,])\d{1,2}\D*")
_BARE = re.compile(r"\d*[.,]?\d+(?:e[+-]?\d{1,3})?", re.IGNORECASE | re.ASCII)
# What Qualtrics and statistics packages write for a question that was seen but skipped.
_MISSING_CODE = re.compile(r"-9{2,4}(?:[.,]0+)?")


def ways_for(behaviour: NumericQuestion) -> dict[str, str]:
    if behaviour.unit == "%":
        return {PERCENT: _("percentages, so 0.5 is 0.5%"), FRACTION: _("fractions of 1, so 0.5 is 50%")}
    return {POINT: _("numbers with a decimal point"), COMMA: _("numbers with a decimal comma")}


def read_numbers(
    behaviour: NumericQuestion, cells: Collection[str], values: Mapping[str, str], way: str, *, as_written: bool
) -> Reading:
    """The numbers of a cell are separated by `;`. With `as_written`, the file is known to be on our own scale."""
    reading = Reading(ways=ways_for(behaviour))
    pieces = {cell: [piece.strip() for piece in cell.split(";")] for cell in cells if cell not in values}
    numbers = {piece for found in pieces.values() for piece in found if piece not in values}
    if way:
        reading.way = way
    elif behaviour.unit == "%":
        reading.way, reading.doubt = (PERCENT, "") if as_written else _scale(numbers)
    else:
        reading.way, reading.doubt = _decimal_mark(numbers, grouped=not as_written)

    def plain(piece: str) -> str:
        if piece in values:
            return values[piece]
        if _MISSING_CODE.fullmatch(piece) and not as_written:
            raise blank_or_answer(piece)
        return "" if is_missing(piece) else _unambiguous(piece, reading.way)

    def read(cell: str) -> Answer | None:
        typed = [values[cell]] if cell in values else list(map(plain, pieces[cell]))
        return behaviour.read_cell("; ".join(typed)) if any(typed) else None

    return reading.read(cells, read)


def _scale(numbers: set[str]) -> tuple[str, str]:
    bare = {float(number.replace(",", ".")): number for number in sorted(numbers) if _BARE.fullmatch(number)}
    if 0 < max(bare, default=0) <= 1:
        doubt = _("No plain number in it is above 1, so “%(cell)s” could be a percentage or a fraction of 1.")
        return "", doubt % {"cell": bare[max(bare)]}
    return PERCENT, ""


def _decimal_mark(numbers: set[str], *, grouped: bool) -> tuple[str, str]:
    """`grouped` is whether the file might set off thousands at all."""
    unclear = {number for number in numbers if grouped and _EITHER.fullmatch(number)}
    marks = {found[1] or found[2] for number in numbers - unclear if (found := _DECIMAL_MARK.fullmatch(number))}
    if unclear and len(marks) != 1:
        return "", _("The mark in “%(cell)s” could set off decimals or thousands.") % {"cell": min(unclear)}
    return COMMA if marks == {","} else POINT, ""


def _unambiguous(number: str, way: str) -> str:
    if either := _EITHER.fullmatch(number):
        whole, mark, rest, unit = either.groups()
        number = f"{whole}.{rest}{unit}" if _MARKS.get(way, mark) == mark else f"{whole}{rest}{unit}"
    return f"{read_decimal(number) * 100:f}" if way == FRACTION and _BARE.fullmatch(number) else number


def read_confidence(cells: Collection[str], values: Mapping[str, str]) -> Reading:
    def read(cell: str) -> int | None:
        cell = values.get(cell, cell)
        if is_missing(cell):
            return None
        level = read_number(cell, percent=True)
        if level <= 1 and "%" not in cell and (level < 1 or fractions):
            level *= 100
        if level not in map(Decimal, CONFIDENCE_LEVELS):
            raise ValueError(
                _("“%(cell)s” is not one of the levels of confidence: %(levels)s.")
                % {"cell": cell, "levels": ", ".join(f"{level}%" for level in CONFIDENCE_LEVELS)}
            )
        return int(level)

    fractions = any(re.match(r"0?[.,]\d", cell) for cell in cells)
    return Reading().read(cells, read)
