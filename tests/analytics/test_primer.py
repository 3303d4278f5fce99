import math

import pytest
from scipy import stats

from analytics.primer import EXAMPLES


@pytest.mark.parametrize(
    ("anchor", "output", "expected"),
    [
        ("normal", "inside", math.erf(2 / math.sqrt(2))),
        ("t", "inside", 1 - 2 * stats.t(3).sf(1.96)),
        ("uniform", "inside", 15 / 60),
        ("binomial", "at_least", stats.binom(20, 0.3).sf(8)),
        ("poisson", "exactly", math.exp(-3)),
        ("beta", "inside", stats.beta(3 + 1, 20 - 3 + 1).sf(0.25)),
        ("odds", "probability_after", 0.5),
        ("likelihood-ratios", "after_positive", 90 / (90 + 135)),
        ("chance-and-ignorance", "ignorance", 60 / (60 + 22)),
    ],
)
def test_each_example_is_the_case_that_the_prose_describes(anchor, output, expected):
    assert EXAMPLES[anchor].result.outputs[output] == pytest.approx(expected)
