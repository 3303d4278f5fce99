"""A Gaussian process through exact results of one input, with a constant mean and a Matérn 5/2 covariance."""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from analytics.probability.binomial import Floats


class Process:
    """A Gaussian process through the runs, whitened by their Cholesky factor so that only dot products remain."""

    def __init__(self, inputs: Sequence[float], results: Sequence[float], reach: float) -> None:
        self._inputs, self._reach, self._level = inputs, reach, fmean(results)
        self._factor = np.linalg.cholesky(self._correlations(inputs))
        self._whitened = np.linalg.solve(self._factor, np.subtract(results, self._level))

    def _correlations(self, inputs: ArrayLike) -> Floats:
        """Correlate the runs (rows) with `inputs` (columns)."""
        distance = math.sqrt(5) * np.abs(np.subtract.outer(self._inputs, np.ravel(inputs))) / self._reach
        return (1 + distance + distance**2 / 3) * np.exp(-distance)

    @property
    def likeliest_sd(self) -> float:
        """The prior standard deviation that best explains the results, allowing for their estimated mean."""
        return math.sqrt(self._whitened @ self._whitened / (len(self._whitened) - 1))

    def predict(self, inputs: ArrayLike) -> tuple[Floats, Floats]:
        """The mean at each input, and its standard deviation as a share of the prior's."""
        weights = np.linalg.solve(self._factor, self._correlations(inputs))
        return self._level + self._whitened @ weights, np.sqrt(np.maximum(1 - np.sum(weights**2, axis=0), 0))
