"""A truth has one spelling, wherever it appears."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from analytics.calculators import NAMES, calculator
from analytics.formatting import fixed
from quizzes import library
from quizzes.authoring.questions import prepare_question
from quizzes.authoring.quizzes import create_quiz
from quizzes.language import in_language
from quizzes.models import Question
from quizzes.quizfiles.bank_html import feedback_html
from quizzes.respond.feedback import lesson_html
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round


def spellings(value: float, html: str) -> set[str]:
    """Find the roundings of `value`, to three figures or more, in a page's text and alt text."""
    text = " ".join([strip_tags(html.replace("<", " <")), *re.findall(r'alt="([^"]*)"', html)])
    numbers = set(re.findall(r"\d+(?:[.,\u202f]\d+)*", text))
    places = [places for places in range(12) if abs(value) * 10**places >= 100]
    return numbers & {re.sub(r"[.,]?0*$", "", fixed(abs(value), n)) if n else fixed(abs(value), 0) for n in places}


def everything_about(question: Question) -> str:
    parts = [question.behaviour.key_text, *question.behaviour.cautions(), feedback_html(question)]
    return " ".join([*parts, lesson_html(question, lambda question, index: "")])


@pytest.mark.parametrize("name", library.names())
def test_a_library_question_writes_its_truth_one_way(name):
    draft = library.read(name)
    with in_language(draft.quiz.language):
        found = {
            question.key: spellings(question.behaviour.key_value, everything_about(question))
            for question in draft.questions
            if question.truth
        }
    assert found
    assert {key: each for key, each in found.items() if len(each) > 1} == {}


@pytest.mark.parametrize("name", library.names())
def test_a_report_writes_each_truth_as_its_key_does(owner_client, owner, name):
    quiz = create_quiz(draft=library.read(name), owner=owner)
    round = open_round(quiz=quiz, slug="report", invited={"all": None})
    simulate(round=round, people={"all": 10})
    page = owner_client.get(reverse("report", args=[round.slug])).text

    computed = [question for question in quiz.questions.all() if question.truth]
    # One question's input can equal another's truth, and is written as it was given.
    inputs = " ".join(shown for question in computed for _label, shown in question.truth.inputs)
    for value, key in ((question.behaviour.key_value, question.behaviour.truth_text) for question in computed):
        assert spellings(value, key) <= spellings(value, page) <= spellings(value, f"{key} {inputs}")


@pytest.mark.parametrize("name", NAMES)
def test_a_calculators_page_writes_its_answer_one_way(client, db, name):
    result = calculator(name).compute(calculator(name).example)
    for output, value in result.outputs.items():
        page = client.get(reverse("calculator", args=[name]), {"show": output}).text
        seen = value * result.calculator.outputs[output].unit.scale
        assert result.shown(output) in page
        assert len(spellings(seen, page)) <= 1, output


def no_deaths(**fields) -> Question:
    question = Question(
        key="q1",
        wording="None of {n}?",
        explanation="It is {truth}.",
        calculator="event_count",
        parameters={"n": 50, "risk": 0.04, "events": 0},
        output="exactly",
        **fields,
    )
    prepare_question(question=question, language="en")
    return question


def bands(*labels: str) -> dict:
    return {"type": "band", "options": [{"label": label} for label in labels]}


def within(tolerance: float) -> dict:
    return {"type": "estimate", "settings": {"tolerance_type": "absolute", "tolerance": tolerance}}


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        (bands("<15%", "≥15%"), "13%, in the band <15%"),
        (bands("≤13%", ">13%"), "13%, in the band ≤13%"),
        (bands("<13%", "≥13%"), "12.99%, in the band <13%"),
        (bands("10-13%", "13-15%"), "12.99%, in the band 10-13%"),
        (bands("<12.99%", "≥12.99%"), "12.989%, in the band <12.99%"),
        (within(3), "13% (9.99% to 15.9% counts as right)"),
        (within(0.005), "12.99% (12.9836% to 12.9935% counts as right)"),
        ({"type": "interval"}, "13%"),
    ],
)
def test_digits_are_added_only_to_stay_inside_an_edge_and_then_everywhere(fields, key):
    question = no_deaths(**fields)
    assert question.behaviour.key_text == key
    without_edges = re.sub(r"(in the band|the edge at) \S+?%", "", everything_about(question))
    assert spellings(question.behaviour.key_value, without_edges) == {key.partition("%")[0]}
    assert question.truth.value == pytest.approx(0.96**50, rel=1e-12)
