import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from analytics.probability.distributions import Beta, Uniform
from analytics.probability.power import critical_z, difference, forecast, higher

pytestmark = pytest.mark.filterwarnings("error")
risks = st.sampled_from([0, 1e-9, 1]) | st.floats(0.001, 0.999)


@given(st.integers(1, 150), risks, risks, st.sampled_from([1, 0.2, 0.05, 0.001]))
def test_against_testing_every_possible_table(n, risk_a, risk_b, alpha):
    a, b = np.ogrid[: n + 1, : n + 1]
    pooled = (a + b) / (2 * n)
    wins = (b - a) / n > stats.norm.isf(alpha / 2) * np.sqrt(2 * pooled * (1 - pooled) / n)
    expected = (stats.binom.pmf(a, n, risk_a) * stats.binom.pmf(b, n, risk_b) * wins).sum()
    assert higher(forecast(n, risk_a), forecast(n, risk_b), critical_z(alpha)) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(
    ("risk", "expected"),
    [
        (0.3, stats.binom(150_000, 0.3)),
        (2e-6, stats.binom(150_000, 2e-6)),
        (Beta(1, 51), stats.betabinom(150_000, 1, 51)),
        (Beta(15_001, 135_001), stats.betabinom(150_000, 15_001, 135_001)),
    ],
)
def test_large_arms_against_scipy_stats(risk, expected):
    arm = forecast(150_000, risk)
    assert np.abs(arm.probabilities - expected.pmf(arm.counts)).sum() < 1e-8


@pytest.mark.parametrize(("low", "high"), [(0.3, 0.5), (0, 0.1), (0.8, 1)])
def test_a_uniform_risk_against_quadrature(low, high):
    arm = forecast(300, Uniform(low, high))
    expected, _error = integrate.quad_vec(lambda risk: stats.binom.pmf(arm.counts, 300, risk), low, high)
    assert arm.probabilities == pytest.approx(expected / (high - low), abs=1e-10)


def test_the_difference_has_the_right_mean_and_sign():
    a, b = forecast(2000, 0.4), forecast(2000, 0.42)
    lead = difference(a, b)
    assert lead.counts @ lead.probabilities == pytest.approx(40)
    assert lead.probabilities[lead.counts > 0].sum() == pytest.approx(higher(a, b))
