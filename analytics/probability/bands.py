"""Bands: options that are numeric ranges, with bounds read from labels such as `<1%`, `1 - 4.9%` and `10 to 20`."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from analytics.probability.numbers import read_number, tidy

LONGEST_LABEL = 80

_DIGITS = r"(?:\d(?:[\d.,'’]| (?=\d))*|[.,]\d+)"
_NUMBER = rf"[$€£]?([+-]?{_DIGITS}(?: ?(?:/|in|out of|per|sur) ?{_DIGITS})?) ?(?:%|[$€£])?"
_NOUN = (
    r"(?: (?!(?:or|and|ou|et|to|thousand|million|billion|mille|milliard|k|m)s?\b)[^\W\d][^\W\d]*(?:/[^\W\d]+)?){0,2}"
)
_VALUE = _NUMBER + _NOUN
_BELOW = r"(?:<|less than|fewer than|under|below|moins de) ?"
_AT_MOST = r"(?:<=|=<|≤|⩽|at most|up to|no more than|au plus) ?"
_ABOVE = r"(?:>|more than|greater than|over|above|plus de) ?"
_AT_LEAST = r"(?:>=|=>|≥|⩾|at least|au moins) ?"

_RANGE = re.compile(
    rf"(?:from |between |de |entre |{_AT_LEAST})?({_ABOVE})?{_VALUE} ?(?:-|to|and|à|et) ?"
    rf"(?:{_AT_MOST})?({_BELOW})?{_VALUE}"
)
# Each pattern for a single number, with whether the band runs down from it, runs up from it, and includes it.
_SINGLES = [
    (re.compile(pattern), down, up, included)
    for pattern, down, up, included in [
        (_AT_MOST + _VALUE, True, False, True),
        (_BELOW + _VALUE, True, False, False),
        (_AT_LEAST + _VALUE, False, True, True),
        (_ABOVE + _VALUE, False, True, False),
        (_VALUE + r" (?:or|and|ou|et) (?:less|fewer|under|below|lower|moins)" + _NOUN, True, False, True),
        (_VALUE + r"(?: ?\+| (?:or|and|ou|et) (?:more|over|above|higher|greater|plus))" + _NOUN, False, True, True),
        (_VALUE, False, False, True),
    ]
]


@dataclass(frozen=True, order=True)
class Band:
    """A range of values named by a label. Its bounds are on the label's scale: 4.9 for `4.9%`."""

    low: float
    high: float
    includes_low: bool = True
    includes_high: bool = True

    def __contains__(self, value: float) -> bool:
        above = value > self.low or (self.includes_low and value == self.low)
        return above and (value < self.high or (self.includes_high and value == self.high))

    def lies_below(self, other: "Band") -> bool:
        """Say whether this band is wholly below another. They may share an edge, unless one is only that edge."""
        if self.high != other.low:
            return self.high < other.low
        has_width = self.low < self.high and other.low < other.high
        return has_width or not (self.includes_high and other.includes_low)


def read_band(label: str, *, percent: bool = True) -> Band:
    text = tidy(label) if len(label) <= LONGEST_LABEL else ""

    def bound(typed: str) -> float:
        return float(read_number(typed, percent=percent))

    if "%" in text and not percent:
        raise ValueError(f"The band “{label}” is a percentage, but the answer to this question is not.")
    if found := _RANGE.fullmatch(text):
        above, low, below, high = found.groups()
        if bound(low) >= bound(high):
            raise ValueError(f"The band “{label}” must run from a smaller number to a larger one.")
        return Band(bound(low), bound(high), not above, not below)
    for pattern, down, up, included in _SINGLES:
        if found := pattern.fullmatch(text):
            edge = bound(found[1])
            return Band(
                -math.inf if down else edge, math.inf if up else edge, included and not down, included and not up
            )
    raise ValueError(
        f"“{label[:LONGEST_LABEL]}” cannot be read as a band. Write it like <1%, 1-4.9%, 10 to 20 or ≥15%."
    )


def band_unit(label: str) -> str:
    """The currency or the words that a band's numbers are in, such as `mg` in `5 to 10 mg`. Blank if it names none."""
    text = re.sub(r" (?:or|and|ou|et) [^\W\d]+", "", tidy(label))
    found = re.search(r"[$€£]", text) or re.search(rf"(?<=[\d+]){_NOUN}$", text)
    return found[0].strip() if found else ""


def cut_at(*edges: float, sign: str = "") -> tuple[str, ...]:
    """Labels for bands that meet at these rising edges, so that every value lies in exactly one."""
    middle = (f"{low} to <{high}{sign}" for low, high in pairwise(edges))
    return (f"<{edges[0]}{sign}", *middle, f"≥{edges[-1]}{sign}")


def refuse_overlaps(bands: Sequence[tuple[Band, str]]) -> None:
    for (lower, lower_label), (upper, upper_label) in pairwise(sorted(bands)):
        if not lower.lies_below(upper):
            raise ValueError(f"The bands “{lower_label}” and “{upper_label}” overlap.")
