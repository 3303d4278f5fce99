"""Simulated respondents, for the demo, the tests and the benchmarks."""

from collections.abc import Mapping
from random import Random
from typing import Any

from django.db import transaction

from quizzes.models import Question, Response, Round
from quizzes.models.question import CONFIDENCE_LEVELS
from quizzes.storage import tokens


@transaction.atomic
def simulate(*, round: Round, people: Mapping[str | None, int], seed: int = 0) -> None:
    """Add so many responses to each group, or to no group under None, and label the round as simulated."""
    random, questions = Random(seed), list(round.quiz.questions.all())
    groups: dict[str | None, int | None] = {None: None, **dict(round.groups.values_list("label", "pk"))}
    responses = (
        Response(tokens.random_id(), round_id=round.pk, group_id=groups[label], answers=_answers(questions, random))
        for label, count in people.items()
        for _ in range(count)
    )
    Response.objects.bulk_create(responses, batch_size=2_000)
    round.simulated = True
    round.save(update_fields=["simulated"])


def _answers(questions: list[Question], random: Random) -> dict[str, Any]:
    answers = {}
    for question in questions:
        answers[question.field_name] = question.behaviour.sample(random)
        if question.ask_confidence:
            answers[question.confidence_name] = random.choice(CONFIDENCE_LEVELS)
    return answers
