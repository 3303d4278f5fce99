import csv
import json

import pytest

from tests.quizzes.reports.support import prose, section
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
        "Of 19 respondents, 6 (32%; 95% CI 15% to 54%) answered correctly, 10 (53%) too low and 3 (16%) too high.",
        "Of 19 respondents, 2 (11%; 95% CI 3% to 31%) answered correctly, 17 (89%) too low and none too high.",
        "In all, 12 answers were more than one band from the truth.",
        "11 (58%; 95% CI 36% to 77%) went down, 5 (26%) stayed the same and 3 (16%) went up.",
        "Of those who stayed the same, 3 were already at the bottom of the scale",
        "5 of 15 (33%) in the “staff” group and 1 of 4 (25%) in the “fellow” group",
        "There was no clear difference between groups",
        "anywhere from 10% to 78% on question 1",
    ]:
        assert sentence in results


def test_the_methods_name_each_model_and_test(report):
    methods = prose(report, "methods")

    assert "The true values for questions 1 and 2 were calculated exactly from the binomial distribution." in methods
    assert all(name in methods for name in ("Beta(1, 1) prior", "Wilson", "Newcombe", "Fisher", "Holm"))


def test_the_figures_show_empty_bands_the_truth_and_every_person(report):
    bars, paired = report.document.charts["question-q3"], report.document.charts["pair-q1-q2"]

    assert [(row.label, row.marked) for row in bars.rows][-2:] == [("76-95%", True), (">95%", False)]
    assert bars.panels[2].texts == ("2 (50%)", "2 (50%)", "0", "0", "0")
    assert [sum(link.people for link in panel.links) for panel in paired.panels] == [15, 4]
    assert (paired.truths, paired.each_person) == ((0.75, 0.5), True)
    assert section(report, "findings") is report.document.sections[0]
