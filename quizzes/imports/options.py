"""Reading options from cells. Whether they are labels or codes is decided for a column, never for a cell."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

from django.utils.translation import gettext as _

from quizzes.imports.reading import Reading, blank_or_answer, is_missing
from quizzes.imports.sheet import listed, shorten
from quizzes.imports.vocabulary import NO, NOT_APPLICABLE, YES, squash
from quizzes.types.base import Answer, Option, QuestionType

LABELS, FROM_ONE, FROM_ZERO, LETTERS, YES_NO = "labels", "from-1", "from-0", "letters", "yes-no"
NUMBERED = "label-numbers"

_CODE = re.compile(r"(?:AO?)?0*(\d{1,3})(?:[.,]0+)?", re.IGNORECASE)  # LimeSurvey writes A1 or AO01
_NEEDLESS_DECIMALS = re.compile(r"(-?\d+)[.,]00?")  # pandas writes 2.0 in a column that has a blank
# As in "0 = none" or "5 mg", but not "1-4" or "2.5".
_LEADING_NUMBER = re.compile(r"(\d{1,3})(?!\d|[.,:]\d|\s*%?\s*(?:[-–—]|to|à)\s*[<≤]?\d)")
Reader = Callable[[str], Answer | None]


def _by_label_only(kind: QuestionType) -> QuestionType:
    """The same question, with no option that a number could name."""
    twin: Any = copy(kind)
    twin.options = tuple(replace(option, number=-1) for option in kind.options)
    return twin


def label_reader(kind: QuestionType) -> Reader:
    """Gives None for a cell that is not made of labels."""
    twin = _by_label_only(kind)

    def read(cell: str) -> Answer | None:
        try:
            return twin.read_cell(cell)
        except ValueError:
            return read(whole[1]) if (whole := _NEEDLESS_DECIMALS.fullmatch(cell)) else None

    return read


def has_common_labels(kind: QuestionType) -> bool:
    """Whether columns about something else could well hold the same values."""
    return any(squash(option.label) in YES | NO or option.label.isdigit() for option in kind.options)


def _codings(options: Sequence[Option]) -> dict[str, dict[str, int]]:
    ids = [option.id for option in options]
    codings = {
        FROM_ONE: {str(number): id for number, id in enumerate(ids, 1)},
        FROM_ZERO: {str(number): id for number, id in enumerate(ids)},
        LETTERS: dict(zip(ascii_lowercase, ids, strict=False)),
    }
    leading = [(found[1], option.id) for option in options if (found := _LEADING_NUMBER.match(option.label))]
    if leading and len(dict(leading)) == len(leading) and not all(option.label.isdigit() for option in options):
        codings[NUMBERED] = dict(leading)
    yes, no = ([option.id for option in options if squash(option.label) in said] for said in (YES, NO))
    if len(yes) == len(no) == 1 and not any(option.label.isdigit() for option in options):
        codings[YES_NO] = dict.fromkeys(YES - {"x"}, yes[0]) | dict.fromkeys(NO, no[0])
    return codings


def _code_reader(kind: QuestionType, codes: Mapping[str, int]) -> Reader:
    def read(cell: str) -> Answer | None:
        pieces = re.split(r"[;,|\s]+", cell.strip(";")) if kind.takes_several else [cell]
        ids = {codes.get(number[1] if (number := _CODE.fullmatch(piece)) else piece.lower(), 0) for piece in pieces}
        return None if 0 in ids else sorted(ids) if kind.takes_several else ids.pop()

    return read


class OptionColumn:
    """The distinct cells of a column of options, and what each way of reading would make of them."""

    def __init__(self, kind: QuestionType, cells: Collection[str], values: Mapping[str, str]) -> None:
        self.kind, self.cells, self.values = kind, cells, values
        self.said = {cell: value for cell, value in values.items() if value and _CODE.fullmatch(cell)}
        self.labels = {option.label for option in kind.options}
        self.readers = {way: _code_reader(kind, codes) for way, codes in _codings(kind.options).items()}
        self.readers[LABELS] = label_reader(kind)
        given = [cell for cell in cells if cell not in values and not is_missing(cell)]
        self.read_by = {way: {cell: read(cell) for cell in given} for way, read in self.readers.items()}

    def _fit(self, way: str) -> int:
        return sum(answer is not None for answer in self.read_by[way].values())

    @property
    def is_coded(self) -> bool:
        return self._fit(FROM_ONE) + self._fit(FROM_ZERO) > 0 == self._fit(LABELS)

    @property
    def counts_from_zero(self) -> bool:
        return self.is_coded and self._fit(FROM_ZERO) > self._fit(FROM_ONE) and YES_NO not in self.readers

    def candidates(self, *, redcap: bool, beside_codes: bool, beside_zeros: bool) -> list[str]:
        """The ways that the file leaves open. One is a decision; several are a question for the organiser."""
        given, labelled = len(self.read_by[LABELS]), self._fit(LABELS)
        whole = [way for way in self.readers if way != LABELS and self._fit(way) == given and self._agrees(way)]
        if labelled == given:
            rivals = [way for way in whole if way == FROM_ONE and self.read_by[way] != self.read_by[LABELS]]
            return [LABELS, *rivals] if beside_codes else [LABELS]
        if labelled:
            # Some cells are labels, so the others are more likely slips than signs of a code.
            return [way for way in whole if way in (YES_NO, NUMBERED)][:1] or [LABELS, *whole]
        if not whole:
            # Every way leaves some cells unread. The nearest tells best which cells are at fault.
            return [max([LABELS, *filter(self._agrees, self.readers)], key=self._fit)]
        if meant := next((way for way in (NUMBERED, YES_NO) if way in whole), None):
            differs = FROM_ONE in whole and self.read_by[FROM_ONE] != self.read_by[meant]
            return [meant, FROM_ONE] if differs and not (redcap and meant == YES_NO) else [meant]
        if FROM_ONE in whole:
            return whole if redcap or beside_zeros else [FROM_ONE]
        if whole == [FROM_ZERO] and not (self.said or (redcap and len(self.labels) > 2)):
            return [FROM_ZERO, FROM_ONE]  # 0 may be a blank, or the second of two options
        return whole

    def _agrees(self, way: str) -> bool:
        """Once the organiser has said what one code means, a way that reads it otherwise is wrong about the rest."""
        return all(self.readers[way](cell) == self.readers[LABELS](value) for cell, value in self.said.items())

    def read(self, candidates: list[str]) -> Reading:
        names = {
            LABELS: _("the options' labels"),
            FROM_ONE: _("option numbers, counted from 1"),
            FROM_ZERO: _("option numbers, counted from 0"),
            LETTERS: _("letters, with A for the first option"),
            NUMBERED: _("the numbers that the labels start with"),
            YES_NO: _("1 for yes and 0 for no"),
        }
        reading = Reading(ways={way: name for way, name in names.items() if way in self.readers})
        if len(candidates) > 1:
            reading.doubt = _("Its cells (%(cells)s) could be %(one)s, or %(other)s.") % {
                "cells": listed(sorted(self.read_by[LABELS]), 6),
                "one": names[candidates[0]],
                "other": names[candidates[1]],
            }
        else:
            reading.way = candidates[0]
        return reading.read(self.cells, lambda cell: self._read_cell(cell, reading.way))

    def _read_cell(self, cell: str, way: str) -> Answer | None:
        if cell in self.values:
            return self.kind.read_cell(self.values[cell]) if self.values[cell] else None
        if is_missing(cell):
            if cell in self.labels:
                return self.readers[LABELS](cell)
            if squash(cell) in NOT_APPLICABLE and NOT_APPLICABLE & set(map(squash, self.labels)):
                raise blank_or_answer(cell)
            return None
        if way and (answer := self.read_by[way][cell]) is not None:
            return answer
        message = _("“%(cell)s” is not one of the options: %(options)s.")
        options = "; ".join(shorten(option.label, 40) for option in self.kind.options)
        raise ValueError(message % {"cell": shorten(cell), "options": options})


def read_ticks(options: Sequence[Option], rows: Collection[tuple[str, ...]], values: Mapping[str, str]) -> Reading:
    """A column for each option, which holds either yes and no, or the option itself and blanks."""
    own = [{squash(option.label), str(option.number)} for option in options]
    seen = [{cell for cell in column if not is_missing(cell)} for column in zip(*rows, strict=True)]
    # Decided for all the columns together, because an option may itself be called "No".
    by_label = all(squash(cell) in names for names, cells in zip(own, seen, strict=True) for cell in cells)

    def is_ticked(option: Option, cell: str) -> bool:
        cell = values.get(cell, cell)
        if is_missing(cell):
            return cell == option.label and by_label
        said = squash(re.sub(r"(?<=\d)[.,]0+$", "", cell))
        if not by_label and said not in YES | NO and said != squash(option.label):
            raise ValueError(
                _("“%(cell)s” does not say whether “%(label)s” was ticked.")
                % {"cell": shorten(cell), "label": shorten(option.label)}
            )
        return by_label or said not in NO

    def read(cells: tuple[str, ...]) -> Answer | None:
        return sorted(option.id for option, cell in zip(options, cells, strict=True) if is_ticked(option, cell)) or None

    return Reading().read(rows, read)
