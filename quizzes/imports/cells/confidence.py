"""Reading a column of answers to “How sure are you?”."""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal

from django.utils.translation import gettext as _

from analytics.probability.numbers import read_number
from quizzes.models.question import CONFIDENCE_LEVELS
from quizzes.text.blanks import is_missing
from quizzes.types.cells.reading import Reading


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
