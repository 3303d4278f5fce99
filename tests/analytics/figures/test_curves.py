import numpy as np
import pytest
from matplotlib.figure import Figure

from analytics.figures.counts import MOST_BARS, spread
from analytics.figures.curves import Axis, Curve, Curves, Mark, tabulate
from analytics.figures.render import render
from analytics.formatting import Unit
from analytics.language import speaking

pytestmark = pytest.mark.filterwarnings("error")


def chart(x, across, label="Line"):
    curve, y = Curve(label, np.array(across), np.linspace(0, 1, len(across))), Axis("Chance", Unit.PERCENT)
    marks = (Mark("", y=0.5),)
    return Curves(caption="", alt="", table=tabulate(x, y, curve), x=x, y=y, curves=(curve,), marks=marks)


def drawn(curves, narrow=False):
    figure = Figure()
    curves.draw(figure, narrow)
    return figure


def ticks(curves, narrow=False):
    return [label.get_text() for label in drawn(curves, narrow).axes[0].get_xticklabels()]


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
    assert [text.get_text() for text in drawn(curves).legends[0].get_texts()] == ["_$a^$"]
    assert render(curves, "png").startswith(b"\x89PNG")


def test_charts_made_from_equal_arrays_are_drawn_once():
    assert render(chart(Axis(""), [0, 1])) is render(chart(Axis(""), [0, 1]))


def test_the_table_reads_off_the_curve():
    assert chart(Axis("Dose"), [0, 5, 10]).table.rows == (("0", "0%"), ("5", "50%"), ("10", "100%"))


def test_many_counts_are_thinned_but_keep_the_one_asked_about():
    assert spread(0, 4, 2) == (0, 1, 2, 3, 4)
    counts = spread(39_000, 41_000, 40_123)
    assert 40_123 in counts
    assert len(counts) <= MOST_BARS
