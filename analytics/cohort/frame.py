"""A cohort's answers as plain columns, from which the further analyses and the before-and-after comparison start."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analytics.cohort.grouping import BLANK, Coded, Codes


@dataclass(frozen=True, kw_only=True)
class AskedQuestion:
    """What a result needs to know of its question.

    `is_interval` if an answer is a low, a best guess and a high. The `truth` is then on the scale that people see.
    """

    key: str
    number: int
    wording: str
    is_interval: bool = False
    unit: str = ""
    truth: float | None = None
    truth_text: str = ""


@dataclass(frozen=True, eq=False)
class QuestionColumn:
    """Each person's answer to one question.

    `marks` are 1 for right, 0 for wrong or `BLANK`, if it is graded. `confidence` is in percent, if it was asked for.
    """

    question: AskedQuestion
    given: Coded[Any]
    marks: Codes | None = None
    confidence: Coded[int] | None = None

    @property
    def answered(self) -> NDArray[np.bool_]:
        return self.given.codes != BLANK

    def intervals(self) -> NDArray[np.float64]:
        """For each person: their low, best and high, or three NaNs."""
        values = np.fromiter(chain.from_iterable([*self.given.values, (np.nan,) * 3]), float)
        return values.reshape(-1, 3)[self.given.codes]


@dataclass(frozen=True)
class Observed:
    """Events that an organiser has observed. `risk` is the key of an interval question that is answered in percent."""

    risk: str
    events: int
    patients: int


@dataclass(frozen=True, eq=False)
class Frame:
    """A column for each question, in which the same `people` come in the same order."""

    people: int
    columns: tuple[QuestionColumn, ...]
    observed: Observed | None = None

    @property
    def marks(self) -> dict[AskedQuestion, Codes]:
        """Everyone's marks on each graded question."""
        return {column.question: column.marks for column in self.columns if column.marks is not None}

    @property
    def intervals(self) -> list[QuestionColumn]:
        """The interval questions that someone answered."""
        return [column for column in self.columns if column.question.is_interval and column.answered.any()]

    @property
    def seeds(self) -> list[QuestionColumn]:
        """The interval questions that have both an answer and a known truth."""
        return [column for column in self.intervals if column.marks is not None]
