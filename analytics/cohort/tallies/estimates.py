"""The tally of answers that are one typed number."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from analytics.cohort.answers import VERDICTS, Answers, verdict_at
from analytics.cohort.grouping import Codes
from analytics.cohort.tallies.base import Counts
from analytics.cohort.tallies.numbers import NumberTally, Quartiles, quartiles_json
from analytics.grading import Verdict, settle
from analytics.probability.ruler import Ruler

MOST_DOTS = 80
BINS_PER_TICK = 10
GRADES = len(VERDICTS) + 1


@dataclass(frozen=True)
class EstimateGroup:
    """One group's estimates: either `dots`, each a value and grade, or `bins` along the ruler, counted by grade."""

    quartiles: Quartiles | None
    absolute_error: float | None
    dots: tuple[tuple[float, Verdict | None], ...]
    bins: Counts


@dataclass(frozen=True, kw_only=True)
class Estimates(NumberTally):
    accepted: tuple[float, float] | None
    everyone: EstimateGroup
    each_group: tuple[EstimateGroup, ...]

    @classmethod
    def of(
        cls, answers: Answers, unit: str, truth: float | None, truth_text: str, accepted: tuple[float, float] | None
    ) -> Self:
        truth, accepted = (truth, accepted) if answers.graded else (None, None)
        values, grades = answers.given.each(), answers.given_verdicts()
        marked = [*([] if truth is None else [truth]), *filter(None, accepted or ())]
        ruler = Ruler.around(values, unit, including=marked)
        everyone, *each_group = (
            _group(values[chosen], grades[chosen], truth, None if len(values) <= MOST_DOTS else ruler)
            for chosen in answers.selections()
        )
        return cls(
            groups=tuple(answers.groups.values),
            answered=answers.answered,
            unit=unit,
            truth=truth,
            truth_text=truth_text,
            ruler=ruler,
            mistake=next(iter(answers.mistakes), None),
            accepted=accepted,
            everyone=everyone,
            each_group=tuple(each_group),
        )

    @property
    def graded(self) -> bool:
        return self.accepted is not None

    def as_json(self) -> dict[str, Any]:
        return {
            "unit": self.unit,
            "accepted": self.accepted and list(self.accepted),
            "estimate": quartiles_json(self.everyone.quartiles),
            "estimates": self.by_group(tuple(quartiles_json(group.quartiles) for group in self.each_group)),
            "median_error": self.median_error(self.everyone),
            "median_absolute_error": self.everyone.absolute_error,
        }

    def median_error(self, group: EstimateGroup) -> float | None:
        return settle(group.quartiles.median - self.truth) if group.quartiles and self.truth is not None else None


def _group(values: NDArray[np.float64], grades: Codes, truth: float | None, binned: Ruler | None) -> EstimateGroup:
    error = settle(float(np.median(abs(values - truth)))) if truth is not None and len(values) else None
    if binned is None:
        dots = sorted(zip(values.tolist(), grades.tolist(), strict=True))
        return EstimateGroup(Quartiles.of(values), error, tuple((value, verdict_at(code)) for value, code in dots), ())
    size = BINS_PER_TICK * (len(binned.marks) - 1)
    bins = np.minimum((binned.place(values) * size + 1e-9).astype(int), size - 1)
    counts = np.bincount(bins * GRADES + grades, minlength=size * GRADES).reshape(size, GRADES)
    return EstimateGroup(Quartiles.of(values), error, (), tuple(map(tuple, counts.tolist())))
