import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analytics.calculators import compute
from analytics.parameters import placeholders

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(("relative_risk", "binomial", "poisson"), [(1, 0.1299, 0.1353), (1.4, 0.0561, 0.0608)])
def test_no_deaths_in_fifty(relative_risk, binomial, poisson):
    result = compute("event_count", n=50, risk=0.04, relative_risk=relative_risk)
    (alternative,) = result.lesson("exactly").alternatives
    assert (result.outputs["exactly"], alternative.value) == pytest.approx((binomial, poisson), abs=5e-5)


@pytest.mark.parametrize(
    ("n", "risk", "events"), [(5, 0.4, 2), (5, 0.9, 5), (10**6, 1e-12, 1), (10**6, 3e-5, 21), (10**7, 1e-6, 0)]
)
def test_against_high_precision_sums(n, risk, events):
    with mpmath.workdps(60):
        p = mpmath.mpf(risk)
        terms = [mpmath.binomial(n, k) * p**k * (1 - p) ** (n - k) for k in range(events + 1)]
        expected = [float(value) for value in (terms[-1], sum(terms), 1 - sum(terms[:-1]), 1 - terms[0])]
    outputs = compute("event_count", n=n, risk=risk, events=events).outputs
    assert list(outputs.values()) == pytest.approx(expected, rel=1e-7, abs=0)


@given(st.integers(1, 10**6), st.floats(1e-9, 1), st.floats(-4, 4), st.sampled_from(["binomial", "poisson"]))
def test_against_scipy_stats(n, risk, z, model):
    expected = stats.binom(n, risk) if model == "binomial" else stats.poisson(n * risk)
    events = min(n, max(0, round(expected.mean() + z * expected.std())))
    outputs = compute("event_count", n=n, risk=risk, events=events, model=model).outputs
    assert list(outputs.values()) == pytest.approx(
        [expected.pmf(events), expected.cdf(events), expected.sf(events - 1), expected.sf(0)], rel=1e-6
    )


@pytest.mark.parametrize(("risk", "events", "exactly"), [(0, 0, 1), (0, 3, 0), (1, 50, 1), (1, 49, 0)])
def test_certain_risks(risk, events, exactly):
    assert compute("event_count", n=50, risk=risk, events=events).outputs["exactly"] == pytest.approx(exactly)


def test_the_merely_improbable_is_never_called_impossible():
    outputs = compute("event_count", n=10**6, risk=0.5).outputs
    assert outputs["exactly"] > 0
    assert outputs["at_least_one"] < 1
    assert outputs["at_least"] == 1


@pytest.mark.parametrize(
    ("values", "reason"),
    [({"events": 51}, r"more events \(51\) than patients \(50\)"), ({"relative_risk": 26}, "4% times 26 is more")],
)
def test_impossible_input(values, reason):
    with pytest.raises(ValueError, match=reason):
        compute("event_count", n=50, risk=0.04, **values)


def test_the_lesson_uses_the_questions_numbers():
    lesson = compute("event_count", n=50, risk=0.04, relative_risk=1.4, outcome="Deaths").lesson("exactly")
    assert lesson.steps[0] == "Each patient's risk is 4% × 1.4 = 5.6%."
    assert lesson.steps[-1].endswith("0.944 to the power 50 is 5.61%.")
    assert {route.name: route.value for route in lesson.wrong_routes} == pytest.approx(
        {"Ignoring the relative risk": 0.96**50, "Giving the risk itself": 0.056, "Thinking of one patient": 0.944}
    )
    (chart,) = lesson.charts
    assert (chart.label, chart.marked, chart.table.rows[0]) == ("Deaths", (0, 0), ("0", "5.61%", "6.08%"))


@pytest.mark.parametrize(("ratio", "phrase"), [(1, "4%"), (1.4, "5.6% (1.4 times the expected 4%)")])
def test_the_wording_mentions_a_relative_risk_only_if_there_is_one(ratio, phrase):
    shown = placeholders(compute("event_count", n=50, risk=0.04, relative_risk=ratio).parameters)
    assert (shown["true_risk"], shown["exact_count"]) == (phrase, "none")
