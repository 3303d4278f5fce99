"""Simulated respondents, for the demo, the tests and the benchmarks."""

from collections.abc import Mapping
from random import Random

from django.db import transaction

from quizzes.models import Group, Round
from quizzes.models.question import CONFIDENCE_LEVELS
from quizzes.respond.sitting import Sitting, sitting_for
from quizzes.respond.submission import Submission, store
from quizzes.storage.paper import paper_of


@transaction.atomic
def simulate(*, round: Round, people: Mapping[str | None, int], seed: int = 0) -> None:
    """Add so many responses to each group, or to no group under None, and label the round as simulated."""
    random, paper = Random(seed), paper_of(round)
    groups: dict[str | None, Group | None] = {None: None, **{group.label: group for group in paper.groups}}
    submissions = (
        _invent(sitting_for(paper), groups[label], random) for label, count in people.items() for _ in range(count)
    )
    store(paper=paper, submissions=submissions)
    round.simulated = True
    round.save(update_fields=["simulated"])


def _invent(sitting: Sitting, group: Group | None, random: Random) -> Submission:
    answers = {}
    for question in sitting.questions:
        answers[question.field_name] = question.behaviour.sample(random)
        if question.ask_confidence:
            answers[question.confidence_name] = random.choice(CONFIDENCE_LEVELS)
    return Submission(sitting, answers, group)
