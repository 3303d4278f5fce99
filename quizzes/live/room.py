"""The room's answers, for a screen that the room itself can see: together or by arm, and never too few of them.

Importing this imports NumPy and pandas.
"""

from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _

from analytics.cohort.grouping import Coded
from analytics.cohort.pairs import count_moves
from analytics.figures.chart import Chart
from analytics.grading import Verdict
from analytics.writeup.moves import move_names, paired_chart
from analytics.writeup.phrases import count_share, question_title
from analytics.writeup.simulated import stamped
from quizzes.live.screens import Screen, Shows
from quizzes.models import Question, Round
from quizzes.privacy.cohort import Cohort
from quizzes.privacy.promises import Withheld
from quizzes.privacy.results import results_of
from quizzes.reports import question_chart
from quizzes.reports.columns import side_of
from quizzes.storage.pairing import Pairing


@dataclass(frozen=True)
class Room:
    """Free text has no `chart`. `right` is None until the truth is shown. A pair has `moves`, each with its count."""

    answered: int
    chart: Chart | None
    right: int | None = None
    moves: tuple[tuple[str, str], ...] = ()


def room_on(screen: Screen, round: Round) -> Room | None:
    """Give what a screen shows of the room's answers, or None if too few answered for it to be shown."""
    try:
        cohort = results_of(round).cohort
    except Withheld:
        return None
    if screen.pair:
        room = _pair(cohort, screen.pair)
    else:
        assert screen.question
        room = _question(cohort, screen.question, show_truth=screen.shows is Shows.TRUTH)
    return room if cohort.round.may_show_respondents(room.answered) else None


def _question(cohort: Cohort, question: Question, *, show_truth: bool) -> Room:
    answered = int(cohort.answered(question).sum())
    right = (
        int((cohort.per_answer(question, question.behaviour.grade) == Verdict.CORRECT).sum()) if show_truth else None
    )
    if by_arm := bool(question.variants) or len(set(cohort.quiz.cases)) > 1:
        cohort = cohort.by_arm(question, cohort.round.minimum_group)
    return Room(answered, question_chart(cohort, question, show_truth=show_truth, by_group=by_arm), right)


def _pair(cohort: Cohort, pair: Pairing) -> Room:
    first, second = (
        side_of(cohort, pair, question, question_title(cohort.quiz.number(question)))
        for question in (pair.first, pair.second)
    )
    moves = count_moves(first, second, Coded([_("The room")], np.zeros(len(cohort.frame), int)), pair.expected)
    chart = paired_chart(moves, "")
    counts = tuple((name, count_share(moves.count(way), moves.total)) for way, name in move_names().items())
    return Room(moves.total, stamped(chart) if cohort.round.simulated else chart, moves=counts)
