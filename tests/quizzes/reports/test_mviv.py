import csv
import json
import re

import pytest

from analytics.writeup.document import Illustration, Listing
from tests.quizzes.reports.support import prose, section, words
from tests.support import report_of


@pytest.fixture
def report(round, reference, store):
    with (reference / "mviv" / "responses.csv").open() as file:
        for row in csv.DictReader(file):
            store(round, {key: row[key] for key in ("q1", "q2", "q3")}, group=row["q4"])
    return report_of(round)


def assert_contains(actual, expected):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_contains(actual[key], value)
    elif isinstance(expected, list):
        for pair in zip(actual, expected, strict=True):
            assert_contains(*pair)
    else:
        assert actual == (pytest.approx(expected, abs=1e-8) if isinstance(expected, float) else expected)


def test_the_json_holds_everything_expected(report, reference):
    expected = json.loads((reference / "mviv" / "expected.json").read_text())

    assert_contains(json.loads(json.dumps(report.as_json(), allow_nan=False)), expected)


def test_the_results_give_the_counts_of_the_data_file(report):
    results = prose(report, "results")

    for sentence in [
        "Of 58 people invited, 19 (33%) responded.",
        "staff, 15 of 36 (42%); fellow, 4 of 22 (18%)",
        "12 (21%) were correct, which could not be distinguished from the 20% expected from guessing.",
        "6 of 19 (32%; 95% CI 15% to 54%) on question 1 (“No deaths at 4% risk”)",
        "Of 45 numeric errors, 37 (82%) fell below the reference value, where guessing would give 67%.",
        "No direction of error or known mistake was clearly commoner than guessing would make it.",
        "11 (58%; 95% CI 36% to 77%) went down, 5 (26%) stayed the same and 3 (16%) went up.",
        "Of those who stayed the same, 3 were already at the bottom of the scale",
        "There was no clear difference between groups",
        "anywhere from 10% to 78% on question 1",
    ]:
        assert sentence in results
    assert words(report, "results") <= 300


def test_the_supplement_gives_the_other_counts(report):
    assert "2 (11%; 95% CI 3% to 31%) answered correctly, 17 (89%) too low and none" in prose(report, "question-q3")
    assert "In all, 12 answers were more than one band from the right one." in prose(report, "question-q3")
    assert section(report, "groups").blocks[-1].table.rows[0][1:3] == ("5 of 15 (33%)", "1 of 4 (25%)")


def test_one_figure_and_one_table_lead_the_report(report):
    blocks = [block for each in report.document.body for block in each.blocks]
    (figure,), (listing,) = ([each for each in blocks if isinstance(each, kind)] for kind in (Illustration, Listing))

    row = (
        "3. MVIV at least as safe as surgery",
        "2 of 19 (11%)",
        "3% to 31%",
        "20%",
        "Unclear",
        "87.9%",
        "2 of 19 (11%)",
    )
    assert listing.table.rows[2] == row
    drawn = figure.chart.rows[2]
    assert [column.people for column in drawn.answers.columns] == ["7", "5", "5", "2", "0"]
    assert [column.is_right for column in drawn.answers.columns] == [False, False, False, True, False]
    assert drawn.right.guessing == pytest.approx(0.2)


@pytest.mark.parametrize("key", ["q1", "q2", "q3"])
def test_the_published_counts_are_those_of_the_articles_data_file(report, key):
    table = [block for block in section(report, f"question-{key}").blocks if isinstance(block, Listing)][-1].table

    assert table.header == ("Answer", "This cohort", "Published")
    assert [ours for _band, ours, _theirs in table.rows] == [theirs for _band, _ours, theirs in table.rows]


def test_the_two_risks_are_drawn_together(report):
    chart = report.document.charts["pair-q1-q2-models"]

    assert (chart.bars.label, chart.dots.label) == ("Risk 4% (question 1)", "Risk 5.6% (question 2)")
    assert (chart.bars.probabilities[0], chart.dots.probabilities[0]) == pytest.approx((0.96**50, 0.944**50))


def test_the_methods_name_each_model_and_test(report):
    methods = prose(report, "methods")

    assert (
        "The reference values for questions 1 and 2 were calculated exactly from the binomial distribution." in methods
    )
    assert all(name in methods for name in ("Beta(1, 1) prior", "Wilson", "Newcombe", "Fisher", "Holm"))
    assert all(words in methods for words in ("Malaisrie", "question 3 is notional, with the 2 deaths in 50"))
    assert methods.count("the same risk") == 1
    assert not re.search(r"\btru(e|th)", methods + prose(report, "results"))


def test_the_figures_show_empty_bands_the_truth_and_every_person(report):
    bars, paired = report.document.charts["question-q3"], report.document.charts["pair-q1-q2"]

    assert [(row.label, row.marked) for row in bars.rows][-2:] == [("76-95%", True), (">95%", False)]
    assert bars.panels[2].texts == ("2 (50%)", "2 (50%)", "0", "0", "0")
    assert [sum(link.people for link in panel.links) for panel in paired.panels] == [15, 4]
    assert (paired.truths, paired.each_person) == ((0.75, 0.5), True)
    assert section(report, "findings") is report.document.sections[0]
