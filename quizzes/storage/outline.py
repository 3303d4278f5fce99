"""What a quiz asks, with no tie to any round."""

from dataclasses import dataclass

from quizzes.models import Question
from quizzes.storage.pairing import Pairing


@dataclass(frozen=True, eq=False)
class Outline:
    slug: str
    title: str
    questions: tuple[Question, ...]
    pairs: tuple[Pairing, ...]
    source: str
    language: str
    arms: tuple[str, ...] = ()
    cases: tuple[str, ...] = ()  # each arm's introduction

    def number(self, question: Question) -> int:
        return self.questions.index(question) + 1
