"""What every figure provides: its words, its numbers and a way to draw itself."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDE_INCHES = 7.0
NARROW_INCHES = 3.5


@dataclass(frozen=True)
class Table:
    """Text ready to show. The first cell of each row is its heading."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Chart(ABC):
    """Fields hold only tuples, numbers and text, so that equal charts hash alike and are drawn once."""

    caption: str
    alt: str
    table: Table

    def height(self, narrow: bool) -> float:
        """In inches. A narrow figure is for a phone, where panels stack."""
        return 3.2 if narrow else 3.4

    def size(self, narrow: bool) -> tuple[float, float]:
        return NARROW_INCHES if narrow else WIDE_INCHES, self.height(narrow)

    @abstractmethod
    def draw(self, figure: Figure, narrow: bool) -> None: ...
