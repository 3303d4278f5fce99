"""The presenter's screens, in order. They follow from the quiz alone, so their numbers tell nothing of the answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from quizzes.models import Question, Round
from quizzes.storage.pairing import Pairing
from quizzes.storage.paper import Paper


class Shows(StrEnum):
    """Each names its template in `live/screens/`."""

    JOIN = auto()
    IMAGE = auto()
    ROOM = auto()
    TRUTH = auto()
    EXPLANATION = auto()
    WORKING = auto()
    FIGURE = auto()
    PAIR = auto()
    END = auto()


@dataclass(frozen=True)
class Screen:
    """`revealed` is how many questions have had their truth shown by the time that this screen is up."""

    shows: Shows
    revealed: int
    question: Question | None = None
    figure: int | None = None
    pair: Pairing | None = None


def screens_of(paper: Paper) -> tuple[Screen, ...]:
    def make() -> Iterator[Screen]:
        yield Screen(Shows.JOIN, 0)
        for number, question in enumerate(paper.questions, 1):
            yield from _screens_about(question, number)
        for pair in paper.pairs:
            yield Screen(Shows.PAIR, len(paper.questions), pair=pair)
        yield Screen(Shows.END, len(paper.questions))

    return paper.remember("live screens", lambda: tuple(make()))


def current_step(round: Round, paper: Paper) -> int:
    """An edit to the quiz renumbers the screens, and must not bring up a truth that has not been revealed."""
    if not round.has_closed:
        return 0
    reached = screens_of(paper)[: round.live_step + 1]
    return sum(screen.revealed <= round.revealed for screen in reached) - 1


def _screens_about(question: Question, number: int) -> Iterator[Screen]:
    explained = bool(question.explanation or question.published)
    if question.image_ids:
        yield Screen(Shows.IMAGE, number - 1, question)
    yield Screen(Shows.ROOM, number - 1 if question.behaviour.graded or explained else number, question)
    if question.behaviour.graded:
        yield Screen(Shows.TRUTH, number, question)
    if explained:
        yield Screen(Shows.EXPLANATION, number, question)
    if question.truth:
        yield Screen(Shows.WORKING, number, question)
        for index in range(len(question.truth.figures)):
            yield Screen(Shows.FIGURE, number, question, figure=index)
