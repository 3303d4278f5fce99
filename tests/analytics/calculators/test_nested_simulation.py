import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.calculators import compute

pytestmark = pytest.mark.filterwarnings("error")


def plan(patient_sd, parameter_sd, budget):
    return compute("nested_simulation", patient_sd=patient_sd, parameter_sd=parameter_sd, budget=budget)


def test_a_run_needs_one_more_patient_than_the_variance_ratio():
    outputs = plan(20_000, 1000, 1_000_000).outputs
    assert (outputs["patients"], outputs["runs"]) == (401, 2493)


def test_a_run_has_at_least_two_patients():
    assert plan(1, 1000, 100).outputs["patients"] == 2


def test_the_error_is_that_of_a_simulated_analysis_of_variance():
    outputs, generator = plan(3, 1, 300).outputs, np.random.default_rng(0)
    results = generator.normal(generator.normal(0, 1, (10_000, 30, 1)), 3, (10_000, 30, 10))
    estimates = results.mean(axis=2).var(axis=1, ddof=1) - results.var(axis=2, ddof=1).mean(axis=1) / 10
    assert outputs == pytest.approx({"patients": 10, "runs": 30, "error": estimates.std()}, rel=0.02)


def test_a_budget_below_two_runs_is_refused():
    with pytest.raises(ValueError, match="two runs of 401 patients"):
        plan(20_000, 1000, 800)


@given(st.floats(0.01, 300))
def test_no_other_size_of_run_does_much_better(patient_sd):
    result = plan(patient_sd, 1, 10**9)
    (curve,) = result.lesson("error").charts[0].curves
    assert result.outputs["error"] <= 1.01 * min(curve.y)
