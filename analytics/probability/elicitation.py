"""A smooth curve through each person's 5th, 50th and 95th percentiles, and the weighted average of those curves.

The curve is Johnson's SU, value = origin + stretch × sinh(bend × (z + shift)) for a standard normal z. It passes
exactly through any three percentiles, has a closed form, and is a normal when they are evenly spaced. A percentage
is put on the probit scale first, which keeps it between 0 and 100.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

LEVELS = (0.05, 0.5, 0.95)
MOST_POOLED = 2_000

Numbers = NDArray[np.float64]

_SCORE = float(special.ndtri(LEVELS[-1]))
# No curve has two percentiles at one value, or one at 0% or 100%. Such a value moves this share of the way inwards.
_NUDGE = 0.1
_TINY = 1e-100


def separated(answers: Numbers, percentage: bool) -> Numbers:
    """Rows of low, best and high, made to rise strictly and, for a percentage, to lie inside 0 to 100."""
    low, best, high = answers.T
    width = high - low
    best = np.where(best == low, low + _NUDGE * width, np.where(best == high, high - _NUDGE * width, best))
    if percentage:
        low = np.where(low == 0, _NUDGE * best, low)
        high = np.where(high == 100, 100 - _NUDGE * (100 - best), high)
    return np.stack([low, best, high], axis=1)


@dataclass(frozen=True, eq=False)
class Pool:
    """A linear pool, on the scale that people see. `answers` has a row for each person, and `weights` sums to 1."""

    answers: Numbers
    weights: Numbers
    percentage: bool

    @classmethod
    def of(cls, answers: Numbers, percentage: bool, weights: Numbers | None = None) -> "Pool":
        """Pool the answers. Past `MOST_POOLED` people, that many stand for all, evenly spaced by weight in order."""
        weights = np.ones(len(answers)) if weights is None else weights
        # In a fixed order, so that rounding does not depend on the order of the rows.
        order = np.lexsort((weights, answers[:, 0], answers[:, 2] - answers[:, 0], answers[:, 1]))
        answers, weights = answers[order], weights[order] / weights[order].sum()
        if len(answers) > MOST_POOLED:
            places = np.searchsorted(weights.cumsum(), (np.arange(MOST_POOLED) + 0.5) / MOST_POOLED)
            chosen, times = np.unique(places, return_counts=True)
            answers, weights = answers[chosen], times / MOST_POOLED
        return cls(answers[weights > 0], weights[weights > 0], percentage)

    def below(self, value: Any) -> Any:
        return special.ndtr(self.scores(self._unbounded(value))) @ self.weights

    def quantile(self, probability: Any) -> Any:
        found = np.vectorize(self._unbounded_quantile, otypes=[float])(probability)
        return 100 * special.ndtr(found) if self.percentage else found

    def scores(self, unbounded: Any) -> Numbers:
        """Each person's z at each value, given on the unbounded scale. People run along the last axis."""
        origin, stretch, bend, shift = self._curves
        return np.arcsinh((np.asarray(unbounded)[..., None] - origin) / stretch) / bend - shift

    def _unbounded_quantile(self, probability: float) -> float:
        origin, stretch, bend, shift = self._curves
        own = origin + stretch * np.sinh(bend * (special.ndtri(probability) + shift))

        def excess(value: float) -> float:
            return float(special.ndtr(self.scores(value)) @ self.weights - probability)

        if not excess(own.min()) < 0 < excess(own.max()):  # everyone agrees, but for rounding
            return float(own.min() if excess(own.min()) >= 0 else own.max())
        return optimize.brentq(excess, own.min(), own.max(), xtol=_TINY, rtol=1e-12, maxiter=1_000, disp=False)

    def _unbounded(self, value: Any) -> Numbers:
        value = np.asarray(value, dtype=float)
        return special.ndtri(np.clip(value / 100, _TINY, 1 - 1e-16)) if self.percentage else value

    @cached_property
    def _curves(self) -> tuple[Numbers, Numbers, Numbers, Numbers]:
        low, best, high = self._unbounded(separated(self.answers, self.percentage)).T
        width = np.maximum(high - low, _TINY)
        shorter = np.clip(np.minimum(best - low, high - best) / width, 1e-15, 0.5 - 1e-14)
        reach = np.arccosh(0.5 / shorter)
        leans_up = high - best >= best - low
        stretch = width / np.sinh(2 * reach)
        return np.where(leans_up, low, high), stretch, reach / _SCORE, np.where(leans_up, _SCORE, -_SCORE)
