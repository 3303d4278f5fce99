"""Each person's answers and score in a named round, a page at a time."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models.functions import Lower

from analytics.formatting import with_percent_sign
from analytics.grading import Verdict
from quizzes.models import Question, Response, Round
from quizzes.respond.feedback import VERDICT_LABELS
from quizzes.storage.paper import paper_of

PEOPLE_PER_PAGE = 50


@dataclass(frozen=True)
class Given:
    text: str
    verdict: Verdict | None
    sure: str

    @property
    def verdict_label(self) -> str:
        return str(VERDICT_LABELS[self.verdict]) if self.verdict else ""


@dataclass(frozen=True)
class Person:
    """`answers` has None for a skipped question, which counts neither for nor against the score."""

    response: Response
    answers: tuple[Given | None, ...]

    @property
    def right(self) -> int:
        return sum(given.verdict is Verdict.CORRECT for given in self.answers if given)

    @property
    def graded(self) -> int:
        return sum(given.verdict is not None for given in self.answers if given)


def page_of_people(round: Round, number: str | None) -> dict[str, Any]:
    """For `report/people.html`. A number that names no page gives the first or the last."""
    paper = paper_of(round)
    responses = round.responses.select_related("group", "invitation").order_by(Lower("name"), "pk")
    page = Paginator(responses, PEOPLE_PER_PAGE).get_page(number)
    return {
        "page": page,
        "questions": paper.questions,
        "scored": any(question.behaviour.graded for question in paper.questions),
        "grouped": bool(paper.groups),
        "persons": [Person(each, tuple(_given(question, each) for question in paper.questions)) for each in page],
    }


def _given(question: Question, response: Response) -> Given | None:
    answer, sure = response.answers.get(question.field_name), response.answers.get(question.confidence_name)
    if answer is None:
        return None
    return Given(
        question.behaviour.describe(answer),
        question.behaviour.grade(answer),
        with_percent_sign(str(sure)) if sure else "",
    )
