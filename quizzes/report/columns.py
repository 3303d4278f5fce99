"""A cohort's columns in the form that `analytics.cohort` counts."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import numpy as np
from django.utils.translation import gettext as _

from analytics.bands import Band
from analytics.cohort.grouping import BLANK, Coded
from analytics.cohort.pairs import Side
from quizzes.cohort import Cohort
from quizzes.models import Question
from quizzes.pairing import Pairing
from quizzes.types.base import Answer

T = TypeVar("T", bound=Hashable)


def groups_of(cohort: Cohort) -> Coded[str]:
    return Coded([group.label for group in cohort.groups], cohort.frame["group"].cat.codes.to_numpy())


def answers_to(cohort: Cohort, question: Question) -> Coded[Answer]:
    column = cohort.frame[question.field_name].cat
    return Coded(column.categories.tolist(), column.codes.to_numpy())


def coded(cohort: Cohort, question: Question, function: Callable[[Answer], T]) -> Coded[T]:
    """`function` of each person's answer."""
    places: dict[T, int] = {}
    codes = cohort.per_answer(
        question, lambda answer: places.setdefault(function(answer), len(places)), blank=BLANK, dtype=np.int64
    )
    return Coded(list(places), codes)


def side_of(cohort: Cohort, pairing: Pairing, question: Question, label: str) -> Side:
    """One half of a paired-response plot: `question` is the pairing's first or second, and `cohort` answered it."""
    kind, spans = question.kind, coded(cohort, question, lambda answer: pairing.span(question, answer))
    if not pairing.by_value:
        return Side(label, spans, {Band(0, 0): _("Not right"), Band(1, 1): _("Right")})
    levels = {kind.span(option.id): option.label for option in kind.options}
    return Side(label, spans, levels, kind.key_span, kind.unit)
