"""A round with its quiz, questions, groups and pairs, read once for each revision and then shared between requests."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from quizzes.models import Group, Question, Quiz, Round
from quizzes.storage.pairing import Pairing

T = TypeVar("T")

MOST_REMEMBERED = 1_000


@dataclass(frozen=True, eq=False)
class Paper:
    """Treat everything in it as read-only."""

    round: Round
    quiz: Quiz
    questions: tuple[Question, ...]
    groups: tuple[Group, ...]
    pairs: tuple[Pairing, ...]
    _remembered: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def read(cls, round: Round, groups: list[Group]) -> "Paper":
        """Uncached. The round and groups need not be saved, as when an author tries a quiz."""
        questions = {question.pk: question for question in round.quiz.questions.all()}
        pairs = (
            Pairing(questions[first], questions[second])
            for first, second in round.quiz.pairs.values_list("first", "second")
            if first in questions and second in questions
        )
        comparable = tuple(pair for pair in pairs if pair.comparable)
        return cls(round, round.quiz, tuple(questions.values()), tuple(groups), comparable)

    @cached_property
    def offered_groups(self) -> tuple[Group, ...]:
        """Those that a respondent can belong to."""
        return tuple(group for group in self.groups if not group.is_merger)

    def number(self, question: Question) -> int:
        return self.questions.index(question) + 1

    def remember(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, made only once while this revision lasts."""
        if key in self._remembered:
            return self._remembered[key]
        made = make()
        if len(self._remembered) < MOST_REMEMBERED:
            self._remembered[key] = made
        return made


def paper_of(round: Round) -> Paper:
    """The paper as it stands now, however old `round` is."""
    return paper_at(*Round.objects.values_list("pk", "revision").get(pk=round.pk))


@lru_cache(maxsize=64)
def paper_at(round_id: int, revision: str) -> Paper:
    round = Round.objects.select_related("quiz").defer("tally").get(pk=round_id)
    return Paper.read(round, list(round.groups.all()))
