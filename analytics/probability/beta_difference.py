"""The difference between two Beta distributions, by numerical integration."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from analytics.probability.binomial import Floats
from analytics.probability.distributions import Beta

# The tanh-sinh rule on (0, 1), which keeps its accuracy when the integrand is singular at either end.
_T = np.linspace(-3, 3, 61)
_NODES = special.expit(np.pi * np.sinh(_T))
_WEIGHTS = np.cosh(_T) * _NODES * (1 - _NODES)
_WEIGHTS /= _WEIGHTS.sum()


@dataclass(frozen=True)
class Difference:
    """X - Y for independent X and Y."""

    x: Beta
    y: Beta

    @property
    def mean(self) -> float:
        return self.x.mean - self.y.mean

    @property
    def sd(self) -> float:
        return math.hypot(self.x.sd, self.y.sd)

    def below(self, difference: ArrayLike) -> Floats:
        """Give P(X - Y < d) as the mean of F_X(Y + d) over Y's quantiles. Y is the narrower, for a gentle integrand."""
        d = np.asarray(difference, dtype=float)
        x, y = self.x, self.y
        if x.mean + y.mean > 1:  # Floats are far finer near 0 than near 1, so use (1 - Y) - (1 - X).
            x, y = Beta(y.beta, y.alpha), Beta(x.beta, x.alpha)
        return _below(x, y, d) if y.sd <= x.sd else 1 - _below(y, x, -d)

    def quantile(self, probability: float) -> float:
        from scipy.optimize import brentq

        reach = self.sd / math.sqrt(min(probability, 1 - probability))  # Chebyshev's inequality
        low, high = max(-1, self.mean - reach), min(1, self.mean + reach)
        return brentq(lambda d: float(self.below(d)) - probability, low, high, xtol=1e-9 * self.sd)


def _below(x: Beta, y: Beta, d: Floats) -> Floats:
    start, stop = y.below(-d), y.below(1 - d)  # Outside these, F_X is 0 or 1.
    quantiles = y.quantile(start[..., None] + (stop - start)[..., None] * _NODES)
    return np.clip((stop - start) * (x.below(quantiles + d[..., None]) @ _WEIGHTS) + (1 - stop), 0, 1)
