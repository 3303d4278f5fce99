import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from analytics.calculators import compute
from analytics.figures import theme

pytestmark = pytest.mark.filterwarnings("error")


def two_arm(events_a, n_a, events_b, n_b, **more):
    return compute("two_arm", events_a=events_a, n_a=n_a, events_b=events_b, n_b=n_b, **more)


@st.composite
def arms(draw):
    n = draw(st.sampled_from([1, 5, 50, 150_000, 10**6]))
    return draw(st.sampled_from([0, 1, n // 10, n // 2, n - 1, n])), n


def test_mviv():
    result = two_arm(0, 50, 2, 50)
    assert [round(100 * value, 1) for value in result.outputs.values()] == [87.9, -3.8, -12.0, 3.0]
    lesson = result.lesson("a_no_worse")
    assert [round(each.value, 4) for each in lesson.alternatives] == [0.9265]
    assert "no real control arm" in " ".join(lesson.assumptions)


@given(arms(), arms())
def test_flat_priors_against_the_hypergeometric_identity(a, b):
    """Risks are order statistics of uniforms, so their order is a matter of drawing without replacement."""
    expected = stats.hypergeom.sf(a[0], a[1] + b[1] + 2, a[1] + 1, a[0] + b[0] + 1)
    assert two_arm(*a, *b).outputs["a_no_worse"] == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(
    ("a", "b"), [((15_000, 150_000), (15_150, 150_000)), ((3, 10**6), (9, 10**6)), ((2, 5), (400_000, 10**6))]
)
def test_the_limits_against_adaptive_quadrature(a, b):
    outputs = two_arm(*a, *b).outputs
    x, y = (stats.beta(events + 1, n - events + 1) for events, n in (a, b))
    for name, tail in (("difference_low", 0.025), ("difference_high", 0.975)):
        area, _error = integrate.quad(lambda r, d=outputs[name]: y.pdf(r) * x.cdf(r + d), *y.interval(1 - 1e-12))
        assert area == pytest.approx(tail, abs=1e-7)


@pytest.mark.parametrize(("events_a", "events_b"), [(0, 0), (5, 5), (5, 0), (0, 4)])
def test_a_margin_with_infinite_densities_against_mpmath(events_a, events_b):
    def integrand(risk):
        below = mpmath.betainc(events_a + 0.5, 5.5 - events_a, 0, min(risk + 0.1, 1), regularized=True)
        return below * risk ** (events_b - 0.5) * (1 - risk) ** (4.5 - events_b)

    expected = mpmath.quad(integrand, [0, 0.9, 1]) / mpmath.beta(events_b + 0.5, 5.5 - events_b)
    outputs = two_arm(events_a, 5, events_b, 5, margin=0.1, prior_alpha=0.5, prior_beta=0.5).outputs
    assert outputs["a_no_worse"] == pytest.approx(float(expected), abs=1e-7)


@given(arms(), st.sampled_from([0.1, 0.5, 1]))
def test_equal_arms_are_a_toss_up(arm, prior):
    outputs = two_arm(*arm, *arm, prior_alpha=prior, prior_beta=prior).outputs
    assert outputs["a_no_worse"] == pytest.approx(0.5, abs=1e-7)
    assert outputs["difference_low"] == pytest.approx(-outputs["difference_high"], rel=1e-4)


@pytest.mark.parametrize("margin", [0, 0.02])
def test_the_shaded_areas_are_the_probabilities(margin):
    result = two_arm(0, 50, 2, 50, margin=margin)
    (chart,) = result.lesson("a_no_worse").charts
    answer = result.outputs["a_no_worse"]
    assert [np.trapezoid(area.y, area.x) for area in chart.areas] == pytest.approx([answer, 1 - answer], abs=0.002)


def test_events_above_patients_name_the_field():
    with pytest.raises(ValueError, match="more events") as refusal:
        two_arm(0, 50, 51, 50)
    assert refusal.value.name == "events_b"


@pytest.mark.parametrize("margin", [0, 0.05])
def test_a_good_event_is_the_absence_of_a_bad_one(margin):
    good = compute("two_arm", events_a=76, n_a=233, events_b=81, n_b=267, margin=margin, event_is="good")
    bad = compute("two_arm", events_a=157, n_a=233, events_b=186, n_b=267, margin=margin)
    assert good.outputs["a_no_worse"] == pytest.approx(bad.outputs["a_no_worse"])
    assert good.outputs["difference"] == pytest.approx(-bad.outputs["difference"])
    (harm,) = (area for area in good.lesson("a_no_worse").charts[0].areas if area.colour == theme.HARM)
    assert max(harm.x) == pytest.approx(-margin)
