import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.calculators import compute

pytestmark = pytest.mark.filterwarnings("error")

# Two balls, each unpainted (U), red (R) or black (B).
BALLS = [
    *[("UU", "UR", 0.5), ("UU", "UB", 0.5)],
    *[("UR", "UB", 0.5), ("UR", "RR", 0.25), ("UR", "RB", 0.25)],
    *[("UB", "UR", 0.5), ("UB", "BB", 0.25), ("UB", "RB", 0.25)],
    *[("RR", "RB", 1), ("BB", "RB", 1), ("RB", "RR", 0.5), ("RB", "BB", 0.5)],
]
RED = {"UR": 0.5, "RB": 0.5, "RR": 1}


def chain(moves, counted, steps=1, **others):
    return compute(
        "markov_chain",
        moves=[dict(zip(("source", "target", "chance"), move, strict=True)) for move in moves],
        counted=[{"state": state, "chance": chance} for state, chance in counted.items()],
        **{"start": moves[0][0], "steps": steps} | others,
    )


@pytest.mark.parametrize(("draw", "red"), [(1, 0), (2, 0.25), (3, 0.375), (4, 0.4375), (10, 0.499)])
def test_the_chance_of_drawing_a_red_ball(draw, red):
    assert chain(BALLS, RED, draw - 1).outputs["after_steps"] == pytest.approx(red, abs=5e-5)


def test_the_balls_settle_on_average_while_single_runs_do_not():
    outputs = chain(BALLS, RED, 1000).outputs
    assert (outputs["long_run"], outputs["spread"]) == pytest.approx((0.5, 0.354), abs=5e-4)
    assert outputs["burn_in"] == 8  # A ball is still unpainted with probability 2 ** (1 - steps).


def test_a_cycle_has_a_long_run_share_but_never_settles():
    result = chain([("A", "B", 1), ("B", "C", 1), ("C", "A", 1)], {"B": 1}, 4)
    assert result.outputs == pytest.approx({"after_steps": 1, "long_run": 1 / 3, "spread": 0})
    assert "cycles" in result.lesson("long_run").steps[-1]


def test_two_ways_out_are_shared_by_their_chances():
    assert chain([("Ill", "Cured", 3e-9), ("Ill", "Dead", 1e-9)], {"Dead": 1}).outputs["long_run"] == pytest.approx(
        0.25
    )


def test_the_slowest_possible_escape_is_still_found():
    ladder = [(str(rung), str(rung + 1), 1e-9) for rung in range(11)] + [(str(rung), "0", 0.9) for rung in range(1, 11)]
    assert chain(ladder, {"11": 1}).outputs["long_run"] == pytest.approx(1)


def test_names_match_whatever_their_case_and_staying_may_be_listed():
    moves = [("Well", "Ill", 0.1), ("well", "WELL", 0.9), ("ill ", "well", 0.3)]
    assert chain(moves, {"ILL": 1}, 2).outputs["after_steps"] == pytest.approx(0.16)


def test_simulated_runs_are_seeded_and_follow_the_exact_curve():
    first, again = (chain(BALLS, RED, 20).lesson("after_steps").charts[0] for _ in range(2))
    exact, *runs = first.curves
    assert first == again
    assert np.mean([run.y for run in runs], axis=0) == pytest.approx(exact.y, abs=0.06)


@pytest.mark.parametrize(
    ("moves", "others", "message"),
    [
        ([("A", "B", 0.7), ("A", "C", 0.4)], {}, "“A” add up to 110%"),
        ([("A", "B", 0.2), ("A", "A", 0.7)], {}, "“A” add up to 90%"),
        ([("A", "B", 0.2), ("a", "b", 0.3)], {}, "listed twice"),
        ([("A", "B", 0.2)], {"start": "C"}, "No move mentions “C”"),
        ([("A", "C", 0.2)], {}, "No move mentions “B”"),
        ([("A", " ", 0.2)], {}, "Name the state"),
        ([("A", "B", 1e-12)], {}, "one in a billion"),
        ([("B", str(state), 0.01) for state in range(12)], {}, "at most 12 states"),
    ],
)
def test_impossible_chains_are_refused(moves, others, message):
    with pytest.raises(ValueError, match=message):
        chain(moves, {"B": 1}, **others)


@given(st.floats(1e-4, 0.97), st.floats(1e-4, 0.97), st.integers(0, 1000))
def test_two_states_follow_their_closed_form(there, back, steps):
    result = chain([("A", "B", there), ("B", "A", back)], {"B": 1}, steps)
    limit, decay = there / (there + back), 1 - there - back
    assert result.outputs["after_steps"] == pytest.approx(limit * (1 - decay**steps), abs=1e-9)
    assert result.outputs["long_run"] == pytest.approx(limit)
    burn_in = result.outputs["burn_in"]
    assert limit * abs(decay) ** burn_in <= 0.01 + 1e-9
    assert burn_in == 0 or limit * abs(decay) ** (burn_in - 1) > 0.01
    assert result.lesson("long_run").charts


@given(st.lists(st.lists(st.integers(0, 3), min_size=5, max_size=5).filter(any), min_size=5, max_size=5))
def test_the_long_run_of_any_chain_is_its_average_over_time(weights):
    matrix = np.array(weights) / np.sum(weights, axis=1, keepdims=True)
    result = chain([(str(i), str(j), chance) for (i, j), chance in np.ndenumerate(matrix)], {"4": 1}, 7)
    # 60 steps hold a whole number of any cycle among five states.
    late = [np.linalg.matrix_power(matrix, 60_000 + step)[0, 4] for step in range(60)]
    assert result.outputs["long_run"] == pytest.approx(np.mean(late), abs=1e-8)
    assert all(result.lesson(output).charts for output in result.outputs)


def one_step(chances):
    moves = [{"source": "s0", "target": f"s{at}", "chance": chance} for at, chance in enumerate(chances)]
    return compute("markov_chain", moves=moves, start="s0", counted=[{"state": "s0"}], steps=1)


@pytest.mark.parametrize("chances", [[0.333] * 3, [0.33] * 3, [0.167] * 6, [0.1429] * 7])
def test_rounded_chances_are_scaled_to_add_up(chances):
    result = one_step(chances)
    assert result.outputs["after_steps"] == pytest.approx(1 / len(chances))
    assert "scaled to 100%" in result.lesson("after_steps").assumptions[-1]


@pytest.mark.parametrize("chances", [[0.5, 0.49], [0.333, 0.333, 0.33], [0.3] * 3, [1, 0.001]])
def test_a_gap_that_rounding_cannot_explain_is_refused(chances):
    with pytest.raises(ValueError, match="add up to"):
        one_step(chances)
