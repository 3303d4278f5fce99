"""What Quizsite exports, it imports back."""

import json

import pytest

from quizzes.errors import Refused
from quizzes.exports import FORMATS
from quizzes.exports.base import Source
from quizzes.models import Round
from quizzes.privacy.results import results_of
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from quizzes.types import TYPES
from tests.quizzes.imports.support import asking, plan_for, problems, round_of, store, stored
from tests.support import make_question, make_quiz, report_of, respond

pytestmark = pytest.mark.django_db
formats = pytest.mark.parametrize("format", ["csv", "xlsx"])
INVITED = {"staff": 36, "fellow": 22}


def exported(round, format):
    with FORMATS[format].export(Source(results_of(round))) as file:
        return file.read()


def copy_of(round, format, **fields):
    copy = open_round(quiz=round.quiz, slug="copy", **fields)
    store(copy, exported(round, format))
    return Round.objects.get(pk=copy.pk)


def numbers(round):
    """To nine digits, as sums depend a little on the order of the rows."""
    report = json.dumps(report_of(round).as_json() | {"round": ""})
    return json.loads(report, parse_float=lambda number: f"{float(number):.9g}")


@formats
def test_every_type_comes_back_to_the_same_report(format):
    questions = [make_question(name, key=name) for name in TYPES]
    quiz = make_quiz(*questions, make_question("choice", key="asked", ask_confidence=True))
    round = open_round(quiz=quiz, slug="first", invited=INVITED)
    simulate(round=round, people={"staff": 15, "fellow": 4, None: 3})
    copy = copy_of(round, format, invited=INVITED)
    assert (stored(copy), copy.simulated) == (stored(round), True)
    assert numbers(copy) == numbers(round)


@formats
def test_awkward_answers_and_keys_come_back(format):
    round = round_of(
        asking("text", "remark"),
        asking("estimate", "dose", settings={"unit": "mg"}),
        asking("estimate", "risk", settings={"unit": "%"}),
        asking("band", "size", "1-4", "5-9", settings={}),
        asking("choice", "size_low", "2", "1", "None", "N/A", "+", "-"),
        asking("multiple", "ticks", "a; b", "c, d", "2", "=x"),
        minimum_group=1,
    )
    texts = ["=1+1", "'=1+1", "NA", 'two\nlines, "quoted"', "- a list", "@"]
    for text, label in zip(texts, ("2", "1", "None", "N/A", "+", "-"), strict=True):
        dose = -99 if text == "NA" else 1.125
        respond(round, remark=text, dose=dose, risk=0.5, size="1-4", size_low=label, ticks="a; b;2")
    copy = copy_of(round, format)
    assert (stored(copy), copy.simulated, copy.groups.count()) == (stored(round), False, 0)


@formats
def test_names_come_back_only_into_a_named_round(mviv, format):
    round = open_round(quiz=mviv, slug="first", named=True)
    respond(round, "staff", q1=1, q2=2, q3=3, extra={"name": "Person 1"})
    copy = copy_of(round, format, named=True)
    assert [*copy.responses.values_list("name", "match_key")] == [*round.responses.values_list("name", "match_key")]
    anonymous = open_round(quiz=mviv, slug="anonymous")
    store(anonymous, exported(round, format))
    assert anonymous.responses.get().name == ""


def test_merged_groups_stay_merged(round):
    simulate(round=round, people={"staff": 6, "fellow": 1})
    copy = copy_of(round, "csv", invited=INVITED)
    assert set(copy.responses.values_list("group__label", flat=True)) == {"staff + fellow"}
    assert numbers(copy) == numbers(round)


def test_an_export_is_not_added_to_the_round_that_it_came_from(round):
    simulate(round=round, people={"staff": 2, "fellow": 1})
    assert "Every response in this file is in the round already" in problems(round, exported(round, "csv"))


def test_the_long_export_is_refused(round):
    simulate(round=round, people={"staff": 3})
    with pytest.raises(Refused, match="This is a long table"):
        plan_for(round, exported(round, "long"))
