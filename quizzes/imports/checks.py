"""What must be settled about a file's shape and columns before its cells can be trusted."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from quizzes.imports.choices import Choices, Problem
from quizzes.imports.matching import Basis, Matcher
from quizzes.imports.options import label_reader
from quizzes.imports.sheet import Column, listed
from quizzes.imports.tables import Row
from quizzes.imports.targets import EMAIL, GROUP, IGNORE, NAME, SURE
from quizzes.models import Question


def shape_problems(matcher: Matcher, rows: list[Row], choices: Choices) -> Iterator[Problem]:
    sheet = matcher.sheet
    for row in sheet.above if choices.header_row is None else ():
        if _holds_answers(matcher, row):
            message = _("Row %(row)d looks like a response, but no row of headings was found above it.")
            yield Problem(message % {"row": row.number}, "--header-row NUMBER")
            break
    headed = max(row.length for row in sheet.header)
    usual = Counter(row.length for row in rows).most_common(1)[0][0] if rows else 0
    # Some people leave the blanks off the end of a row. In a file that writes them out, a short row has lost a cell.
    writes_blanks = any(row.length == headed and not row.cells[headed - 1] for row in rows)
    for row in rows:
        counts = {"row": row.number, "cells": row.length, "headings": headed}
        if row.length > headed and (any(row.cells[headed:]) or row.length != usual):
            message = _(
                "Row %(row)d has %(cells)d cells, but there are %(headings)d headings. "
                "A cell may hold the separator, such as a decimal comma, without quotation marks around it."
            )
        elif writes_blanks and 1 < row.length < headed == usual:
            message = _("Row %(row)d has only %(cells)d cells for %(headings)d headings, so some may be out of place.")
        else:
            continue
        yield Problem(message % counts)
        break


def _holds_answers(matcher: Matcher, row: Row) -> bool:
    readable = []
    for column, (target, _basis) in matcher.matches.items():
        kind = target.question.kind if target.question and not target.part else None
        if kind and kind.has_options:
            readable.append(bool(row.cells[column.index] and label_reader(kind)(row.cells[column.index])))
        elif kind and kind.takes_calculator:
            readable.append(row.cells[column.index].replace(".", "").replace(",", "").rstrip("% ").isdigit())
    return 2 * sum(readable) > len(readable)


def column_problems(matcher: Matcher, choices: Choices) -> Iterator[Problem]:
    paper = matcher.targets.paper
    for column, (target, basis) in matcher.matches.items():
        if basis is Basis.GUESS:
            message = _("Column %(column)s may hold %(code)s, but that is a guess.")
            yield Problem(message % {"column": column, "code": target.code}, _option(column, target.code), True)
        elif basis is Basis.UNCLEAR:
            message = _("Column %(column)s names a question, but not which option or part of the answer it holds.")
            yield Problem(message % {"column": column}, _option(column, "KEY.PART|ignore"), True)
    if len(matcher.unplaced) == len(paper.questions):
        message = _(
            "No column matches a question of this quiz by key, wording or values. The columns are: %(columns)s."
        )
        yield Problem(message % {"columns": listed(matcher.sheet.columns)}, "--column COLUMN=KEY")
        return
    for target in matcher.targets.by_code.values():
        if target.question or target.part not in (IGNORE, NAME, EMAIL):
            columns = matcher.columns_of(target.question, target.part)
            if len(columns) > 1:
                message = _("Only one column can hold %(code)s, but these do: %(columns)s.")
                yield Problem(message % {"code": target.code, "columns": listed(columns)}, _option(columns[1], IGNORE))
    for question in paper.questions:
        yield from _part_problems(matcher, question)
    for code in missing(matcher, choices):
        if matcher.spare and code not in choices.absent:
            message = _("No column was found for %(code)s. These are not used: %(columns)s.")
            option = f"--column COLUMN={code} or --absent {code}"
            yield Problem(message % {"code": code, "columns": listed(matcher.spare, 6)}, option, True)


def missing(matcher: Matcher, choices: Choices) -> list[str]:
    """The codes of what the round asks for and no column holds."""
    targets = matcher.targets
    wanted = [targets[question, ""] for question in matcher.unplaced]
    for question in targets.paper.questions:
        if question not in matcher.unplaced:
            ticks = [] if matcher.columns_of(question) else [str(option.number) for option in question.kind.options]
            parts = [part for part in (*ticks, SURE) if not matcher.columns_of(question, part)]
            wanted += filter(None, (targets.get(question, part) for part in parts))
    if len(targets.paper.groups) > 1 and not choices.group and not matcher.columns_of(None, GROUP):
        wanted.append(targets[None, GROUP])
    if targets.paper.round.named and not matcher.columns_of(None, NAME) + matcher.columns_of(None, EMAIL):
        wanted.append(targets[None, NAME])
    return [target.code for target in wanted]


def _part_problems(matcher: Matcher, question: Question) -> Iterator[Problem]:
    held = {target.part for target, _basis in matcher.matches.values() if target.question == question} - {SURE}
    if "" in held and len(held) > 1:
        message = _("%(key)s is given both as a whole and in parts. Leave one or the other out.")
        yield Problem(message % {"key": question.key}, "--column COLUMN=ignore")
    elif held - {""} and (
        lacking := [f"{question.key}.{part}" for part in question.kind.cell_parts if part not in held]
    ):
        yield Problem(
            _("No column was found for %(code)s.") % {"code": listed(lacking)}, f"--column COLUMN={lacking[0]}"
        )


def _option(column: Column, code: str) -> str:
    return f"--column {column.letter}={code}"
