"""Reading the ticks of a question that has a column for each option."""

import re
from collections.abc import Collection, Mapping, Sequence

from django.utils.translation import gettext as _

from analytics.formatting import shortened
from quizzes.imports.reading import Reading
from quizzes.imports.vocabulary import NO, OTHER, YES
from quizzes.text.blanks import is_missing
from quizzes.text.folding import squash
from quizzes.types.base import Answer, Option


def read_ticks(options: Sequence[Option], rows: Collection[tuple[str, ...]], values: Mapping[str, str]) -> Reading:
    """A column for each option, which holds yes and no, or the option itself and blanks, or a typed “Other”."""
    reading = Reading()
    own = [{squash(option.label), str(option.number)} for option in options]
    seen = [
        {cell for cell in (values.get(one, one) for one in column) if not is_missing(cell)}
        for column in zip(*rows, strict=True)
    ]
    typed = {
        option
        for option, cells in zip(options, seen, strict=True)
        if OTHER.fullmatch(squash(option.label)) and not all(_said(cell) in YES | NO for cell in cells)
    }
    seen = [set() if option in typed else cells for option, cells in zip(options, seen, strict=True)]
    # Decided for all the columns together, because an option may itself be called "No".
    by_label = all(squash(cell) in names for names, cells in zip(own, seen, strict=True) for cell in cells)

    def is_ticked(option: Option, cell: str) -> bool:
        cell = values.get(cell, cell)
        if is_missing(cell):
            return cell == option.label and by_label
        said = _said(cell)
        if option in typed:
            return said != "0"
        if not by_label and said not in YES | NO and said != squash(option.label):
            message = _("“%(cell)s” does not say whether “%(label)s” was ticked.")
            reading.unreadable_ticks[cell] = None
            raise ValueError(message % {"cell": shortened(cell, 80), "label": shortened(option.label, 80)})
        return by_label or said not in NO

    def read(cells: tuple[str, ...]) -> Answer | None:
        return sorted(option.id for option, cell in zip(options, cells, strict=True) if is_ticked(option, cell)) or None

    return reading.read(rows, read)


def _said(cell: str) -> str:
    return squash(re.sub(r"(?<=\d)[.,]0+$", "", cell))
