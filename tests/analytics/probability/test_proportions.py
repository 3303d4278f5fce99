from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from analytics.cohort.comparisons import compare_groups
from analytics.cohort.nonresponse import whole_share
from analytics.probability.proportions import difference, fisher_exact, holm, wilson

scores = st.sampled_from([1, 4, 15, 200, 100_000]).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


@given(scores)
def test_wilson_agrees_with_statsmodels(score):
    estimate = wilson(*score)

    assert (estimate.low, estimate.high) == pytest.approx(proportion_confint(*score, method="wilson"), abs=1e-12)
    assert 0 <= estimate.low <= estimate.value <= estimate.high <= 1


@given(scores, scores)
def test_the_difference_agrees_with_statsmodels(a, b):
    estimate = difference(*a, *b)

    assert (estimate.low, estimate.high) == pytest.approx(
        confint_proportions_2indep(*a, *b, method="newcomb"), abs=1e-9
    )


def scipy_fisher(a, n_a, b, n_b):
    return stats.fisher_exact([[a, n_a - a], [b, n_b - b]]).pvalue


def test_fisher_agrees_with_scipy_on_every_small_table():
    for n_a, n_b in [(1, 1), (6, 6), (15, 4)]:
        for a, b in product(range(n_a + 1), range(n_b + 1)):
            assert fisher_exact(a, n_a, b, n_b) == pytest.approx(scipy_fisher(a, n_a, b, n_b), rel=1e-9)


@pytest.mark.parametrize(
    "table", [(13_903, 70_000, 6_065, 30_000), (25_000, 50_000, 25_300, 50_000), (3, 4, 100, 99_996), (0, 9, 0, 10**5)]
)
def test_fisher_agrees_with_scipy_on_large_tables(table):
    assert fisher_exact(*table) == pytest.approx(scipy_fisher(*table), rel=1e-6)


def test_holm_agrees_with_statsmodels():
    p_values = [0.04, 0.001, 0.5, 0.04, 0.012, 0.9]

    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def by_group(groups, scores):
    return {question: dict(zip(groups, row, strict=True)) for question, row in scores.items()}


def test_two_groups_are_compared_once_and_more_each_against_the_rest():
    contrasts = compare_groups(
        by_group(
            ["a", "b", "c"],
            {"two": [(5, 15), (0, 0), (1, 4)], "three": [(1, 3), (2, 4), (5, 5)], "one": [(1, 3), (0, 0), (0, 0)]},
        )
    )

    assert [(each.question, each.group, each.other, each.score, each.other_score) for each in contrasts] == [
        ("two", "a", "c", (5, 15), (1, 4)),
        ("three", "a", None, (1, 3), (7, 9)),
        ("three", "b", None, (2, 4), (6, 8)),
        ("three", "c", None, (5, 5), (3, 7)),
    ]
    assert contrasts[3].adjusted_p == pytest.approx(4 * scipy_fisher(5, 5, 3, 7))


def test_the_whole_departments_share_is_bounded_and_weighted():
    whole = whole_share([(5, 15), (1, 4)], [36, 22])

    assert (whole.lowest, whole.highest) == (6 / 58, 45 / 58)
    assert whole.if_alike.value == pytest.approx((36 / 3 + 22 / 4) / 58)


def test_a_silent_group_is_taken_to_resemble_the_rest_and_a_census_has_no_doubt():
    assert whole_share([(3, 10), (0, 0)], [20, 5]).if_alike.value == pytest.approx(0.3)
    census = whole_share([(3, 10)], [10])
    assert census.lowest == census.highest == census.if_alike.low == census.if_alike.high == 0.3


@pytest.mark.parametrize("right", [(12, 5), (18, 11), (4, 18)])
def test_the_interval_covers_the_departments_share_when_people_answer_at_random(right):
    invited, answered, truth = (36, 22), (15, 4), sum(right) / 58
    chances = [
        stats.hypergeom(*sizes).pmf(np.arange(sizes[2] + 1)) for sizes in zip(invited, right, answered, strict=True)
    ]

    coverage = 0
    for staff, fellows in product(range(16), range(5)):
        estimate = whole_share([(staff, 15), (fellows, 4)], invited).if_alike
        coverage += chances[0][staff] * chances[1][fellows] * (estimate.low <= truth <= estimate.high)

    assert 0.93 < coverage < 0.999
