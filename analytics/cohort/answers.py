"""Everyone's answers to one question, as its type is given them to summarise."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analytics.cohort.grouping import BLANK, Coded, Codes, count_by_group
from analytics.cohort.tallies.base import Counts
from analytics.grading import Verdict

VERDICTS = tuple(Verdict)


@dataclass(frozen=True)
class Mistake:
    """A known wrong route, the answer that it leads to on the scale that people see, and how many matched it."""

    name: str
    value: float
    shown: str
    people: int


@dataclass(frozen=True, eq=False)
class Answers:
    """Each person's group, answer and grade. `verdicts` index `VERDICTS`, and `mistakes` run from the commonest."""

    groups: Coded[str]
    given: Coded[Any]
    verdicts: Codes | None = None
    mistakes: tuple[Mistake, ...] = ()

    @property
    def graded(self) -> bool:
        """False if there is no truth or it is still hidden. A tally must then hold no trace of one."""
        return self.verdicts is not None

    @property
    def answered(self) -> tuple[int, ...]:
        """How many in each group answered."""
        return tuple(count for (count,) in count_by_group(self.groups, np.minimum(self.given.codes, 0), 1))

    def sums_by_group(self, score: Callable[[Any], Sequence[int]], columns: int) -> Counts:
        """Add up, for each group, the row of whole numbers that `score` gives for each person's answer."""
        rows = np.array([score(answer) for answer in self.given.values], np.int64).reshape(-1, columns)
        people = np.array(count_by_group(self.groups, self.given.codes, len(rows)), np.int64)
        return tuple(map(tuple, (people @ rows).tolist()))

    def selections(self) -> Iterator[NDArray[np.bool_]]:
        """Masks over those who answered, which pick everyone and then each group."""
        groups = self.groups.codes[self.given.codes != BLANK]
        yield np.ones(len(groups), bool)
        yield from (groups == group for group in range(len(self.groups.values)))

    def given_verdicts(self) -> Codes:
        """The grades of those who answered, with `len(VERDICTS)` standing for no grade."""
        given = self.given.codes != BLANK
        return np.full(given.sum(), len(VERDICTS)) if self.verdicts is None else self.verdicts[given]


def verdict_at(code: int) -> Verdict | None:
    return VERDICTS[code] if code < len(VERDICTS) else None
