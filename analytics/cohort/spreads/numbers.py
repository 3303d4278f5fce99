"""What the summaries of typed numbers share. Every number is on the scale that people see."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analytics.cohort.spreads.base import COLOURS, Mistake, Spread
from analytics.figures import theme
from analytics.figures.rows import Guide
from analytics.figures.ruler import Ruler
from analytics.figures.sheet import Key
from analytics.grading import Verdict, settle
from analytics.language import gettext as _
from analytics.writeup.phrases import NOTHING, between, quantity, verdict_names


@dataclass(frozen=True)
class Quartiles:
    lower: float
    median: float
    upper: float

    @classmethod
    def of(cls, values: NDArray[np.float64]) -> "Quartiles | None":
        return cls(*map(settle, np.quantile(values, [0.25, 0.5, 0.75]))) if len(values) else None


def quartiles_json(quartiles: Quartiles | None) -> dict[str, float] | None:
    return asdict(quartiles) if quartiles else None


@dataclass(frozen=True, kw_only=True)
class NumberSpread(Spread):
    """`mistake` is the commonest wrong route, if anyone matched one."""

    ordered = True

    unit: str
    truth: float | None
    ruler: Ruler
    mistake: Mistake | None

    def show(self, value: float) -> str:
        return quantity(value, self.unit, self._digits)

    def show_range(self, low: float, high: float) -> str:
        """A unit in words is given once."""
        return between(self.show(low) if self.unit == "%" else quantity(low, "", self._digits), self.show(high))

    @property
    def _digits(self) -> int:
        """Three significant figures, and more where the answers differ only beyond them, as values of pH do."""
        low, high = self.ruler.marks[0], self.ruler.marks[-1]
        return 3 + max(0, int(math.log10(max(abs(low), abs(high)) / (high - low))))

    def show_gap(self, gap: float) -> str:
        """A difference between two answers."""
        if self.unit not in ("%", "points"):
            return quantity(gap, self.unit)
        return _("1 percentage point") if abs(gap) == 1 else _("{gap} percentage points").format(gap=quantity(gap, ""))

    def median_cell(self, quartiles: Quartiles | None) -> str:
        if not quartiles:
            return NOTHING
        return f"{self.show(quartiles.median)} ({self.show_range(quartiles.lower, quartiles.upper)})"

    def against_truth(self, value: float) -> str:
        """A clause saying how far the value is from the truth."""
        if self.truth is None or self.show(value) == self.show(self.truth):
            return ""
        phrase = _(", {gap} below the truth") if value < self.truth else _(", {gap} above the truth")
        return phrase.format(gap=self.show_gap(settle(abs(value - self.truth))))

    def place(self, value: float) -> float:
        return float(self.ruler.place(value))

    def frame(self, keys: Iterable[Key]) -> dict[str, Any]:
        """The axis, guides and legend of a `RowChart`, which ends with `keys`."""
        guides, first = [], []
        if self.truth is not None:
            names = verdict_names()
            first = [Key(names[grade], COLOURS[grade], "o") for grade in (Verdict.UNDER, Verdict.CORRECT, Verdict.OVER)]
            first.append(
                Key(
                    _("Truth, {truth}").format(truth=quantity(self.truth, self.unit, self._digits + 1)),
                    theme.TRUTH,
                    "line",
                )
            )
            guides.append(Guide(self.place(self.truth), theme.TRUTH))
        if self.mistake and self.ruler.marks[0] <= self.mistake.value <= self.ruler.marks[-1]:
            first.append(Key(f"{self.mistake.name}, {self.mistake.shown}", theme.VERMILION, "dashed"))
            guides.append(Guide(self.place(self.mistake.value), theme.VERMILION, dashed=True))
        notes = [self.unit] * (self.unit not in ("", "%")) + [_("logarithmic scale")] * self.ruler.log
        return {
            "keys": (*first, *keys),
            "guides": tuple(guides),
            "ticks": self.ruler.ticks,
            "axis_title": _("Answer") + (f" ({', '.join(notes)})" if notes else ""),
        }
