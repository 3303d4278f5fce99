"""How often an interval meant to hold the truth nine times in ten did so."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from analytics.cohort.calibration import Share, clustered_share
from analytics.cohort.frame import AskedQuestion, Frame
from analytics.cohort.grouping import BLANK

INTENDED = 0.9


@dataclass(frozen=True)
class Coverage:
    """The share of intervals that held the truth, over all questions and on each."""

    overall: Share
    questions: dict[AskedQuestion, Share]

    def as_json(self) -> dict[str, Any]:
        return asdict(self.overall) | {"questions": {each.key: asdict(share) for each, share in self.questions.items()}}


def measure_coverage(frame: Frame) -> Coverage | None:
    if not (questions := [column.question for column in frame.seeds]):
        return None
    marks = np.stack([frame.marks[question] for question in questions])
    held, given = marks == 1, marks != BLANK
    each = dict(zip(questions, map(clustered_share, held, given), strict=True))
    return Coverage(clustered_share(held.sum(axis=0), given.sum(axis=0)), each)
