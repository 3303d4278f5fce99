"""Numbers and text written for people, in the current language."""

import math
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from functools import cache

from babel.numbers import get_decimal_symbol, get_group_symbol

from analytics.language import current_language
from analytics.language import gettext as _

SMALLEST_SHOWN = 1e-6


@cache
def _symbols(language: str) -> dict[int, str]:
    return str.maketrans({".": get_decimal_symbol(language), ",": get_group_symbol(language), "-": "−"})


def fixed(value: float, decimals: int) -> str:
    """Write `value` to exactly `decimals` places, with halves rounded up as readers expect."""
    scaled = Decimal(f"{value:.15g}").scaleb(decimals).to_integral_value(ROUND_HALF_UP)
    return f"{scaled.scaleb(-decimals):z,.{decimals}f}".translate(_symbols(current_language()))


def number(value: float, digits: int = 3) -> str:
    """Write `value` to `digits` significant figures, keeping every whole digit and no trailing zeros."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value and not 1e-9 <= abs(value) < 1e15:
        return f"{value:.{digits}g}".translate(_symbols(current_language()))
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value)))) if value else 0
    text = fixed(value, decimals)
    return text.rstrip("0").rstrip(".,") if decimals else text


def with_percent_sign(text: str) -> str:
    return _("{number}%").format(number=text)


def percent(probability: float, digits: int = 3) -> str:
    """Write a probability as a percentage, never rounded to a certainty that it is not."""
    if 0 < probability < SMALLEST_SHOWN:
        return "<" + percent(SMALLEST_SHOWN)
    if 1 - SMALLEST_SHOWN < probability < 1:
        return ">" + percent(1 - SMALLEST_SHOWN)
    if 0.99 < probability < 1:
        digits = max(digits, 2 - math.floor(math.log10(1 - probability)))
    return with_percent_sign(number(100 * probability, digits))


def share(count: float, total: float) -> str:
    """Write a share of people as a whole percentage, with a decimal only where it would read as none or all."""
    value = count / total if total else 0.0
    if 0 < value < 0.005 or 0.995 <= value < 1:
        return percent(value, 1)
    return with_percent_sign(fixed(100 * value, 0))


def shortened(text: str, most: int = 160) -> str:
    """Put `text` on one line of at most `most` characters, with an ellipsis where it is cut.

    The cut falls between words, unless that would leave less than half the line.
    """
    text = " ".join(text.split())
    if len(text) <= most:
        return text
    whole_words = text[: most - 1].rpartition(" ")[0].rstrip(",;:")
    return (whole_words if 2 * len(whole_words) >= most else text[: most - 1].rstrip()) + "…"


class Unit(StrEnum):
    """How a quantity is shown. In Python a probability runs from 0 to 1; people see and type a hundred times that."""

    PERCENT = "percent"
    POINTS = "points"
    NUMBER = "number"

    @property
    def scale(self) -> int:
        return 1 if self is Unit.NUMBER else 100

    def show(self, value: float, digits: int = 3) -> str:
        if self is Unit.PERCENT:
            return percent(value, digits)
        text = number(self.scale * value, digits)
        return _("{number} percentage points").format(number=text) if self is Unit.POINTS else text
