import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.contingency_tables import Table2x2

from analytics.calculators import compute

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
