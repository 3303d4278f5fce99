"""The arms of a trial, compared two at a time."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from analytics.probability.exact import Evidence, compare_shares
from analytics.probability.proportions import Estimate, difference, odds_ratio
from analytics.probability.ranks import Sample, median_difference, rank_test


class ArmSize(NamedTuple):
    """An arm, or several merged for being too small. `allocated` is None if it is withheld."""

    name: str
    allocated: int | None
    completed: int


class ArmResult(NamedTuple):
    """How many in an arm answered, and their `value`: a count of them, or their median."""

    name: str
    answered: int
    value: float


@dataclass(frozen=True, kw_only=True)
class ArmComparison:
    """One arm less another, on one outcome of a question: a share, or a number in `unit`."""

    question: str
    outcome: str
    is_number: bool
    unit: str
    arm: ArmResult
    other: ArmResult
    difference: Estimate
    odds_ratio: Estimate | None
    evidence: Evidence

    @property
    def name(self) -> str:
        """Tell this from the question's other comparisons."""
        return f"{self.arm.name} v {self.other.name}: {self.outcome}"

    def as_json(self) -> dict[str, Any]:
        measure = "median" if self.is_number else "count"
        return {
            "question": self.question,
            "outcome": self.outcome,
            "arm": self.arm.name,
            "other": self.other.name,
            "by_arm": {each.name: {"answered": each.answered, measure: each.value} for each in (self.arm, self.other)},
            "difference": {name: None if math.isinf(at) else at for name, at in asdict(self.difference).items()},
            "odds_ratio": self.odds_ratio and asdict(self.odds_ratio),
            "p": self.evidence.p,
        }


@dataclass(frozen=True, kw_only=True)
class Trial:
    """What a report says about a quiz's arms. Questions are named by key.

    `too_few` lists those on which some arm has too few answers to be shown, and `differing` those that differ by arm.
    """

    arms: tuple[str, ...]
    sizes: tuple[ArmSize, ...]
    comparisons: tuple[ArmComparison, ...]
    too_few: tuple[str, ...]
    differing: tuple[str, ...]
    cases: tuple[tuple[str, str], ...]  # each arm with its case, if they differ
    primary: str | None
    planned_per_arm: int | None
    drawn_here: bool
    within_groups: bool
    from_elsewhere: bool

    @property
    def primary_comparisons(self) -> list[ArmComparison]:
        """Those on the primary question's first outcome."""
        found = [each for each in self.comparisons if each.question == self.primary]
        return [each for each in found if each.outcome == found[0].outcome]

    def as_json(self) -> dict[str, Any]:
        return {
            "arms": {arm.name: {"allocated": arm.allocated, "completed": arm.completed} for arm in self.sizes},
            "primary": self.primary and {"question": self.primary, "planned_per_arm": self.planned_per_arm},
            "arm_comparisons": [each.as_json() for each in self.comparisons],
        }


def compare_arms(
    question: str, outcome: str, samples: Mapping[str, Sample], *, is_number: bool, unit: str
) -> Iterator[ArmComparison]:
    """Compare every two arms that have answers. A sample holds numbers or, for a share, ones and zeros."""
    results = {
        ArmResult(name, len(sample), float(np.median(sample)) if is_number else int(sample.sum())): sample
        for name, sample in samples.items()
        if len(sample)
    }
    for (arm, one), (other, two) in combinations(results.items(), 2):
        if is_number:
            gap, ratio, evidence = median_difference(one, two), None, rank_test(one, two)
        else:
            table = int(arm.value), arm.answered, int(other.value), other.answered
            gap, ratio, evidence = difference(*table), odds_ratio(*table), compare_shares(*table)
        yield ArmComparison(
            question=question,
            outcome=outcome,
            is_number=is_number,
            unit=unit,
            arm=arm,
            other=other,
            difference=gap,
            odds_ratio=ratio,
            evidence=evidence,
        )
