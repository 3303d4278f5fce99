"""Confidence intervals and P values as a journal writes them."""

from analytics.formatting import fixed, number, share, with_percent_sign
from analytics.probability.proportions import Estimate, wilson
from analytics.writeup.phrases import NOTHING, between, out_of


def percents(estimate: Estimate, sign: bool = True) -> tuple[str, str, str]:
    """Write the value and its limits in percent, with decimals if the interval is too tight for whole numbers."""
    values, width = (estimate.value, estimate.low, estimate.high), estimate.high - estimate.low
    if width >= 0.05 and sign:
        return share(values[0], 1), share(values[1], 1), share(values[2], 1)
    decimals = 0 if width >= 0.05 else 1 if width >= 0.002 else 3
    value, low, high = (fixed(100 * value, decimals) for value in values)
    return (with_percent_sign(value), with_percent_sign(low), with_percent_sign(high)) if sign else (value, low, high)


def with_interval(count: int, total: int, *, with_total: bool = False) -> str:
    """For a sentence: 6 (32%; 95% CI 15% to 54%), or 6 of 19 and the same."""
    value, low, high = percents(wilson(count, total))
    people = out_of(count, total) if with_total else number(count) if count else "none"
    return f"{people} ({value}; 95% CI {between(low, high)})"


def share_cell(count: int, total: int) -> str:
    """6 (32%; 15% to 54%), for a table whose caption says what the interval is."""
    if not total:
        return NOTHING
    value, low, high = percents(wilson(count, total))
    return f"{number(count)} ({value}; {between(low, high)})"


def p_number(p: float) -> str:
    """0.034, or <0.001"""
    if p < 0.001:
        return "<" + fixed(0.001, 3)
    return ">" + fixed(0.99, 2) if p > 0.99 else fixed(p, 3 if p < 0.06 else 2)


def p_value(p: float) -> str:
    """P = 0.034, or P < 0.001"""
    text = p_number(p)
    return f"P {text[0]} {text[1:]}" if text[0] in "<>" else f"P = {text}"


def in_decimals(estimate: Estimate) -> str:
    """0.42 (95% CI 0.10 to 0.66)"""
    decimals = 2 if estimate.high - estimate.low >= 0.05 else 3
    return _with_limits(*(fixed(value, decimals) for value in (estimate.value, estimate.low, estimate.high)))


def in_percent(estimate: Estimate) -> str:
    """32% (95% CI 15% to 54%)"""
    return _with_limits(*percents(estimate))


def in_points(estimate: Estimate) -> str:
    """21 percentage points (95% CI −3 to 42)"""
    value, low, high = percents(estimate, sign=False)
    return _with_limits(f"{value} percentage {'point' if value.lstrip('−') == '1' else 'points'}", low, high)


def _with_limits(value: str, low: str, high: str) -> str:
    return f"{value} (95% CI {between(low, high)})"
