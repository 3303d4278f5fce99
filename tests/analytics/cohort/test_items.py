import numpy as np
import pandas as pd
import pytest
from scipy import stats

from analytics.cohort.items import item_quality


def simulated_marks(people, items, seed=0):
    random = np.random.default_rng(seed)
    return (random.normal(size=(people, 1)) + random.normal(size=(people, items)) > 0).astype(np.int8)


def test_moodles_item_statistics_are_reproduced(reference):
    marks = pd.read_csv(reference / "item-statistics/marks.csv").filter(like="slots").to_numpy()
    expected = pd.read_csv(reference / "item-statistics/expected.csv").query("subqname.isna() and variant.isna()")

    quality = item_quality(marks)

    assert (quality.mean, quality.sd, quality.alpha.value) == pytest.approx((4.617333, 0.811727, -0.872231), abs=1e-6)
    assert quality.facility == pytest.approx(expected["facility"].tolist(), abs=1e-6)
    discrimination = [100 * item.value for item in quality.discrimination]
    assert discrimination == pytest.approx(expected["discriminationindex"].tolist(), abs=1e-5)


@pytest.mark.parametrize("people", [20, 25_000])
def test_discrimination_and_its_interval_agree_with_scipy(people):
    marks = simulated_marks(people, 5)

    for item, found in zip(marks.T, item_quality(marks).discrimination, strict=True):
        expected = stats.pearsonr(item.astype(float), (marks.sum(axis=1) - item).astype(float))
        assert (found.value, found.low, found.high) == pytest.approx(
            (expected.statistic, *expected.confidence_interval())
        )


def test_alpha_agrees_with_the_analysis_of_variance():
    marks = simulated_marks(40, 6)
    residuals = marks - marks.mean(axis=0) - marks.mean(axis=1, keepdims=True) + marks.mean()
    between, error = 6 * marks.mean(axis=1).var(ddof=1), np.sum(residuals**2) / (39 * 5)

    assert item_quality(marks).alpha.value == pytest.approx(1 - error / between)


def test_alphas_interval_holds_the_true_reliability_95_times_in_100():
    random = np.random.default_rng(1)
    samples = random.normal(size=(2_000, 20, 1)) + random.normal(size=(2_000, 20, 4))

    alphas = [item_quality(marks).alpha for marks in samples]

    assert np.mean([alpha.low < 0.8 for alpha in alphas]) == pytest.approx(0.975, abs=0.01)
    assert np.mean([alpha.high > 0.8 for alpha in alphas]) == pytest.approx(0.975, abs=0.01)


@pytest.mark.parametrize(("people", "items"), [(0, 3), (19, 10), (500, 2)])
def test_too_few_people_or_items_give_nothing(people, items):
    assert item_quality(simulated_marks(people, items)) is None


def test_marks_that_do_not_vary_have_no_statistic():
    half = np.arange(20) % 2
    quality = item_quality(np.stack([half, 1 - half, np.ones(20)], axis=1))

    assert (quality.alpha, quality.discrimination[2]) == (None, None)
    assert (quality.discrimination[0].low, quality.discrimination[0].high) == pytest.approx((-1, -1))
