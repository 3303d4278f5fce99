"""Outputs that some parameters do not define are left out, never passed on as NaN or infinity."""

import math


def ratio(top: float, bottom: float) -> float:
    """NaN where there is none, for `defined` to drop."""
    return top / bottom if bottom else math.nan


def defined(**outputs: float) -> dict[str, float]:
    return {name: value for name, value in outputs.items() if math.isfinite(value)}
