from collections import Counter

import numpy as np
import pytest

from analytics.cohort.grouping import BLANK, Coded
from analytics.cohort.pairs import Side, count_moves
from analytics.grading import Move, move
from analytics.probability.bands import Band, read_band
from analytics.writeup.moves import paired_chart

BANDS = {read_band(label): label for label in ("<10", "10 to 20", "20 to 30", ">30")}
OTHER_BANDS = {read_band(label): label for label in ("0 to 15", "15 to 30", "≥31")}
NUMBERS = [Band(value, value) for value in (0, 10, 10.5, 20, 30, 99)]


def side(spans, people, seed):
    codes = np.random.default_rng(seed).integers(BLANK, len(spans), people)
    return Side("Answer", Coded(list(spans), codes), spans if isinstance(spans, dict) else {}, list(spans)[1], "%")


@pytest.mark.parametrize("people", [0, 1, 19, 3_000])
@pytest.mark.parametrize(("one", "other"), [(BANDS, BANDS), (BANDS, OTHER_BANDS), (NUMBERS, BANDS), (NUMBERS, NUMBERS)])
def test_moves_are_those_of_each_person_taken_alone(one, other, people):
    first, second, groups = side(one, people, 1), side(other, people, 2), np.arange(people) % 2
    expected = Counter(
        (group, move(first.spans.values[start], second.spans.values[end]))
        for group, start, end in zip(groups, first.spans.codes, second.spans.codes, strict=True)
        if BLANK not in (start, end)
    )

    moves = count_moves(first, second, Coded(["a", "b"], groups), Move.DOWN)

    assert moves.counts == tuple(tuple(expected[group, way] for way in Move) for group in (0, 1))
    assert sum(path.people for paths in moves.paths for path in paths) == expected.total()
    assert all(path.end <= path.start for paths in moves.paths for path in paths if path.move is Move.DOWN)
    assert paired_chart(moves, "Caption.").each_person == (people < 100)


def test_the_plot_of_many_typed_numbers_has_a_bounded_number_of_lines():
    values = np.random.default_rng(0).uniform(0, 100, 5_000)
    spans = [Band(value, value) for value in values]
    first, second = (
        Side("Answer", Coded(spans, codes), unit="%") for codes in (np.arange(5_000), np.arange(5_000)[::-1])
    )

    moves = count_moves(first, second, Coded(["all"], np.zeros(5_000, int)))

    assert moves.count(Move.UP) == (values[::-1] > values).sum()
    assert len(moves.paths[0]) < 150
