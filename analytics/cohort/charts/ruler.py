"""An axis for typed numbers, chosen so that one wild answer does not squash the rest."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analytics import formatting
from analytics.cohort.charts.sheet import Ticks

# A logarithmic axis is used when half the answers would otherwise crowd into this share of it.
CROWDED = 0.04
# Answers further than this many interquartile ranges beyond the quartiles are drawn at the end of the axis.
FAR_OUT = 3
MOST_STEPS = 6
MOST_POWERS = 8


@dataclass(frozen=True)
class Ruler:
    """`marks` are the round values that get a tick. An end that is `open` also stands for all that lies beyond."""

    marks: tuple[float, ...]
    log: bool
    unit: str
    open_low: bool = False
    open_high: bool = False

    @classmethod
    def around(cls, values: NDArray[np.float64], unit: str, *, including: ArrayLike = ()) -> "Ruler":
        musts = np.asarray(including, float)
        everything = np.concatenate([values.ravel(), musts])
        if not everything.size:
            return cls(_round_steps(0, 100), False, unit)
        bulk = values if unit == "%" else _bulk(values, np.asarray)
        shown = np.concatenate([bulk.ravel(), musts])
        middle = np.median(values) if values.size else 0
        log = bool(shown.min() >= 0 and 0 < middle < CROWDED * shown.max() and (musts > 0).all())
        if log:
            shown = np.concatenate([_bulk(values[values > 0], np.log10), musts])
            marks = _powers(shown.min(), shown.max())
        else:
            low, high = float(shown.min()), float(shown.max())
            low = 0 if low > 0 and (low < high / 2 or low == high) else low
            marks = _round_steps(low, high if high > low else low + max(abs(low), 1))
        return cls(marks, log, unit, bool(everything.min() < marks[0]), bool(everything.max() > marks[-1]))

    @classmethod
    def about_zero(cls, reach: float) -> "Ruler":
        """For differences in percentage points, as far as `reach` either way."""
        return cls(_round_steps(-reach, reach), False, "")

    def place(self, values: ArrayLike) -> NDArray[np.float64]:
        """From 0 at the low end to 1 at the high end."""
        scale = np.log10 if self.log else np.asarray
        low, high = scale(self.marks[0]), scale(self.marks[-1])
        return (scale(np.clip(values, self.marks[0], self.marks[-1])) - low) / (high - low)

    @property
    def ticks(self) -> Ticks:
        labels = [formatting.number(mark, 15) for mark in self.marks]
        if self.unit == "%":
            labels = [formatting.with_percent_sign(label) for label in labels]
        labels[0] = "≤" * self.open_low + labels[0]
        labels[-1] = "≥" * self.open_high + labels[-1]
        return tuple(zip(self.place(self.marks).tolist(), labels, strict=True))


def _bulk(values: NDArray[np.float64], scale: Callable[..., NDArray[np.float64]]) -> NDArray[np.float64]:
    if not values.size:
        return values
    scaled = scale(values)
    lower, upper = np.quantile(scaled, [0.25, 0.75], method="nearest")
    reach = FAR_OUT * (upper - lower)
    return values[(scaled >= lower - reach) & (scaled <= upper + reach)] if reach else values


def _round_steps(low: float, high: float) -> tuple[float, ...]:
    span = max(high - low, 1e-9 * max(abs(low), abs(high)), 1e-100)
    power = 10.0 ** math.floor(math.log10(span / MOST_STEPS))
    step = next(power * digit for digit in (1, 2, 5, 10, 20) if span / (power * digit) <= MOST_STEPS)
    first = math.floor(low / step + 1e-9)
    last = max(math.ceil(high / step - 1e-9), first + 1)
    return tuple(float(f"{count * step:.12g}") for count in range(first, last + 1))


def _powers(low: float, high: float) -> tuple[float, ...]:
    first = math.floor(math.log10(max(low, 1e-100)))
    last = max(math.ceil(math.log10(high)), first + 1)
    stride = math.ceil((last - first) / MOST_POWERS)
    return tuple(float(f"1e{power}") for power in reversed(range(last, first - stride, -stride)))
