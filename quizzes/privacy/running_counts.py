"""Running counts of a round's released answers, so that a feedback page costs the same however many have responded.

They are only a cache. They name the revision that they were counted for, and are counted again when that is past.
"""

import threading
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db import OperationalError, transaction

from quizzes.models import Question, Response, Round
from quizzes.models.response import Release
from quizzes.privacy.release import with_final_step
from quizzes.storage.answers import answer_columns, raw_rows
from quizzes.storage.own_response import OwnAnswers
from quizzes.storage.paper import Paper, paper_at
from quizzes.storage.queries import lock_round, store_running_counts

RESPONDENTS = "respondents"
REVISION = "revision"


@dataclass(frozen=True)
class RunningCounts:
    """Counts by question. One that fewer than the minimum answered looks unanswered, even in a named round."""

    _counts: Mapping[str, Any]
    _minimum: int

    @property
    def awaits_people(self) -> bool:
        return self._counts.get(RESPONDENTS, 0) < self._minimum

    def answered(self, question: Question) -> int:
        people = self._counts.get(question.field_name, 0)
        return people if people >= self._minimum else 0

    def count(self, question: Question, verdict_or_option_id: str | int) -> int:
        return self.answered(question) and self._counts.get(f"{question.field_name}:{verdict_or_option_id}", 0)


def with_responses(stored: dict[str, Any], paper: Paper, added: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The stored counts with these people's answers counted too. Outdated ones stay outdated."""
    if stored.get(REVISION) != paper.round.revision:
        return {}
    counts = Counter({RESPONDENTS: len(added)})
    for answers in added:
        counts.update(key for question in paper.questions for key in _keys(question, answers.get(question.field_name)))
    return stored | {key: stored.get(key, 0) + count for key, count in counts.items()}


def shown_counts(paper: Paper, own: OwnAnswers) -> RunningCounts | None:
    """Give the counts that a respondent may see beside their own answers, or None while the round is sealed."""
    if paper.round.is_sealed:
        return None
    with suppress(OperationalError):
        paper = with_final_step(paper)
    if own.running_counts.get(REVISION) == paper.round.revision:
        return RunningCounts(own.running_counts, paper.round.minimum_group)
    with paper.remember("recounting", threading.Lock):
        return RunningCounts(_recount(paper.round.pk), paper.round.minimum_group)


def _recount(round_id: int) -> dict[str, Any]:
    """The long count takes no lock. Under one revision responses are only added, so latecomers are counted after."""
    revision, stored = Round.objects.values_list("revision", "running_counts").get(pk=round_id)
    if stored.get(REVISION) == revision:
        return stored
    paper = paper_at(round_id, revision)
    responses = Response.objects.filter(round_id=round_id).exclude(release=Release.WAITING)
    rows = raw_rows(responses, "pk")
    if not Round.objects.filter(pk=round_id, revision=revision).exists():
        return _recount(round_id)
    counts = _count(paper, [text for text, _ in rows])
    with suppress(OperationalError), transaction.atomic():  # a full disk need not cost anyone their feedback
        if lock_round(round_id)[0] == revision:
            late = set(responses.values_list("pk", flat=True)).difference(pk for _, pk in rows)
            counts += _count(paper, [text for (text,) in raw_rows(responses.filter(pk__in=late))] if late else [])
            store_running_counts(round_id, {**counts, REVISION: revision})
    return dict(counts)


def _count(paper: Paper, texts: list[str]) -> Counter[str]:
    given = {question.field_name: Counter[Any]() for question in paper.questions}
    for name, answers in answer_columns(texts, list(given)):
        given[name].update(answers)
    counts = Counter({RESPONDENTS: len(texts)})
    for question in paper.questions:
        for answer, times in given.pop(question.field_name).items():
            for key in _keys(question, answer):
                counts[key] += times
    return counts


def _keys(question: Question, answer: Any) -> Iterator[str]:
    if answer is not None:
        name = question.field_name
        yield name
        if verdict := question.behaviour.grade(answer):
            yield f"{name}:{verdict}"
        for option in question.behaviour.options_in(answer):
            yield f"{name}:{option}"
