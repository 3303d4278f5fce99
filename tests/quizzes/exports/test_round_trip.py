"""Our own CSV and Excel files import back to the same report."""

import json

import pytest

from quizzes.imports.actions import import_responses
from quizzes.imports.choices import Choices
from quizzes.imports.plan import make_plan
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from tests.quizzes.exports.support import csv_rows, exported
from tests.support import make_question, make_quiz, report_of, respond

pytestmark = pytest.mark.parametrize("format", ["csv", "xlsx"])


def people(round):
    return sorted(list(row.items())[1:] for row in csv_rows(round))


def numbers(round):
    """Sums taken in another order may differ in their last digit."""
    return json.loads(json.dumps(report_of(round).as_json()), parse_float=lambda text: f"{float(text):.9g}")


def check_round_trip(round, format):
    invited = dict(round.groups.values_list("label", "invited"))
    copy = open_round(quiz=round.quiz, slug="copy", invited=invited, named=round.named, minimum_group=1)
    plan = make_plan(copy, exported(round, format).read(), f"export.{format}", Choices())
    assert plan.problems == []
    import_responses(plan=plan)

    assert people(copy) == people(round)
    assert numbers(copy) == numbers(round) | {"round": "copy"}


@pytest.mark.parametrize("fixture", ["answered", "mixed", "hostile"])
def test_answers(request, fixture, format):
    check_round_trip(request.getfixturevalue(fixture), format)


def test_merged_groups_and_simulated_responses(round, format):
    simulate(round=round, people={"staff": 5, "fellow": 1})
    check_round_trip(round, format)


def test_names(mviv, format):
    round = open_round(quiz=mviv, slug="named", named=True)
    respond(round, "staff", extra={"name": "=Person 1"}, q1=1, q2=2, q3=3)
    check_round_trip(round, format)


def test_awkward_keys_labels_and_numbers(db, format):
    quiz = make_quiz(
        make_question("choice", "a", options=[{"label": label} for label in ("3", "1", "NA")]),
        make_question("estimate", "a_option", settings={"key": 1}),
        make_question("interval", "b", settings={"key": 1}),
    )
    round = open_round(quiz=quiz, slug="awkward", minimum_group=1)
    for label, number in {"3": "0.0000123", "1": "1234567.125", "NA": "-0.125"}.items():
        respond(round, a=label, a_option=number, b="-3; 0.0005; 1000")
    check_round_trip(round, format)
