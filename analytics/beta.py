"""Beta distributions, and the difference between two of them by numerical integration."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from analytics.binomial import Floats

# The tanh-sinh rule on (0, 1), which keeps its accuracy when the integrand is singular at either end.
_T = np.linspace(-3, 3, 61)
_NODES = special.expit(np.pi * np.sinh(_T))
_WEIGHTS = np.cosh(_T) * _NODES * (1 - _NODES)
_WEIGHTS /= _WEIGHTS.sum()


@dataclass(frozen=True)
class Beta:
    a: float
    b: float

    @property
    def mean(self) -> float:
        return self.a / (self.a + self.b)

    @property
    def variance(self) -> float:
        return self.a * self.b / (self.a + self.b) ** 2 / (self.a + self.b + 1)

    def mirrored(self) -> "Beta":
        """The distribution of 1 - X."""
        return Beta(self.b, self.a)

    def cdf(self, x: ArrayLike) -> Floats:
        return special.betainc(self.a, self.b, np.clip(np.asarray(x, dtype=float), 0, 1))

    def quantile(self, probability: ArrayLike) -> Floats:
        return special.betaincinv(self.a, self.b, np.asarray(probability, dtype=float))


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
        return math.sqrt(self.x.variance + self.y.variance)

    def cdf(self, difference: ArrayLike) -> Floats:
        """The mean of F_X(Y + d) over the quantiles of Y, taking the narrower as Y so that the integrand is gentle."""
        d = np.asarray(difference, dtype=float)
        x, y = self.x, self.y
        if x.mean + y.mean > 1:  # Floats are far finer near 0 than near 1.
            x, y = y.mirrored(), x.mirrored()
        return _below(x, y, d) if y.variance <= x.variance else 1 - _below(y, x, -d)

    def quantile(self, probability: float) -> float:
        from scipy.optimize import brentq

        reach = self.sd / math.sqrt(min(probability, 1 - probability))  # Chebyshev's inequality
        low, high = max(-1, self.mean - reach), min(1, self.mean + reach)
        return brentq(lambda d: float(self.cdf(d)) - probability, low, high, xtol=1e-9 * self.sd)


def _below(x: Beta, y: Beta, d: Floats) -> Floats:
    start, stop = y.cdf(-d), y.cdf(1 - d)  # Outside these, F_X is 0 or 1.
    quantiles = y.quantile(start[..., None] + (stop - start)[..., None] * _NODES)
    return np.clip((stop - start) * (x.cdf(quantiles + d[..., None]) @ _WEIGHTS) + (1 - stop), 0, 1)
