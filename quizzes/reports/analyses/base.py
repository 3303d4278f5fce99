"""What every further analysis gives, and the columns that several start from."""

from dataclasses import dataclass
from itertools import chain
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from analytics.writeup.document import Section
from quizzes.models import Question
from quizzes.privacy.cohort import Cohort
from quizzes.storage.outline import Outline
from quizzes.types.numeric import NumericQuestion


@dataclass(frozen=True)
class Analysis:
    """`data` goes in the JSON report under `name`. `methods` and `results` are sentences for those paragraphs."""

    name: str
    section: Section
    data: dict[str, Any]
    methods: tuple[str, ...] = ()
    results: tuple[str, ...] = ()


def interval_behaviours(quiz: Outline) -> list[NumericQuestion]:
    return [cast(NumericQuestion, question.behaviour) for question in quiz.questions if question.behaviour.percentiles]


def intervals_of(cohort: Cohort, question: Question) -> NDArray[np.float64]:
    """For each person: their low, best and high, or three NaNs."""
    column = cohort.frame[question.field_name].cat
    values = np.fromiter(chain.from_iterable([*column.categories.tolist(), (np.nan,) * 3]), float)
    return values.reshape(-1, 3)[column.codes.to_numpy()]


def seed_behaviours(cohort: Cohort) -> list[NumericQuestion]:
    """The interval questions that have both a known truth and an answer."""
    return [
        behaviour
        for behaviour in interval_behaviours(cohort.quiz)
        if behaviour.graded and cohort.answered(behaviour.question).any()
    ]
