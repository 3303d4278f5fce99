from collections import Counter

import pytest

from analytics.grading import Verdict
from quizzes import library
from quizzes.authoring.quizzes import create_quiz
from quizzes.respond.simulation import TAUGHT, UNTAUGHT, Habits, simulate
from quizzes.rounds.actions import open_round
from tests.support import comparison_of, quiz_of_every_type, report_of


def answers_to(question, round):
    return [answers[question.field_name] for answers in round.responses.values_list("answers", flat=True)]


@pytest.mark.parametrize("name", ["every type", "rare-events", "diagnostic-tests"])
def test_people_who_know_give_valid_right_answers_to_any_question(owner, name):
    quiz = quiz_of_every_type(owner) if name == "every type" else create_quiz(draft=library.read(name), owner=owner)
    round = open_round(quiz=quiz, slug="known")
    simulate(round=round, people={None: 20}, habits=Habits(right=1, wrong_route=0, usual_error=0))
    for question in quiz.questions.all():
        behaviour = question.behaviour
        for answer in answers_to(question, round):
            assert behaviour.grade(answer) is (Verdict.CORRECT if behaviour.graded else None)
            assert behaviour.read_cell(str(behaviour.columns()[0].value(answer))) == answer


def test_most_of_the_untaught_take_the_first_wrong_route(round):
    simulate(round=round, people={None: 200}, habits=UNTAUGHT)
    question = round.quiz.questions.first()
    routes = Counter(map(question.behaviour.wrong_route, answers_to(question, round)))
    assert routes[question.truth.wrong_routes[0]] > 100


def test_a_small_cohort_shows_a_mistake_and_then_an_improvement(round):
    later = open_round(quiz=round.quiz, slug="later", follows=round)
    simulate(round=round, people={"staff": 15, "fellow": 4}, habits=UNTAUGHT)
    simulate(round=later, people={"staff": 15, "fellow": 4}, habits=TAUGHT, seed=1)
    assert "mistake" in {claim["kind"] for claim in report_of(round).as_json()["claims"]}
    change = comparison_of(later)
    assert change.summary.matched == 16
    assert all(question["adjusted_p"] < 0.05 for question in change.as_json()["questions"].values())
