"""Exact tests on counts, and their adjustment for being many. They need no SciPy, which most reports do without."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analytics.probability.proportions import TIE, fisher_exact

# Counts less likely than `NEGLIGIBLE` are left out of a distribution, so no P value is given below `SMALLEST_P`.
NEGLIGIBLE = 1e-30
SMALLEST_P = 1e-20


# A count's distribution: the least value that it takes, and the chance of each value from there up.
Chances = tuple[int, NDArray[np.float64]]


class Evidence(NamedTuple):
    """A P value, and a `floor` below which no outcome of the same test could have taken it."""

    p: float
    floor: float

    def and_also(self, other: "Evidence") -> "Evidence":
        """Give the evidence for an assertion that must pass both tests."""
        return Evidence(max(self.p, other.p), max(self.floor, other.floor))


class Successes:
    """The number of successes in independent trials, given as batches of so many trials with one chance each."""

    def __init__(self, batches: Iterable[tuple[int, float]]) -> None:
        by_chance = Counter[float]()
        for trials, chance in batches:
            by_chance[chance] += trials
        self.mean = sum(chance * trials for chance, trials in by_chance.items())
        self._least, self._chances = 0, np.ones(1)
        for chance, trials in by_chance.items():
            self._least, self._chances = add((self._least, self._chances), binomial(trials, chance))

    def test_excess(self, count: int) -> Evidence:
        """Test, one-sided, whether `count` is more than chance gives."""
        return _evidence(self._chances[max(count - self._least, 0) :].sum(), self._chances[-1])

    def test(self, count: int) -> Evidence:
        """Test, two-sided, whether `count` differs from what chance gives, by doubling the smaller tail."""
        at_most = self._chances[: max(count - self._least + 1, 0)].sum()
        at_least = self._chances[max(count - self._least, 0) :].sum()
        return _evidence(2 * min(at_most, at_least), 2 * min(self._chances[0], self._chances[-1]))


def add(one: Chances, other: Chances) -> Chances:
    """Give the distribution of the sum of two independent counts."""
    one, other = _trimmed(*one), _trimmed(*other)
    return _trimmed(one[0] + other[0], np.convolve(one[1], other[1]))


def _trimmed(least: int, chances: NDArray[np.float64]) -> Chances:
    first, last = np.flatnonzero(chances > NEGLIGIBLE)[[0, -1]].tolist()
    return least + first, chances[first : last + 1]


def binomial(trials: int, chance: float) -> Chances:
    if not 0 < chance < 1:
        return round(trials * chance), np.ones(1)
    mean, reach = trials * chance, 12 * math.sqrt(trials * chance * (1 - chance)) + 60
    least = max(0, int(mean - reach))
    k = np.arange(least, min(trials, int(mean + reach)), dtype=float)
    logs = np.concatenate([[0.0], np.cumsum(np.log((trials - k) / (k + 1)) + math.log(chance / (1 - chance)))])
    weights = np.exp(logs - logs.max())
    return least, weights / weights.sum()


def compare_shares(count_a: int, total_a: int, count_b: int, total_b: int) -> Evidence:
    """Run Fisher's two-sided test. Its floor is the probability of the least likely table with the same margins."""
    both = count_a + count_b
    ends = max(0, both - total_b), min(both, total_a)
    rarest = min(_log_ways(total_a, k) + _log_ways(total_b, both - k) for k in ends)
    floor = math.exp(rarest - _log_ways(total_a + total_b, both))
    return _evidence(fisher_exact(count_a, total_a, count_b, total_b), floor)


def _log_ways(total: int, chosen: int) -> float:
    return math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)


def _evidence(p: float, floor: float) -> Evidence:
    p = min(1.0, max(float(p), SMALLEST_P))
    return Evidence(p, min(p, float(floor)))


def holm_tarone(tests: Sequence[Evidence]) -> list[float]:
    """Adjust P values by Holm's step-down method, counting at each step only the tests that could give so small a P.

    This is Hommel and Krummenauer's form of Tarone's rule (Biometrics 1998;54:673).
    """
    floors = sorted(test.floor for test in tests)
    adjusted, highest = [1.0] * len(tests), 0.0
    for passed, index in enumerate(sorted(range(len(tests)), key=lambda index: tests[index].p)):
        p = tests[index].p
        rivals = bisect_right(floors, p * (1 + TIE)) - passed
        adjusted[index] = highest = min(1.0, max(highest, rivals * p))
    return adjusted
