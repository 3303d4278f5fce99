"""Two questions compared person by person."""

from dataclasses import dataclass
from functools import cached_property

from analytics.bands import Band
from analytics.grading import Move, Verdict, move
from quizzes.models import Question
from quizzes.types.base import Answer


@dataclass(frozen=True)
class Pairing:
    """Answers on one scale are compared by value. Otherwise grades are: up is from wrong to right."""

    first: Question
    second: Question

    @cached_property
    def by_value(self) -> bool:
        return self.first.kind.scale is not None and self.first.kind.scale == self.second.kind.scale

    @cached_property
    def comparable(self) -> bool:
        return self.by_value or (self.first.kind.graded and self.second.kind.graded)

    @cached_property
    def expected(self) -> Move | None:
        """The move made by someone who gets both right."""
        first, second = self.first.kind.key_span, self.second.kind.key_span
        return move(first, second) if self.by_value and first and second else None

    def span(self, question: Question, answer: Answer) -> Band:
        if self.by_value:
            return question.kind.span(answer)
        right = int(question.kind.grade(answer) is Verdict.CORRECT)
        return Band(right, right)

    def move(self, first: Answer, second: Answer) -> Move:
        return move(self.span(self.first, first), self.span(self.second, second))

    def at_end_of_scale(self, first: Answer) -> bool:
        """Whether the first answer left no option in the expected direction."""
        options = self.second.kind.options
        if not options or self.expected not in (Move.DOWN, Move.UP):
            return False
        return all(self.move(first, option.id) is not self.expected for option in options)
