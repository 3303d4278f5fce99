"""Running counts of a round's answers, so that a feedback page costs the same however many have responded.

The tally is only a cache. It names the revision that it was counted for, and is counted again when that is past.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from quizzes.models import Question, Response
from quizzes.paper import Paper, paper_at
from quizzes.stored import lock_round, raw_rows, read_answers, store_tally

RESPONDENTS = "respondents"
REVISION = "revision"


@dataclass(frozen=True)
class Tally:
    counts: Mapping[str, Any]

    @property
    def respondents(self) -> int:
        return self.counts.get(RESPONDENTS, 0)

    def answered(self, question: Question) -> int:
        return self.counts.get(question.field_name, 0)

    def count(self, question: Question, verdict_or_option_id: str | int) -> int:
        return self.counts.get(f"{question.field_name}:{verdict_or_option_id}", 0)


def with_response(stored: dict[str, Any], paper: Paper, answers: Mapping[str, Any]) -> dict[str, Any]:
    """The stored tally with one more response in it. An outdated one stays outdated."""
    if stored.get(REVISION) != paper.round.revision:
        return {}
    return stored | {key: stored.get(key, 0) + 1 for key in _keys(paper, answers)}


def current_tally(paper: Paper, stored: dict[str, Any]) -> Tally:
    return Tally(stored if stored.get(REVISION) == paper.round.revision else _recount(paper.round.pk))


@transaction.atomic
def _recount(round_id: int) -> dict[str, Any]:
    revision, stored = lock_round(round_id)
    if stored.get(REVISION) == revision:
        return stored
    paper, counts = paper_at(round_id, revision), Counter[str]()
    for (text,), times in Counter(raw_rows(Response.objects.filter(round_id=round_id))).items():
        for key in _keys(paper, read_answers(text)):
            counts[key] += times
    recounted = {**counts, REVISION: revision}
    store_tally(round_id, recounted)
    return recounted


def _keys(paper: Paper, answers: Mapping[str, Any]) -> Iterator[str]:
    yield RESPONDENTS
    for question in paper.questions:
        name = question.field_name
        if (answer := answers.get(name)) is not None:
            yield name
            if verdict := question.kind.grade(answer):
                yield f"{name}:{verdict}"
            for option in question.kind.options_in(answer):
                yield f"{name}:{option}"
