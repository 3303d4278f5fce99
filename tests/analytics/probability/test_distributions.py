import numpy as np
import pytest
from scipy import stats

from analytics.probability.distributions import Beta, Normal, StudentT, Uniform

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (Normal(1, 2), stats.norm(1, 2)),
        (StudentT(3, 1, 2), stats.t(3, 1, 2)),
        (Uniform(-1, 2), stats.uniform(-1, 3)),
        (Beta(0.5, 7), stats.beta(0.5, 7)),
    ],
)
def test_each_distribution_agrees_with_scipy_inside_and_outside_its_support(ours, theirs):
    values = np.array([-30, -0.5, 0.01, 0.4, 0.99, 1.5, 30])
    assert ours.density(values) == pytest.approx(theirs.pdf(values), rel=1e-9, abs=0)
    assert ours.below(values) == pytest.approx(theirs.cdf(values), rel=1e-9, abs=0)
    assert ours.above(values) == pytest.approx(theirs.sf(values), rel=1e-9, abs=0)
    assert ours.central(0.9) == pytest.approx(theirs.interval(0.9))
    assert ours.between(0.2, 0.7) == pytest.approx(theirs.expect(lambda value: 1, lb=0.2, ub=0.7))


def test_an_area_far_out_in_the_upper_tail_keeps_its_digits():
    assert Normal(0, 1).between(10, np.inf) == pytest.approx(7.619853024e-24, rel=1e-9, abs=0)


def test_beta_moments():
    assert (Beta(3, 49).mean, Beta(3, 49).sd) == pytest.approx((stats.beta(3, 49).mean(), stats.beta(3, 49).std()))
