import runpy
from pathlib import Path

import pytest

from quizzes.language import in_language
from quizzes.reports import question_chart, report_on
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from tests.french import english_in, french_mviv
from tests.support import cohort_of

ROOT = Path(__file__).parents[3]


@pytest.fixture
def cohort(owner):
    round = open_round(quiz=french_mviv(owner), slug="salle", minimum_group=1)
    simulate(round=round, people={None: 12})
    return cohort_of(round)


def test_a_report_is_in_english_whatever_the_current_language(cohort):
    with in_language("fr"):
        asked_in_french = report_on(cohort)

    assert asked_in_french.document == report_on(cohort).document


def test_the_methods_give_a_french_quizs_assumptions_in_english(cohort):
    assert "every patient has the same risk" in " ".join(report_on(cohort).as_json()["methods"])


def test_a_figure_for_the_room_is_in_the_rooms_language(cohort):
    with in_language("fr"):
        chart = question_chart(cohort, cohort.quiz.questions[0], by_group=False)

    assert english_in(" ".join([chart.caption, chart.alt, *chart.table.header])) == []


def test_every_module_of_the_write_up_that_translates_is_in_the_catalogue():
    sources = runpy.run_path(str(ROOT / "scripts" / "translations"))["SOURCES"]
    listed = {path for patterns in sources.values() for pattern in patterns for path in ROOT.glob(pattern)}

    translating = {path for path in ROOT.glob("analytics/writeup/**/*.py") if "gettext" in path.read_text("utf-8")}

    assert translating
    assert translating <= listed
