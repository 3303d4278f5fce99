import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.calculators import compute

pytestmark = pytest.mark.filterwarnings("error")

OHAGAN = {"shape": "beta", "alpha": 11.5, "beta": 1.2}


def inside(**parameters):
    return compute("area_under_curve", **parameters).outputs["inside"]


@pytest.mark.parametrize(
    ("parameters", "area", "places"),
    [
        ({"low": -1.96, "high": 1.96}, 0.95, 4),
        ({"shape": "t", "degrees_of_freedom": 3, "low": -1.96, "high": 1.96}, 0.8551, 4),
        ({"shape": "uniform", "minimum": 10, "maximum": 30, "low": 25, "high": 99}, 0.25, 9),
        ({"centre": 120, "spread": 15, "low": 150}, 0.02275, 5),
        ({**OHAGAN, "low": 0.95}, 0.357, 3),
        ({**OHAGAN, "high": 0.85}, 0.203, 3),
        ({**OHAGAN, "high": 0.8}, 0.105, 3),
    ],
)
def test_published_areas(parameters, area, places):
    assert round(inside(**parameters), places) == area


def test_the_published_beta_has_its_median_at_92_6_percent():
    assert inside(**OHAGAN, high=0.9255) < 0.5 < inside(**OHAGAN, high=0.9265)


def test_wrong_routes_for_a_t_curve():
    lesson = compute("area_under_curve", shape="t", low=-1.96, high=1.96).lesson("inside")
    assert [route.value for route in lesson.wrong_routes] == pytest.approx([0.95, 0.9276, 0.1449], abs=1e-4)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({}, "at least one end"),
        ({"low": 2, "high": 1}, "cannot end below"),
        ({"shape": "uniform", "low": 0, "minimum": 1}, "above the smallest"),
        ({"shape": "beta", "high": 85}, "type 0.85 for 85%"),
    ],
)
def test_impossible_ranges_are_refused(parameters, message):
    with pytest.raises(ValueError, match=message):
        inside(**parameters)


@given(st.floats(1, 200), st.floats(-8, 8), st.floats(0.01, 8))
def test_t_areas_agree_with_integrating_the_curve(df, low, width):
    height = mpmath.gamma((df + 1) / 2) / mpmath.gamma(df / 2) / mpmath.sqrt(df * mpmath.pi)
    area = float(height * mpmath.quad(lambda t: (1 + t**2 / df) ** (-(df + 1) / 2), [low, low + width]))
    outputs = compute("area_under_curve", shape="t", degrees_of_freedom=df, low=low, high=low + width).outputs
    assert outputs == pytest.approx({"inside": area, "outside": 1 - area}, abs=1e-8)
