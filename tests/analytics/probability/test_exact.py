from itertools import product
from math import prod

import pytest
from scipy import stats

from analytics.probability.exact import SMALLEST_P, Evidence, Successes, compare_shares, holm_tarone
from analytics.probability.proportions import holm


@pytest.mark.parametrize(
    ("count", "trials", "chance"),
    [(12, 57, 0.2), (0, 19, 0.2), (10, 10, 0.75), (3, 200, 1e-4), (20_400, 100_000, 0.2), (19_200, 100_000, 0.2)],
)
def test_one_batch_agrees_with_scipy(count, trials, chance):
    above, below = stats.binom.sf(count - 1, trials, chance), stats.binom.cdf(count, trials, chance)
    by_chance = Successes([(trials, chance)])

    assert by_chance.test_excess(count).p == pytest.approx(above, rel=1e-8)
    assert by_chance.test(count).p == pytest.approx(min(1, 2 * min(above, below)), rel=1e-8)


def test_unequal_chances_agree_with_enumeration():
    chances = [0.2] * 4 + [0.5] * 3 + [0.9, 1.0, 0.0]
    by_chance = Successes((1, chance) for chance in chances)
    outcomes = [
        (sum(wins), prod(chance if won else 1 - chance for won, chance in zip(wins, chances, strict=True)))
        for wins in product((0, 1), repeat=len(chances))
    ]

    for count in range(10):
        assert by_chance.test_excess(count).p == pytest.approx(sum(p for wins, p in outcomes if wins >= count))
    assert by_chance.test(5).floor == pytest.approx(min(by_chance.test(count).p for count in range(1, 10)))


def test_no_trials_prove_nothing_and_no_p_is_zero():
    assert Successes([]).test(0) == Successes([(9, 1.0)]).test(9) == (1, 1)
    assert Successes([(100_000, 0.2)]).test(0).p == Successes([(100_000, 0.2)]).test(100_000).p == SMALLEST_P


def test_no_table_with_the_same_margins_falls_below_the_floor():
    for both in range(20):
        tables = [(k, 15, both - k, 4) for k in range(max(0, both - 4), min(both, 15) + 1)]
        exact = [stats.fisher_exact([[a, m - a], [b, n - b]]).pvalue for a, m, b, n in tables]

        assert [compare_shares(*table).p for table in tables] == pytest.approx(exact)
        assert min(exact) / 2.001 < compare_shares(*tables[0]).floor <= min(exact) * 1.001


def test_only_tests_that_could_have_done_as_well_count_in_the_adjustment():
    p_values = [0.04, 0.001, 0.5, 0.02]

    assert holm_tarone([Evidence(p, 0) for p in p_values]) == holm(p_values)
    assert holm_tarone([Evidence(0.02, 0.001), Evidence(0.6, 0.01), Evidence(0.3, 0.1), Evidence(1, 1)]) == [
        0.04,
        0.6,
        0.6,
        1,
    ]
