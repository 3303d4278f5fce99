import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analytics.probability.proportions import odds_ratio
from analytics.probability.ranks import median_difference, rank_test


def samples(values, most):
    return st.lists(values, min_size=2, max_size=most).map(lambda each: np.array(each, float))


@given(samples(st.integers(1, 4), 5), samples(st.integers(1, 5), 5))
def test_the_rank_test_counts_every_deal_of_tied_answers(a, b):
    ranks = stats.rankdata([*a, *b])
    every_deal = stats.permutation_test(
        (ranks[: len(a)], ranks[len(a) :]),
        lambda one, _other, axis: abs(one.sum(axis) - len(a) * ranks.mean()),
        alternative="greater",
    )

    assert rank_test(a, b).p == pytest.approx(every_deal.pvalue)


def test_many_people_get_the_normal_approximation():
    a, b = np.random.default_rng(1).integers(1, [[8], [9]], (2, 150)).astype(float)

    assert rank_test(a, b).p == pytest.approx(stats.mannwhitneyu(a, b).pvalue)
    assert rank_test(np.ones(80), np.ones(80)).p == 1


@given(samples(st.floats(-1e6, 1e6) | st.integers(0, 3), 30), samples(st.floats(0, 1) | st.integers(0, 3), 30))
def test_the_median_difference_is_that_of_all_pairs(a, b):
    assert median_difference(a, b).value == pytest.approx(np.median(np.subtract.outer(a, b)))


def test_its_limits_are_where_the_rank_test_turns():
    a, b = np.random.default_rng(2).normal(size=(2, 12))
    found = median_difference(a, b)

    for limit, outwards in ((found.low, -1e-9), (found.high, 1e-9)):
        assert rank_test(a - limit - outwards, b).p < 0.05 < rank_test(a - limit + outwards, b).p
    assert math.isinf(median_difference(a[:3], b[:3]).low)


def test_an_odds_ratio_with_an_empty_cell():
    assert odds_ratio(5, 5, 1, 5).value == pytest.approx(5.5 * 4.5 / (0.5 * 1.5))
    assert odds_ratio(5, 5, 4, 4) is None
