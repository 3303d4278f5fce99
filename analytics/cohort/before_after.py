"""The frozen numbers of a round set against the one that it follows. They are never split by group."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from analytics.cohort.change import Paired, Unpaired, mcnemar_exact
from analytics.cohort.frame import AskedQuestion, QuestionColumn
from analytics.cohort.grouping import Coded, Codes, one_group, score_of
from analytics.cohort.pairs import Moves, Side, count_moves
from analytics.grading import Move
from analytics.probability.proportions import holm


@dataclass(frozen=True)
class QuestionChange:
    """How the answers to one question changed.

    `moves` and `paired` are of matched people who answered twice, less any `set_aside`; `rest` is of all others.
    `sign_p` tests the moves, where answers have an order but no key.
    """

    question: AskedQuestion
    set_aside: int
    moves: Moves | None
    sign_p: float | None = None
    paired: Paired | None = None
    rest: Unpaired | None = None

    @property
    def comparisons(self) -> list[Paired | Unpaired]:
        return [compared for compared in (self.paired, self.rest) if compared]

    @property
    def main(self) -> Paired | Unpaired | None:
        """The comparison that conclusions are drawn from."""
        return self.paired or self.rest


@dataclass(frozen=True, kw_only=True)
class BeforeAndAfter:
    """Everything that a comparison says. `quiz` and `rounds` are slugs, and the earlier round comes first."""

    quiz: str
    title: str
    rounds: tuple[str, str]
    responded: tuple[int, int]
    named: bool
    simulated: bool
    matched: int
    minimum: int
    questions: tuple[QuestionChange, ...]

    @cached_property
    def adjusted(self) -> dict[AskedQuestion, float]:
        """The P value of each question's main comparison, adjusted for there being several."""
        tested = {change.question: change.main.p for change in self.questions if change.main}
        return dict(zip(tested, holm(list(tested.values())), strict=True))

    def as_json(self) -> dict[str, Any]:
        return {
            "quiz": self.quiz,
            "before": {"round": self.rounds[0], "responded": self.responded[0]},
            "after": {"round": self.rounds[1], "responded": self.responded[1]},
            "simulated": self.simulated,
            "matched": self.matched,
            "questions": {
                change.question.key: {
                    "set_aside": change.set_aside,
                    "moves": change.moves and {way.value: change.moves.count(way) for way in Move},
                    "sign_p": change.sign_p,
                    "paired": change.paired and asdict(change.paired) | _comparison_json(change.paired),
                    "unpaired": change.rest and _comparison_json(change.rest),
                    "adjusted_p": self.adjusted.get(change.question),
                }
                for change in self.questions
            },
        }


def _comparison_json(compared: Paired | Unpaired) -> dict[str, Any]:
    before, after = ({"right": right, "answered": total} for right, total in (compared.before, compared.after))
    return {"before": before, "after": after, "change": asdict(compared.change), "p": compared.p}


def measure_change(
    columns: Sequence[QuestionColumn], sides: Sequence[Side], pairs: Sequence[Codes], *, set_aside: int, ordered: bool
) -> QuestionChange:
    """Compare one question's answers. Each sequence has the earlier round's part and then the later round's.

    `pairs` are the rows of the people who count as matched. `ordered` is whether up and down mean anything.
    """
    earlier, later = columns
    moves = _moves(sides, pairs) if len(pairs[0]) else None
    if earlier.marks is None or later.marks is None:
        sign_p = mcnemar_exact(moves.count(Move.DOWN), moves.count(Move.UP)) if moves and ordered else None
        return QuestionChange(later.question, set_aside, moves, sign_p)
    before, after = score_of(np.delete(earlier.marks, pairs[0])), score_of(np.delete(later.marks, pairs[1]))
    return QuestionChange(
        later.question,
        set_aside,
        moves,
        paired=Paired.of(earlier.marks[pairs[0]], later.marks[pairs[1]]) if moves else None,
        rest=Unpaired(before, after) if before[1] and after[1] else None,
    )


def _moves(sides: Sequence[Side], pairs: Sequence[Codes]) -> Moves:
    before, after = (
        replace(side, spans=Coded(side.spans.values, side.spans.codes[rows]))
        for side, rows in zip(sides, pairs, strict=True)
    )
    return count_moves(before, after, one_group(len(pairs[0])))
