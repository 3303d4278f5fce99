"""A Gaussian process through exact results of one input, with a constant mean and a Matérn 5/2 covariance."""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from analytics.binomial import Floats


class Process:
    def __init__(self, inputs: Sequence[float], results: Sequence[float], reach: float) -> None:
        # scikit-learn is slow to import, so it waits until it is needed.
        from sklearn.gaussian_process import GaussianProcessRegressor
        from sklearn.gaussian_process.kernels import Matern

        self._origin, self._level = inputs[0], fmean(results)
        self._departures = np.subtract(results, self._level)
        self._regressor = GaussianProcessRegressor(Matern(reach, "fixed", nu=2.5), alpha=0, optimizer=None)
        self._regressor.fit(self._column(inputs), self._departures)

    def _column(self, inputs: ArrayLike) -> Floats:
        return np.asarray(inputs, dtype=float).reshape(-1, 1) - self._origin

    @property
    def likeliest_sd(self) -> float:
        """The prior standard deviation that best explains the results, allowing for their estimated mean."""
        return math.sqrt(max(0, self._departures @ self._regressor.alpha_) / (len(self._departures) - 1))

    def predict(self, inputs: ArrayLike) -> tuple[Floats, Floats]:
        """The mean at each input, and its standard deviation as a share of the prior's."""
        mean, covariance = self._regressor.predict(self._column(inputs), return_cov=True)
        return self._level + mean, np.sqrt(np.maximum(np.diag(covariance), 0))
