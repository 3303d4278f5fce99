"""What one person is asked."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from quizzes.models import Question
from quizzes.storage.paper import Paper


class Sitting(NamedTuple):
    """The questions put to one person, in order, and the consent text that they must accept, which may be blank.

    People whose sittings are equal share one cached form.
    """

    paper: Paper
    questions: tuple[Question, ...]
    consent: str

    def number(self, question: Question) -> int:
        """Give the number that this person sees on a question."""
        return self.questions.index(question) + 1


def sitting_for(paper: Paper, *, seed: int = 0, arm: str = "", answers: Mapping[str, Any] | None = None) -> Sitting:
    """Decide what a person is asked. It reads nothing but its arguments, so a stored response's sitting can be rebuilt.

    No quiz varies by seed, arm or earlier answers, so everyone is asked everything.
    """
    return Sitting(paper, paper.questions, paper.round.consent)
