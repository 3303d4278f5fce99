"""What one person is asked."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from quizzes.models import Question
from quizzes.models.question import ARM
from quizzes.storage.paper import Paper
from quizzes.types.shuffling import shuffled


class Sitting(NamedTuple):
    """The questions put to one person, in order, and the consent text that they must accept, which may be blank.

    People whose sittings are equal share one cached form.
    """

    paper: Paper
    questions: tuple[Question, ...]
    consent: str
    arm: str = ""
    seed: int = 0

    @property
    def introduction(self) -> str:
        return self.paper.quiz.introduction_in(self.arm)

    def number(self, question: Question) -> int:
        """Give the number that this person sees on a question."""
        return self.questions.index(question) + 1


def sitting_for(paper: Paper, *, seed: int = 0, arm: str = "", answers: Mapping[str, Any] | None = None) -> Sitting:
    """Decide what a person is asked. It reads nothing but its arguments, so a stored response's sitting can be rebuilt.

    With a seed of 0, nothing is shuffled.
    """
    if not paper.varies:
        return Sitting(paper, paper.questions, paper.round.consent)
    person, seed = {**(answers or {}), ARM: arm}, seed if paper.shuffles else 0
    questions = (question.as_put(arm, seed) for question in _in_order(paper, seed) if question.is_shown(person))
    return Sitting(paper, tuple(questions), paper.round.consent, arm, seed)


def _in_order(paper: Paper, seed: int) -> list[Question]:
    """Shuffle the questions, if the quiz says to. Those in pairs keep their order among themselves."""
    if not (seed and paper.quiz.shuffle):
        return list(paper.questions)
    paired = {question for pair in paper.pairs for question in (pair.first, pair.second)}
    as_written = (question for question in paper.questions if question in paired)
    order = shuffled(paper.questions, seed, lambda question: question.pk)
    return [next(as_written) if question in paired else question for question in order]
