"""Gaussian processes through exact results of one input, with a Matérn 5/2 covariance."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from analytics.probability.binomial import Floats

# For results with a trend, with the inputs and results each scaled to a span of 1.
_REACHES = (0.5, 1, 2)
_LOG_SCALES = 6
_LEAST_SCATTER = 0.1  # about the trend, since a few runs can line up by luck
_BACKSLIDE = 0.01  # a curve that turns back by much more than this loses its weight
_JITTER = 1e-11


def _matern(rows: ArrayLike, columns: ArrayLike, reach: float) -> Floats:
    distance = math.sqrt(5) * np.abs(np.subtract.outer(rows, np.ravel(columns))) / reach
    return (1 + distance + distance**2 / 3) * np.exp(-distance)


class Process:
    """A process about a constant mean, whitened by the runs' Cholesky factor so that only dot products remain."""

    def __init__(self, inputs: Sequence[float], results: Sequence[float], reach: float) -> None:
        self._inputs, self._reach, self._level = inputs, reach, fmean(results)
        self._factor = np.linalg.cholesky(_matern(self._inputs, inputs, self._reach))
        self._whitened = np.linalg.solve(self._factor, np.subtract(results, self._level))

    @property
    def likeliest_sd(self) -> float:
        """The prior standard deviation that best explains the results, allowing for their estimated mean."""
        return math.sqrt(self._whitened @ self._whitened / (len(self._whitened) - 1))

    def predict(self, inputs: ArrayLike) -> tuple[Floats, Floats]:
        """The mean at each input, and its standard deviation as a share of the prior's."""
        weights = np.linalg.solve(self._factor, _matern(self._inputs, inputs, self._reach))
        return self._level + self._whitened @ weights, np.sqrt(np.maximum(1 - np.sum(weights**2, axis=0), 0))


def _about_a_line(places: Floats, results: Floats, asked: Floats, reach: float) -> tuple[float, Floats, Floats]:
    """Universal kriging with a linear mean: the restricted log likelihood, and the mean and variance at `asked`."""
    factor = np.linalg.cholesky(_matern(places, places, reach) + _JITTER * np.eye(len(places)))
    design = np.vander(places, 2)
    line, whitened = np.linalg.solve(factor, design), np.linalg.solve(factor, results)
    information = line.T @ line
    coefficients = np.linalg.solve(information, line.T @ whitened)
    residuals, freedom = whitened - line @ coefficients, len(places) - 2
    scale = (residuals @ residuals + _LEAST_SCATTER**2) / freedom
    volume = np.linalg.slogdet(information)[1] - np.linalg.slogdet(design.T @ design)[1]
    likelihood = -np.log(np.diag(factor)).sum() - volume / 2 - freedom * math.log(scale) / 2
    weights = np.linalg.solve(factor, _matern(places, asked, reach))
    unexplained = np.vander(asked, 2).T - line.T @ weights
    from_the_line = np.sum(unexplained * np.linalg.solve(information, unexplained), axis=0)
    variance = scale * np.maximum(1 - np.sum(weights**2, axis=0) + from_the_line, 0)
    return likelihood, np.vander(asked, 2) @ coefficients + residuals @ weights, variance


def _input_scales(places: Floats, first_gap: float) -> Iterator[Floats]:
    """The same places from 0 to 1 on a plain scale, then on scales that stretch the start, or the end, like a log."""
    yield places
    for knee in np.geomspace(min(first_gap / 3, 0.01), 1, _LOG_SCALES):
        yield np.arcsinh(places / knee) / math.asinh(1 / knee)
    for knee in (0.3, 1):
        yield 1 - np.arcsinh((1 - places) / knee) / math.asinh(1 / knee)


def predict_with_trend(inputs: Sequence[float], results: Sequence[float], at: ArrayLike) -> tuple[Floats, Floats]:
    """The mean and standard deviation at `at`, from three or more runs in order of input that follow a trend.

    It averages processes about a straight line, weighted by likelihood, over several reaches and over input scales
    from plain to nearly logarithmic, on which a curve that rises steeply and levels off is smooth. Those
    that turn back between the runs count for less.
    """
    span, height = inputs[-1] - inputs[0], float(np.ptp(results))
    places, asked = ((np.ravel(each) - inputs[0]) / span for each in (inputs, at))
    scaled = np.subtract(results, results[0]) / height
    between = np.linspace(places[:-1], places[1:], 12, axis=1).ravel()
    every = np.concatenate([places, between, asked])
    fits = [
        _about_a_line(warped[: len(places)], scaled, warped[len(places) :], reach)
        for warped in _input_scales(every, places[1])
        for reach in _REACHES
    ]
    likelihoods, means, variances = map(np.array, zip(*fits, strict=True))
    rising = np.sign(scaled[-1]) * means[:, : len(between)]
    likelihoods -= ((np.maximum.accumulate(rising, axis=1) - rising).max(axis=1) / _BACKSLIDE) ** 2 / 2
    means, variances = means[:, len(between) :], variances[:, len(between) :]
    weights = np.exp(likelihoods - likelihoods.max())
    mean = np.average(means, axis=0, weights=weights)
    variance = np.average(variances + (means - mean) ** 2, axis=0, weights=weights)
    return results[0] + height * mean, height * np.sqrt(variance)
