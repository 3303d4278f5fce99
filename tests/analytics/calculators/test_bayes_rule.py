import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.calculators import compute

pytestmark = pytest.mark.filterwarnings("error")

chances = st.floats(1e-3, 1 - 1e-3)


def update(prior, if_true, if_false):
    return compute("bayes_rule", prior=prior, likelihood_if_true=if_true, likelihood_if_false=if_false)


def test_two_bowls():
    assert update(0.5, 30 / 40, 20 / 40).outputs == pytest.approx({"posterior": 30 / 50, "likelihood_ratio": 1.5})


def test_a_significant_trial_of_a_long_shot():
    lesson = update(0.1, 0.8, 0.05).lesson("posterior")
    assert lesson.charts[0].conclusion == "Of the 125 cases with the evidence, the hypothesis is true in 80."
    assert [route.value for route in lesson.wrong_routes] == pytest.approx([0.8, 0.95, 80 / 85, 0.1])
    assert [other.value for other in lesson.alternatives] == pytest.approx([64 / 110, 100 / 143.75])


@pytest.mark.parametrize("certainty", [0, 1])
def test_no_evidence_moves_a_certainty(certainty):
    assert update(certainty, 0.9, 0.001).outputs["posterior"] == certainty


def test_impossible_evidence_is_refused():
    with pytest.raises(ValueError, match="cannot occur"):
        update(1, 0, 0.5)


@given(chances, chances, chances)
def test_the_posterior_averages_to_the_prior(prior, if_true, if_false):
    seen = prior * if_true + (1 - prior) * if_false
    after, otherwise = update(prior, if_true, if_false), update(prior, 1 - if_true, 1 - if_false)
    assert seen * after.outputs["posterior"] + (1 - seen) * otherwise.outputs["posterior"] == pytest.approx(prior)
