"""What people who answer at random would give. A question type may import this at its top, since it needs no NumPy."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Self

from analytics.grading import Verdict


@dataclass(frozen=True)
class Guessing:
    """The chance that a random answer gets each grade, and that it matches each wrong route, by the route's name."""

    grades: Mapping[Verdict, float]
    mistakes: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def one_in(cls, answers: int) -> Self:
        """Describe guessing among so many answers that have no order, of which one is right."""
        return cls({Verdict.CORRECT: 1 / answers, Verdict.WRONG: 1 - 1 / answers})

    @property
    def right(self) -> float:
        return self.chance(Verdict.CORRECT)

    def chance(self, verdict: Verdict) -> float:
        return self.grades.get(verdict, 0.0)


def percent_stretches(cuts: Iterable[float]) -> list[tuple[float, float]]:
    """Cut 0 to 100 at these values, and give the middle of each stretch with its share of the whole."""
    edges = sorted({0.0, 100.0, *(cut for cut in cuts if 0 < cut < 100)})
    return [((low + high) / 2, (high - low) / 100) for low, high in pairwise(edges)]
