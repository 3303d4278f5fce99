import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from analytics.cohort.elicitation import LEVELS
from analytics.figures.belief import belief_chart, fitted_belief
from analytics.figures.belief_curves import density_curve
from analytics.figures.render import render


@pytest.mark.parametrize(
    ("unit", "expected"),
    [("%", stats.beta(2, 30, scale=100)), ("mmHg", stats.norm(-5, 3)), ("", stats.lognorm(0.8, scale=40))],
)
def test_the_curve_is_a_named_family_where_one_fits(unit, expected):
    belief = fitted_belief(tuple(expected.ppf(LEVELS)), unit)

    curve = density_curve("", belief, unit, tuple(expected.ppf([0.01, 0.99])))

    assert curve.y == pytest.approx(expected.pdf(np.array(curve.x) * (100 if unit == "%" else 1)), rel=0.01)


@pytest.mark.parametrize(("stated", "unit"), [((10, 40, 45), "%"), ((0, 2, 50), "patients"), ((-90, -2, -1), "")])
def test_a_lopsided_answer_keeps_its_long_tail(stated, unit):
    assert fitted_belief(stated, unit).quantile(np.array(LEVELS)) == pytest.approx(stated, abs=1e-6)


@pytest.mark.parametrize(
    "arguments",
    [
        (5, 5, 20, "%", 13),
        (0, 0, 100, "%", 0),
        (0, 100, 100, "%", None),
        (0, 0, 1e-300, "%", 100),
        (99.99999999999, 100, 100, "%", None),
        (-30, -10, -10, "$x$ <b>", 1e14),
        (1e14, 1e14, 1e14 + 0.02, "", None),
    ],
)
@pytest.mark.filterwarnings("error")
def test_awkward_answers_are_drawn_at_the_same_size(arguments):
    chart = belief_chart(*arguments)

    assert (chart.size(narrow=False), chart.size(narrow=True)) == ((7, 2.8), (3.5, 2.8))
    assert b"nan" not in render(chart, narrow=True)


def test_the_words_say_where_the_truth_fell_only_if_it_is_given():
    assert belief_chart(1, 3, 8, "%", None).table.rows == (("Low", "1%"), ("Best guess", "3%"), ("High", "8%"))
    assert belief_chart(1, 3, 8, "days", 8).alt.endswith("The truth, 8 days, is inside that range.")
    assert belief_chart(1, 3, 8, "%", 12.98858).alt.endswith("The truth, 12.99%, is outside that range.")


def test_describing_the_chart_imports_nothing_heavy():
    script = (
        "import sys; from analytics.figures.belief import belief_chart; belief_chart(1, 2, 3, '%', 2).size(True);"
        "print(sorted({'numpy', 'scipy', 'matplotlib'} & set(sys.modules)))"
    )

    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
