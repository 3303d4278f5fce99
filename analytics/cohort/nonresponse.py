"""What the share of right answers could be among everyone invited, though only some answered."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.cohort.comparisons import Score
from analytics.probability.proportions import Estimate, wilson


@dataclass(frozen=True)
class WholeShare:
    """The share right among all invited, if those with no answer were all wrong, all right, or like their group."""

    lowest: float
    highest: float
    if_alike: Estimate


def whole_share(scores: Sequence[Score], invited: Sequence[int]) -> WholeShare:
    """Bound and estimate that share, given that someone answered and no group has more answers than invitations.

    A group in which nobody answered is taken to resemble the rest. The interval is Wilson's, at Kish's effective
    sample size with a finite-population correction, and kept within the extremes.
    """
    everyone, right, answered = sum(invited), sum(score[0] for score in scores), sum(score[1] for score in scores)
    lowest, highest = right / everyone, (right + everyone - answered) / everyone
    if answered == everyone:
        return WholeShare(lowest, highest, Estimate(lowest, lowest, lowest))
    heard = [(size, *score) for size, score in zip(invited, scores, strict=True) if score[1]]
    weight = sum(size for size, _right, _answered in heard)
    share = sum(size * correct / people for size, correct, people in heard) / weight
    effective = weight**2 / sum(size**2 / people for size, _right, people in heard)
    effective *= (everyone - 1) / (everyone - answered)
    interval = wilson(share * effective, effective)
    return WholeShare(lowest, highest, Estimate(share, max(interval.low, lowest), min(interval.high, highest)))
