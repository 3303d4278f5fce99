"""Writing users' text into files that a spreadsheet will open."""

import re
from typing import TypeVar

Cell = TypeVar("Cell")

# Text that has apostrophes there already gets one more, so that taking one off always gives the text back.
_FORMULA_START = re.compile(r"'*[=+\-@]|[\t\r]")


def as_text(cell: Cell) -> Cell | str:
    """Put an apostrophe before text that a spreadsheet would run as a formula. Anything else is left as it is."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA_START.match(cell) else cell
