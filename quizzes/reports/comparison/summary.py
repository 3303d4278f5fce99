"""The numbers of a comparison. They are never split by group, and the minimum group size is applied here."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from analytics.cohort.change import Paired, Unpaired, match, mcnemar_exact, pairs_to_set_aside
from analytics.cohort.grouping import BLANK, Coded, Codes
from analytics.cohort.pairs import Moves, count_moves
from analytics.grading import Move
from analytics.probability.proportions import holm
from quizzes.models import Question
from quizzes.privacy.cohort import Cohort
from quizzes.reports.columns import groups_of, side_of
from quizzes.rounds.matching import Matching
from quizzes.storage.pairing import Pairing
from quizzes.storage.paper import Paper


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
    earlier: Paper
    later: Paper
    responded: tuple[int, int]
    matched: int
    minimum: int
    questions: tuple[QuestionChange, ...]

    @property
    def simulated(self) -> bool:
        return self.earlier.round.simulated or self.later.round.simulated

    @property
    def version(self) -> str:
        """Names the responses and the quiz that this was made from."""
        rounds = zip((self.earlier.round, self.later.round), self.responded, strict=True)
        return "-".join(f"{round.revision[:8]}-{responses}" for round, responses in rounds)

    @cached_property
    def adjusted(self) -> dict[Question, float]:
        """The P value of each question's main comparison, adjusted for there being several."""
        tested = {change.question: change.main.p for change in self.questions if change.main}
        return dict(zip(tested, holm(list(tested.values())), strict=True))

    def as_json(self) -> dict[str, Any]:
        return {
            "quiz": self.later.quiz.slug,
            "before": {"round": self.earlier.round.slug, "responded": self.responded[0]},
            "after": {"round": self.later.round.slug, "responded": self.responded[1]},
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
    rounds = before.paper.round, after.paper.round
    minimum = max((round.minimum_group for round in rounds if not round.named), default=0)
    rows = match(before.frame["match_key"].tolist(), _earlier_keys(after))
    questions = [question for question in after.paper.questions if Pairing(question, question).comparable]
    changes = tuple(_change(question, (before, after), rows, minimum) for question in questions)
    return Summary(before.paper, after.paper, (len(before.frame), len(after.frame)), len(rows[0]), minimum, changes)


def _earlier_keys(after: Cohort) -> list[str]:
    """For each later response, the key of the earlier one that it continues."""
    if not after.paper.round.named:
        return after.frame["follows_key"].tolist()
    return list(map(Matching(after.paper.round).earlier_key, after.frame["match_key"], after.frame["follows_key"]))


def _change(
    question: Question, cohorts: tuple[Cohort, Cohort], matched: tuple[Codes, Codes], minimum: int
) -> QuestionChange:
    present = [cohort.answered(question) for cohort in cohorts]
    twice = present[0][matched[0]] & present[1][matched[1]]
    groups = [groups_of(cohort).codes for cohort in cohorts]
    aside = pairs_to_set_aside([(groups[at][present[at]], groups[at][matched[at][twice]]) for at in (0, 1)], minimum)
    pairs = [rows[twice][aside:] for rows in matched]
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
