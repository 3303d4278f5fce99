import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, logit

from analytics.calculators import compute
from analytics.calculators.odds import Odds
from analytics.parameters import read

pytestmark = pytest.mark.filterwarnings("error")


def test_published_conversions():
    assert compute("odds", probability=6 / 36).outputs["odds"] == pytest.approx(0.2)
    assert compute("odds", odds=3.2).outputs["probability"] == pytest.approx(0.762, abs=5e-4)


def test_certainty_has_no_odds_and_cannot_be_moved():
    assert compute("odds", probability=1, odds_ratio=0.01).outputs == {"probability": 1, "probability_after": 1}


@pytest.mark.parametrize("parameters", [{}, {"probability": 0.2, "odds": 0.25}])
def test_exactly_one_of_the_two_is_needed(parameters):
    with pytest.raises(ValueError, match="either a probability or odds"):
        compute("odds", **parameters)


def test_an_odds_ratio_read_as_a_relative_risk():
    lesson = compute("odds", probability=0.4, odds_ratio=2).lesson("probability_after")
    assert [route.value for route in lesson.wrong_routes] == [0.8]
    assert [group.people for group in lesson.charts[0].groups] == [57, 43]


@given(st.floats(1e-12, 1 - 1e-6), st.floats(1e-6, 1e6))
def test_an_odds_ratio_shifts_the_log_odds(probability, odds_ratio):
    outputs = compute("odds", probability=probability, odds_ratio=odds_ratio).outputs
    assert outputs["probability_after"] == pytest.approx(
        expit(logit(probability) + math.log(odds_ratio)), abs=0, rel=1e-6
    )
    assert compute("odds", odds=outputs["odds"], odds_ratio=odds_ratio).outputs == pytest.approx(outputs)


@pytest.mark.parametrize(
    ("typed", "odds"), [("3 to 1", 3), ("3:1", 3), ("1 To 5", 0.2), ("4 to 1 against", 0.25), ("2,5 contre 1", 2.5)]
)
def test_odds_can_be_typed_as_they_are_said(typed, odds):
    assert read(Odds, {"odds": typed})["odds"] == odds


@pytest.mark.parametrize("typed", ["3 to 0", "-3 to 1", "3 to", "? to 1", "0 to 1 against"])
def test_odds_that_mean_nothing_are_refused(typed):
    with pytest.raises(ValueError, match="Odds: "):
        read(Odds, {"odds": typed})
