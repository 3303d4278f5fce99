"""Continuous distributions with one face. Methods take a number or an array, inside or outside the support.

They call scipy.special, which is quicker than scipy.stats to import and call: see benchmarks/statistics_library.py.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special


class Distribution(ABC):
    @abstractmethod
    def density(self, value: Any) -> Any: ...

    @abstractmethod
    def below(self, value: Any) -> Any: ...

    @abstractmethod
    def above(self, value: Any) -> Any:
        """Give the probability above a value directly, since 1 − below loses a small upper tail."""

    @abstractmethod
    def quantile(self, probability: Any) -> Any: ...

    def between(self, low: float, high: float) -> float:
        if self.below(low) > 0.5:
            return max(0.0, float(self.above(low) - self.above(high)))
        return max(0.0, float(self.below(high) - self.below(low)))

    def central(self, probability: float) -> tuple[float, float]:
        """The interval that holds `probability` and leaves equal tails."""
        return float(self.quantile((1 - probability) / 2)), float(self.quantile((1 + probability) / 2))


@dataclass(frozen=True)
class Normal(Distribution):
    mean: float
    sd: float

    def density(self, value: Any) -> Any:
        return np.exp(-0.5 * ((value - self.mean) / self.sd) ** 2) / (self.sd * math.sqrt(math.tau))

    def below(self, value: Any) -> Any:
        return special.ndtr((value - self.mean) / self.sd)

    def above(self, value: Any) -> Any:
        return special.ndtr((self.mean - value) / self.sd)

    def quantile(self, probability: Any) -> Any:
        return self.mean + self.sd * special.ndtri(probability)


@dataclass(frozen=True)
class StudentT(Distribution):
    degrees_of_freedom: float
    centre: float = 0
    scale: float = 1

    def density(self, value: Any) -> Any:
        df, t = self.degrees_of_freedom, (value - self.centre) / self.scale
        log_height = -(df + 1) / 2 * np.log1p(t**2 / df) - special.betaln(df / 2, 0.5)
        return np.exp(log_height) / (self.scale * math.sqrt(df))

    def below(self, value: Any) -> Any:
        return special.stdtr(self.degrees_of_freedom, (value - self.centre) / self.scale)

    def above(self, value: Any) -> Any:
        return special.stdtr(self.degrees_of_freedom, (self.centre - value) / self.scale)

    def quantile(self, probability: Any) -> Any:
        return self.centre + self.scale * special.stdtrit(self.degrees_of_freedom, probability)


@dataclass(frozen=True)
class Uniform(Distribution):
    minimum: float
    maximum: float

    def density(self, value: Any) -> Any:
        return ((self.minimum <= value) & (value <= self.maximum)) / (self.maximum - self.minimum)

    def below(self, value: Any) -> Any:
        return np.clip((value - self.minimum) / (self.maximum - self.minimum), 0, 1)

    def above(self, value: Any) -> Any:
        return np.clip((self.maximum - value) / (self.maximum - self.minimum), 0, 1)

    def quantile(self, probability: Any) -> Any:
        return self.minimum + probability * (self.maximum - self.minimum)


@dataclass(frozen=True)
class Beta(Distribution):
    alpha: float
    beta: float

    @property
    def mean(self) -> float:
        return self.alpha / (self.alpha + self.beta)

    @property
    def sd(self) -> float:
        total = self.alpha + self.beta
        return math.sqrt(self.alpha * self.beta / (total + 1)) / total

    def density(self, value: Any) -> Any:
        """Give the density, taken just inside 0 and 1, where a shape below 1 would make it infinite."""
        inside = np.clip(value, 1e-15, 1 - 1e-15)
        log_height = special.xlogy(self.alpha - 1, inside) + special.xlog1py(self.beta - 1, -inside)
        return np.exp(log_height - special.betaln(self.alpha, self.beta)) * ((value >= 0) & (value <= 1))

    def below(self, value: Any) -> Any:
        return special.betainc(self.alpha, self.beta, np.clip(value, 0, 1))

    def above(self, value: Any) -> Any:
        return special.betaincc(self.alpha, self.beta, np.clip(value, 0, 1))

    def quantile(self, probability: Any) -> Any:
        return special.betaincinv(self.alpha, self.beta, probability)


@dataclass(frozen=True)
class ScaledBeta(Distribution):
    """A beta curve that runs from `minimum` to `maximum` in place of 0 to 1."""

    shape: Beta
    minimum: float
    maximum: float

    @property
    def mean(self) -> float:
        return self.minimum + self.shape.mean * (self.maximum - self.minimum)

    def _along(self, value: Any) -> Any:
        return (value - self.minimum) / (self.maximum - self.minimum)

    def density(self, value: Any) -> Any:
        return self.shape.density(self._along(value)) / (self.maximum - self.minimum)

    def below(self, value: Any) -> Any:
        return self.shape.below(self._along(value))

    def above(self, value: Any) -> Any:
        return self.shape.above(self._along(value))

    def quantile(self, probability: Any) -> Any:
        return self.minimum + self.shape.quantile(probability) * (self.maximum - self.minimum)
