import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analytics.probability.fitting import fit

pytestmark = pytest.mark.filterwarnings("error")
LEVELS = (0.05, 0.5, 0.95)


def percentiles(*values):
    return list(zip(values, LEVELS, strict=True))


def test_the_published_judgements_give_the_published_beta():
    found = fit([(0.92, 0.5), (0.95, 0.6), (0.85, 0.2)], "beta")
    assert (found.distribution.alpha, found.distribution.beta) == pytest.approx((9.585, 1.028), abs=6e-4)
    gaps = stats.beta(9.585, 1.028).cdf([0.85, 0.92, 0.95]) - [0.2, 0.5, 0.6]
    assert found.misfit == pytest.approx(np.sqrt(np.mean(gaps**2)), rel=1e-4)


@pytest.mark.parametrize("shapes", [(0.5, 0.5), (2, 8), (0.3, 4000), (60000, 90000), (40, 0.7)])
def test_a_beta_is_recovered_from_its_own_percentiles(shapes):
    found = fit(percentiles(*stats.beta(*shapes).ppf(LEVELS)), "beta")
    assert (found.distribution.alpha, found.distribution.beta) == pytest.approx(shapes, rel=1e-4)
    assert found.misfit < 1e-6


@pytest.mark.parametrize("parameters", [(120, 15), (-2e-6, 3e-6)])
def test_a_normal_is_recovered_from_its_own_percentiles(parameters):
    found = fit(percentiles(*stats.norm(*parameters).ppf(LEVELS)), "normal").distribution
    assert tuple(vars(found).values()) == pytest.approx(parameters, rel=1e-6)


@pytest.mark.parametrize("values", [(0.1, 0.11, 0.9), (0.01, 0.6, 0.62), (0, 0.05, 0.2), (0.3, 0.3, 0.5)])
def test_no_beta_on_a_fine_grid_fits_lopsided_judgements_better(values):
    alpha, beta = np.meshgrid(*2 * [np.geomspace(0.05, 5000, 250)])
    squares = sum((stats.beta.cdf(value, alpha, beta) - level) ** 2 for value, level in percentiles(*values))
    assert fit(percentiles(*values), "beta").misfit <= np.sqrt(squares.min() / 3) + 1e-7


@pytest.mark.parametrize(
    ("judgements", "message"),
    [
        ([(0.2, 0.6), (0.4, 0.3)], "cannot fall"),
        (percentiles(0.3, 0.3, 0.3), "two different values"),
        (percentiles(0, 0.5, 1), "inside the possible range"),
        ([], "two different values"),
    ],
)
def test_judgements_that_fix_no_curve_are_refused(judgements, message):
    with pytest.raises(ValueError, match=message):
        fit(judgements, "beta")


@given(st.lists(st.integers(1, 10**9 - 1), min_size=3, max_size=3, unique=True), st.sampled_from([1e-9, 1, 1e5]))
def test_any_three_rising_percentiles_are_fitted_as_well_as_by_a_curve_through_two(values, scale):
    found = fit(percentiles(*sorted(value * scale for value in values)), "beta" if scale < 1 else "normal")
    assert np.isfinite(found.distribution.central(0.9)).all()
    assert found.misfit <= (0.05 if scale >= 1 else 0.45) / np.sqrt(3) + 1e-6
