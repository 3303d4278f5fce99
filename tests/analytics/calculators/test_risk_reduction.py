import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.contingency_tables import Table2x2

from analytics.calculators import compute
from analytics.figures import theme

pytestmark = pytest.mark.filterwarnings("error")


def effect(control, treated):
    return compute("risk_reduction", control_risk=control, treated_risk=treated)


def test_two_to_one_point_six_in_a_thousand():
    result = effect(0.002, 0.0016)
    assert result.outputs == {"number_needed": 2500, "absolute": 0.0004, "relative": 0.2, "relative_risk": 0.8}
    assert [group.people for group in result.lesson("number_needed").charts[0].groups] == [4, 1, 2495]


def test_relative_for_absolute_risk_is_a_known_route():
    result = effect(0.002, 0.0016)
    assert [route.value for route in result.lesson("absolute").wrong_routes] == [0.2]
    assert [route.value for route in result.lesson("number_needed").wrong_routes] == [5, 500]


def test_harm_is_called_harm():
    result = effect(0.2, 0.3)
    assert (result.outputs["number_needed"], result.outputs["absolute"]) == (10, -0.1)
    assert "harm" in result.lesson("number_needed").steps[-1]
    assert result.parameters.phrases()["one_event"] == "cause one extra event"


def test_what_is_undefined_is_left_out():
    assert effect(0.1, 0.1).outputs == {"absolute": 0, "relative": 0, "relative_risk": 1}
    assert effect(0, 0.1).outputs == {"number_needed": 10, "absolute": -0.1}
    assert effect(0, 0).outputs == {"absolute": 0}


@given(st.integers(1, 149_999), st.integers(1, 149_999))
def test_two_arms_of_150_000_agree_with_their_table(control, treated):
    n = 150_000
    outputs = effect(control / n, treated / n).outputs
    assert outputs["relative_risk"] == pytest.approx(
        Table2x2([[treated, n - treated], [control, n - control]]).riskratio
    )
    assert outputs["absolute"] * n == pytest.approx(control - treated)


def test_the_gain_in_independence_in_mr_clean_is_no_harm():
    result = compute("risk_reduction", control_risk=51 / 267, treated_risk=76 / 233, event_is="good")
    expected = {"number_needed": 7.398145, "absolute": 0.135169, "relative": 0.70765, "relative_risk": 1.70765}
    assert result.outputs == pytest.approx(expected, abs=1e-5)
    assert result.label("number_needed") == "Number needed to treat"
    for output in result.outputs:
        said = repr(result.lesson(output)) + result.label(output)
        assert not any(word in said for word in ("harm", "eduction", "prevent", theme.HARM))


def test_fewer_good_outcomes_are_a_harm():
    result = compute("risk_reduction", control_risk=0.3, treated_risk=0.2, event_is="good")
    assert (result.outputs["absolute"], result.label("number_needed")) == (-0.1, "Number needed to harm")
