"""A cohort's columns in the form that `analytics.cohort` counts."""

import numpy as np
from django.utils.translation import gettext as _

from analytics.cohort.grouping import BLANK, Coded
from analytics.cohort.pairs import Side
from analytics.probability.bands import Band
from quizzes.models import Question
from quizzes.privacy.cohort import Cohort
from quizzes.storage.pairing import Pairing
from quizzes.types.base import Answer


def groups_of(cohort: Cohort) -> Coded[str]:
    return Coded([group.label for group in cohort.groups], cohort.frame["group"].cat.codes.to_numpy())


def answers_to(cohort: Cohort, question: Question) -> Coded[Answer]:
    column = cohort.frame[question.field_name].cat
    return Coded(column.categories.tolist(), column.codes.to_numpy())


def side_of(cohort: Cohort, pairing: Pairing, question: Question, label: str) -> Side:
    """One half of a paired-response plot: `question` is the pairing's first or second, and `cohort` answered it."""
    behaviour = question.behaviour
    if not pairing.by_value:
        grades = {Band(0, 0): _("Not right"), Band(1, 1): _("Right")}
        return Side(label, Coded(list(grades), cohort.marks(question)), grades)
    places: dict[Band, int] = {}
    codes = cohort.per_answer(
        question, lambda answer: places.setdefault(behaviour.span(answer), len(places)), blank=BLANK, dtype=np.int64
    )
    levels = {behaviour.span(option.id): option.label for option in behaviour.options}
    return Side(label, Coded(list(places), codes), levels, behaviour.key_span, behaviour.unit)
