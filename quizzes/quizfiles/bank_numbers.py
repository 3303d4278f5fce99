"""The settings of an estimate that marks answers as a numerical question from a bank does."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from analytics.grading import accepted_range
from quizzes.quizfiles.markup import Lose
from quizzes.types.estimate import WIDEST_LOG_ODDS


class Range(NamedTuple):
    """One of the question's answers. Without a `value`, it matches any number."""

    value: Decimal | None
    tolerance: Decimal
    right: bool

    @property
    def low(self) -> float:
        return -math.inf if self.value is None else float(self.value - self.tolerance)

    @property
    def high(self) -> float:
        return math.inf if self.value is None else float(self.value + self.tolerance)

    def holds(self, other: "Range") -> bool:
        return self.low <= other.low and other.high <= self.high

    def meets(self, other: "Range") -> bool:
        return self.low <= other.high and other.low <= self.high


def estimate_settings(ranges: Sequence[Range], unit: str, lose: Lose) -> dict[str, Any]:
    """Accept the widest right range. Moodle marks by the first range that matches, and shows the first right one."""
    right = [each for each in ranges if each.right and each.value is not None]
    if not right:
        return {"unit": unit}
    widest = max(right, key=lambda each: each.tolerance)
    if not all(widest.holds(each) for each in ranges if each.right):
        lose(_("Right answers outside the widest accepted range"))
    if any(not each.right and each.meets(widest) for each in ranges[: ranges.index(widest)]):
        lose(_("Lower marks for part of the accepted range, all of which is right here"))
    shown, middle = (float(each.value or 0) for each in (next(filter(widest.holds, right)), widest))
    if shown != middle:
        for measure, tolerance in _lopsided_tolerances(shown, widest) if unit == "%" else ():
            low, high = accepted_range(shown, tolerance, measure)
            if math.isclose(max(low, 0), widest.low) and math.isclose(min(high, 100), widest.high):
                return {"key": shown, "unit": unit, "tolerance_type": measure, "tolerance": tolerance}
        low, high = (max(widest.low, 0), min(widest.high, 100)) if unit == "%" else (widest.low, widest.high)
        return {"key": shown, "unit": unit, "key_low": low, "key_high": high}
    return {"key": middle, "unit": unit, "tolerance_type": "absolute", "tolerance": float(widest.tolerance)}


def _lopsided_tolerances(key: float, accepted: Range) -> Iterator[tuple[str, float]]:
    """The tolerances that might give this range round a percentage: one cut short at 0 or 100, or one in log odds."""
    yield "absolute", float(f"{max(key - accepted.low, accepted.high - key):.11g}")
    if 0 < accepted.low < key < 100:
        shift = math.log(key / accepted.low * (100 - accepted.low) / (100 - key))
        yield "log_odds", min(round(shift, 9), WIDEST_LOG_ODDS)
