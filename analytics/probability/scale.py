"""Where values lie along an axis, which round values get a tick, and how a tick is written."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analytics.formatting import is_symbol, number, with_unit
from analytics.language import gettext as _


@dataclass(frozen=True)
class Scale:
    """Evenly spaced values or, if `log`, their logarithms. `odds` spaces probabilities by their log odds."""

    low: float
    high: float
    log: bool = False
    odds: bool = False

    def place(self, values: ArrayLike) -> NDArray[np.float64]:
        """Give each value's place, which is 0 at the low end and 1 at the high end."""
        if self.odds:
            return Scale(*log_odds([self.low, self.high])).place(log_odds(values))
        if self.log:
            return Scale(math.log10(self.low), math.log10(self.high)).place(np.log10(np.maximum(values, 1e-308)))
        return (np.asarray(values, float) - self.low) / (self.high - self.low)

    def round_values(self, most: int, whole: bool = False) -> list[float]:
        if self.odds:
            return self._round_chances(most)
        if self.log and self.high / self.low > 4:
            return self._round_logarithms(most)
        step = max(round_step(self.high - self.low, most), whole)
        return [n * step for n in range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)]

    def _round_chances(self, most: int) -> list[float]:
        """Pick the roundest probabilities that are each a step's width from the others."""
        small = [digit * 10.0**-power for digit in (1, 3, 5, 2) for power in range(1, 10)]
        picked: dict[float, float] = {}
        for value in (0.5, *(end for each in small for end in (each, 1 - each))):
            place = float(self.place(value))
            if 0 <= place <= 1 and all(abs(place - other) >= 1 / most for other in picked.values()):
                picked[value] = place
        return sorted(picked)

    def _round_logarithms(self, most: int) -> list[float]:
        low, high = math.log10(self.low) - 1e-9, math.log10(self.high) + 1e-9
        powers = range(math.floor(low), math.ceil(high))
        for digits in ((1, 2, 3, 5, 7), (1, 2, 5), (1, 3)):
            values = [n * 10.0**power for power in powers for n in digits if low <= power + math.log10(n) <= high]
            if len(values) <= most:
                return values
        stride = math.ceil((high - low - 1e-6) / most)
        return [10.0**power for power in powers if power % stride == 0 and power >= low]


def log_odds(probabilities: ArrayLike) -> NDArray[np.float64]:
    inside = np.clip(probabilities, 1e-300, 1 - 1e-16)
    return np.asarray(np.log(inside) - np.log1p(-inside))


def round_step(span: float, most: int) -> float:
    """Find the smallest step of 1, 2 or 5 times a power of ten that crosses `span` in at most `most` steps."""
    power = 10.0 ** math.floor(math.log10(span / most))
    return next(power * digit for digit in (1, 2, 5, 10, 20) if span / (power * digit) <= most)


def tick_label(value: float, unit: str) -> str:
    """Write a round value, given on the scale that people see, as 13%, $50k or 120. The axis's title names mmHg."""
    text = number(value, 12)
    if not is_symbol(unit):
        return text
    if unit != "%" and abs(value) >= 1e3:
        short, size = (_("{number}M"), 1e6) if abs(value) >= 1e6 else (_("{number}k"), 1e3)
        text = short.format(number=number(value / size, 12))
    return with_unit(text, unit)
