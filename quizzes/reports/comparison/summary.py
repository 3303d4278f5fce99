"""The numbers of a comparison. They are never split by group."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from analytics.cohort.change import Paired, Unpaired, match, mcnemar_exact
from analytics.cohort.grouping import BLANK, Coded, Codes
from analytics.cohort.pairs import Moves, count_moves
from analytics.grading import Move
from analytics.probability.proportions import holm
from quizzes.models import Question
from quizzes.privacy.cohort import Cohort, shown_pairs
from quizzes.privacy.facts import RoundFacts
from quizzes.reports.columns import side_of
from quizzes.rounds.matching import Matching
from quizzes.storage.outline import Outline
from quizzes.storage.pairing import Pairing


@dataclass(frozen=True)
class QuestionChange:
    """`moves` and `paired` are of matched people who answered twice, less any `set_aside`; `rest` is all others."""

    question: Question
    set_aside: int
    moves: Moves | None
    paired: Paired | None = None
    rest: Unpaired | None = None

    @property
    def comparisons(self) -> list[Paired | Unpaired]:
        return [compared for compared in (self.paired, self.rest) if compared]

    @property
    def main(self) -> Paired | Unpaired | None:
        """The comparison that conclusions are drawn from."""
        return self.paired or self.rest

    @property
    def sign_p(self) -> float | None:
        """For answers with an order but no key. Options that an author could mark right have no order."""
        if not self.moves or self.question.behaviour.graded or self.question.behaviour.author_marks_key:
            return None
        return mcnemar_exact(self.moves.count(Move.DOWN), self.moves.count(Move.UP))


@dataclass(frozen=True)
class Summary:
    quiz: Outline
    earlier: RoundFacts
    later: RoundFacts
    responded: tuple[int, int]
    matched: int
    minimum: int
    questions: tuple[QuestionChange, ...]

    @property
    def simulated(self) -> bool:
        return self.earlier.simulated or self.later.simulated

    @property
    def version(self) -> str:
        """Names the responses and the quiz that this was made from."""
        return f"{self.earlier.version(self.responded[0])}-{self.later.version(self.responded[1])}"

    @cached_property
    def adjusted(self) -> dict[Question, float]:
        """The P value of each question's main comparison, adjusted for there being several."""
        tested = {change.question: change.main.p for change in self.questions if change.main}
        return dict(zip(tested, holm(list(tested.values())), strict=True))

    def as_json(self) -> dict[str, Any]:
        return {
            "quiz": self.quiz.slug,
            "before": {"round": self.earlier.slug, "responded": self.responded[0]},
            "after": {"round": self.later.slug, "responded": self.responded[1]},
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


def summarise(before: Cohort, after: Cohort) -> Summary:
    """Both cohorts answered the same quiz, and were loaded with their keys."""
    minimum = 0 if after.round.named else max(before.round.minimum_group, after.round.minimum_group)
    rows = match(before.frame["match_key"].tolist(), _earlier_keys(before, after))
    questions = [question for question in after.quiz.questions if Pairing(question, question).comparable]
    changes = tuple(_change(question, (before, after), rows) for question in questions)
    responded = len(before.frame), len(after.frame)
    return Summary(after.quiz, before.round, after.round, responded, len(rows[0]), minimum, changes)


def _earlier_keys(before: Cohort, after: Cohort) -> list[str]:
    """For each later response, the key of the earlier one that it continues."""
    if not after.round.named:
        return after.frame["follows_key"].tolist()
    matching = Matching(after.round.id, before.round.id)
    return list(map(matching.earlier_key, after.frame["match_key"], after.frame["follows_key"]))


def _change(question: Question, cohorts: tuple[Cohort, Cohort], matched: tuple[Codes, Codes]) -> QuestionChange:
    pairs, aside = shown_pairs(question, cohorts, matched)
    change = QuestionChange(question, aside, _moves(question, cohorts, pairs) if len(pairs[0]) else None)
    if not question.behaviour.graded:
        return change
    marks = [cohort.marks(question) for cohort in cohorts]
    others = [np.delete(mark, rows) for mark, rows in zip(marks, pairs, strict=True)]
    before, after = ((int(np.sum(mark == 1)), int(np.sum(mark != BLANK))) for mark in others)
    return replace(
        change,
        paired=Paired.of(marks[0][pairs[0]], marks[1][pairs[1]]) if change.moves else None,
        rest=Unpaired(before, after) if before[1] and after[1] else None,
    )


def _moves(question: Question, cohorts: tuple[Cohort, Cohort], pairs: list[Codes]) -> Moves:
    sides = []
    for cohort, rows, label in zip(cohorts, pairs, (_("Before"), _("After")), strict=True):
        side = side_of(cohort, Pairing(question, question), question, label)
        sides.append(replace(side, spans=Coded(side.spans.values, side.spans.codes[rows])))
    return count_moves(sides[0], sides[1], Coded([""], np.zeros(len(pairs[0]), int)))
