"""Writing CSV quickly: each distinct answer is formatted once, and rows are joined from those pieces."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from itertools import groupby
from types import SimpleNamespace
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quizzes.exports.variables import Cell, Variable
from quizzes.text.spreadsheet import as_text

ROW_END = "\r\n"
# Joining holds the GIL, so it is done in pieces that take a few milliseconds.
CHARACTERS_AT_ONCE = 500_000

# The csv module quotes a cell that holds any character of the line ending. Some spreadsheets split at ; and tabs.
_QUOTED = "\r\n;\t"


class Run(NamedTuple):
    """Neighbouring cells as text, with the separator after them, and which of the texts each person has."""

    texts: NDArray[Any]
    codes: NDArray[Any]


def runs_of(variables: Sequence[Variable], end: str = ",") -> list[Run]:
    """Write each distinct cell once, with neighbours from the same answer in one run. `end` follows the last cell."""
    runs = []
    writer = csv.writer(SimpleNamespace(write=str), lineterminator=_QUOTED)  # `writerow` then returns the line
    for _codes, neighbours in groupby(variables, lambda variable: id(variable.codes)):
        together = list(neighbours)
        after = end if together[-1] is variables[-1] else ","
        rows = zip(*(map(_written, variable.cells()) for variable in together), strict=True)
        # One more cell keeps a lone blank from being written as "".
        texts = [writer.writerow((*row, "")).removesuffix("," + _QUOTED) + after for row in rows]
        runs.append(Run(np.array(texts, object), together[0].codes))
    return runs


def write_csv(file: IO[bytes], header: Iterable[str], runs: Sequence[Run]) -> None:
    """Write the header, and then for each person their text from every run in turn."""
    # Excel needs the mark to read UTF-8. Plain ASCII reads the same everywhere without it.
    if not all(all(map(str.isascii, run.texts)) for run in runs):
        file.write(codecs.BOM_UTF8)
    file.write((",".join(header) + ROW_END).encode())
    if not runs:
        return
    step = 1 + CHARACTERS_AT_ONCE // sum(max(map(len, run.texts)) for run in runs)
    for start in range(0, len(runs[0].codes), step):
        pieces = np.column_stack([run.texts[run.codes[start : start + step]] for run in runs])
        file.write("".join(pieces.ravel().tolist()).encode())


def _written(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else str(cell).removesuffix(".0")
    return as_text(cell)
