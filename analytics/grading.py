"""How an answer stands to the truth, and how a second answer stands to a first."""

import math
from enum import StrEnum

from analytics.probability.bands import Band


class Verdict(StrEnum):
    """How an answer stands to the truth. `WRONG` is for answers with no order, which cannot be too low or high."""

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
    """Say which way a second answer moved from a first. Ranges that overlap show no move."""
    if second.lies_below(first):
        return Move.DOWN
    return Move.UP if first.lies_below(second) else Move.SAME


def verdict(answer: Band, key: Band) -> Verdict:
    return {Move.DOWN: Verdict.UNDER, Move.SAME: Verdict.CORRECT, Move.UP: Verdict.OVER}[move(key, answer)]


def verdict_on_range(low: float, high: float, key_low: float, key_high: float) -> Verdict:
    """Grade a range as right if it touches the accepted one. Either may be a single value."""
    if high < key_low:
        return Verdict.UNDER
    return Verdict.OVER if low > key_high else Verdict.CORRECT


def accepted_range(truth: float, tolerance: float, tolerance_type: str) -> tuple[float, float]:
    """Give the lowest and highest answers that count as right.

    An `absolute` tolerance is in the truth's unit, `relative` is in percent of it, and `log_odds` needs a percentage.
    """
    if tolerance_type == "log_odds":
        low, high = (100 * truth / (truth + (100 - truth) * math.exp(shift)) for shift in (tolerance, -tolerance))
    else:
        margin = tolerance if tolerance_type == "absolute" else abs(truth) * tolerance / 100
        low, high = truth - margin, truth + margin
    return settle(low), settle(high)
