"""The published MVIV cohort, from its own file to the report, through the real commands."""

import csv
import json
from collections import Counter

import pytest

from tests.processes.site import Site


def assert_contains(found, expected):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_contains(found[key], value)
    elif isinstance(expected, list):
        for one, value in zip(found, expected, strict=True):
            assert_contains(one, value)
    else:
        assert found == (pytest.approx(expected, abs=1e-8) if isinstance(expected, float) else expected)


def test_the_report_and_the_csv_give_the_reference_results(reference, tmp_path):
    expected, site = json.loads((reference / "mviv" / "expected.json").read_text()), Site(tmp_path)
    site.run("import_quiz", "mviv")
    site.run("open_round", "mviv", "muhc", "--invited", "staff=36", "fellow=22")
    site.run("import_responses", "muhc", (reference / "mviv" / "responses.csv").resolve())

    assert_contains(json.loads(site.run("report", "muhc", "--format", "json")), expected)

    rows = list(csv.DictReader(site.run("export_responses", "muhc").splitlines()))
    for key, question in expected["questions"].items():
        grades = Counter({grade: question[grade] for grade in ("under", "correct", "over")})
        assert Counter(row[f"{key}_grade"] for row in rows) == grades
        for group, counts in question["counts"].items():
            chosen = [row[f"{key}_option"] for row in rows if row["group"] == group]
            assert [chosen.count(str(option)) for option in range(1, 6)] == counts
