"""Whether people are right as often as they say. One person's answers are alike, so intervals count people."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analytics.cohort.claims import Candidate, Kind, NotGuessing
from analytics.cohort.frame import Frame
from analytics.cohort.grouping import BLANK
from analytics.probability.exact import Successes
from analytics.probability.proportions import Z_95, Estimate, wilson

FEWEST_PEOPLE = 5

PerPerson = NDArray[Any]


@dataclass(frozen=True)
class Share:
    """`count` of `total` answers, which came from so many `people`."""

    count: int
    total: int
    people: int
    estimate: Estimate


@dataclass(frozen=True)
class Mean:
    """A mean over answers. It has no `estimate` if there are too few people, or no differences between them."""

    value: float
    estimate: Estimate | None


@dataclass(frozen=True)
class Calibration:
    """Confidence against accuracy. `excess` is the mean confidence less the share right. `levels` are those used."""

    right: Share
    confidence: float
    excess: Mean
    brier: Mean
    levels: dict[float, Share]
    questions: tuple[str, ...] = ()  # the keys of those that asked for confidence

    def candidates(self, not_guessing: NotGuessing) -> Iterator[Candidate]:
        """Test the number right against the stated confidence. The interval, which counts people, must agree."""
        excess, kind = self.excess.estimate, None
        if excess and not excess.low <= 0 <= excess.high:
            kind = Kind.OVERCONFIDENT if excess.value > 0 else Kind.UNDERCONFIDENT
        as_stated = Successes((at.total, level) for level, at in self.levels.items())
        yield Candidate(kind, None, as_stated.test(self.right.count).and_also(not_guessing(self.questions)))

    def as_json(self) -> dict[str, Any]:
        numbers = {name: value for name, value in asdict(self).items() if name != "questions"}
        return numbers | {"levels": [{"confidence": level, **asdict(at)} for level, at in self.levels.items()]}


def measure_confidence(frame: Frame) -> Calibration | None:
    """Set the answers to "How sure are you?" against the marks, if anyone gave one."""
    asked = [(each.confidence, each.marks) for each in frame.columns if each.confidence and each.marks is not None]
    levels = sorted({level for sure, _marks in asked for level in sure.values})
    questions = ((np.array([*map(levels.index, sure.values), BLANK])[sure.codes], marks) for sure, marks in asked)
    result = calibration(questions, [level / 100 for level in levels], frame.people)
    return result and replace(result, questions=tuple(each.question.key for each in frame.columns if each.confidence))


def calibration(
    questions: Iterable[tuple[PerPerson, PerPerson]], levels: Sequence[float], people: int
) -> Calibration | None:
    """Score confidence against marks. A question gives everyone's index in `levels` and mark, negative if blank."""
    counts = np.zeros((2, len(levels), people), np.int16)
    for level, mark in questions:
        (who,) = np.nonzero((level >= 0) & (mark >= 0))
        counts[mark[who], level[who], who] += 1
    if not counts.any():
        return None
    counts = counts[:, :, np.lexsort(counts.reshape(-1, people))]  # so that rounding is the same in any row order
    (wrong, right), given, stated = counts, counts.sum(axis=0, dtype=np.int16), np.asarray(levels)
    answers, rights, confidence = given.sum(axis=0), right.sum(axis=0), stated @ given
    return Calibration(
        right=clustered_share(rights, answers),
        confidence=float(confidence.sum() / answers.sum()),
        excess=_clustered_mean(confidence - rights, answers, least=-1),
        brier=_clustered_mean((1 - stated) ** 2 @ right + stated**2 @ wrong, answers, least=0),
        levels={level: clustered_share(right[at], given[at]) for at, level in enumerate(levels) if given[at].any()},
    )


def clustered_share(counts: PerPerson, totals: PerPerson) -> Share:
    """Wilson's interval on an effective number of answers: from one for each person, if theirs all agree, up to all."""
    counts, totals = counts[totals > 0].astype(float), totals[totals > 0].astype(float)
    total, share = totals.sum(), counts.sum() / totals.sum()
    effective = total**2 / np.sum(totals**2)
    if margin := _margin(counts, totals):
        effective = np.clip(share * (1 - share) * (Z_95 / margin) ** 2, effective, total)
    limits = wilson(float(share * effective), float(effective))
    return Share(int(counts.sum()), int(total), len(totals), Estimate(float(share), limits.low, limits.high))


def _clustered_mean(sums: PerPerson, totals: PerPerson, least: float) -> Mean:
    value, margin = float(sums.sum() / totals.sum()), _margin(sums[totals > 0], totals[totals > 0])
    return Mean(value, Estimate(value, max(least, value - margin), min(1, value + margin)) if margin else None)


def _margin(sums: PerPerson, totals: PerPerson) -> float:
    """Half a t interval for a ratio, from the variation between people; 0 if that cannot be told."""
    people = len(totals)
    squares = np.sort((sums - totals * sums.sum() / totals.sum()) ** 2).sum()
    if people < FEWEST_PEOPLE or squares < 1e-18 * people:
        return 0.0
    from scipy import special

    return float(special.stdtrit(people - 1, 0.975) * math.sqrt(squares * people / (people - 1)) / totals.sum())
