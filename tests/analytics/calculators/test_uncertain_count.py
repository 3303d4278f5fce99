import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analytics.calculators import compute

pytestmark = pytest.mark.filterwarnings("error")


def test_with_nothing_known_every_count_is_equally_likely():
    outputs = compute("uncertain_count", patients_seen=0, n=9, events=7).outputs
    assert (outputs["at_least"], outputs["at_most"]) == pytest.approx((0.3, 0.8))


def test_after_no_events_the_next_series_is_about_as_likely_as_not_to_have_one():
    result = compute("uncertain_count", patients_seen=50, n=50)
    assert result.outputs["at_least"] == pytest.approx(50 / 101)
    assert [route.value for route in result.lesson("at_least").wrong_routes] == [0]


@pytest.mark.parametrize("parameters", [{"events_seen": 6}, {"events": 11}])
def test_more_events_than_patients_are_refused(parameters):
    with pytest.raises(ValueError, match="more events"):
        compute("uncertain_count", patients_seen=5, n=10, **parameters)


@pytest.mark.parametrize(("seen", "events"), [(0, 1), (3000, 3100), (150_000, 150_000)])
def test_150_000_to_come_after_150_000(seen, events):
    outputs = compute("uncertain_count", events_seen=seen, patients_seen=150_000, n=150_000, events=events).outputs
    below = stats.betabinom(150_000, seen + 1, 150_001 - seen).pmf(range(events)).sum()
    assert outputs["at_least"] == pytest.approx(1 - below, abs=1e-7)


@given(st.floats(0.01, 500), st.floats(0.01, 500), st.integers(1, 300), st.floats(0, 1))
def test_it_is_the_beta_binomial_and_ignorance_is_the_variance_of_the_expected_count(a, b, n, position):
    events, counts = round(position * n), stats.betabinom(n, a, b)
    outputs = compute("uncertain_count", patients_seen=0, prior_alpha=a, prior_beta=b, n=n, events=events).outputs
    ignorance = n**2 * stats.beta(a, b).var() / counts.var()
    assert ignorance == pytest.approx(n / (n + a + b))
    expected = [counts.sf(events - 1), counts.cdf(events), counts.std(), ignorance, 1 - ignorance]
    assert list(outputs.values()) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(("n", "drawn"), [(200, True), (200_000, False)])
def test_the_known_risk_is_drawn_only_where_it_leaves_the_bars_legible(n, drawn):
    (chart,) = compute("uncertain_count", events_seen=2, patients_seen=50, n=n).lesson("at_least").charts
    assert (chart.dots is not None) == drawn
