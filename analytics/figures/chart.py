"""What every figure provides: its words, its numbers and a way to draw itself."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING

from analytics.figures.glyphs import StandIns
from analytics.language import gettext as _

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDE_INCHES = 7.0
NARROW_INCHES = 3.5

_NOT_DRAWN = ("caption", "alt", "table", "stood_in_for")


@dataclass(frozen=True)
class Table:
    """Text ready to show. The first cell of each row is its heading."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Chart(ABC):
    """Fields hold only tuples, numbers and text, so that equal charts hash alike and are drawn once.

    Text that the font lacks, such as 死亡, is drawn as a number in brackets. `stood_in_for` and the caption have that
    text, and the table and alt text keep it in place.
    """

    caption: str
    alt: str
    table: Table
    stood_in_for: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        stand_ins = StandIns(self.stood_in_for)
        for name in (field.name for field in fields(self) if field.name not in _NOT_DRAWN):
            object.__setattr__(self, name, stand_ins.drawable(getattr(self, name)))
        if new := list(enumerate(stand_ins.originals, 1))[len(self.stood_in_for) :]:
            key = _("In the figure: {key}.").format(key="; ".join(f"[{place}] = {text}" for place, text in new))
            object.__setattr__(self, "caption", f"{self.caption} {key}")
            object.__setattr__(self, "stood_in_for", tuple(stand_ins.originals))

    def height(self, narrow: bool) -> float:
        """In inches. A narrow figure is for a phone, where panels stack."""
        return 3.2 if narrow else 3.4

    def size(self, narrow: bool) -> tuple[float, float]:
        return NARROW_INCHES if narrow else WIDE_INCHES, self.height(narrow)

    @abstractmethod
    def draw(self, figure: Figure, narrow: bool) -> None: ...
