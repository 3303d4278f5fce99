"""Each person's answers and score in a named round, a page at a time."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator

from analytics.formatting import with_percent_sign
from analytics.grading import Verdict
from quizzes.models import Question
from quizzes.privacy.results import NamedResponse, Results
from quizzes.types.base import VERDICT_LABELS

PEOPLE_PER_PAGE = 50


@dataclass(frozen=True)
class ShownAnswer:
    text: str
    verdict: Verdict | None
    sure: str

    @property
    def verdict_label(self) -> str:
        return str(VERDICT_LABELS[self.verdict]) if self.verdict else ""


@dataclass(frozen=True)
class Person:
    """One row of the table. `answers` has None for a skipped question, which does not count in the score."""

    response: NamedResponse
    answers: tuple[ShownAnswer | None, ...]

    @property
    def right(self) -> int:
        return sum(given.verdict is Verdict.CORRECT for given in self.answers if given)

    @property
    def graded(self) -> int:
        return sum(given.verdict is not None for given in self.answers if given)


def page_of_people(results: Results, number: str | None) -> dict[str, Any]:
    """Give the context of `report/people.html`. A number that names no page gives the first or the last."""
    page, questions = Paginator(range(results.shown), PEOPLE_PER_PAGE).get_page(number), results.quiz.questions
    responses = results.by_name((page.number - 1) * PEOPLE_PER_PAGE, page.number * PEOPLE_PER_PAGE)
    return {
        "page": page,
        "questions": questions,
        "scored": any(question.behaviour.graded for question in questions),
        "grouped": any(response.group for response in responses),
        "persons": [Person(each, tuple(_shown_answer(question, each) for question in questions)) for each in responses],
    }


def _shown_answer(question: Question, response: NamedResponse) -> ShownAnswer | None:
    answer, sure = response.answers.get(question.field_name), response.answers.get(question.confidence_name)
    if answer is None:
        return None
    return ShownAnswer(
        question.behaviour.describe(answer),
        question.behaviour.grade(answer),
        with_percent_sign(str(sure)) if sure else "",
    )
