"""Exact chances for a trial of two equal arms, by summing over the counts of events that each arm could show."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from analytics.probability.binomial import Floats, short_of_certain
from analytics.probability.distributions import Beta, Uniform


@dataclass(frozen=True)
class Forecast:
    """The probabilities of `first`, `first + 1`, … events among `n` patients. Other counts are negligible."""

    n: int
    first: int
    probabilities: Floats

    @property
    def counts(self) -> NDArray[np.int64]:
        return self.first + np.arange(len(self.probabilities))

    def above(self, counts: NDArray[np.int64]) -> Floats:
        tails = np.append(np.cumsum(self.probabilities[::-1])[::-1], 0)
        return tails[np.clip(counts + 1 - self.first, 0, len(self.probabilities))]


def forecast(n: int, risk: float | Beta | Uniform) -> Forecast:
    """The events in an arm whose true risk is known, or is drawn once from a distribution."""
    if isinstance(risk, Beta):
        k = np.arange(n, dtype=float)
        return _from_ratios(n, 0, np.log((n - k) * (k + risk.alpha) / ((k + 1) * (n - k - 1 + risk.beta))))
    if isinstance(risk, Uniform):
        # The binomial probability of k, integrated from 0 to p, is P(Binomial(n + 1, p) > k) / (n + 1).
        low, high = forecast(n + 1, risk.minimum), forecast(n + 1, risk.maximum)
        counts = np.arange(max(low.first - 1, 0), min(high.counts[-1], n) + 1)
        weights = np.maximum(high.above(counts) - low.above(counts), 0)
        return Forecast(n, int(counts[0]), weights / weights.sum())
    if risk in (0, 1):
        return Forecast(n, round(n * risk), np.ones(1))
    reach = 8 * math.sqrt(n * risk * (1 - risk)) + 20
    first = max(0, math.floor(n * risk - reach))
    k = np.arange(first, min(n, math.ceil(n * risk + reach)), dtype=float)
    return _from_ratios(n, first, np.log((n - k) / (k + 1)) + special.logit(risk))


def _from_ratios(n: int, first: int, log_ratios: Floats) -> Forecast:
    """Build a forecast from the log of each probability over the one before, which is quicker than gamma functions."""
    logs = np.append(0, np.cumsum(log_ratios))
    weights = np.exp(logs - logs.max())
    return Forecast(n, first, weights / weights.sum())


def critical_z(alpha: float) -> float:
    return float(-special.ndtri(alpha / 2))


def _lead_to_beat(a: Forecast, z: float) -> NDArray[np.int64]:
    """For each count in A, the greatest lead for B at which the pooled z statistic does not exceed `z`.

    With k events in A and k + d in B, it exceeds z if 2n d² > z² (2k + d)(2n - 2k - d), a quadratic in d.
    """
    n, k, c = a.n, a.counts.astype(float), z * z
    half = c * (n - 2 * k)
    return ((half + np.sqrt(half**2 + 4 * c * (2 * n + c) * k * (n - k))) / (2 * n + c)).astype(np.int64)


def higher(a: Forecast, b: Forecast, z: float = 0) -> float:
    """The chance that B has more events than A, by enough for the pooled z statistic to exceed `z`."""
    chance = float((a.probabilities * b.above(a.counts + _lead_to_beat(a, z))).sum())
    return chance if len(a.probabilities) == len(b.probabilities) == 1 else short_of_certain(chance)


def higher_by(a: Forecast, b: Forecast, z: float, leads: NDArray[np.int64]) -> Floats:
    """Split `higher` by B's lead: the chance of each of these leads together with a statistic above `z`."""
    likely = a.probabilities > 1e-12
    chances, to_beat, places = a.probabilities[likely], _lead_to_beat(a, z)[likely], a.counts[likely] - b.first + 1
    padded = np.pad(b.probabilities, 1)
    return np.array([(chances * padded.take(places + lead, mode="clip"))[lead > to_beat].sum() for lead in leads])


def difference(a: Forecast, b: Forecast) -> Forecast:
    """How many more events B has than A, to within rounding error of about 1e-16 each."""
    size = len(a.probabilities) + len(b.probabilities) - 1
    padded = 1 << size.bit_length()
    product = np.fft.rfft(b.probabilities, padded) * np.fft.rfft(a.probabilities[::-1], padded)
    return Forecast(a.n, b.first - int(a.counts[-1]), np.maximum(np.fft.irfft(product, padded)[:size], 0))
