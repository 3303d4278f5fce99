"""What every tally holds. A question type may import this at its top, since it needs no NumPy."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")
Counts = tuple[tuple[int, ...], ...]  # a row for each group


def totals(counts: Counts) -> tuple[int, ...]:
    """Add the groups' rows together."""
    return tuple(map(sum, zip(*counts, strict=True)))


@dataclass(frozen=True, kw_only=True)
class Tally(ABC):
    """The answers to one question, summed up in numbers that do not grow with the cohort.

    `answered` counts the people in each of `groups`. A `TallyWriter` makes the sentences, table and figure.
    """

    groups: tuple[str, ...]
    answered: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.answered)

    @abstractmethod
    def as_json(self) -> dict[str, Any]:
        """The keys that this adds to its question in the JSON report."""

    def by_group(self, values: tuple[T, ...]) -> dict[str, T]:
        return dict(zip(self.groups, values, strict=True))
