"""Writing users' text into files that a spreadsheet will open."""

from typing import TypeVar

Cell = TypeVar("Cell")

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_text(cell: Cell) -> Cell | str:
    """Text that a spreadsheet would run as a formula gets an apostrophe first. Anything else is left as it is."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
