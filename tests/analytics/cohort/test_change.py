import itertools
from dataclasses import astuple
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from analytics.cohort.change import Everyone, Paired, Unpaired, match, mcnemar_exact, pairs_to_set_aside


@pytest.mark.parametrize(("lost", "gained"), [(0, 0), (0, 1), (0, 6), (7, 1), (4, 4), (4, 5), (20_000, 20_500)])
def test_mcnemar_agrees_with_statsmodels(lost, gained):
    assert mcnemar_exact(lost, gained) == pytest.approx(mcnemar([[0, lost], [gained, 0]], exact=True).pvalue)


@pytest.mark.parametrize("cells", [(6, 2, 9, 3), (0, 0, 19, 0), (19, 0, 0, 0), (0, 0, 0, 1)])
def test_without_correlation_the_paired_interval_is_the_unpaired_one(cells):
    paired = Paired(*cells)

    expected = confint_proportions_2indep(*paired.after, *paired.before, method="newcomb")
    assert (paired.change.low, paired.change.high) == pytest.approx(expected)
    assert astuple(Unpaired(paired.before, paired.after).change) == pytest.approx(astuple(paired.change))


@pytest.mark.parametrize(("cells", "shrink"), [((59, 6, 16, 80), 1 - 80.5 / (59 * 80 - 96)), ((1, 7, 9, 2), 1)])
def test_the_paired_interval_adds_wilson_margins_by_their_correlation(cells, shrink):
    before, after = np.repeat([1, 1, 0, 0], cells), np.repeat([1, 0, 1, 0], cells)
    correlation = shrink * np.corrcoef(before, after)[0, 1]
    first, second = (
        np.abs(proportion_confint(marks.sum(), len(marks), method="wilson") - marks.mean()) for marks in (before, after)
    )
    matrix = np.array([[1, -correlation], [-correlation, 1]])
    down, up = (np.sqrt(pair @ matrix @ pair) for pair in np.stack([second, first[::-1]], axis=1))
    change = after.mean() - before.mean()

    assert astuple(Paired.of(before, after).change) == pytest.approx((change, change - down, change + up))


@pytest.mark.parametrize("chances", [(0.3, 0.05, 0.35, 0.3), (0.45, 0.05, 0.05, 0.45), (0.1, 0.3, 0.5, 0.1)])
def test_the_paired_interval_has_about_95_percent_coverage_with_19_people(chances):
    tables = [(*cells, 19 - sum(cells)) for cells in itertools.product(range(20), repeat=3) if sum(cells) <= 19]
    truth = chances[2] - chances[1]

    covering = [table for table in tables if (change := Paired(*table).change).low <= truth <= change.high]

    assert 0.935 < stats.multinomial.pmf(covering, 19, chances).sum() < 0.998


def test_blank_and_repeated_keys_match_nobody():
    earlier = ["d", "", "twice", "twice", "b", "gone", "claimed"]
    later = ["b", "", "twice", "claimed", "claimed", "new", "d"]

    assert [rows.tolist() for rows in match(earlier, later)] == [[4, 0], [0, 6]]
    assert [rows.tolist() for rows in match([], later)] == [[], []]


@pytest.mark.parametrize(
    ("before", "after", "pairs", "minimum", "aside"),
    [
        (10, 10, 10, 3, 0),
        (13, 10, 10, 3, 0),
        (11, 10, 10, 3, 3),
        (11, 12, 10, 3, 2),
        (4, 3, 3, 3, 3),
        (9, 9, 2, 3, 2),
        (2, 2, 1, 0, 0),
        (5, 5, 0, 0, 0),
    ],
)
def test_the_fewest_pairs_are_set_aside(before, after, pairs, minimum, aside):
    rounds = [(np.zeros(size, int), np.zeros(pairs, int)) for size in (before, after)]

    assert pairs_to_set_aside(rounds, minimum) == aside


@given(st.lists(st.tuples(st.integers(3, 6), st.integers(0, 6)), min_size=1, max_size=3), st.randoms())
def test_no_subtraction_of_groups_from_the_matched_leaves_one_or_two_people(groups, random):
    everyone = np.repeat(np.arange(len(groups)), [size for size, _matched in groups])
    rows = [row for group, (_size, matched) in enumerate(groups) for row in np.flatnonzero(everyone == group)[:matched]]
    random.shuffle(rows)

    aside = pairs_to_set_aside([(everyone, everyone[rows])] * 2, 3)

    matched = np.isin(np.arange(len(everyone)), rows[aside:])
    for subtracted in itertools.product([0, 1], repeat=len(groups)):
        assert np.count_nonzero(matched - np.array(subtracted)[everyone]) not in (1, 2)


@pytest.mark.parametrize(
    ("pairs", "before", "after"),
    [
        ([(0, 1), (0, 1), (1, 0), (1, 1), (0, 0)], [0, 0, 0, 1], [1, 1, 1]),
        ([(0, 1)] * 4, [1, 1, 1, 0, 0], []),
        ([(1, 0), (1, 1)], [1], [0, 0, 0, 0, 1, 0]),
        ([(0, 1)] * 6 + [(1, 0)], [], []),
    ],
)
def test_the_test_on_everyone_agrees_with_trying_every_permutation(pairs, before, after):
    def whole_rounds(pairs, before, after):
        marks = [first for first, _ in pairs] + before, [second for _, second in pairs] + after
        return [(sum(each), len(each)) for each in marks]

    def size(*answers):
        return abs(Fraction(*whole_rounds(*answers)[0]) - Fraction(*whole_rounds(*answers)[1]))

    rest = before + after
    sizes = [
        size(swapped, [rest[at] for at in early], [mark for at, mark in enumerate(rest) if at not in early])
        for swapped in product(*((pair, pair[::-1]) for pair in pairs))
        for early in combinations(range(len(rest)), len(before))
    ]

    everyone = Everyone(*whole_rounds(pairs, before, after), Paired.of(*np.array(pairs).T))

    assert everyone.p == pytest.approx(np.mean([each >= size(pairs, before, after) for each in sizes]))


def test_everyone_is_the_paired_comparison_if_all_are_matched_and_the_unpaired_if_none_is():
    paired, unpaired = Paired(3, 1, 9, 2), Unpaired((2, 20), (9, 14))

    for part, whole in [
        (paired, Everyone(paired.before, paired.after, paired)),
        (unpaired, Everyone((2, 20), (9, 14))),
    ]:
        assert (whole.p, *astuple(whole.change)) == pytest.approx((part.p, *astuple(part.change)))


@pytest.mark.parametrize("people", [10, 19, 200])
def test_unchanged_people_who_are_mostly_unmatched_seldom_seem_to_change(people):
    random, found = np.random.default_rng(people), 0
    for _ in range(300):
        before, after = (random.random((2, people)) < random.beta(1, 2, people)).astype(int)
        paired = Paired.of(before[: people // 3], after[: people // 3])
        found += Everyone((before.sum(), people), (after.sum(), people), paired).p < 0.05

    assert found <= 15
