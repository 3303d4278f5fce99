import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportions_ztest

from analytics.calculators import compute

pytestmark = pytest.mark.filterwarnings("error")


def repeat(events_a, events_b, n, **more):
    return compute("trial_replication", events_a=events_a, n_a=n, events_b=events_b, n_b=n, **{"n_new": n} | more)


def test_the_exact_values_behind_a_published_simulation():
    outputs = repeat(80, 100, 200, uncertainty="interval").outputs
    assert outputs == pytest.approx({"b_higher": 0.901, "b_significantly_higher": 0.515}, abs=5e-4)


@pytest.mark.parametrize(("uncertainty", "spread"), [("none", 1), ("posterior", 2**0.5)])
def test_two_arms_of_150_000_approach_the_normal_answer(uncertainty, spread):
    z, _p = proportions_ztest([15_400, 15_000], [150_000, 150_000])
    expected = {"b_higher": stats.norm.cdf(z / spread), "b_significantly_higher": stats.norm.cdf((z - 1.96) / spread)}
    assert repeat(15_000, 15_400, 150_000, uncertainty=uncertainty).outputs == pytest.approx(expected, abs=1e-3)


def test_one_minus_p_is_a_known_mistake():
    route = repeat(80, 100, 200).lesson("b_significantly_higher").wrong_routes[0]
    assert route.value == pytest.approx(1 - proportions_ztest([80, 100], [200, 200])[1])


@pytest.mark.parametrize("events", [0, 20])
def test_an_arm_with_no_spread_still_has_an_uncertain_rate(events):
    """With one patient an arm, B leads when only its patient has the event."""
    mean = (1 - 0.025 ** (1 / 20)) / 2
    outputs = repeat(events, events, 20, n_new=1, uncertainty="interval").outputs
    assert outputs["b_higher"] == pytest.approx(mean * (1 - mean))


@pytest.mark.parametrize("n_new", [5, 200])
def test_the_shaded_share_is_the_chance_of_leading(n_new):
    result = repeat(80, 100, 200, n_new=n_new)
    chart = result.lesson("b_higher").charts[0]
    shaded, whole = (np.trapezoid(shape.y, shape.x) for shape in (chart.areas[0], chart.curves[0]))
    assert shaded / whole == pytest.approx(result.outputs["b_higher"], abs=0.01)
