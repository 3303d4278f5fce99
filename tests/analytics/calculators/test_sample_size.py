import math

import pytest
from statsmodels.stats.proportion import samplesize_proportions_2indep_onetail

from analytics.calculators import compute

pytestmark = pytest.mark.filterwarnings("error")


def size(risk_a=0.4, risk_b=0.5, **more):
    return compute("sample_size", risk_a=risk_a, risk_b=risk_b, **more).outputs


@pytest.mark.parametrize("risks", [(0.4, 0.5), (0.5, 0.4)])
def test_forty_against_fifty_percent(risks):
    assert size(*risks) == pytest.approx({"by_formula": 388, "exact_power": 0.796, "by_exact_power": 392}, abs=5e-4)
    assert round(size(*risks, n=392)["exact_power"], 3) == 0.801


def test_more_patients_can_lower_the_exact_power():
    assert size(n=385)["exact_power"] < size(n=380)["exact_power"]


@pytest.mark.parametrize(
    ("risk_a", "risk_b", "power", "alpha"), [(0.02, 0.04, 0.9, 0.05), (0.9, 0.6, 0.8, 0.01), (1e-5, 2e-5, 0.8, 0.05)]
)
def test_the_formula_against_statsmodels(risk_a, risk_b, power, alpha):
    expected = samplesize_proportions_2indep_onetail(risk_a - risk_b, risk_b, power, alpha=alpha)
    outputs = size(risk_a, risk_b, power=power, alpha=alpha)
    assert outputs["by_formula"] == math.ceil(expected)
    assert outputs["exact_power"] == pytest.approx(power, abs=0.03)


def test_none_against_all():
    """Two an arm give z = 2, just past 1.96."""
    assert size(0, 1) == {"by_formula": 2, "exact_power": 1, "by_exact_power": 2}


def test_a_very_large_trial_is_not_searched():
    assert size(0.1, 0.103).keys() == {"by_formula", "exact_power"}


@pytest.mark.parametrize(("risk_b", "reason"), [(0.4, "no difference to detect"), (0.40001, "over 10,000,000")])
def test_risks_that_cannot_be_told_apart(risk_b, reason):
    with pytest.raises(ValueError, match=reason):
        size(0.4, risk_b)
