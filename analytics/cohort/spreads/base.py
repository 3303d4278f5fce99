"""What a question type is given to summarise, and the face of the summary that it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from analytics.cohort.grouping import BLANK, Coded, Codes, count_by_group
from analytics.figures import theme
from analytics.figures.chart import Chart
from analytics.grading import Verdict
from analytics.language import gettext as _
from analytics.writeup.document import Block
from analytics.writeup.phrases import with_everyone

T = TypeVar("T")

VERDICTS = tuple(Verdict)
# None is the colour of an answer that has no grade.
COLOURS = {
    Verdict.UNDER: theme.SKY,
    Verdict.CORRECT: theme.TRUTH,
    Verdict.OVER: theme.ORANGE,
    Verdict.WRONG: theme.GREY,
    None: theme.BLUE,
}
# With more groups than this a figure shows everyone together, and leaves the groups to its table.
MOST_PANELS = 12


@dataclass(frozen=True)
class Mistake:
    """A known wrong route, the answer that it leads to on the scale that people see, and how many matched it."""

    name: str
    value: float
    shown: str
    people: int


@dataclass(frozen=True, eq=False)
class Answers:
    """Everyone's answers to one question. `verdicts` index `VERDICTS`, and `mistakes` run from the commonest.

    Without `verdicts`, because there is no truth or it is still hidden, a summary must hold no trace of one.
    """

    groups: Coded[str]
    given: Coded[Any]
    verdicts: Codes | None = None
    mistakes: tuple[Mistake, ...] = ()

    @property
    def marked(self) -> bool:
        return self.verdicts is not None

    @property
    def answered(self) -> tuple[int, ...]:
        """In each group."""
        return tuple(count for (count,) in count_by_group(self.groups, np.minimum(self.given.codes, 0), 1))

    def selections(self) -> Iterator[NDArray[np.bool_]]:
        """Among those who answered: everyone, and then each group."""
        groups = self.groups.codes[self.given.codes != BLANK]
        yield np.ones(len(groups), bool)
        yield from (groups == group for group in range(len(self.groups.values)))

    def given_verdicts(self) -> Codes:
        """Of those who answered, with `len(VERDICTS)` standing for no grade."""
        given = self.given.codes != BLANK
        return np.full(given.sum(), len(VERDICTS)) if self.verdicts is None else self.verdicts[given]


def verdict_at(code: int) -> Verdict | None:
    return VERDICTS[code] if code < len(VERDICTS) else None


@dataclass(frozen=True, kw_only=True)
class Spread(ABC):
    """Numbers that do not grow with the cohort, and the words and figure made from them."""

    # Whether a wrong answer is too low or too high, and whether the answer is a range that may hold the truth.
    ordered: ClassVar[bool] = False
    is_range: ClassVar[bool] = False

    groups: tuple[str, ...]
    answered: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.answered)

    @abstractmethod
    def as_json(self) -> dict[str, Any]: ...

    @abstractmethod
    def sentences(self) -> list[str]:
        """What people answered, the most telling first, and how far that was from the truth. Ask only if some did."""

    def first_sentence(self) -> str:
        return self.sentences()[0] if self.total else _("Nobody has answered.")

    @abstractmethod
    def method(self) -> str:
        """For the Methods paragraph, which says it once for all the questions that give the same words."""

    def chart(self, subject: str) -> Chart | None:
        """`subject` starts the caption, as in "Question 1"."""
        return None

    def blocks(self) -> list[Block]:
        """Whatever else the question's section should show."""
        return []

    def by_group(self, values: tuple[T, ...]) -> dict[str, T]:
        return dict(zip(self.groups, values, strict=True))

    def shown(self, everyone: T, each_group: tuple[T, ...]) -> list[tuple[str, int, T]]:
        """The name, size and value of each row of a table: everyone, and the groups in which someone answered."""
        return with_everyone(self.groups, self.answered, everyone, each_group)

    def drawn(self, everyone: T, each_group: tuple[T, ...], most: int = MOST_PANELS) -> list[tuple[str, int, T]]:
        """As `shown`, for a figure that has room for only so many groups."""
        rows = self.shown(everyone, each_group)
        return rows if len(rows) <= most + 1 else rows[:1]
