"""The numbers that may be typed in answer to a question."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from analytics.cohort.guessing import stretches, whole_stretches
from analytics.formatting import MOST_DIGITS, is_symbol, quantity


@dataclass(frozen=True)
class Bounds:
    """Both ends are allowed. An end that is not set is infinite."""

    least: float = -math.inf
    most: float = math.inf
    whole: bool = False

    def __contains__(self, value: float) -> bool:
        return self.least <= value <= self.most and (not self.whole or value % 1 == 0)

    def covers(self, other: "Bounds") -> bool:
        """Whether every number that `other` allows is allowed here."""
        return self.least <= other.least and other.most <= self.most and (other.whole or not self.whole)

    def clip(self, low: float, high: float) -> tuple[float, float]:
        return max(low, self.least), min(high, self.most)

    def nearest(self, value: float) -> float:
        return float(min(max(round(value) if self.whole else value, self.least), self.most))

    def guesses(self, cuts: Iterable[float]) -> list[tuple[float, float]]:
        """Share the chance evenly among the allowed numbers. With an open end there is no such way."""
        if math.isinf(self.most - self.least):
            return []
        return (whole_stretches if self.whole else stretches)(cuts, self.least, self.most)

    def rule(self, unit: str) -> str:
        """Tell a respondent what to type."""
        has_least, has_most = math.isfinite(self.least), math.isfinite(self.most)
        if has_least and has_most:
            rules = _("Give a number from %(low)s to %(high)s."), _("Give a whole number from %(low)s to %(high)s.")
        elif has_least:
            rules = _("Give a number of at least %(low)s."), _("Give a whole number of at least %(low)s.")
        elif has_most:
            rules = _("Give a number of at most %(high)s."), _("Give a whole number of at most %(high)s.")
        else:
            rules = "", _("Give a whole number.")
        ends = {"low": self.least, "high": self.most}
        sign = unit if is_symbol(unit) else ""
        return rules[self.whole] % {
            name: quantity(end, sign, MOST_DIGITS) for name, end in ends.items() if math.isfinite(end)
        }
