import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.grading import accepted_range
from analytics.probability.bands import Band, read_band, refuse_overlaps

INF = math.inf


@pytest.mark.parametrize(
    ("label", "band"),
    [
        ("<1%", Band(-INF, 1, False, False)),
        ("< 25%", Band(-INF, 25, False, False)),
        ("Less than 5 %", Band(-INF, 5, False, False)),
        ("≤5", Band(-INF, 5, False, True)),
        ("5 or fewer", Band(-INF, 5, False, True)),
        ("1 - 4.9%", Band(1, 4.9)),
        ("5–9,9 %", Band(5, 9.9)),
        ("10 to 20", Band(10, 20)),
        ("10% à 20%", Band(10, 20)),
        ("between 10 and 20 patients", Band(10, 20)),
        ("10 to <20", Band(10, 20, True, False)),
        (">10-20", Band(10, 20, False, True)),
        ("-10 to -5", Band(-10, -5)),
        ("1 000-5 000", Band(1000, 5000)),
        ("1 in 1,000 to 1 in 100", Band(0.1, 1)),
        ("≥ 15%", Band(15, INF, True, False)),
        (">=15", Band(15, INF, True, False)),
        ("15% or more", Band(15, INF, True, False)),
        ("15+", Band(15, INF, True, False)),
        (">15%", Band(15, INF, False, False)),
        ("0%", Band(0, 0)),
    ],
)
def test_bounds_are_read_from_the_label(label, band):
    assert read_band(label) == band


@pytest.mark.parametrize(
    "label", ["", "likely", "20-10", "5-5", "1,000-2,000", "2 million", "5 or worse", "5 and up to"]
)
def test_other_labels_are_refused(label):
    with pytest.raises(ValueError, match="“"):
        read_band(label)


@pytest.mark.parametrize("labels", [("1-5", "4-9"), ("<5", "<10"), ("5", "5-9"), ("1-9", "3-4"), ("1-5", "1 to 5")])
def test_overlaps_are_refused_but_a_shared_edge_is_not(labels):
    refuse_overlaps([(read_band(label), label) for label in ("10 to 20", "20 to 30", "<0", "0", ">0-10")])
    with pytest.raises(ValueError, match="overlap"):
        refuse_overlaps([(read_band(label), label) for label in labels])


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from([*"0159.,%<>≥-– /", " to ", " in ", " or more"]), max_size=90).map("".join))
def test_any_label_gives_a_band_or_a_sentence(label):
    try:
        outcome = read_band(label)
    except ValueError as error:
        outcome = str(error)
    assert outcome.endswith(".") if isinstance(outcome, str) else outcome.low <= outcome.high


def test_tolerances():
    assert accepted_range(13, 3, "absolute") == (10, 16)
    assert accepted_range(-20, 10, "relative") == (-22, -18)
    assert accepted_range(20, math.log(2), "log_odds") == pytest.approx((100 / 9, 100 / 3))  # odds 1:8 and 1:2
    assert accepted_range(100, 1, "log_odds") == (100, 100)
