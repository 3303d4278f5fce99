"""What every further analysis gives, and the columns that several start from."""

from dataclasses import dataclass
from itertools import chain
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from analytics.document import Section
from quizzes.cohort import Cohort
from quizzes.models import Question
from quizzes.paper import Paper
from quizzes.types.numeric import NumericQuestion


@dataclass(frozen=True)
class Analysis:
    """`data` goes in the JSON report under `name`. `methods` and `results` are sentences for those paragraphs."""

    name: str
    section: Section
    data: dict[str, Any]
    methods: tuple[str, ...] = ()
    results: tuple[str, ...] = ()


def interval_kinds(paper: Paper) -> list[NumericQuestion]:
    return [cast(NumericQuestion, question.kind) for question in paper.questions if question.kind.percentiles]


def intervals_of(cohort: Cohort, question: Question) -> NDArray[np.float64]:
    """For each person: their low, best and high, or three NaNs."""
    column = cohort.frame[question.field_name].cat
    values = np.fromiter(chain.from_iterable([*column.categories.tolist(), (np.nan,) * 3]), float)
    return values.reshape(-1, 3)[column.codes.to_numpy()]


def seed_kinds(cohort: Cohort) -> list[NumericQuestion]:
    """The interval questions that have both a known truth and an answer."""
    return [kind for kind in interval_kinds(cohort.paper) if kind.graded and cohort.answered(kind.question).any()]
