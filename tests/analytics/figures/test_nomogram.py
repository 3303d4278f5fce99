import pytest

from analytics.figures.chart import Table
from analytics.figures.marks import Dot, Text
from analytics.figures.nomogram import Nomogram, Reading
from analytics.language import speaking
from tests.analytics.figures.support import faults_of_layout

# Odds of 1 to 9, times a likelihood ratio of 100.
CHART = Nomogram(caption="", alt="", table=Table((), ()), before=0.1, readings=(Reading("", 100 / 109, True),))


def test_the_line_crosses_the_middle_scale_at_the_likelihood_ratio():
    marks = CHART.sheet(narrow=False).marks

    before, after = (mark for mark in marks if isinstance(mark, Dot))
    levels = {mark.text: mark.y for mark in marks if isinstance(mark, Text)}
    assert (before.y + after.y) / 2 == pytest.approx(levels["100"])


def test_french_titles_fit_a_phone_in_whole_words():
    with speaking("fr"):
        assert "Rapport de\nvraisemblance" in [mark.text for mark in CHART.sheet(True).marks if isinstance(mark, Text)]
        assert faults_of_layout(CHART, narrow=True) == []
