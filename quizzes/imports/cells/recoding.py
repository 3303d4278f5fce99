"""Asking whether codes follow the order of the quiz's options, where the file gives a reason to doubt it."""

import re

from django.utils.translation import gettext as _

from quizzes.imports.cells.fields import Field
from quizzes.imports.choices import Choices, Problem
from quizzes.text.listing import listed
from quizzes.types.cells.options import FROM_ONE

_NUMBER = re.compile(r"(\d{1,6})(?:[.,]0+)?")
# Codes that are commonly given to “no answer”, apart from the options' own.
_NO_ANSWER = re.compile(r"9+|9+[78]|77+|88+")


def recoding_problems(fields: list[Field], choices: Choices) -> list[Problem]:
    """Ask once about all the columns that would be read as option numbers without the organiser having said so."""
    assumed = [field for field in fields if field.reading.way == FROM_ONE and field.target.code not in choices.ways]
    if not assumed:
        return []
    reason = next(filter(None, (_odd_code(field, choices) for field in fields if FROM_ONE in field.reading.ways)), "")
    if not reason:
        return []
    message = _("The codes in column %(columns)s may not follow the order of the quiz's options. %(reason)s")
    message %= {"columns": listed([field.columns[0] for field in assumed]), "reason": reason}
    confirming = " ".join(f"--read {field.target.code}={FROM_ONE}" for field in assumed)
    return [Problem(message, f"{confirming} or --value KEY CELL ANSWER for each code", needs_only_consent=True)]


def _odd_code(field: Field, choices: Choices) -> str:
    """Name a code which shows that the file does not simply count the options, or give an empty text."""
    count = len(field.target.question.behaviour.options) if field.target.question else 0
    explained = choices.values.get(field.target.code, {})
    codes = {cell: number[1] for cell in field.distinct if (number := _NUMBER.fullmatch(cell))}
    place = {"column": field.columns[0], "count": count}
    for cell, code in codes.items():
        if cell in explained and int(code) > count and (explained[cell] or not _NO_ANSWER.fullmatch(code)):
            return _("Column %(column)s has the code %(code)s for %(count)d options.") % (place | {"code": code})
    read = {int(code) for cell, code in codes.items() if cell not in explained}
    if field.reading.way == FROM_ONE and len(read) > 1 and read - {1, 2, 3, 4, 5, 6} == {9}:
        return _("Column %(column)s has a 9 but no 7 or 8, so the 9 may stand for “unknown”.") % place
    return ""
