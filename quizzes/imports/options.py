"""Reading options from cells. Whether they are labels or codes is decided for a column, never for a cell."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from string import ascii_lowercase
from typing import Any

from django.utils.translation import gettext as _

from analytics.formatting import shortened
from quizzes.imports.parts import other_option
from quizzes.imports.reading import Reading, blank_or_answer
from quizzes.imports.vocabulary import NO, NOT_APPLICABLE, OTHER, YES
from quizzes.text.blanks import is_missing
from quizzes.text.folding import squash
from quizzes.text.listing import listed
from quizzes.types.base import Answer, Option, QuestionType

LABELS, FROM_ONE, FROM_ZERO, LETTERS, YES_NO = "labels", "from-1", "from-0", "letters", "yes-no"
NUMBERED, YES_NO_OTHER = "label-numbers", "yes-no-other"

_CODE = re.compile(r"(?:AO?)?0*(\d{1,3})(?:[.,]0+)?", re.IGNORECASE)  # LimeSurvey writes A1 or AO01
_NEEDLESS_DECIMALS = re.compile(r"(-?\d+)[.,]00?")  # pandas writes 2.0 in a column that has a blank
# As in "0 = none" or "5 mg", but not "1-4" or "2.5".
_LEADING_NUMBER = re.compile(r"(\d{1,3})(?!\d|[.,:]\d|\s*%?\s*(?:[-–—]|to|à)\s*[<≤]?\d)")
# What a tool puts before a label, as in "3. Agree", "(c) Agree" or "3 - Agree". "2.5" and "1 - 4" have none.
_NUMBERING = re.compile(
    r"^[(\[]?(?:(?:AO?)?\d{1,3}|[a-z])(?:\s*[.):=\]]\s+|\s*[.):=\]](?=[^\W\d])|(?:,|\s*[-–])\s+(?=[^\W\d]))", re.I
)
_CELL_NUMBERING = re.compile(
    rf"{_NUMBERING.pattern}|^\d{{1,2}}[-\s](?=[^\W\d])|(?<=[^\W\d])\s*[(\[]\d{{1,3}}[)\]]$", re.I
)
_BETWEEN_CODES = re.compile(r"(?:[;,|/+&\s]|\band\b|\bet\b)+")
Reader = Callable[[str], Answer | None]


def _by_label_only(behaviour: QuestionType, relabel: Callable[[str], str] = str) -> QuestionType:
    """The same question, with no option that a number could name."""
    twin: Any = copy(behaviour)
    twin.options = tuple(replace(option, number=-1, label=relabel(option.label)) for option in behaviour.options)
    return twin


def label_reader(behaviour: QuestionType) -> Reader:
    """Gives None for a cell that is not made of labels. Either the cell or the labels may be numbered."""
    twin, unnumbered = _by_label_only(behaviour), _by_label_only(behaviour, partial(_NUMBERING.sub, ""))
    other = other_option(behaviour)

    def plain(piece: str) -> str:
        piece = _CELL_NUMBERING.sub("", piece.strip())
        return other.label if other and OTHER.fullmatch(squash(piece)) else piece

    def read(cell: str) -> Answer | None:
        if whole := _NEEDLESS_DECIMALS.fullmatch(cell):
            attempts = [(twin, cell), (twin, whole[1])]
        else:
            lists = [";".join(map(plain, cell.split(mark))) for mark in ";," if behaviour.takes_several]
            attempts = [(twin, text) for text in (cell, plain(cell), *lists)] + [(unnumbered, cell)]
        for question, text in dict.fromkeys(attempts):
            with suppress(ValueError):
                return question.read_cell(text)
        return None

    return read


def has_common_labels(behaviour: QuestionType) -> bool:
    """Whether columns about something else could well hold the same values."""
    return any(squash(option.label) in YES | NO or option.label.isdigit() for option in behaviour.options)


def _codings(options: Sequence[Option], cells: Collection[str]) -> dict[str, dict[str, int]]:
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
        others = [id for id in ids if id not in yes + no]
        codes = sorted({int(code[1]) for cell in cells if (code := _CODE.fullmatch(cell))} - {0, 1})
        if others and len(codes) == len(others):
            codings[YES_NO_OTHER] = {"1": yes[0], "0": no[0]} | dict(zip(map(str, codes), others, strict=True))
    return codings


def _code_reader(behaviour: QuestionType, codes: Mapping[str, int]) -> Reader:
    def read(cell: str) -> Answer | None:
        pieces = _BETWEEN_CODES.split(cell.strip(";")) if behaviour.takes_several else [cell]
        pieces = [piece.strip("()").removesuffix(".") for piece in pieces]
        if behaviour.takes_several and _is_run_together(cell, len(behaviour.options)):
            pieces = list(cell)
        ids = {codes.get(number[1] if (number := _CODE.fullmatch(piece)) else piece.lower(), 0) for piece in pieces}
        return None if 0 in ids else sorted(ids) if behaviour.takes_several else ids.pop()

    return read


def _is_run_together(cell: str, options: int) -> bool:
    """As in `BCD` or `234`. With ten options or more, `12` could be one of them."""
    if cell.isdigit():
        return options < 10 and cell[0] != "0" and list(cell) == sorted(set(cell))
    return cell.isalpha() and len(set(cell)) == len(cell) and squash(cell) not in YES | NO


class OptionColumn:
    """The distinct cells of a column of options, and what each way of reading would make of them."""

    def __init__(self, behaviour: QuestionType, cells: Collection[str], values: Mapping[str, str]) -> None:
        self.behaviour, self.cells, self.values = behaviour, cells, values
        self.said = {cell: value for cell, value in values.items() if value and _CODE.fullmatch(cell)}
        self.labels = {option.label for option in behaviour.options}
        self.readers = {
            way: _code_reader(behaviour, codes) for way, codes in _codings(behaviour.options, cells).items()
        }
        self.readers[LABELS] = label_reader(behaviour)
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
        """The ways that the file leaves open. Unless `is_plain` holds for them, the organiser is asked."""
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
        if FROM_ONE in whole and not (redcap or beside_zeros):
            return [FROM_ONE]
        if whole == [FROM_ONE] and YES_NO in self.readers and self.readers[YES_NO]("1") != self.readers[FROM_ONE]("1"):
            return [FROM_ONE, YES_NO]  # the other tool may well have put Yes first
        return whole

    def is_plain(self, candidates: list[str]) -> bool:
        """A 0 may be a blank, a No or any option, so no way with one is taken until a code has been explained."""
        way, *others = candidates
        is_whole = self._fit(way) == len(self.read_by[way])
        return not others and (way not in (FROM_ZERO, YES_NO_OTHER) or bool(self.said) or not is_whole)

    def _agrees(self, way: str) -> bool:
        """Once the organiser has said what one code means, a way that reads it otherwise is wrong about the rest."""
        return all(self.readers[way](cell) == self.readers[LABELS](value) for cell, value in self.said.items())

    def read(self, candidates: list[str], *, chosen: bool) -> Reading:
        names = {
            LABELS: _("the options' labels"),
            FROM_ONE: _("option numbers, counted from 1"),
            FROM_ZERO: _("option numbers, counted from 0"),
            LETTERS: _("letters, with A for the first option"),
            NUMBERED: _("the numbers that the labels start with"),
            YES_NO: _("1 for yes and 0 for no"),
            YES_NO_OTHER: _("1 for yes, 0 for no, and higher codes for the other options"),
        }
        reading = Reading(ways={way: name for way, name in names.items() if way in self.readers})
        if chosen or self.is_plain(candidates):
            reading.way = candidates[0]
        else:
            reading.candidates = [way for way in candidates if self._fit(way) == len(self.read_by[way])]
            ways = _(", or ").join(f"{names[way]} ({self._key(way)})" for way in candidates)
            alone = _("Its cells look like %s, but the codes may mean something else.")
            reading.doubt = (_("Its cells could be %s.") if len(candidates) > 1 else alone) % ways
        return reading.read(self.cells, lambda cell: self._read_cell(cell, reading.way))

    def _key(self, way: str) -> str:
        """What a way makes of the cells, as in `0 = No, 1 = Yes`."""
        read = sorted(self.read_by[way].items())
        return listed(
            [f"{cell} = {shortened(self.behaviour.describe(one), 30) if one else '?'}" for cell, one in read], 6
        )

    def _read_cell(self, cell: str, way: str) -> Answer | None:
        if cell in self.values:
            return self.behaviour.read_cell(self.values[cell]) if self.values[cell] else None
        if is_missing(cell):
            if cell in self.labels:
                return self.readers[LABELS](cell)
            if squash(cell) in NOT_APPLICABLE and NOT_APPLICABLE & set(map(squash, self.labels)):
                raise blank_or_answer(cell)
            return None
        if way and (answer := self.read_by[way][cell]) is not None:
            return answer
        message = _("“%(cell)s” is not one of the options: %(options)s.")
        options = "; ".join(shortened(option.label, 40) for option in self.behaviour.options)
        raise ValueError(message % {"cell": shortened(cell, 80), "options": options})
