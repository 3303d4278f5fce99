from dataclasses import dataclass, field

from quizzes.models import Question, Quiz


@dataclass
class Draft:
    """A quiz that is not saved yet. Its questions have been through `prepare_question`; their images are unsaved."""

    quiz: Quiz
    questions: list[Question]
    pairs: list[tuple[str, str]] = field(default_factory=list)
    # One sentence for each thing in the file that Quizsite cannot hold.
    left_out: list[str] = field(default_factory=list)
