import csv

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.stats.meta_analysis import combine_effects

from analytics.calculators import compute
from analytics.figures import theme

pytestmark = pytest.mark.filterwarnings("error")

PROVE_IT, A_TO_Z = (174, 2099, 198, 2063), (309, 2265, 343, 2232)


def update(*trials, **more):
    rows = [dict(zip(("events_a", "n_a", "events_b", "n_b"), trial, strict=True)) for trial in trials]
    return compute("trial_update", trials=rows, **more)


def table(events_a, n_a, events_b, n_b, added=0):
    return Table2x2(np.array([[events_a, n_a - events_a], [events_b, n_b - events_b]]) + added)


def test_published_odds_ratios():
    assert round(update(PROVE_IT).outputs["odds_ratio"], 2) == 0.85
    assert round(update(A_TO_Z).outputs["odds_ratio"], 2) == 0.87
    assert round(update(PROVE_IT, A_TO_Z).outputs["odds_ratio"], 3) == 0.863


def test_against_statsmodels_for_trials_that_disagree():
    trials = [PROVE_IT, (10, 200, 40, 200), (15_000, 150_000, 14_500, 150_000)]
    tables = [table(*trial) for trial in trials]
    expected = combine_effects(
        np.array([each.log_oddsratio for each in tables]),
        np.array([each.log_oddsratio_se**2 for each in tables]),
        method_re="dl",
    )
    result = update(*trials)
    assert [result.outputs["low"], result.outputs["high"]] == pytest.approx(np.exp(expected.conf_int()[0]))
    assert result.lesson("odds_ratio").alternatives[-1].value == pytest.approx(np.exp(expected.mean_effect_re))


def test_a_stated_prior_against_bayes_rule_on_a_grid():
    logs, trial = np.linspace(-1, 1, 200_000), table(*PROVE_IT)
    prior = stats.norm.pdf(logs, np.log(0.8 * 1.5) / 2, np.log(1.5 / 0.8) / 2 / 1.959964)
    posterior = prior * stats.norm.pdf(trial.log_oddsratio, logs, trial.log_oddsratio_se)
    outputs = update(PROVE_IT, prior_low=0.8, prior_high=1.5, threshold=0.9).outputs
    assert outputs["below_threshold"] == pytest.approx(posterior[logs < np.log(0.9)].sum() / posterior.sum(), abs=1e-4)


@pytest.mark.parametrize("trial", [(0, 50, 5, 50), (50, 50, 41, 50), (0, 150_000, 150_000, 150_000)])
def test_an_empty_cell_gets_a_half_and_says_so(trial):
    result = update(trial)
    assert result.outputs["odds_ratio"] == pytest.approx(table(*trial, added=0.5).oddsratio)
    assert "a half is added" in result.lesson("odds_ratio").steps[1]


@pytest.mark.parametrize("trial", [(0, 10, 0, 1000), (10, 10, 1000, 1000)])
def test_a_trial_with_one_outcome_for_all_favours_neither_arm(trial):
    assert update(trial).outputs["below_threshold"] == 0.5


def test_events_left_out_are_not_taken_as_none():
    with pytest.raises(ValueError, match="“Events in arm B” is needed"):
        compute("trial_update", trials=[{"events_a": 3, "n_a": 50, "n_b": 50}])


def test_reading_the_last_trial_alone_is_a_known_mistake():
    route = update(A_TO_Z, PROVE_IT).lesson("below_threshold").wrong_routes[0]
    assert route.value == pytest.approx(0.93025)


@pytest.mark.parametrize(
    ("trials", "prior", "reason"),
    [
        ([], {}, "1 or more rows"),
        ([PROVE_IT, (9, 8, 1, 8)], {}, "row 2: There cannot be more events"),
        ([PROVE_IT], {"prior_low": 0.5}, "both limits"),
        ([PROVE_IT], {"prior_low": 2, "prior_high": 0.5}, "above its lowest"),
    ],
)
def test_impossible_input(trials, prior, reason):
    with pytest.raises(ValueError, match=reason):
        update(*trials, **prior)


def test_the_magnesium_trials_disagree_and_the_lesson_says_so(reference):
    rows = list(csv.reader((reference / "meta-analysis/magnesium.csv").read_text().splitlines()))[1:]
    result = update(*(map(int, row[2:]) for row in rows))
    found = [result.outputs[name] for name in ("odds_ratio", "random_effects", "i_squared")]
    assert found == pytest.approx([1.0149, 0.4831, 0.6813], abs=5e-5)
    assert any(step.startswith("The trials disagree: 68.1%") for step in result.lesson("odds_ratio").steps)


def test_two_hundred_trials_against_statsmodels():
    trials = [(20 + at % 37, 200 + at, 40, 250) for at in range(200)]
    tables = [table(*trial) for trial in trials]
    expected = combine_effects(
        np.array([each.log_oddsratio for each in tables]),
        np.array([each.log_oddsratio_se**2 for each in tables]),
        method_re="dl",
    )
    result = update(*trials)
    assert result.outputs["i_squared"] == pytest.approx(expected.i2)
    assert result.outputs["random_effects"] == pytest.approx(np.exp(expected.mean_effect_re))
    assert len(result.lesson("below_threshold").steps) < 8
    with pytest.raises(ValueError, match="at most 200 rows"):
        update(*trials, PROVE_IT)


@pytest.mark.parametrize(("few", "events", "many"), [(50, 4, 5000), (10, 1, 40), (1, 1, 10**7), (50, 4, 458)])
def test_an_arm_with_no_events_never_looks_the_one_with_more(few, events, many):
    assert update((0, few, events, many)).outputs["odds_ratio"] < 1
    assert update((events, many, 0, few)).outputs["odds_ratio"] > 1
    assert update((few, few, many - events, many)).outputs["odds_ratio"] > 1


def test_for_a_good_event_the_benefit_lies_above_one():
    good = update((76, 233, 51, 267), event_is="good")
    assert good.outputs["above_threshold"] == pytest.approx(update((157, 233, 216, 267)).outputs["below_threshold"])
    (benefit,), (harm,) = (good.lesson(output).charts[0].areas for output in ("odds_ratio", "below_threshold"))
    assert (min(benefit.x), benefit.colour, max(harm.x), harm.colour) == (1, theme.BLUE, 1, theme.HARM)
