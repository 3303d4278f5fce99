import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analytics.calculators import compute

pytestmark = pytest.mark.filterwarnings("error")


def test_none_in_fifty_beside_the_rule_of_three():
    result = compute("risk_limit", n=50)
    rule = result.lesson("upper").alternatives[0]
    assert (round(result.outputs["upper"], 4), rule.label, rule.value) == (0.0582, "Rule of three", 0.06)


@given(st.integers(1, 10**7), st.floats(0.5, 0.9999))
def test_no_events_against_the_closed_form(n, confidence):
    upper = compute("risk_limit", n=n, confidence=confidence).outputs["upper"]
    assert upper == pytest.approx(-math.expm1(math.log1p(-confidence) / n), rel=1e-8)


@given(st.integers(2, 10**6), st.floats(0, 1))
def test_so_few_events_would_happen_one_time_in_twenty(n, fraction):
    events = round(fraction * (n - 1))
    upper = compute("risk_limit", n=n, events=events).outputs["upper"]
    assert stats.binom.cdf(events, n, upper) == pytest.approx(0.05, abs=1e-7)


def test_every_patient_had_the_event():
    result = compute("risk_limit", n=7, events=7)
    assert result.outputs["upper"] == 1
    assert result.lesson("upper").steps[-1].endswith("the limit is 100%.")


@pytest.mark.parametrize("values", [{"n": 50, "events": 1}, {"n": 50, "confidence": 0.99}, {"n": 2}])
def test_the_rule_of_three_is_offered_only_where_it_applies(values):
    assert "rule of three" not in repr(compute("risk_limit", **values).lesson("upper")).lower()
