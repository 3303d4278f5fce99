from dataclasses import astuple

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.metrics import brier_score_loss
from statsmodels.stats.proportion import proportion_confint

from analytics.cohort.calibration import calibration, clustered_share

LEVELS = (0.1, 0.5, 0.9, 1.0)


def test_brier_score_and_excess_confidence_agree_with_a_cluster_robust_regression():
    random = np.random.default_rng(0)
    levels, marks = random.integers(-1, 4, (6, 19)), random.integers(-1, 2, (6, 19))
    given = (levels >= 0) & (marks >= 0)
    stated, right, person = np.array(LEVELS)[levels[given]], marks[given], np.nonzero(given)[1]

    found = calibration(zip(levels, marks, strict=True), LEVELS, 19)

    assert found.brier.value == pytest.approx(brier_score_loss(right, stated))
    assert found.confidence == pytest.approx(stated.mean())
    for mean, values in ((found.brier, (stated - right) ** 2), (found.excess, stated - right)):
        model = sm.OLS(values, np.ones(len(values))).fit(cov_type="cluster", cov_kwds={"groups": person}, use_t=True)
        assert astuple(mean.estimate) == pytest.approx((model.params[0], *model.conf_int()[0]))
    assert {level: (at.count, at.total) for level, at in found.levels.items()} == {
        level: (right[stated == level].sum(), (stated == level).sum()) for level in LEVELS
    }


@pytest.mark.parametrize("answers_each", [1, 10])
@pytest.mark.parametrize("right", [0, 6, 19])
def test_people_whose_answers_all_agree_count_once_each(right, answers_each):
    share = clustered_share(answers_each * (np.arange(19) < right), np.full(19, answers_each))

    assert (share.estimate.low, share.estimate.high) == pytest.approx(proportion_confint(right, 19, method="wilson"))


@pytest.mark.parametrize("likeness", [1, 1_000])
def test_the_interval_of_a_share_keeps_its_promise_however_alike_a_persons_answers_are(likeness):
    random = np.random.default_rng(0)
    counts = random.binomial(10, random.beta(0.7 * likeness, 0.3 * likeness, (1_500, 19)))

    estimates = [clustered_share(row, np.full(19, 10)).estimate for row in counts]

    assert 0.94 < np.mean([estimate.low < 0.7 < estimate.high for estimate in estimates]) < 0.985


def test_a_mean_has_no_interval_from_four_people_or_from_people_who_all_agree():
    few = calibration([(np.arange(4), np.array([1, 0, 1, 0]))], LEVELS, 4)
    alike = calibration([(np.full(30, 2), np.ones(30, int))], LEVELS, 30)

    assert (few.brier.value, few.brier.estimate) == (pytest.approx((0.81 + 0.25 + 0.01 + 1) / 4), None)
    assert (alike.excess.value, alike.excess.estimate) == (pytest.approx(-0.1), None)


def test_nothing_stated_gives_nothing():
    assert calibration([(np.array([-1, 2]), np.array([1, -1]))], LEVELS, 2) is None
