"""Outputs that some parameters do not define are left out, never passed on as NaN or infinity."""

import math


def ratio(top: float, bottom: float) -> float:
    """Divide, giving NaN for `defined` to drop if `bottom` is zero."""
    return top / bottom if bottom else math.nan


def defined(**outputs: float) -> dict[str, float]:
    return {name: value for name, value in outputs.items() if math.isfinite(value)}
