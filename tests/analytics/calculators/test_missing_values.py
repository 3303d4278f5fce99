import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analytics.calculators import compute

pytestmark = pytest.mark.filterwarnings("error")


def gaps(n, observed, sd=1):
    return compute("missing_values", n=n, observed=observed, mean=0, sd=sd).outputs


@given(st.integers(2, 200), st.integers(0, 200))
def test_mean_filling_shrinks_real_data_as_stated(observed, missing):
    values = np.random.default_rng(observed).gamma(2, size=observed)
    filled = np.append(values, np.full(missing, values.mean()))
    outputs = gaps(observed + missing, observed, values.std(ddof=1))
    assert outputs["sd_filled"] == pytest.approx(filled.std(ddof=1))
    assert outputs["variance_kept"] == pytest.approx(filled.var(ddof=1) / values.var(ddof=1))


def test_coverage_matches_simulated_intervals():
    values = np.random.default_rng(0).normal(size=(40_000, 12))
    filled = np.hstack([values, np.repeat(values.mean(axis=1, keepdims=True), 8, axis=1)])
    covered = stats.ttest_1samp(filled, 0, axis=1).pvalue > 0.05
    assert gaps(20, 12)["coverage"] == pytest.approx(covered.mean(), abs=0.007)


def test_draws_from_the_posterior_preserve_the_spread():
    generator, values = np.random.default_rng(0), stats.zscore(np.arange(12), ddof=1)
    sd = np.sqrt(11 / generator.chisquare(11, (40_000, 1)))
    drawn = generator.normal(generator.normal(0, sd / np.sqrt(12)), sd, (40_000, 8))
    completed = np.hstack([np.tile(values, (40_000, 1)), drawn])
    assert gaps(20, 12)["sd_drawn"] ** 2 == pytest.approx(completed.var(axis=1, ddof=1).mean(), rel=0.01)
    assert gaps(150_000, 60_000)["sd_drawn"] == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("n", [2, 3, 150_000])
def test_with_nothing_missing_nothing_changes(n):
    assert gaps(n, n) == pytest.approx({"variance_kept": 1, "sd_filled": 1, "sd_drawn": 1, "coverage": 0.95})


def test_three_values_give_draws_with_no_finite_variance():
    assert "sd_drawn" not in gaps(10, 3)


def test_more_measured_than_there_are_is_refused():
    with pytest.raises(ValueError, match="Only 10 patients"):
        gaps(10, 11)
