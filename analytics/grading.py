"""How an answer stands to the truth, and how a second answer stands to a first."""

import math
from enum import StrEnum

from analytics.probability.bands import Band


class Verdict(StrEnum):
    """`WRONG` is for answers that have no order, and so cannot be too low or too high."""

    UNDER = "under"
    CORRECT = "correct"
    OVER = "over"
    WRONG = "wrong"


class Move(StrEnum):
    DOWN = "down"
    SAME = "same"
    UP = "up"


def settle(value: float) -> float:
    """Drop floating-point dust, so that 100 × 0.07 lies on the edge 7 and not beside it."""
    return float(f"{value:.12g}")


def move(first: Band, second: Band) -> Move:
    """Ranges that overlap show no move."""
    if second.lies_below(first):
        return Move.DOWN
    return Move.UP if first.lies_below(second) else Move.SAME


def verdict(answer: Band, key: Band) -> Verdict:
    return {Move.DOWN: Verdict.UNDER, Move.SAME: Verdict.CORRECT, Move.UP: Verdict.OVER}[move(key, answer)]


def verdict_on_range(low: float, high: float, key_low: float, key_high: float) -> Verdict:
    """Right if the answered range touches the accepted one. Either may be a single value."""
    if high < key_low:
        return Verdict.UNDER
    return Verdict.OVER if low > key_high else Verdict.CORRECT


def accepted_range(truth: float, tolerance: float, kind: str) -> tuple[float, float]:
    """`absolute` is in the truth's own unit, `relative` in percent of it, and `log_odds` needs a percentage."""
    if kind == "log_odds":
        low, high = (100 * truth / (truth + (100 - truth) * math.exp(shift)) for shift in (tolerance, -tolerance))
    else:
        margin = tolerance if kind == "absolute" else abs(truth) * tolerance / 100
        low, high = truth - margin, truth + margin
    return settle(low), settle(high)
