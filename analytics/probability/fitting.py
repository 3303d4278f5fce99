"""A distribution fitted to judgements by least squares on its cumulative probabilities."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np
from scipy import optimize, special

from analytics.language import gettext as _
from analytics.probability.distributions import Beta, Normal

Family = Literal["beta", "normal"]
Fitted = Beta | Normal
Judgement = tuple[float, float]
"""A value, and the probability that the quantity lies below it."""

# The search moves the centre and the log of the spread from where it starts, by no more than this.
_REACH = (50.0, 8.0)
_SEARCHES = 3
_SHAPES = (1e-3, 1e9)


@dataclass(frozen=True)
class Fit:
    """A fitted distribution. `misfit` is the root mean square gap between the stated probabilities and its own."""

    distribution: Fitted
    misfit: float


def fit(judgements: Sequence[Judgement], family: Family) -> Fit:
    """Fit a curve to judgements, or raise `ValueError` if they contradict one another or are too few."""
    values, probabilities = np.array(sorted(judgements), dtype=float).reshape(-1, 2).T
    if np.any(np.diff(probabilities) < 0):
        raise ValueError(_("The chance of lying below a value cannot fall as the value rises."))

    def gaps(move: np.ndarray, centre: float, spread: float) -> np.ndarray:
        return _distribution(family, centre, spread, move).below(values) - probabilities

    starts = sorted(_starts(family, values, probabilities), key=lambda start: np.sum(gaps(np.zeros(2), *start) ** 2))
    if not starts:
        raise ValueError(_("A curve needs two different values, with different chances, inside the possible range."))
    fits = []
    for centre, spread in starts[:_SEARCHES]:
        move = optimize.leastsq(gaps, np.zeros(2), args=(centre, spread), full_output=True, factor=1, ftol=1e-12)[0]
        misfit = math.sqrt(np.mean(gaps(move, centre, spread) ** 2))
        fits.append(Fit(_distribution(family, centre, spread, move), misfit))
    return min(fits, key=lambda candidate: candidate.misfit)


def _starts(family: Family, values: np.ndarray, probabilities: np.ndarray) -> Iterator[tuple[float, float]]:
    """Yield a start for the search from each pair of judgements, since lopsided ones have several local minima."""
    with np.errstate(divide="ignore", invalid="ignore"):
        scaled = special.logit(values) if family == "beta" else values
    points = [point for point in zip(scaled, special.ndtri(probabilities), strict=True) if np.isfinite(point).all()]
    for (low, low_score), (high, high_score) in combinations(points, 2):
        if high - low > 1e-12 * max(1e-12, abs(low)) and high_score > low_score:
            spread = float((high - low) / (high_score - low_score))
            yield float(low - spread * low_score), spread


def _distribution(family: Family, centre: float, spread: float, move: np.ndarray) -> Fitted:
    shift, stretch = np.clip(move, np.negative(_REACH), _REACH).tolist()
    centre, spread = centre + shift * spread, spread * math.exp(stretch)
    if family == "normal":
        return Normal(centre, spread)
    centre = min(max(centre, -200), 200)
    # The log odds of a beta are roughly normal, with mean log(α/β) and variance 1/α + 1/β.
    alpha, beta = (1 + math.exp(centre)) / spread**2, (1 + math.exp(-centre)) / spread**2
    shrink = min(1, _SHAPES[1] / max(alpha, beta))
    return Beta(max(alpha * shrink, _SHAPES[0]), max(beta * shrink, _SHAPES[0]))
