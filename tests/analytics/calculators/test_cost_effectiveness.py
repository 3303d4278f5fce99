import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analytics.calculators import compute

pytestmark = pytest.mark.filterwarnings("error")

DRUG = {"cost": 6000, "cost_sd": 1500, "qalys": 0.3, "qalys_sd": 0.12, "correlation": 0.2, "willingness_to_pay": 30000}


def drug(**changes):
    return compute("cost_effectiveness", **DRUG | changes)


def test_an_invented_drug():
    expected = {"cost_effective": 0.796859153, "net_benefit": 3000, "cost_per_qaly": 20000}
    assert drug().outputs == pytest.approx(expected)


def test_the_acceptability_curve_crosses_a_half_at_the_cost_per_qaly():
    (curve,) = drug().lesson("cost_effective").charts[0].curves
    assert np.interp(20000, curve.x, curve.y) == pytest.approx(0.5, abs=0.002)


def test_the_region_drawn_holds_95_percent():
    (region,) = drug(correlation=-0.7).lesson("cost_effective").charts[1].areas
    shared = -0.7 * 0.12 * 1500
    gains, costs = (
        np.random.default_rng(0).multivariate_normal([0.3, 6000], [[0.12**2, shared], [shared, 1500**2]], 10**5).T
    )
    low, high = (np.interp(gains, region.x, edge, left=0, right=0) for edge in (region.low, region.y))
    assert np.mean((low < costs) & (costs < high)) == pytest.approx(0.95, abs=0.003)


@pytest.mark.parametrize(("cost", "chance"), [(8999, 1), (9000, 0), (9001, 0)])
def test_without_uncertainty_the_gain_must_exceed_the_cost(cost, chance):
    assert drug(cost=cost, cost_sd=0, qalys_sd=0).outputs["cost_effective"] == chance


@pytest.mark.parametrize("changes", [{"qalys": 0}, {"qalys": -0.1}, {"cost": -100}])
def test_a_cost_per_qaly_that_would_mislead_is_left_out(changes):
    assert "cost_per_qaly" not in drug(**changes).outputs


@given(st.floats(-0.9, 0.9), st.floats(0, 50_000), st.floats(-5000, 20_000))
def test_it_agrees_with_integrating_the_cost_given_the_gain(correlation, paid, cost):
    z = np.linspace(-9, 9, 4001)
    affordable = stats.norm.cdf(
        paid * (0.3 + 0.12 * z), cost + correlation * 1500 * z, 1500 * (1 - correlation**2) ** 0.5
    )
    found = drug(correlation=correlation, willingness_to_pay=paid, cost=cost).outputs["cost_effective"]
    assert found == pytest.approx(np.trapezoid(affordable * stats.norm.pdf(z), z), abs=1e-9)
