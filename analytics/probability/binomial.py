"""Binomial and Poisson probabilities that stay accurate for a million patients and for tiny risks.

scipy.stats overflows on the tiniest risks and is slower to import and call: see benchmarks/statistics_library.py.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

Floats = NDArray[np.float64]


def short_of_certain(probability: float) -> float:
    """Keep the probability of something possible but not certain from rounding to exactly 0 or 1."""
    return min(max(float(probability), 1e-300), math.nextafter(1, 0))


@dataclass(frozen=True)
class Binomial:
    n: int
    risk: float

    def exactly(self, counts: ArrayLike) -> Floats:
        k = np.asarray(counts, dtype=float)
        log_ways = -math.log(self.n + 1) - special.betaln(k + 1, self.n - k + 1)
        logs = log_ways + special.xlogy(k, self.risk) + special.xlog1py(self.n - k, -self.risk)
        return np.minimum(np.exp(logs), 1)

    def at_most(self, count: int) -> float:
        return 1.0 if count >= self.n else float(special.betaincc(count + 1, self.n - count, self.risk))

    def at_least(self, count: int) -> float:
        return 1.0 if count <= 0 else float(special.betainc(count, self.n - count + 1, self.risk))


@dataclass(frozen=True)
class Poisson:
    mean: float

    def exactly(self, counts: ArrayLike) -> Floats:
        k = np.asarray(counts, dtype=float)
        return np.exp(special.xlogy(k, self.mean) - self.mean - special.gammaln(k + 1))

    def at_most(self, count: int) -> float:
        return float(special.gammaincc(count + 1, self.mean))

    def at_least(self, count: int) -> float:
        return 1.0 if count <= 0 else float(special.gammainc(count, self.mean))
