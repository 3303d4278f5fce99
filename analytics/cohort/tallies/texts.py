"""The tally of answers in people's own words."""

import heapq
from dataclasses import dataclass
from hashlib import blake2s
from typing import Any, Self

import numpy as np

from analytics.cohort.answers import Answers
from analytics.cohort.grouping import BLANK
from analytics.cohort.tallies.base import Tally

MOST_LISTED = 100


@dataclass(frozen=True, kw_only=True)
class Texts(Tally):
    """What people wrote. `listed` has distinct texts, each with how many wrote it, and never their group.

    They are in the order of a hash of each text, which follows neither arrival nor any other list or export.
    """

    listed: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, answers: Answers, salt: str) -> Self:
        texts, codes = answers.given.values, answers.given.codes
        people = np.bincount(codes[codes != BLANK], minlength=len(texts))
        chosen = heapq.nsmallest(
            MOST_LISTED,
            np.flatnonzero(people).tolist(),
            key=lambda code: blake2s((salt + texts[code]).encode()).digest(),
        )
        listed = tuple((texts[code], int(people[code])) for code in chosen)
        return cls(groups=tuple(answers.groups.values), answered=answers.answered, listed=listed)

    @property
    def unlisted(self) -> int:
        return self.total - sum(people for _text, people in self.listed)

    def as_json(self) -> dict[str, Any]:
        return {"texts": [{"text": text, "count": people} for text, people in self.listed], "unlisted": self.unlisted}
