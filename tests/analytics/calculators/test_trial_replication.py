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
    assert list(outputs.values()) == pytest.approx([0.515, 0.901] * 2, abs=5e-4)


@pytest.mark.parametrize(("uncertainty", "spread"), [("none", 1), ("posterior", 2**0.5)])
def test_two_arms_of_150_000_approach_the_normal_answer(uncertainty, spread):
    z, _p = proportions_ztest([15_400, 15_000], [150_000, 150_000])
    expected = {"b_higher": stats.norm.cdf(z / spread), "b_significantly_higher": stats.norm.cdf((z - 1.96) / spread)}
    expected |= {
        "same_direction": expected["b_higher"],
        "same_direction_significant": expected["b_significantly_higher"],
    }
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


def test_the_direction_seen_does_not_depend_on_which_arm_is_called_b():
    b_ahead = compute("trial_replication", events_a=60, n_a=200, events_b=100, n_b=200, n_new=200).outputs
    a_ahead = compute("trial_replication", events_a=100, n_a=200, events_b=60, n_b=200, n_new=200).outputs
    assert list(a_ahead.values())[:2] == [b_ahead["b_significantly_higher"], b_ahead["b_higher"]]
    assert a_ahead["b_significantly_higher"] < 0.001


def test_a_tie_has_no_direction():
    outputs = compute("trial_replication", events_a=5, n_a=10, events_b=10, n_b=20, n_new=50).outputs
    assert list(outputs) == ["b_significantly_higher", "b_higher"]


@pytest.mark.parametrize("n_new", [20, 200, 1000, 50_000])
def test_the_shaded_area_is_the_probability_asked_for(n_new):
    result = compute("trial_replication", events_a=100, n_a=200, events_b=80, n_b=200, n_new=n_new)
    for output, value in result.outputs.items():
        (area,) = result.lesson(output).charts[0].areas
        assert np.trapezoid(area.y, area.x) * n_new == pytest.approx(value, abs=0.005)
