"""Where values lie along an axis, which round values get a tick, and how a tick is written."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analytics.formatting import number, with_percent_sign


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    log: bool = False

    def place(self, values: ArrayLike) -> NDArray[np.float64]:
        """Give each value's place, which is 0 at the low end and 1 at the high end."""
        if self.log:
            return Scale(math.log10(self.low), math.log10(self.high)).place(np.log10(np.maximum(values, 1e-308)))
        return (np.asarray(values, float) - self.low) / (self.high - self.low)

    def round_values(self, most: int, whole: bool = False) -> list[float]:
        if self.log and self.high / self.low > 4:
            return self._round_logarithms(most)
        step = max(round_step(self.high - self.low, most), whole)
        return [n * step for n in range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)]

    def _round_logarithms(self, most: int) -> list[float]:
        low, high = math.log10(self.low) - 1e-9, math.log10(self.high) + 1e-9
        powers = range(math.floor(low), math.ceil(high))
        for digits in ((1, 2, 3, 5, 7), (1, 2, 5), (1, 3)):
            values = [n * 10.0**power for power in powers for n in digits if low <= power + math.log10(n) <= high]
            if len(values) <= most:
                return values
        stride = math.ceil((high - low - 1e-6) / most)
        return [10.0**power for power in powers if power % stride == 0 and power >= low]


def round_step(span: float, most: int) -> float:
    """Find the smallest step of 1, 2 or 5 times a power of ten that crosses `span` in at most `most` steps."""
    power = 10.0 ** math.floor(math.log10(span / most))
    return next(power * digit for digit in (1, 2, 5, 10, 20) if span / (power * digit) <= most)


def tick_label(value: float, is_percent: bool) -> str:
    """Write a round value, given on the scale that people see: 13 for 13%."""
    return with_percent_sign(number(value, 12)) if is_percent else number(value, 12)
