from dataclasses import replace

import numpy as np
import pytest

from analytics.figures.counts import MOST_BARS, counts_to_draw
from analytics.figures.curves import Axis, Curve, Curves, Mark, tabulate
from analytics.figures.marks import Dot, Line, Text
from analytics.figures.render import render
from analytics.formatting import Unit
from analytics.language import speaking

pytestmark = pytest.mark.filterwarnings("error")


def chart(x, across, label="Line"):
    curve, y = Curve(label, np.array(across), np.linspace(0, 1, len(across))), Axis("Chance", Unit.PERCENT)
    marks = (Mark("", y=0.5),)
    return Curves(caption="", alt="", table=tabulate(x, y, curve), x=x, y=y, curves=(curve,), marks=marks)


def marks_of(curves, mark_type, narrow=False):
    return [mark for mark in curves.sheet(narrow).marks if isinstance(mark, mark_type)]


def ticks(curves, narrow=False):
    return [text.text for text in marks_of(curves, Text, narrow) if text.align == "center" and not text.turned][:-1]


@pytest.mark.parametrize(
    ("axis", "across", "expected"),
    [
        (Axis("", Unit.PERCENT), [0, 1], ["0%", "20%", "40%", "60%", "80%", "100%"]),
        (Axis("", whole=True), [0, 2], ["0", "1", "2"]),
        (Axis("", log=True), [0.1, 10], ["0.1", "0.2", "0.5", "1", "2", "5", "10"]),
    ],
)
def test_ticks_are_round_numbers_as_people_write_them(axis, across, expected):
    assert ticks(chart(axis, across)) == expected


def test_long_ticks_are_thinned_on_a_phone():
    assert ticks(chart(Axis(""), [0, 4e6]), narrow=True) == ["0", "2,000,000", "4,000,000"]
    assert len(ticks(chart(Axis(""), [1, 19e6]), narrow=True)) <= 2


def test_ticks_follow_the_language():
    with speaking("fr"):
        assert "0,2" in ticks(chart(Axis(""), [0, 1]))


def test_only_labelled_shapes_are_in_the_legend_and_their_text_stays_text():
    curves = chart(Axis(""), [0, 1], "_$a^$")
    assert [text.text for text in marks_of(curves, Text) if text.align == "left"] == ["_$a^$"]
    assert render(curves, "png").startswith(b"\x89PNG")


def test_a_value_is_drawn_at_its_tick_and_not_at_all_beyond_the_limits():
    marks = (Mark("", 1, 0.4), Mark("", 50, 0.4))
    curves = replace(chart(Axis("", limits=(0.1, 10), log=True), [0.01, 100]), marks=marks)

    (dot,) = marks_of(curves, Dot)
    labels = {text.text: text for text in marks_of(curves, Text)}
    assert (dot.x, dot.y) == pytest.approx((labels["1"].x, labels["40%"].y))
    (frame,) = (line.frame for line in marks_of(curves, Line) if line.frame)
    assert (frame.x, frame.x + frame.width) == pytest.approx((labels["0.1"].x, labels["10"].x))


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("across", [[0, 0], [5, 5], [0, 1e-300], [1, 1e300], [-1, np.nan, 2, np.inf]])
def test_awkward_values_are_drawn(across, log):
    curve = Curve("", across, across)
    axis = Axis("", log=log)

    assert b"nan" not in render(replace(chart(axis, [1, 2]), y=axis, curves=(curve,)))


def test_a_bare_axis_across_shows_every_point():
    points = Curve("", [-2, 0, 3], [0, 0.5, 1], style="points")

    assert len(marks_of(replace(chart(Axis("", bare=True), [0, 1]), curves=(points,)), Dot)) == 3


def test_stamps_share_a_line_under_the_chart():
    plain = chart(Axis(""), [0, 1])
    stamped = plain.with_stamp("Simulated").with_stamp("Newer")

    stamp = marks_of(stamped, Text)[-1]
    assert stamp.text == "Newer · Simulated"
    assert plain.height(False) < stamp.y < stamped.height(False)


def test_charts_made_from_equal_arrays_are_drawn_once():
    assert render(chart(Axis(""), [0, 1])) is render(chart(Axis(""), [0, 1]))


def test_the_table_reads_off_the_curve():
    assert chart(Axis("Dose"), [0, 5, 10]).table.rows == (("0", "0%"), ("5", "50%"), ("10", "100%"))


def test_many_counts_are_thinned_but_keep_the_one_asked_about():
    assert counts_to_draw(0, 4, 2) == (0, 1, 2, 3, 4)
    counts = counts_to_draw(39_000, 41_000, 40_123)
    assert 40_123 in counts
    assert len(counts) <= MOST_BARS
